#include "catalog/managed_catalog.h"

#include <algorithm>

#include "base/clock.h"
#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "catalog/confined_store.h"
#include "catalog/locations.h"
#include "catalog/managed_pointer.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

using metastore::RenameOutcome;
using metastore::TableKind;

std::string_view Title(TableKind kind) { return kind == TableKind::kView ? "View" : "Table"; }

EntryKind ToEntryKind(TableKind kind) {
  return kind == TableKind::kView ? EntryKind::kView : EntryKind::kTable;
}

TableKind ToTableKind(EntryKind kind) {
  return kind == EntryKind::kView ? TableKind::kView : TableKind::kTable;
}

/// Empty for a row that is not stored yet.
std::optional<std::string> Seen(const metastore::TablePointer& row) {
  return row.metadata_location.empty() ? std::nullopt : std::optional(row.metadata_location);
}

}  // namespace

Entry ToEntry(const metastore::TablePointer& row) {
  return {.kind = ToEntryKind(row.kind),
          .database = row.database_name,
          .name = row.name,
          .database_id = row.database.value,
          .id = row.id.value,
          .uuid = row.uuid,
          .metadata_location = row.metadata_location,
          .plain_files = !row.definition.empty()};
}

ManagedCatalog::Row ManagedCatalog::ToRow(const Entry& entry) {
  return {.id = {entry.id},
          .database = {entry.database_id},
          .name = entry.name,
          .kind = ToTableKind(entry.kind),
          .uuid = entry.uuid,
          .metadata_location = entry.metadata_location,
          .database_name = entry.database};
}

std::optional<StorageAddress> ManagedCatalog::storage_address() const {
  const Settings& settings = parts_.settings;
  if (storage::ParseLocation(settings.warehouse).scheme != storage::Scheme::kS3) return {};
  return storage::AddressOf(settings.storage.value_or(storage::S3Settings()));
}

void ManagedCatalog::CheckAllowed(const std::string& location) const {
  AllowedKey(name(), parts_.settings, Absolute(location));
}

std::optional<Entry> ManagedCatalog::FindEntry(std::string_view database, std::string_view name) {
  const std::optional<Row> row = metastore_.FindTable(parts_.id, database, name);
  return row ? std::optional(ToEntry(*row)) : std::nullopt;
}

Entry ManagedCatalog::LoadEntry(std::string_view database, std::string_view name, EntryKind kind) {
  return ToEntry(Require(database, name, ToTableKind(kind)));
}

std::vector<std::string> ManagedCatalog::ListEntries(std::string_view database, EntryKind kind,
                                                     const Page& page) {
  return metastore_.ListTableNames(RequireDatabase(database).id, ToTableKind(kind), page.after,
                                   page.limit, page.only_iceberg);
}

std::string ManagedCatalog::NewLocation(std::string_view database, const std::string& name) {
  std::string suffix = RandomUuid();
  std::erase(suffix, '-');
  return storage::JoinLocation(LoadDatabase(database).location, FolderName(name) + "-" + suffix);
}

bool ManagedCatalog::IsFreshFolder(const std::string& location) {
  std::string key = PlaceKey(location);
  if (metastore_.WasEverOwned(key)) return false;
  // A key=value folder may be a partition of the Hive-style table above it.
  while (key.find('=', key.rfind('/', key.size() - 2)) != std::string::npos) {
    key.resize(key.rfind('/', key.size() - 2) + 1);
  }
  return !metastore_.HoldsExternalFolder(key);
}

std::vector<std::string> ManagedCatalog::ListFolders(const NamedTable& table) {
  return metastore_.ListFolders({table.id});
}

void ManagedCatalog::FailOnMissing(std::string_view database, std::string_view name, Kind kind) {
  const metastore::Database parent = RequireDatabase(database);
  throw NameError(
      ErrorCode::kTableNotFound,
      fmt::format("{} {}.{}.{} does not exist.{}", Title(kind), parts_.name, parent.name, name,
                  DidYouMean(name, metastore_.TableNamesAround(parent.id, name))),
      parent.name, std::string(name));
}

void ManagedCatalog::FailOnTakenName(Row row) {
  row = metastore_.FindTable(row.database, row.name).value_or(row);
  throw NameError(ErrorCode::kAlreadyExists,
                  fmt::format("{} {} already exists.", Title(row.kind), FullName(row)),
                  row.database_name, row.name, ToEntryKind(row.kind));
}

std::optional<ManagedCatalog::Row> ManagedCatalog::Fetch(std::string_view database,
                                                         std::string_view name, Kind kind) {
  std::optional<Row> row = metastore_.FindTable(parts_.id, database, name);
  if (row && row->kind != kind) {
    throw NameError(
        ErrorCode::kInvalidArgument,
        fmt::format("{} is a {}, not a {}.", FullName(*row), KindName(row->kind), KindName(kind)),
        row->database_name, row->name, ToEntryKind(row->kind));
  }
  return row;
}

ManagedCatalog::Row ManagedCatalog::Require(std::string_view database, std::string_view name,
                                            Kind kind) {
  std::optional<Row> row = Fetch(database, name, kind);
  if (!row) FailOnMissing(database, name, kind);
  return *std::move(row);
}

ManagedCatalog::Row ManagedCatalog::NewRow(std::string_view database, const std::string& name,
                                           Kind kind) {
  const metastore::Database parent = RequireDatabase(database);
  metastore::CheckName(KindName(kind), name);
  if (const std::optional<Row> holder = metastore_.FindTable(parent.id, name)) {
    FailOnTakenName(*holder);
  }
  return {.id = {RandomUuid()},
          .database = parent.id,
          .name = name,
          .kind = kind,
          .database_name = parent.name};
}

ManagedCatalog::Write ManagedCatalog::Claim(Row row, const Footprint& next, const Footprint& base,
                                            const std::optional<metastore::TableId>& replaces) {
  // Format version 1 need not have a UUID.
  row.uuid = next.uuid.empty() ? row.id.value : AsciiLower(next.uuid);
  Write write{.table = row, .seen = Seen(row), .replaces = replaces};
  for (const std::string& folder : next.folders) {
    // A table keeps working where it is, even if that is no longer allowed.
    if (next.uuid == base.uuid && std::ranges::count(base.folders, folder) > 0) continue;
    const auto parent = metastore_.FindDatabase(parts_.id, row.database_name);
    write.folders.push_back(AllowedKey(
        name(), parent ? SettingsUnder(Describe(*parent).location) : parts_.settings, folder));
  }
  if (write.folders.empty()) return write;
  try {
    CheckUnowned(metastore_, write);
  } catch (const Error& error) {
    // Of two that create the same table in the same place, the loser must hear that it exists.
    if (error.code() == ErrorCode::kInUse && !write.seen && !replaces &&
        metastore_.FindTable(row.database, row.name)) {
      FailOnTakenName(row);
    }
    throw;
  }
  return write;
}

bool ManagedCatalog::TryAdopt(Write write, const std::string& metadata_location) {
  write.table.metadata_location = metadata_location;
  const iceberg::SwapOutcome outcome = SwapPointers(metastore_, {write});
  if (outcome != iceberg::SwapOutcome::kUnknown) return outcome == iceberg::SwapOutcome::kSwapped;
  std::string cause;
  try {
    if (OpenManagedPointer(metastore_, write)->Load() == metadata_location) return true;
  } catch (const Error& error) {
    cause = fmt::format(" {}", error.what());
  }
  Fail(ErrorCode::kCommitUnknown,
       "The metastore did not say whether {} {} was registered. Check whether it exists.{}",
       KindName(write.table.kind), FullName(write.table), cause);
}

void ManagedCatalog::Retry(std::string_view subject, const std::function<bool()>& attempt) {
  constexpr int kAttempts = 30;
  for (int lost = 0; lost < kAttempts; ++lost) {
    if (attempt()) return;
    SystemClock().SleepMillis(BackoffMillis(lost, /*first_millis=*/10, /*max_millis=*/500));
  }
  Fail(ErrorCode::kConflict,
       "Other changes to {} came first {} times in a row. Nothing was changed. Try again.", subject,
       kAttempts);
}

void ManagedCatalog::RenameEntry(const Entry& seen, std::string_view new_database,
                                 const std::string& new_name) {
  const Row row = ToRow(seen);
  const metastore::Database parent = RequireDatabase(new_database);
  if (parent.id == row.database && new_name == row.name) FailOnTakenName(row);
  switch (metastore_.RenameTable(row, parent.id, new_name)) {
    case RenameOutcome::kRenamed:
      return;
    case RenameOutcome::kNameTaken:
      FailOnTakenName({.database = parent.id,
                       .name = new_name,
                       .kind = row.kind,
                       .database_name = parent.name});
    case RenameOutcome::kParentGone:
      FailOnDatabase(new_database);
    case RenameOutcome::kTableGone:
      FailOnMissing(row.database_name, row.name, row.kind);
  }
}

void ManagedCatalog::DropEntry(const Entry& seen) {
  const Row row = ToRow(seen);
  if (!metastore_.DropTable(row)) FailOnMissing(row.database_name, row.name, row.kind);
}

std::string ManagedCatalog::FullName(const Row& row) const {
  return fmt::format("{}.{}.{}", name(), row.database_name, row.name);
}

ManagedCatalog::Write ManagedCatalog::Unchanged(const Row& row) {
  return {.table = row, .seen = Seen(row)};
}

std::shared_ptr<Reach> ManagedCatalog::ReachOf(const Write& write) const {
  return std::make_shared<Reach>(metastore_, parts_.cache, write, FullName(write.table));
}

iceberg::TableAccess ManagedCatalog::Access(Write write,
                                            const std::shared_ptr<Reach>& reach) const {
  return {.name = FullName(write.table),
          .store = Confine(parts_.store, reach ? reach : ReachOf(write)),
          .pointer = OpenManagedPointer(metastore_, std::move(write)),
          .cache = parts_.cache};
}

iceberg::TableAccess ManagedCatalog::AccessToRegister(const Row& row) const {
  return {.name = FullName(row),
          .store = parts_.store,
          .pointer = OpenManagedPointer(metastore_, Unchanged(row)),
          .cache = std::make_shared<iceberg::MetadataCache>()};
}

void ManagedCatalog::CheckFootprint(const Row& row, const Footprint& found, Reach& reach) const {
  // A table that came without a UUID has its id for one.
  const bool same_uuid = AsciiLower(found.uuid) == row.uuid || row.uuid == row.id.value;
  if (same_uuid &&
      std::ranges::all_of(found.folders, [&](const auto& folder) { return reach.Owns(folder); })) {
    return;
  }
  Fail(ErrorCode::kCorruptFile,
       "The metadata file {} of {} {} names {}, so it has been overwritten or moved since it was "
       "committed. An admin can register a sound one in its place.",
       row.metadata_location, KindName(row.kind), FullName(row),
       same_uuid ? "a location that is outside its folders" : "another UUID");
}

}  // namespace tarn::catalog
