#pragma once

// What a catalog holds, as far as the statement's user may see, with its built-in tables. Names are
// spelt as they were created.

#include <optional>
#include <string>
#include <vector>

#include "query/statement_catalogs.h"
#include "sql/data_type.h"

namespace tarn::query {

/// A table or a view.
struct ListedRelation {
  std::string database;
  std::string name;
  bool is_view = false;
};

struct RelationFacts {
  /// Those that exist for the user.
  std::vector<sql::Field> columns;
  /// Empty if there is none, or if it is hidden.
  std::string comment;
};

/// The databases, and then information_schema.
std::vector<std::string> ListSchemas(const StatementCatalog& catalog);

/// The tables, and then the views. None if the database is gone. Reads no file.
std::vector<ListedRelation> ListRelations(const StatementCatalog& catalog,
                                          const std::string& database);

/// Reads its metadata file. Nothing if it has been dropped since it was listed.
std::optional<RelationFacts> DescribeRelation(const StatementCatalog& catalog,
                                              const ListedRelation& relation);

/// Whether a failure of `DescribeRelation` is that relation's own, and would not pass.
bool IsUnreadable(const Error& error);

}  // namespace tarn::query
