// The operations of `IcebergCatalog` on tables.

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "access/guarded_commit.h"
#include "base/clock.h"
#include "base/log.h"
#include "catalog/catalog.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/metadata_text.h"
#include "iceberg/update/table_commit.h"
#include "service/iceberg/iceberg_catalog.h"
#include "service/iceberg/name_errors.h"
#include "storage/location.h"
#include "storage/s3/sdk.h"

namespace tarn::service {
namespace {

using iceberg::SnapshotsShown;
constexpr Relation kTable = Relation::kTable;

iceberg::Properties StorageConfig(const catalog::Catalog& catalog) {
  std::optional<catalog::StorageAddress> address = catalog.storage_address();
  if (!address) return {};
  // Clients refuse an empty region.
  if (address->region.empty()) address->region = storage::s3::RegionOf(*address);
  iceberg::Properties config = {{"client.region", address->region},
                                {"s3.region", address->region},
                                {"s3.path-style-access", address->path_style ? "true" : "false"}};
  if (!address->endpoint.empty()) config["s3.endpoint"] = address->endpoint;
  return config;
}

/// The table's own store would take a call for each folder on the way, looking for links.
bool IsLost(const std::string& local_file) {
  std::error_code error;
  return !std::filesystem::exists(storage::ParseLocation(local_file).path, error) && !error;
}

[[noreturn]] void FailOnLostFile(std::string_view location) {
  Fail(ErrorCode::kFileNotFound, "Failed to open input stream for file: {}", location);
}

iceberg::TableMetadata NewMetadata(catalog::Catalog& catalog, const std::string& database,
                                   const std::string& name, const std::string& location,
                                   std::string_view request) {
  return iceberg::NewTableFromRequest(
      request, location.empty() ? catalog.NewLocation(database, name) : location,
      SystemClock().NowMillis());
}

/// Like `Catalog::CommitTables`, with the errors that Iceberg's clients expect.
std::vector<catalog::NamedTable> Commit(catalog::Catalog& catalog,
                                        const std::vector<catalog::TableCommit>& commits) {
  try {
    return catalog.CommitTables(commits);
  } catch (const catalog::NameError& error) {
    const auto failed = std::ranges::find_if(commits, [&](const catalog::TableCommit& commit) {
      return SameName(commit.database, error.database()) &&
             (error.name().empty() || SameName(commit.table, error.name()));
    });
    if (failed == commits.end()) throw;
    const Identifier id{{failed->database}, failed->table};
    if (!failed->create) FailOnMissing(kTable, id);
    if (error.code() == ErrorCode::kAlreadyExists && error.holder() != catalog::EntryKind::kView) {
      Fail(ErrorCode::kConflict, "Requirement failed: table already exists: {}", Dotted(id));
    }
    FailOnNew(error, kTable, id);
  }
}

}  // namespace

ServedMetadata IcebergCatalog::Serve(catalog::NamedTable table, SnapshotsShown shown) const {
  return {table.table.metadata_location(), iceberg::MetadataText(table.table, shown),
          StorageConfig(*catalog_), std::make_shared<catalog::NamedTable>(std::move(table))};
}

ServedMetadata IcebergCatalog::LoadTable(const Identifier& id, SnapshotsShown shown) {
  const std::string database = DatabaseName(kTable, id);
  std::optional<catalog::NamedTable> found;
  try {
    found = catalog_->FindTable(database, id.name);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kFileNotFound) throw;
    if (const auto entry = catalog_->FindEntry(database, id.name)) {
      FailOnLostFile(entry->metadata_location);
    }
  }
  if (!found || found->files) FailOnMissing(kTable, id);
  gate_.AuthoriseWhole(name(), *found, access::Permission::kSelect, access::kUseRawFiles);
  // The cache would hide that the file has been lost. In a folder, looking costs next to nothing.
  const std::string& file = found->table.metadata_location().value();
  if (!catalog_->storage_address() && IsLost(file)) {
    // A commit may have just deleted it as an old version.
    const auto entry = catalog_->FindEntry(database, id.name);
    if (entry && entry->metadata_location == file) FailOnLostFile(file);
  }
  return Serve(*std::move(found), shown);
}

ServedMetadata IcebergCatalog::CreateTable(const Identifier& id, const std::string& location,
                                           std::string_view request) {
  const auto created = OnNew(kTable, id, [&](const std::string& database) {
    return catalog_->CommitTables(
        {{.database = database,
          .table = id.name,
          .create = NewMetadata(*catalog_, database, id.name, location, request)}});
  });
  return Serve(created.front(), SnapshotsShown::kAll);
}

ServedMetadata IcebergCatalog::StageTable(const Identifier& id, const std::string& location,
                                          std::string_view request) {
  return OnNew(kTable, id, [&](const std::string& database) {
    auto metadata = NewMetadata(*catalog_, database, id.name, location, request);
    gate_.Stage(name(), database, id.name, metadata);
    return ServedMetadata{.json = std::make_shared<std::string>(iceberg::ToJson(metadata)),
                          .config = StorageConfig(*catalog_),
                          .staged = std::make_shared<iceberg::TableMetadata>(std::move(metadata))};
  });
}

ServedMetadata IcebergCatalog::RegisterTable(const Identifier& id,
                                             const std::string& metadata_location, bool overwrite) {
  const catalog::NamedTable registered = OnNew(kTable, id, [&](const std::string& database) {
    return OnNamedFile(
        [&] { return catalog_->RegisterTable(database, id.name, metadata_location, overwrite); });
  });
  return Serve(registered, SnapshotsShown::kAll);
}

catalog::TableCommit IcebergCatalog::PlanCommit(const Identifier& id,
                                                std::string_view request) const {
  const auto commit = iceberg::TableCommit::Parse(request);
  if (commit.creates()) {
    return OnNew(kTable, id, [&](const std::string& database) {
      iceberg::TableMetadata metadata = commit.Create(SystemClock().NowMillis());
      if (metadata.location.empty()) metadata.location = catalog_->NewLocation(database, id.name);
      return catalog::TableCommit{database, id.name, nullptr, std::move(metadata)};
    });
  }
  HideFileTable(id);
  return {DatabaseName(kTable, id), id.name, [commit](const iceberg::TableMetadata& base) {
            return commit.ApplyTo(base, SystemClock().NowMillis());
          }};
}

ServedMetadata IcebergCatalog::CommitTable(const Identifier& id, std::string_view request) {
  return Serve(Commit(*catalog_, {PlanCommit(id, request)}).front(), SnapshotsShown::kAll);
}

void IcebergCatalog::CommitTables(const std::vector<TableChangeRequest>& changes) {
  if (changes.empty()) Fail(ErrorCode::kInvalidArgument, "A transaction must change a table.");
  std::vector<catalog::TableCommit> commits;
  commits.reserve(changes.size());
  for (const auto& [table, request] : changes) commits.push_back(PlanCommit(table, request));
  Commit(*catalog_, commits);
}

void IcebergCatalog::PurgeTable(const Identifier& id) {
  HideFileTable(id);
  const auto remaining = OnExisting(kTable, id, [&](const std::string& database) {
    return catalog_->PurgeTable(database, id.name);
  });
  // The table is gone, so an error would only make the client try again in vain.
  if (remaining.empty()) return;
  Log(LogLevel::kWarning, "files of a purged table remain",
      {{"catalog", name()},
       {"table", Dotted(id)},
       {"files", static_cast<int64_t>(remaining.size())},
       {"first", remaining.front().location},
       {"reason", remaining.front().message}});
}

}  // namespace tarn::service
