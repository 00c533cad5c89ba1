// The part of managed_catalog.h that is about Hive-style tables. All there is to one is a JSON
// document in its row.

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "catalog/file_table_store.h"
#include "catalog/locations.h"
#include "catalog/managed_catalog.h"
#include "catalog/managed_pointer.h"
#include "catalog/schema_only.h"
#include "iceberg/metadata/metadata_json.h"

namespace tarn::catalog {
namespace {

/// In the order of `FileFormat`.
constexpr std::array<std::string_view, 4> kStoredFormats = {"parquet", "orc", "csv", "json"};

struct StoredFileTable {
  FileTable files;
  iceberg::TableMetadata metadata;
  std::vector<std::string> predecessors;
};

std::string EncodeFileTable(const StoredFileTable& table, std::string_view name) {
  const FileTable& files = table.files;
  try {
    return nlohmann::json{{"format", kStoredFormats.at(static_cast<size_t>(files.format))},
                          {"options", files.options},
                          {"external", files.external},
                          {"lendsAccess", files.lends_access},
                          {"predecessors", table.predecessors},
                          {"metadata", iceberg::ToJson(table.metadata)}}
        .dump();
  } catch (const nlohmann::json::exception&) {
    Fail(ErrorCode::kInvalidArgument, "The definition of table {} must be UTF-8 text.", name);
  }
}

StoredFileTable DecodeFileTable(const std::string& text, std::string_view name) {
  StoredFileTable table;
  try {
    const auto json = nlohmann::json::parse(text);
    const auto format = json.at("format").get<std::string>();
    const auto* known = std::ranges::find(kStoredFormats, format);
    if (known == kStoredFormats.end()) {
      Fail(ErrorCode::kNotSupported, "Table {} has the unknown format {}.", name, format);
    }
    table.files.format = static_cast<FileFormat>(known - kStoredFormats.begin());
    json.at("options").get_to(table.files.options);
    json.at("external").get_to(table.files.external);
    json.at("lendsAccess").get_to(table.files.lends_access);
    json.at("predecessors").get_to(table.predecessors);
    table.metadata = iceberg::ParseTableMetadata(json.at("metadata").get<std::string>());
  } catch (const nlohmann::json::exception& error) {
    Fail(ErrorCode::kMetastoreFailure, "The stored definition of table {} is damaged: {}", name,
         error.what());
  }
  table.files.location = table.metadata.location;
  table.files.partition_columns = table.metadata.spec().fields.size();
  return table;
}

}  // namespace

NamedTable ManagedCatalog::OpenFileTable(const Row& row) const {
  const std::string full_name = FullName(row);
  auto [files, metadata, predecessors] = DecodeFileTable(row.definition, full_name);
  FileTableBounds bounds{full_name, row.id, files.location, std::move(predecessors)};
  files.confine = [&metastore = metastore_, bounds](std::shared_ptr<storage::ObjectStore> store) {
    return ConfineFileTable(std::move(store), metastore, bounds);
  };
  // A user's own store, which `confine` is for, keeps out of all Iceberg tables by itself.
  bounds.looks_around = files.external;
  files.store = ConfineFileTable(files.external ? parts_.store_for(files.location) : parts_.store,
                                 metastore_, std::move(bounds));
  return {row.database_name, row.name, SchemaOnlyTable(full_name, std::move(metadata)),
          row.id.value,      row.uuid, std::make_shared<const FileTable>(std::move(files))};
}

StagedFileTable ManagedCatalog::StageFileTable(std::string_view database, const std::string& table,
                                               const FileTableDefinition& definition) {
  const Row row = NewRow(database, table, Kind::kTable);
  StoredFileTable stored;
  FileTable& files = stored.files;
  static_cast<FileFolder&>(files) = definition;
  files.partition_columns = definition.partition_columns;
  files.lends_access = definition.lends_access;
  files.external = !definition.location.empty();
  files.location = files.external ? Absolute(definition.location) : NewLocation(database, table);
  stored.metadata = FileTableMetadata(files, definition.columns, definition.properties);

  Footprint footprint{stored.metadata.uuid};
  if (!files.external) footprint.folders = {files.location};
  Write write = Claim(row, footprint);
  if (files.external) {
    write.external_folder = PlaceKey(files.location);
    stored.predecessors = metastore_.ListOwnersEver(write.external_folder);
    // Asked second, so that none of those is a table that has just been created.
    if (const auto found = metastore_.FindOwner(write.external_folder)) {
      Fail(ErrorCode::kInUse, "The location {} is in the folder of the {} {}.{}.{}.",
           files.location, KindName(found->owner.kind), found->catalog_name,
           found->owner.database_name, found->owner.name);
    }
    if (const auto found = FindUnknownTableAround(*parts_.store_for(files.location), metastore_,
                                                  write.external_folder)) {
      Fail(ErrorCode::kInUse,
           "The location {} is in the folder of an Iceberg table, {}, whose files alone do not "
           "tell its rows. Register that table, or add its catalog.",
           files.location, *found);
    }
  }
  write.columns = ColumnNames(stored.metadata.schema());
  write.table.definition = EncodeFileTable(stored, FullName(row));
  return {OpenFileTable(write.table), [this, write] { CreateFileTable(write); }};
}

void ManagedCatalog::CreateFileTable(const Write& write) {
  const iceberg::SwapOutcome outcome = SwapPointers(metastore_, {write});
  if (outcome == iceberg::SwapOutcome::kSwapped) return;
  if (outcome == iceberg::SwapOutcome::kLostRace) FailOnTakenName(write.table);
  std::string cause;
  try {
    if (metastore_.FindTable(write.table.id)) return;
  } catch (const Error& error) {
    cause = fmt::format(" {}", error.what());
  }
  Fail(ErrorCode::kCommitUnknown,
       "The metastore did not say whether table {} was created. Check whether it exists.{}",
       FullName(write.table), cause);
}

}  // namespace tarn::catalog
