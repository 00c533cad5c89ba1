#pragma once

// The schema pg_catalog, which every catalog has in the dialect of PostgreSQL's clients.

#include <map>
#include <memory>
#include <string>

#include "query/context.h"

namespace tarn::query {

class PgObjects;

/// What one statement sees of it. Each catalog is listed at most once, so all relations agree.
class PgCatalog {
 public:
  /// Whether `name` is in pg_catalog. Its relations hide those of the current database.
  static bool Holds(const sql::Dialect& dialect, const sql::ast::Name& name);

  /// Throws `kTableNotFound` for a relation that it lacks.
  std::shared_ptr<engine::Source> Open(const Context& context, const sql::ast::Name& name);

 private:
  /// By the folded name of their catalog.
  std::map<std::string, std::shared_ptr<PgObjects>> objects_;
};

}  // namespace tarn::query
