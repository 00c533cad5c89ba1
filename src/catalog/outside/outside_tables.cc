// The part of outside_catalog.h that is about tables.

#include <utility>

#include "base/random.h"
#include "base/text.h"
#include "catalog/confined_store.h"
#include "catalog/locations.h"
#include "catalog/outside/outside_catalog.h"
#include "catalog/outside/outside_pointer.h"
#include "catalog/schema_only.h"
#include "iceberg/purge.h"
#include "iceberg/table_files.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

/// Stands for whatever is written into `folder`.
std::string AnyFileIn(const std::string& folder) { return storage::JoinLocation(folder, "file"); }

}  // namespace

void OutsideCatalog::CheckAllowed(const std::string& location) const {
  OutsideReach(metastore_, settings(), {.name = "The statement", .folders = {location}})
      .CheckRead(AnyFileIn(location));
}

std::shared_ptr<storage::ObjectStore> OutsideCatalog::StoreOf(
    const OutsideEntry& entry, const std::string& location, const std::optional<std::string>& uuid,
    Names folders) const {
  const bool is_vended =
      entry.vended_store && storage::ParseLocation(location).scheme == storage::Scheme::kS3;
  const auto reach = std::make_shared<OutsideReach>(
      metastore_, settings(),
      OutsideFootprint{FullName(entry), uuid, std::move(folders), is_vended});
  Confinement confinement{.check_read = std::bind_front(&OutsideReach::CheckRead, reach),
                          .check_change = std::bind_front(&OutsideReach::CheckChange, reach),
                          .identity = fmt::format("{} {} {} {}", parts_.id.value, parts_.version,
                                                  uuid.value_or("?"), FullName(entry))};
  if (entry.files) {
    confinement.check_change = [table = FullName(entry)](std::string_view /*location*/) {
      Fail(ErrorCode::kNotSupported,
           "{} is a Hive table of an outside catalog, so it is only read.", table);
    };
  }
  return Confine(is_vended ? entry.vended_store : parts_.store_for(location),
                 std::move(confinement));
}

std::shared_ptr<const iceberg::TableMetadata> OutsideCatalog::MetadataOf(
    const OutsideEntry& entry) const {
  if (entry.metadata) return entry.metadata;
  const std::string& file = entry.metadata_location;
  auto metadata = iceberg::ReadMetadata(
      {.name = FullName(entry), .store = StoreOf(entry, file, {}, {}), .cache = parts_.cache},
      file);
  // Whose file it is shows only now. Those who point at it must know that beforehand.
  OutsideReach(metastore_, settings(), {FullName(entry), AsciiLower(metadata->uuid)})
      .CheckRead(file);
  return metadata;
}

std::function<void(const iceberg::TableMetadata&)> OutsideCatalog::CommitCheck(
    const OutsideEntry& entry) const {
  return [&metastore = metastore_, settings = settings(), table = FullName(entry),
          is_vended = entry.vended_store != nullptr](const iceberg::TableMetadata& metadata) {
    const Names folders = FoldersOf(metadata.location, metadata.properties);
    OutsideReach reach(metastore, settings, {table, AsciiLower(metadata.uuid), folders, is_vended});
    for (const std::string& folder : folders) reach.CheckChange(AnyFileIn(folder));
  };
}

iceberg::TableAccess OutsideCatalog::Access(const OutsideEntry& entry,
                                            const iceberg::TableMetadata& metadata) const {
  iceberg::TableAccess access{.name = FullName(entry),
                              .store = StoreOf(entry, metadata.location, AsciiLower(metadata.uuid),
                                               FoldersOf(metadata.location, metadata.properties)),
                              .cache = parts_.cache};
  access.pointer =
      OpenOutsidePointer({parts_.link, entry.database, entry.name, access, CommitCheck(entry)});
  return access;
}

NamedTable OutsideCatalog::OpenFileTable(const OutsideEntry& entry) {
  const std::string id = Sight(entry, "");
  auto files = std::make_shared<FileTable>(entry.files.value());
  files->store = StoreOf(entry, files->location, id, {files->location});
  files->confine = nullptr;
  iceberg::TableMetadata metadata = FileTableMetadata(*files, entry.columns, entry.properties);
  metadata.uuid = id;
  return {
      entry.database,  entry.name, SchemaOnlyTable(FullName(entry), std::move(metadata)), id, id,
      std::move(files)};
}

NamedTable OutsideCatalog::OpenTable(const OutsideEntry& entry) {
  Forget();
  if (entry.refusal) throw Error(*entry.refusal);
  if (entry.files) return OpenFileTable(entry);
  const std::shared_ptr<const iceberg::TableMetadata> metadata = MetadataOf(entry);
  const std::string id = Sight(entry, metadata->uuid, metadata.get());
  return {entry.database, entry.name,
          iceberg::Table(Access(entry, *metadata), metadata, entry.metadata_location), id, id};
}

std::optional<NamedTable> OutsideCatalog::FindTable(std::string_view database,
                                                    std::string_view table) {
  const std::optional<OutsideEntry> entry = Fetch(database, table);
  if (!entry || entry->kind != EntryKind::kTable) return std::nullopt;
  try {
    return OpenTable(*entry);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kFileNotFound) throw;
    // A commit may have just deleted the file as an old version.
    const std::optional<OutsideEntry> now = Fetch(database, table);
    if (!now || now->kind != EntryKind::kTable) return std::nullopt;
    if (now->metadata_location == entry->metadata_location) throw;
    return OpenTable(*now);
  }
}

NamedTable OutsideCatalog::LoadTable(std::string_view database, std::string_view table) {
  if (std::optional<NamedTable> found = FindTable(database, table)) return *std::move(found);
  return OpenTable(Require(database, table, EntryKind::kTable));
}

iceberg::Table OutsideCatalog::StageTable(std::string_view database, const std::string& table,
                                          std::vector<iceberg::Field> columns,
                                          iceberg::Properties properties,
                                          const std::string& location) {
  const Database parent = Describe(RequireFreeName(database, table, EntryKind::kTable));
  iceberg::TableMetadata metadata = iceberg::NewTableMetadata(
      location.empty() ? "" : Absolute(location), std::move(columns), std::move(properties));
  OutsideEntry entry{.database = parent.name, .name = table};
  if (parts_.link->client().writes_metadata()) {
    Ask([&](OutsideClient& client) { entry = client.StageTable(parent.name, table, metadata); });
    metadata = *entry.metadata;
  } else if (location.empty()) {
    std::string folder = parent.location;
    if (folder.empty() && !settings().warehouse.empty()) {
      folder = storage::JoinLocation(settings().warehouse, FolderName(parent.name) + ".db");
    }
    if (folder.empty()) {
      Fail(ErrorCode::kInvalidArgument,
           "Database {}.{} has no location, and its catalog no warehouse. Give one of them.",
           name(), parent.name);
    }
    std::string suffix = RandomUuid();
    std::erase(suffix, '-');
    metadata.location = storage::JoinLocation(folder, FolderName(table) + "-" + suffix);
  }
  CommitCheck(entry)(metadata);
  iceberg::TableAccess access = Access(entry, metadata);
  return iceberg::Table::Stage(std::move(access), std::move(metadata));
}

std::vector<storage::DeleteFailure> OutsideCatalog::PurgeEntry(const Entry& seen) {
  const OutsideEntry entry = Require(seen);
  if (entry.files) {
    Fail(ErrorCode::kNotSupported, "{} is a Hive table of an outside catalog, so it is only read.",
         FullName(entry));
  }
  const iceberg::Table table = OpenTable(entry).table;
  CommitCheck(entry)(table.metadata());
  if (parts_.link->client().writes_metadata()) {
    Change([&](OutsideClient& client) { client.PurgeTable(entry); });
    return {};
  }
  // The cache would hide an outage, and the table would go with all its files left behind.
  std::ignore = table.store()->Stat(entry.metadata_location);
  FileKeys keys;
  Names folders;
  for (const std::string& folder :
       FoldersOf(table.metadata().location, table.metadata().properties)) {
    if (auto key = keys.OfContent(folder)) folders.push_back(*std::move(key));
  }
  Change([&](OutsideClient& client) { client.DropEntry(entry); });
  return iceberg::Purge(table, [&](const std::string& file) {
    const std::optional<std::string> key = keys.OfEntry(file);
    return key && IsWithin(*key, folders);
  });
}

void OutsideCatalog::CheckNewTable(std::string_view /*database*/, const std::string& /*table*/,
                                   const iceberg::TableMetadata& /*metadata*/) {
  FailAsNotSupported("stage a table for another engine");
}

std::vector<NamedTable> OutsideCatalog::CommitTables(const std::vector<TableCommit>& /*commits*/) {
  FailAsNotSupported("commit for another engine");
}

NamedTable OutsideCatalog::RegisterTable(std::string_view /*database*/,
                                         const std::string& /*table*/,
                                         const std::string& /*metadata_location*/,
                                         bool /*overwrite*/) {
  FailAsNotSupported("register a table");
}

}  // namespace tarn::catalog
