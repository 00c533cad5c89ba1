#include "query/information_schema.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "query/system/listed_table.h"
#include "query/system/system_catalog.h"
#include "query/views.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

ListedRows TableRows(const Listed& listed) {
  return {{listed.relation.is_view ? "VIEW" : "BASE TABLE"}};
}

ListedRows ColumnRows(const Listed& listed) {
  const auto facts = DescribeRelation(*listed.catalog, listed.relation);
  if (!facts) return {};
  ListedRows rows;
  for (const sql::Field& column : facts->columns) {
    rows.push_back({column.name, std::ssize(rows) + 1, engine::Cell(),
                    column.nullable ? "YES" : "NO", listed.dialect.type_text(column.type),
                    NullIfEmpty(column.comment)});
  }
  return rows;
}

ListedRows ViewRows(const Listed& listed) {
  if (!listed.relation.is_view) return {};
  const auto view = listed.catalog->FindView(listed.relation.database, listed.relation.name);
  if (!view) return {};
  return {{view->HidesColumns() ? engine::Cell() : ToSqlView(listed.dialect, *view).text}};
}

/// Nothing for a built-in table, and for one that has been dropped.
access::Decisions DecisionsOn(const StatementCatalog& catalog, const ListedRelation& relation) {
  if (relation.database == catalog::kInformationSchema || catalog.name() == kSystemCatalog) {
    return {};
  }
  if (relation.is_view) {
    const auto view = catalog.FindView(relation.database, relation.name);
    return view ? view->Decisions() : access::Decisions();
  }
  const auto table = catalog.FindTable(relation.database, relation.name);
  return table ? table->Decisions() : access::Decisions();
}

ListedRows PrivilegeRows(const Listed& listed) {
  using enum Permission;
  const access::Decisions decisions = DecisionsOn(*listed.catalog, listed.relation);
  const engine::Cell none;
  ListedRows rows;
  for (const Permission permission : {kSelect, kInsert, kUpdate, kDelete}) {
    if (!decisions[permission].allowed || (listed.relation.is_view && permission != kSelect)) {
      continue;
    }
    rows.push_back(
        {none, none, listed.user.name, "USER", AsciiUpper(PermissionName(permission)), "NO"});
  }
  return rows;
}

const std::vector<ListedTable>& BuiltIns() {
  static const std::vector<ListedTable> kTables = {
      {.name = "columns",
       .columns = DeclareColumns(
           "table_catalog, table_schema, table_name, column_name, ordinal_position bigint, "
           "column_default, is_nullable, data_type, comment, error"),
       .rows = ColumnRows,
       .names = {0, 1, 2},
       .reads_files = true,
       .tells_errors = true},
      {"schemata", DeclareColumns("catalog_name, schema_name"), JustNames, {0, 1}},
      {.name = "table_privileges",
       .columns = DeclareColumns(
           "grantor, grantor_type, grantee, grantee_type, table_catalog, table_schema, table_name, "
           "privilege_type, is_grantable, with_hierarchy"),
       .rows = PrivilegeRows,
       .names = {4, 5, 6},
       .reads_files = true},
      {"tables",
       DeclareColumns("table_catalog, table_schema, table_name, table_type"),
       TableRows,
       {0, 1, 2}},
      {.name = "views",
       .columns = DeclareColumns("table_catalog, table_schema, table_name, view_definition, error"),
       .rows = ViewRows,
       .names = {0, 1, 2},
       .reads_files = true,
       .tells_errors = true}};
  return kTables;
}

}  // namespace

std::vector<std::string> InformationSchemaTables() {
  std::vector<std::string> names;
  names.reserve(BuiltIns().size());
  for (const ListedTable& table : BuiltIns()) names.emplace_back(table.name);
  return names;
}

std::vector<sql::Field> InformationSchemaColumns(std::string_view table) {
  return std::ranges::find(BuiltIns(), table, &ListedTable::name)->columns;
}

std::shared_ptr<engine::Source> OpenInformationSchema(const Context& context,
                                                      const TableName& name) {
  std::string whole =
      fmt::format("{}.{}.{}", name.catalog->name(), catalog::kInformationSchema, name.table);
  const auto found = std::ranges::find(BuiltIns(), FoldName(name.table), &ListedTable::name);
  if (found == BuiltIns().end()) {
    Fail(ErrorCode::kTableNotFound, "Table {} does not exist. There are {}.", whole,
         Join(InformationSchemaTables(), ", "));
  }
  return OpenListedTable(context, std::move(whole), *found, name.catalog);
}

}  // namespace tarn::query
