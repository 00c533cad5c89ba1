#include "query/load/adoption.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "catalog/adoption.h"
#include "catalog/file_keys.h"
#include "catalog/locations.h"
#include "catalog/table_places.h"
#include "engine/iceberg_types.h"
#include "files/adoption/adopted_file.h"
#include "files/sources.h"
#include "iceberg/commit/amended_append.h"
#include "iceberg/commit/conflicts.h"
#include "iceberg/evolution/layout_update.h"
#include "iceberg/table_files.h"
#include "query/load/load_target.h"
#include "query/write_rows.h"
#include "sql/parser/parser.h"
#include "storage/location.h"

namespace tarn::query {
namespace {

struct AdoptionSource {
  std::vector<files::ListedFile> files;
  /// Those of a table. Empty for a path.
  std::vector<sql::Field> columns;
  std::vector<std::string> partitioning;
};

void DemandAdmin(const Context& context, const TableName& name, Permission permission) {
  if (context.catalogs.principal().admin) return;
  context.catalogs.Record({.action = std::string(access::PermissionName(permission)),
                           .catalog = name.catalog->name(),
                           .database = name.database,
                           .table = name.table,
                           .reason = "only admins may adopt files"});
  Fail(ErrorCode::kPermissionDenied, "Only admins may adopt files. COPY INTO copies their rows.");
}

std::vector<std::string> FolderKeys(const files::ListedFile& file) {
  std::vector<std::string> keys;
  keys.reserve(file.folders.size());
  for (const files::FolderValue& folder : file.folders) keys.push_back(folder.key);
  return keys;
}

[[noreturn]] void RefuseOtherFormat(const std::string& source) {
  Fail(ErrorCode::kNotSupported,
       "Only Parquet files can be adopted, and those of {} are not. Copy their rows with COPY INTO "
       "or INSERT.",
       source);
}

AdoptionSource ListTableFiles(const Context& context, const LockedTable& locked) {
  const std::string name = Join(locked.name(), ".");
  if (!locked.is_plain_files()) {
    Fail(ErrorCode::kNotSupported,
         "{} is an Iceberg table, whose files are its own. The source must be a Hive-style table, "
         "or like parquet.`path`.",
         name);
  }
  const OpenFileTable open = locked.OpenFiles(Permission::kSelect);
  const catalog::FileTable& table = *open.files;
  AdoptionSource source{.columns = engine::ToSqlFields(open.columns)};
  for (const sql::Field& column : std::span(source.columns).last(table.partition_columns)) {
    source.partitioning.push_back(column.name);
  }
  const std::vector<catalog::FilePartition> partitions =
      table.list_partitions ? table.list_partitions()
                            : std::vector{catalog::FilePartition{{table.location, table.format}}};
  for (const catalog::FilePartition& partition : partitions) {
    if (partition.format != files::FileFormat::kParquet) RefuseOtherFormat(name);
    for (files::ListedFile& file : files::ListFolder(
             table.store, partition.location, {.cancellation = context.control.cancellation})) {
      for (size_t i = 0; i < partition.values.size(); ++i) {
        file.folders.push_back({source.partitioning.at(i), partition.values[i]});
      }
      if (!std::ranges::is_permutation(FolderKeys(file), source.partitioning, SameName)) {
        Fail(ErrorCode::kInvalidArgument,
             "The folders of {} are not those of the partition columns of {}.", file.name, name);
      }
      source.files.push_back(std::move(file));
    }
  }
  return source;
}

AdoptionSource ListAdoptionSource(const Context& context, const std::string& text) {
  sql::ast::Name name;
  try {
    name = sql::ParseName(text, context.dialect);
  } catch (const Error&) {
    Fail(ErrorCode::kInvalidArgument,
         "source_table must name a Hive-style table, or be like parquet.`path`, and '{}' does not.",
         text);
  }
  if (name.parts.size() == 2 && SameName(name.parts[0], "parquet")) {
    const std::string& path = name.parts[1];
    // Manifests must not depend on the working directory.
    const bool is_local = storage::ParseLocation(path).scheme == storage::Scheme::kFile;
    const std::string location =
        is_local ? storage::ParseLocation(storage::CanonicalLocation(path)).path : path;
    AdoptionSource source{files::FindFiles(context.catalogs.StoreFor(files::GlobRoot(location)),
                                           location,
                                           {.cancellation = context.control.cancellation})};
    source.partitioning = FolderKeys(source.files.at(0));
    return source;
  }
  if (name.parts.back().find('/') != std::string::npos) RefuseOtherFormat(text);
  try {
    return ListTableFiles(context, context.LoadTable(name));
  } catch (const Error& error) {
    // Without its position, which is not one in the statement.
    throw Error(error.code(), error.what());
  }
}

/// So that one partition's folder can be added by itself.
void AddOuterFolders(files::ListedFile& file, const iceberg::TableMetadata& table) {
  std::string_view path = file.object.location;
  for (size_t end = path.rfind('/'); end != std::string_view::npos; end = path.rfind('/')) {
    path = path.substr(0, end);
    const auto folder = files::ParseFolderName(storage::FileName(path));
    const auto is_key = [&](const std::string& name) { return SameName(name, folder->key); };
    if (folder && std::ranges::any_of(table.schema().fields, is_key, &iceberg::Field::name) &&
        std::ranges::none_of(file.folders, is_key, &files::FolderValue::key)) {
      file.folders.push_back(*folder);
    }
  }
}

void CheckTableReads(const iceberg::Table& table, const files::InputFile& file) {
  std::string cause;
  try {
    const auto seen = table.store()->Stat(file.object.location);
    if (seen && seen->size == file.object.size && seen->etag == file.object.etag) return;
  } catch (const Error& error) {
    cause = fmt::format(" {}", error.what());
  }
  Fail(ErrorCode::kInvalidArgument,
       "{} cannot be adopted: the storage of the table's catalog does not have it.{} COPY INTO "
       "copies the rows instead.",
       file.name, cause);
}

/// Also of tables that no managed catalog has.
void RefuseIcebergFiles(const std::vector<files::ListedFile>& listed) {
  std::set<std::string> searched;
  for (const files::InputFile& file : listed) {
    const std::string key = catalog::PlaceKey(file.object.location);
    for (const std::string& folder : catalog::FoldersDownTo(catalog::ParentKey(key))) {
      if (!searched.insert(folder).second || !catalog::HasIcebergMetadata(*file.store, folder))
        continue;
      Fail(ErrorCode::kInUse,
           "{} cannot be adopted: it lies in the folder of an Iceberg table, which may have "
           "deleted some of its rows. Use register_table.",
           file.name);
    }
  }
}

void RefuseDuplicates(const iceberg::Table& table, const std::vector<std::string>& added) {
  catalog::FileKeys keys;
  std::set<std::string> known;
  const auto is_new = [&](const std::string& file) {
    return known.insert(keys.OfContent(file).value_or(file)).second;
  };
  const auto manifests = iceberg::ReadManifestList(table, table.metadata().current_snapshot());
  for (const iceberg::ManifestFile& manifest : *manifests) {
    const auto entries = iceberg::ReadManifest(table, manifest);
    for (const iceberg::ManifestEntry& entry : *entries) {
      if (entry.is_live()) is_new(entry.file->path);
    }
  }
  for (const std::string& file : added) {
    if (is_new(file)) continue;
    Fail(ErrorCode::kAlreadyExists,
         "{} would be in {} twice. Nothing was added. Name only the new files, as with a glob.",
         file, table.name());
  }
}

Adopted Adopt(const Context& context, const TableName& name, const iceberg::Table& target,
              AdoptionSource source) {
  iceberg::CheckWritable(target);
  const iceberg::TableMetadata& metadata = target.metadata();
  const files::AdoptionOptions options{.allows_other_columns = !source.columns.empty(),
                                       .time_zone = context.environment.time_zone};
  std::vector<std::string> locations;
  locations.reserve(source.files.size());
  for (const files::InputFile& file : source.files) locations.push_back(file.object.location);
  const iceberg::Table table = name.catalog->AllowOutsideFiles(target, locations);
  // A table's store reaches nothing above its folder, and minds this itself.
  if (source.columns.empty()) RefuseIcebergFiles(source.files);

  std::vector<iceberg::DataFile> added;
  std::vector<std::vector<iceberg::StoredName>> layouts;
  std::set<std::vector<std::optional<iceberg::Literal>>> partitions;
  for (files::ListedFile& file : source.files) {
    if (context.control.cancellation != nullptr) context.control.cancellation->ThrowIfCancelled();
    CheckTableReads(table, file);
    if (source.columns.empty() && target.metadata_location()) AddOuterFolders(file, metadata);
    files::AdoptedFile adopted = files::DescribeForAdoption(file, metadata, options);
    if (adopted.file.record_count == 0) continue;
    if (std::ranges::count(layouts, adopted.names) == 0) layouts.push_back(adopted.names);
    partitions.insert(adopted.file.partition);
    added.push_back(std::move(adopted.file));
  }
  const Adopted outcome{std::ssize(added), std::ssize(partitions)};
  if (added.empty() && target.metadata_location()) return outcome;

  const auto amend = [&](const iceberg::Table& base, iceberg::TableMetadata& next) {
    if (next.schema() != metadata.schema()) iceberg::FailConflict(base, "changed its columns");
    RefuseDuplicates(base, locations);
    for (const auto& names : layouts)
      iceberg::MapStoredNames(next.properties, next.schema(), names);
    next.properties[std::string(catalog::kAdoptsProperty)] = "true";
  };
  iceberg::AppendAmended(table, std::move(added), iceberg::FileOrigin::kAdopted, amend,
                         CommitOptionsOf(context));
  return outcome;
}

}  // namespace

Adopted AddFiles(const Context& context, const TableName& name, const std::string& source) {
  DemandAdmin(context, name, Permission::kInsert);
  const iceberg::Table table = name.catalog->LoadTable(name.database, name.table)
                                   .OpenWhole(Permission::kInsert, "add files to it");
  return Adopt(context, name, table, ListAdoptionSource(context, source));
}

Adopted SnapshotFiles(const Context& context, const TableName& name, const std::string& source,
                      const std::string& location) {
  DemandAdmin(context, name, Permission::kCreate);
  AdoptionSource listed = ListAdoptionSource(context, source);
  const std::vector<sql::Field> columns =
      !listed.columns.empty() ? listed.columns
                              : files::InferColumns(files::FileFormat::kParquet, listed.files,
                                                    {.cancellation = context.control.cancellation})
                                    .columns;
  const iceberg::Table plain = StageTableFor(name, columns, location);
  iceberg::TableMetadata metadata = plain.metadata();
  iceberg::Layout layout;
  for (const std::string& column : listed.partitioning) layout.partitioning.push_back({{column}});
  iceberg::SetFirstLayout(metadata, layout);
  // As Spark does, so that no engine's clean-up deletes the source's files.
  metadata.properties["gc.enabled"] = "false";
  metadata.properties["snapshot"] = "true";
  return Adopt(context, name, iceberg::Table::Stage(plain.access(), std::move(metadata)),
               std::move(listed));
}

}  // namespace tarn::query
