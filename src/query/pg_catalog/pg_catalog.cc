#include "query/pg_catalog/pg_catalog.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "engine/source.h"
#include "query/pg_catalog/relations.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

const PgBuiltIn* FindPgBuiltIn(std::string_view name) {
  const auto found = std::ranges::find(PgBuiltIns(), FoldName(name), &PgBuiltIn::name);
  return found == PgBuiltIns().end() ? nullptr : &*found;
}

}  // namespace

bool PgCatalog::Holds(const sql::Dialect& dialect, const sql::ast::Name& name) {
  const std::vector<std::string>& parts = name.parts;
  if (!dialect.postgres_forms || parts.size() > 3) return false;
  return parts.size() == 1 ? FindPgBuiltIn(parts[0]) != nullptr
                           : SameName(parts[parts.size() - 2], kPgCatalog);
}

std::shared_ptr<engine::Source> PgCatalog::Open(const Context& context,
                                                const sql::ast::Name& name) {
  const PgBuiltIn* relation = FindPgBuiltIn(name.parts.back());
  if (relation == nullptr) {
    Fail(ErrorCode::kTableNotFound,
         "Table pg_catalog.{} does not exist. Tarn has only the part of pg_catalog that drivers "
         "read, which pg_class lists.",
         name.parts.back());
  }
  const std::string& catalog = context.environment.catalog;
  // The functions of pg_catalog could not be told which one is meant.
  if (name.parts.size() == 3 && !SameName(name.parts[0], catalog)) {
    Fail(ErrorCode::kNotSupported, "pg_catalog describes only the current catalog, {}.", catalog);
  }
  std::shared_ptr<PgObjects>& objects = objects_[FoldName(catalog)];
  if (!objects) objects = std::make_shared<PgObjects>(catalog);
  return std::make_shared<engine::BatchSource>(
      fmt::format("{}.{}", kPgCatalog, relation->name), relation->columns,
      engine::MakeBatch(relation->columns, relation->Rows(context, *objects)));
}

}  // namespace tarn::query
