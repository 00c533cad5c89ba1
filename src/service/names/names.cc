#include "service/names/names.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.h"
#include "catalog/settings.h"
#include "query/system/system_catalog.h"

namespace tarn::service {
namespace {

std::vector<access::Permission> AllowedIn(const access::Decisions& decisions) {
  std::vector<access::Permission> allowed;
  for (size_t i = 0; i < access::kPermissionCount; ++i) {
    const auto permission = static_cast<access::Permission>(i);
    if (decisions[permission].allowed) allowed.push_back(permission);
  }
  return allowed;
}

bool IsBuiltIn(const catalog::Catalog& catalog, std::string_view database) {
  return catalog.name() == query::kSystemCatalog || SameName(database, catalog::kInformationSchema);
}

}  // namespace

Names::Names(const access::Authority& authority, access::Principal caller, std::string request_id)
    : gate_(authority, std::move(caller), {.protocol = "browse"}),
      discretion_(std::move(request_id)) {}

std::shared_ptr<catalog::Catalog> Names::Open(std::string_view catalog) {
  if (SameName(catalog, query::kSystemCatalog)) {
    return query::SystemCatalog(gate_.principal().admin);
  }
  return gate_.Load(catalog);
}

std::vector<std::string> Names::Catalogs() {
  std::vector<std::string> names = gate_.List();
  if (gate_.principal().admin) names.emplace_back(query::kSystemCatalog);
  std::ranges::sort(names, {}, FoldName);
  return names;
}

std::vector<std::string> Names::Databases(std::string_view catalog) {
  std::vector<std::string> names = Open(catalog)->ListDatabases();
  std::ranges::sort(names, {}, FoldName);
  return names;
}

std::vector<ListedName> Names::Tables(std::string_view catalog, std::string_view database) {
  const std::shared_ptr<catalog::Catalog> opened = Open(catalog);
  const std::string parent = SameName(database, catalog::kInformationSchema)
                                 ? std::string(catalog::kInformationSchema)
                                 : opened->LoadDatabase(database).name;
  const bool built_in = IsBuiltIn(*opened, parent);
  const bool tells_files = !built_in && !opened->settings().outside;
  TableKind kind = tells_files ? TableKind::kFiles : TableKind::kTable;
  if (built_in) kind = TableKind::kSystem;

  std::multimap<std::string, ListedName> sorted;
  for (const query::ListedRelation& found :
       query::ListRelations({gate_, discretion_, opened}, parent)) {
    sorted.emplace(FoldName(found.name),
                   ListedName{parent, found.name, found.is_view ? TableKind::kView : kind});
  }
  if (tells_files) {
    for (const std::string& name :
         opened->ListEntries(parent, catalog::EntryKind::kTable, {.only_iceberg = true})) {
      const auto found = sorted.find(FoldName(name));
      if (found != sorted.end()) found->second.kind = TableKind::kTable;
    }
  }
  std::vector<ListedName> tables;
  tables.reserve(sorted.size());
  for (auto& [key, table] : sorted) tables.push_back(std::move(table));
  return tables;
}

TableDescription Names::Describe(std::string_view catalog, std::string_view database,
                                 std::string_view table) {
  const std::shared_ptr<catalog::Catalog> opened = Open(catalog);
  const query::StatementCatalog source(gate_, discretion_, opened);
  TableDescription described{.catalog = opened->name()};
  std::optional<query::RelationFacts> facts;
  if (IsBuiltIn(*opened, database)) {
    for (ListedName& listed : Tables(catalog, database)) {
      if (!SameName(listed.name, table)) continue;
      facts = FactsOf(catalog, listed);
      described.table = std::move(listed);
    }
    described.permissions = {access::Permission::kSelect};
  } else if (const auto view = source.FindView(database, table)) {
    described.table = {view->name()[1], view->name()[2], TableKind::kView};
    described.permissions = AllowedIn(view->Decisions());
    facts = FactsOf(catalog, described.table);
  } else {
    const query::LockedTable found = source.LoadTable(database, table);
    described.table = {found.name()[1], found.name()[2],
                       found.is_plain_files() ? TableKind::kFiles : TableKind::kTable};
    described.permissions = AllowedIn(found.Decisions());
    facts = FactsOf(catalog, described.table);
  }
  if (!facts) {
    Fail(ErrorCode::kTableNotFound, "Table {}.{}.{} does not exist.", opened->name(), database,
         table);
  }
  described.facts = *std::move(facts);
  return described;
}

std::optional<query::RelationFacts> Names::FactsOf(std::string_view catalog,
                                                   const ListedName& table) {
  return query::DescribeRelation({gate_, discretion_, Open(catalog)},
                                 {table.database, table.name, table.kind == TableKind::kView});
}

}  // namespace tarn::service
