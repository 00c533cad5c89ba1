#include "query/system/listing.h"

#include <utility>

#include "engine/iceberg_types.h"
#include "query/information_schema.h"
#include "query/system/system_catalog.h"
#include "query/system/system_tables.h"

namespace tarn::query {
namespace {

std::string CommentIn(const iceberg::Properties& properties) {
  const auto comment = properties.find("comment");
  return comment == properties.end() ? "" : comment->second;
}

}  // namespace

std::vector<std::string> ListSchemas(const StatementCatalog& catalog) {
  std::vector<std::string> databases = catalog.ListDatabases();
  databases.emplace_back(catalog::kInformationSchema);
  return databases;
}

std::vector<ListedRelation> ListRelations(const StatementCatalog& catalog,
                                          const std::string& database) {
  std::vector<ListedRelation> relations;
  const auto add = [&](std::vector<std::string> names, bool are_views) {
    for (std::string& name : names) relations.push_back({database, std::move(name), are_views});
  };
  if (database == catalog::kInformationSchema) {
    add(InformationSchemaTables(), /*are_views=*/false);
    return relations;
  }
  try {
    add(catalog.ListTables(database), /*are_views=*/false);
    add(catalog.ListViews(database), /*are_views=*/true);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kDatabaseNotFound) throw;
    return {};
  }
  return relations;
}

std::optional<RelationFacts> DescribeRelation(const StatementCatalog& catalog,
                                              const ListedRelation& relation) {
  if (relation.database == catalog::kInformationSchema) {
    return RelationFacts{InformationSchemaColumns(relation.name)};
  }
  if (catalog.name() == kSystemCatalog) {
    return RelationFacts{SystemColumns(relation.database, relation.name)};
  }
  if (relation.is_view) {
    const auto view = catalog.FindView(relation.database, relation.name);
    if (!view) return std::nullopt;
    return RelationFacts{engine::ToSqlFields(view->KnownColumns()),
                         view->HidesColumns() ? "" : CommentIn(view->metadata().properties)};
  }
  const auto table = catalog.FindTable(relation.database, relation.name);
  if (!table) return std::nullopt;
  const Outline outline = table->Describe();
  return RelationFacts{engine::ToSqlFields(outline.metadata.schema().fields),
                       CommentIn(outline.metadata.properties)};
}

bool IsUnreadable(const Error& error) {
  using enum ErrorCode;
  const ErrorCode code = error.code();
  return code == kCorruptFile || code == kFileNotFound || code == kNotSupported ||
         code == kStorageDenied;
}

}  // namespace tarn::query
