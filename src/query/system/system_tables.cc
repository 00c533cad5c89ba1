#include "query/system/system_tables.h"

#include <algorithm>
#include <span>

#include "base/text.h"
#include "query/system/audit_tables.h"
#include "query/system/jdbc_tables.h"
#include "query/system/runtime.h"
#include "query/system/system_catalog.h"

namespace tarn::query {
namespace {

constexpr std::string_view kQueriesTable = "queries";

ListedRows CommentRows(const Listed& listed) {
  const auto facts = DescribeRelation(*listed.catalog, listed.relation);
  return facts ? ListedRows{{NullIfEmpty(facts->comment)}} : ListedRows();
}

std::span<const ListedTable> ListedTablesOf(std::string_view database) {
  static const std::vector<ListedTable> kMetadata = {
      {"catalogs", DeclareColumns("catalog_name"), JustNames, {0}},
      {"materialized_views",
       DeclareColumns("catalog_name, schema_name, name, storage_catalog, storage_schema, "
                      "storage_table, freshness, last_fresh_time timestamp, comment, definition")},
      {.name = "table_comments",
       .columns = DeclareColumns("catalog_name, schema_name, table_name, comment"),
       .rows = CommentRows,
       .names = {0, 1, 2},
       .reads_files = true}};
  if (SameName(database, kJdbcDatabase)) return JdbcTables();
  if (SameName(database, kMetadataDatabase)) return kMetadata;
  return {};
}

const ListedTable* FindListedTable(std::string_view database, std::string_view table) {
  const auto tables = ListedTablesOf(database);
  const auto found = std::ranges::find(tables, FoldName(table), &ListedTable::name);
  return found == tables.end() ? nullptr : &*found;
}

}  // namespace

std::vector<std::string> SystemTables(std::string_view database) {
  if (SameName(database, kRuntimeDatabase)) return {std::string(kQueriesTable)};
  std::vector<std::string> names;
  if (SameName(database, kAuditDatabase)) {
    for (const auto& table : metastore::AuditLayouts()) names.emplace_back(table.name);
  }
  for (const ListedTable& table : ListedTablesOf(database)) names.push_back(table.name);
  return names;
}

std::vector<sql::Field> SystemColumns(std::string_view database, std::string_view table) {
  if (const auto* audit = FindAuditTable(kSystemCatalog, database, table)) {
    return AuditColumns(*audit);
  }
  const ListedTable* listed = FindListedTable(database, table);
  return listed != nullptr ? listed->columns : QueriesColumns();
}

std::shared_ptr<engine::Source> OpenSystemTable(const Context& context, const TableName& name) {
  if (name.catalog->name() != kSystemCatalog) return nullptr;
  const auto* audit = FindAuditTable(kSystemCatalog, name.database, name.table);
  if (audit != nullptr && context.catalogs.principal().admin) {
    return context.catalogs.OpenAudit(*audit, context.environment.now_micros);
  }
  const std::string whole =
      FoldName(fmt::format("{}.{}.{}", kSystemCatalog, name.database, name.table));
  if (SameName(name.database, kRuntimeDatabase) && SameName(name.table, kQueriesTable)) {
    return OpenQueries(context, whole);
  }
  const ListedTable* listed = FindListedTable(name.database, name.table);
  return listed != nullptr ? OpenListedTable(context, whole, *listed) : nullptr;
}

}  // namespace tarn::query
