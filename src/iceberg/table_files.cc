#include "iceberg/table_files.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/error.h"
#include "iceberg/avro/container.h"
#include "iceberg/manifest/manifest_outline.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/written_files.h"
#include "storage/object_store.h"

namespace tarn::iceberg {
namespace {

// Estimates of what parsed files take in memory.

size_t Footprint(const TableMetadata& /*metadata*/, size_t file_size) { return 4 * file_size; }

size_t Footprint(const Properties& properties) {
  constexpr size_t kNodeBytes = 128;
  size_t bytes = 0;
  for (const auto& [key, value] : properties) bytes += kNodeBytes + key.size() + value.size();
  return bytes;
}

/// Where the file's size is not at hand.
size_t Footprint(const TableMetadata& metadata) {
  constexpr size_t kItemBytes = 512;
  size_t items = metadata.specs.size() + metadata.sort_orders.size() + metadata.refs.size() +
                 metadata.snapshots.size() + metadata.metadata_log.size();
  size_t bytes = sizeof metadata + metadata.other.json.size() + Footprint(metadata.properties);
  for (const StatisticsFile& file : metadata.statistics) items += 1 + file.blobs.size();
  for (const Schema& schema : metadata.schemas) {
    for (const FieldPath& path : AllFields(schema)) bytes += kItemBytes + path.field->doc.size();
  }
  for (const Snapshot& snapshot : metadata.snapshots) {
    items += snapshot.manifests.size();
    bytes += snapshot.other.json.size() + Footprint(snapshot.summary);
  }
  return bytes + (items * kItemBytes);
}

size_t Footprint(const ManifestFile& manifest, size_t /*file_size*/) {
  return sizeof manifest + manifest.path.size();
}

size_t Footprint(const ManifestList& list, size_t file_size) {
  for (const ManifestFile& manifest : list) file_size += Footprint(manifest, 0);
  return file_size;
}

size_t Footprint(const Manifest& manifest, size_t file_size) {
  for (const ManifestEntry& entry : manifest) {
    file_size += sizeof entry + sizeof(DataFile) + entry.file->path.size();
    for (const ColumnMetrics& column : entry.file->metrics) {
      file_size += sizeof column + (column.lower_bound ? column.lower_bound->size() : 0) +
                   (column.upper_bound ? column.upper_bound->size() : 0);
    }
  }
  return file_size;
}

/// As if all of it had been decoded, which takes about eight times its records.
size_t Footprint(const ManifestOutline& outline, size_t /*file_size*/) {
  return 9 * outline.content_bytes();
}

/// Adds the file's name to an error of `decode`. `kind` names the file for people.
template <typename Decode>
auto NamingFile(const TableAccess& access, std::string_view kind, const std::string& location,
                Decode decode) {
  try {
    return decode();
  } catch (const Error& error) {
    const bool damaged = error.code() == ErrorCode::kCorruptFile;
    Fail(error.code(), "The {} {} of table {} {}. {}", kind, location, access.name,
         damaged ? "is damaged" : "cannot be read", error.what());
  }
}

/// `variant` is whatever else the parsed form depends on.
std::string CacheKey(const TableAccess& access, std::string_view kind, const std::string& location,
                     std::string_view variant) {
  return fmt::format("{}\n{}\n{}\n{}", kind, variant, access.store->identity(), location);
}

template <typename T, typename Parse>
std::shared_ptr<const T> ReadCached(const TableAccess& access, std::string_view kind,
                                    const std::string& location, std::string_view variant,
                                    Parse parse) {
  std::string key = CacheKey(access, kind, location, variant);
  if (auto cached = access.cache->Find(key)) return std::static_pointer_cast<const T>(cached);

  const std::string bytes = access.store->Read(location);
  auto parsed =
      NamingFile(access, kind, location, [&] { return std::make_shared<const T>(parse(bytes)); });
  access.cache->Insert(std::move(key), parsed, Footprint(*parsed, bytes.size()));
  return parsed;
}

/// What a manifest list would say of a manifest that is in none, but for the counts.
ManifestFile DescribeManifest(const Table& table, const std::string& path) {
  return *ReadCached<ManifestFile>(
      table.access(), "manifest", path, "header", [&](std::string_view bytes) {
        auto header = avro::ReadHeader(bytes);
        const std::string_view text = header.try_emplace("partition-spec-id", "0").first->second;
        int32_t spec_id = 0;
        const char* end = std::to_address(text.end());
        if (std::from_chars(std::to_address(text.begin()), end, spec_id).ptr != end) {
          Fail(ErrorCode::kCorruptFile, "The id of its partition spec is not a number.");
        }
        return ManifestFile{.path = path,
                            .length = std::ssize(bytes),
                            .spec_id = SpecId{spec_id},
                            .is_counted = false};
      });
}

ManifestFile WithCounts(const Table& table, const ManifestFile& manifest) {
  if (manifest.is_counted) return manifest;
  ManifestFile counted = manifest;
  counted.is_counted = true;
  counted.added_files = counted.existing_files = counted.deleted_files = 0;
  counted.added_rows = counted.existing_rows = counted.deleted_rows = 0;
  const auto entries = ReadManifest(table, manifest);
  for (const ManifestEntry& entry : *entries) {
    const auto count = [&](int32_t& files, int64_t& rows) {
      ++files;
      rows += std::min(entry.file->record_count, INT64_MAX - rows);
    };
    if (entry.status == EntryStatus::kExisting) {
      count(counted.existing_files, counted.existing_rows);
      continue;
    }
    counted.added_snapshot_id = entry.snapshot_id;
    if (entry.is_live()) {
      count(counted.added_files, counted.added_rows);
    } else {
      count(counted.deleted_files, counted.deleted_rows);
    }
  }
  return counted;
}

const PartitionSpec& SpecOfReadable(const Table& table, const ManifestFile& manifest) {
  const PartitionSpec* spec = table.metadata().FindSpec(manifest.spec_id);
  if (spec == nullptr) {
    Fail(ErrorCode::kCorruptFile,
         "The manifest {} has partition spec {}, which the metadata file {} lacks. To use the "
         "table again, take it back to before snapshot {} with CALL system.rollback_to_snapshot.",
         manifest.path, Value(manifest.spec_id), table.metadata_location().value_or(""),
         Value(manifest.added_snapshot_id));
  }
  if (manifest.key_metadata && !manifest.key_metadata->empty()) {
    Fail(ErrorCode::kNotSupported, "The manifest {} is encrypted, which is not supported.",
         manifest.path);
  }
  return *spec;
}

/// What a manifest's entries take from its description, and what they are checked against.
std::string Inheritance(const ManifestFile& manifest) {
  return fmt::format(
      "{} {} {} {} {} {}", manifest.sequence_number, Value(manifest.added_snapshot_id),
      Value(manifest.spec_id), manifest.first_row_id.value_or(-1), Value(manifest.content),
      manifest.is_counted ? int64_t{manifest.added_files} + manifest.existing_files : -1);
}

}  // namespace

std::shared_ptr<const TableMetadata> ReadMetadata(const TableAccess& access,
                                                  const std::string& location) {
  return ReadCached<TableMetadata>(access, "metadata file", location, "", ParseTableMetadata);
}

std::shared_ptr<const ManifestList> ReadManifestList(const Table& table, const Snapshot* snapshot) {
  if (snapshot == nullptr) return std::make_shared<const ManifestList>();
  if (snapshot->key_id) {
    Fail(ErrorCode::kNotSupported, "The table {} is encrypted, which is not supported.",
         table.name());
  }
  ManifestList counted;
  if (snapshot->manifest_list.empty()) {
    for (const std::string& path : snapshot->manifests) {
      counted.push_back(WithCounts(table, DescribeManifest(table, path)));
    }
  } else {
    auto list = ReadCached<ManifestList>(
        table.access(), "manifest list", snapshot->manifest_list, "",
        [&](std::string_view bytes) { return DecodeManifestList(bytes, *snapshot); });
    if (std::ranges::all_of(*list, &ManifestFile::is_counted)) return list;
    for (const ManifestFile& manifest : *list) counted.push_back(WithCounts(table, manifest));
  }
  return std::make_shared<const ManifestList>(std::move(counted));
}

std::shared_ptr<const Manifest> ReadManifest(const Table& table, const ManifestFile& manifest) {
  const PartitionSpec& spec = SpecOfReadable(table, manifest);
  return ReadCached<Manifest>(
      table.access(), "manifest", manifest.path, Inheritance(manifest),
      [&](std::string_view bytes) { return DecodeManifest(bytes, manifest, spec); });
}

Manifest ReadPartitions(const Table& table, const ManifestFile& manifest,
                        const std::function<bool(const PartitionTuple&)>& is_wanted) {
  const TableAccess& access = table.access();
  const std::string inherited = Inheritance(manifest);
  if (!ManifestOutline::Suits(manifest) ||
      access.cache->Find(CacheKey(access, "manifest", manifest.path, inherited))) {
    const auto whole = ReadManifest(table, manifest);
    Manifest selected;
    for (const ManifestEntry& entry : *whole) {
      if (entry.is_live() && is_wanted(entry.file->partition)) selected.push_back(entry);
    }
    return selected;
  }
  const PartitionSpec& spec = SpecOfReadable(table, manifest);
  const auto outline = ReadCached<ManifestOutline>(
      access, "manifest", manifest.path, "outline " + inherited,
      [&](std::string_view bytes) { return ManifestOutline(bytes, manifest, spec); });
  return NamingFile(access, "manifest", manifest.path, [&] { return outline->Select(is_wanted); });
}

void RememberMetadata(const Table& written) {
  // A copy, since a table holds on to its cache.
  const auto metadata = std::make_shared<const TableMetadata>(written.metadata());
  written.access().cache->Insert(
      CacheKey(written.access(), "metadata file", *written.metadata_location(), ""), metadata,
      Footprint(*metadata));
}

void RememberManifestList(const Table& table, const Snapshot& snapshot, std::string_view bytes) {
  const auto list = std::make_shared<const ManifestList>(DecodeManifestList(bytes, snapshot));
  table.access().cache->Insert(
      CacheKey(table.access(), "manifest list", snapshot.manifest_list, ""), list,
      Footprint(*list, bytes.size()));
}

void RememberManifest(const Table& table, const ManifestFile& manifest, const PartitionSpec& spec,
                      std::string_view bytes) {
  const auto entries = std::make_shared<const Manifest>(DecodeManifest(bytes, manifest, spec));
  table.access().cache->Insert(
      CacheKey(table.access(), "manifest", manifest.path, Inheritance(manifest)), entries,
      Footprint(*entries, bytes.size()));
}

}  // namespace tarn::iceberg
