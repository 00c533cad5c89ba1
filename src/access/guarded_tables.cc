// The part of guarded_catalog.h that is about tables.

#include <algorithm>

#include "access/client_settings.h"
#include "access/guarded_catalog.h"
#include "access/guarded_commit.h"
#include "access/plain_files.h"
#include "base/error.h"

namespace tarn::access {
namespace {

/// The table as `metadata` has it. The result must not outlive that.
catalog::NamedTable AsOf(const catalog::NamedTable& table, const iceberg::TableMetadata& metadata) {
  const std::shared_ptr<const iceberg::TableMetadata> borrowed(std::shared_ptr<void>(), &metadata);
  return {table.database, table.name,
          iceberg::Table(table.table.access(), borrowed, table.table.metadata_location()), table.id,
          table.uuid};
}

}  // namespace

std::optional<catalog::NamedTable> GuardedCatalog::FindTable(std::string_view database,
                                                             std::string_view table) {
  if (keeper_.admin()) return inner_->FindTable(database, table);
  // Even the error from reading a hidden table's file would tell of it.
  const std::optional<Entry> entry = FindEntry(database, table);
  if (!entry) return std::nullopt;
  std::optional<NamedTable> found = inner_->FindTable(database, table);
  if (found && found->id != entry->id && !IsVisible(ObjectOf(*found))) return std::nullopt;
  return found;
}

catalog::NamedTable GuardedCatalog::LoadTable(std::string_view database, std::string_view table) {
  if (keeper_.admin()) return inner_->LoadTable(database, table);
  if (std::optional<NamedTable> found = FindTable(database, table)) return *std::move(found);
  LoadEntry(database, table, EntryKind::kTable);
  FailOnMissing(database, table, EntryKind::kTable);
}

iceberg::Table GuardedCatalog::StageTable(std::string_view database, const std::string& table,
                                          std::vector<iceberg::Field> columns,
                                          iceberg::Properties properties,
                                          const std::string& location) {
  const TableObject object = NewObject(database, table);
  keeper_.Demand(object, Permission::kCreate);
  CheckClientSettings(keeper_, object, Permission::kCreate, {}, properties);
  const std::string folder = location.empty() ? NewLocation(database, table) : location;
  folders_.CheckNew(object, {folder, properties});
  return Discreetly([&] {
    return inner_->StageTable(database, table, std::move(columns), std::move(properties), folder);
  });
}

iceberg::Table GuardedCatalog::AllowOutsideFiles(const iceberg::Table& table,
                                                 const std::vector<std::string>& files) {
  if (!keeper_.admin()) Fail(ErrorCode::kPermissionDenied, "Only admins may adopt files.");
  return inner_->AllowOutsideFiles(table, files);
}

catalog::StagedFileTable GuardedCatalog::StageFileTable(
    std::string_view database, const std::string& table,
    const catalog::FileTableDefinition& definition) {
  const TableObject object = NewObject(database, table);
  keeper_.Demand(object, Permission::kCreate);
  CheckClientSettings(keeper_, object, Permission::kCreate, {}, definition.properties);
  catalog::FileTableDefinition checked = definition;
  if (!definition.location.empty()) {
    const auto store = AuthoriseFiles(authority_, keeper_, definition.location, FileUse::kRead);
    // It fails if some of the rows there are out of the user's reach.
    if (!keeper_.admin()) store->Walk(definition.location, [](const storage::ObjectInfo&) {});
    checked.lends_access = keeper_.admin();
  }
  catalog::StagedFileTable staged =
      Discreetly([&] { return inner_->StageFileTable(database, table, checked); });
  staged.create = [this, create = std::move(staged.create)] { Discreetly(create); };
  return staged;
}

TableObject GuardedCatalog::DemandNewTable(std::string_view database, const std::string& table,
                                           const iceberg::TableMetadata& metadata) {
  TableObject object = NewObject(database, table);
  object.columns = ColumnsOf(metadata.schema(), metadata.schema());
  keeper_.DemandWhole(object, metadata.schemas, Permission::kCreate, kCreateRawFiles);
  CheckClientSettings(keeper_, object, Permission::kCreate, {}, metadata.properties);
  return object;
}

void GuardedCatalog::CheckNewTable(std::string_view database, const std::string& table,
                                   const iceberg::TableMetadata& metadata) {
  const TableObject object = DemandNewTable(database, table, metadata);
  folders_.CheckNew(object, {metadata.location, metadata.properties});
  Discreetly([&] { inner_->CheckNewTable(database, table, metadata); });
}

void GuardedCatalog::Stage(std::string_view database, const std::string& table,
                           iceberg::TableMetadata& metadata) {
  metadata.properties.erase(kReceiptProperty);
  CheckNewTable(database, table, metadata);
  if (keeper_.admin()) return;
  std::string receipt =
      folders_.Receipt(NewObject(database, table), {metadata.location, metadata.properties});
  metadata.properties[kReceiptProperty] = std::move(receipt);
}

std::vector<catalog::NamedTable> GuardedCatalog::CommitTables(
    const std::vector<catalog::TableCommit>& commits) {
  std::vector<catalog::TableCommit> guarded;
  guarded.reserve(commits.size());
  for (const catalog::TableCommit& commit : commits) guarded.push_back(Guard(commit));
  return Discreetly([&] { return inner_->CommitTables(guarded); });
}

catalog::TableCommit GuardedCatalog::Guard(catalog::TableCommit commit) {
  if (commit.create) {
    iceberg::TableMetadata& metadata = *commit.create;
    const auto receipt = metadata.properties.extract(kReceiptProperty);
    folders_.CheckNew(DemandNewTable(commit.database, commit.table, metadata),
                      {metadata.location, metadata.properties}, receipt ? receipt.mapped() : "");
    return commit;
  }
  commit.edit = [this, loaded = LoadTable(commit.database, commit.table),
                 edit = std::move(commit.edit)](const iceberg::TableMetadata& base) {
    if (base.uuid != loaded.table.metadata().uuid) FailOnSuccessor(loaded.database, loaded.name);
    const NamedTable table = AsOf(loaded, base);
    TableObject object = ObjectOf(table);
    // Even a requirement that fails tells of the metadata.
    if (!keeper_.admin())
      keeper_.DemandWhole(object, base.schemas, Permission::kSelect, kUseRawFiles);
    std::optional<iceberg::TableMetadata> next = edit(base);
    if (next) {
      DemandChange(table, std::move(object), *next);
    } else {
      keeper_.Demand(object, Permission::kSelect);
    }
    return next;
  };
  return commit;
}

void GuardedCatalog::DemandChange(const NamedTable& table, TableObject object,
                                  const iceberg::TableMetadata& next) {
  const iceberg::TableMetadata& base = table.table.metadata();
  const TableRights rights = keeper_.rights().OnTable(object);
  const auto demand = [&](const std::set<Permission>& needed) {
    for (const Permission permission : needed) {
      keeper_.DemandWhole(object, base.schemas, permission, kUseRawFiles);
    }
  };
  demand(ClaimedPermissions(base, next, rights.decisions));
  if (keeper_.admin()) return;

  CheckClientSettings(keeper_, object, Permission::kAlter, base.properties, next.properties);
  folders_.CheckChange(object, {base.location, base.properties}, {next.location, next.properties});
  // Whoever may both add and remove rows has nothing to gain by a false claim.
  const bool inserts_whole = std::ranges::all_of(rights.columns, [](const ColumnRights& column) {
    return column.decisions[Permission::kInsert].allowed;
  });
  if (!inserts_whole || !rights.decisions[Permission::kDelete].allowed) {
    demand(ProvenPermissions(AsOf(table, next).table, base));
  }
  if (next.schemas == base.schemas && next.current_schema_id == base.current_schema_id) return;
  keeper_.ForbidGain(object, next.schema());
  // The reply shows the table as it will be, and a new column's name may have a mask.
  object.columns = ColumnsOf(next.schema(), next.schema());
  keeper_.DemandWhole(object, next.schemas, Permission::kSelect, kUseRawFiles);
}

catalog::NamedTable GuardedCatalog::RegisterTable(std::string_view database,
                                                  const std::string& table,
                                                  const std::string& metadata_location,
                                                  bool overwrite) {
  DemandRegister(database, table);
  return inner_->RegisterTable(database, table, metadata_location, overwrite);
}

void GuardedCatalog::AdvanceTable(const NamedTable& seen, const std::string& metadata_location) {
  DemandRegister(seen.database, seen.name);
  dynamic_cast<AdvancingCatalog&>(*inner_).AdvanceTable(seen, metadata_location);
}

std::vector<storage::DeleteFailure> GuardedCatalog::PurgeEntry(const Entry& seen) {
  keeper_.Demand(ObjectOf(seen), Permission::kDrop);
  return Discreetly([&] { return inner_->PurgeEntry(seen); });
}

}  // namespace tarn::access
