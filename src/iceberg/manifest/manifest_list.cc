#include "iceberg/manifest/manifest_list.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/decimal.h"
#include "base/error.h"
#include "iceberg/avro/container.h"
#include "iceberg/avro/schema_text.h"

namespace tarn::iceberg {
namespace {

using avro::Decoder;
using avro::Encoder;
using avro::Node;
using avro::OptionalField;
using avro::RequiredField;

/// The specification's field ids.
enum Id : int32_t {
  kPath = 500,
  kLength = 501,
  kSpecId = 502,
  kAddedSnapshotId = 503,
  kAddedFiles = 504,
  kExistingFiles = 505,
  kDeletedFiles = 506,
  kPartitions = 507,
  kPartitionsElement = 508,
  kContainsNull = 509,
  kLowerBound = 510,
  kUpperBound = 511,
  kAddedRows = 512,
  kExistingRows = 513,
  kDeletedRows = 514,
  kSequenceNumber = 515,
  kMinSequenceNumber = 516,
  kContent = 517,
  kContainsNan = 518,
  kKeyMetadata = 519,
  kFirstRowId = 520,
};

std::string ListSchema(int format_version) {
  const std::string summary =
      avro::RecordType("r508", {RequiredField(kContainsNull, "contains_null", "boolean"),
                                OptionalField(kContainsNan, "contains_nan", "boolean"),
                                OptionalField(kLowerBound, "lower_bound", "bytes"),
                                OptionalField(kUpperBound, "upper_bound", "bytes")});
  std::vector<std::string> fields = {RequiredField(kPath, "manifest_path", "string"),
                                     RequiredField(kLength, "manifest_length", "long"),
                                     RequiredField(kSpecId, "partition_spec_id", "int")};
  if (format_version > 1) {
    fields.insert(fields.end(), {RequiredField(kContent, "content", "int"),
                                 RequiredField(kSequenceNumber, "sequence_number", "long"),
                                 RequiredField(kMinSequenceNumber, "min_sequence_number", "long")});
  }
  fields.insert(fields.end(), {RequiredField(kAddedSnapshotId, "added_snapshot_id", "long"),
                               RequiredField(kAddedFiles, "added_files_count", "int"),
                               RequiredField(kExistingFiles, "existing_files_count", "int"),
                               RequiredField(kDeletedFiles, "deleted_files_count", "int"),
                               RequiredField(kAddedRows, "added_rows_count", "long"),
                               RequiredField(kExistingRows, "existing_rows_count", "long"),
                               RequiredField(kDeletedRows, "deleted_rows_count", "long"),
                               OptionalField(kPartitions, "partitions",
                                             avro::ArrayType(kPartitionsElement, summary)),
                               OptionalField(kKeyMetadata, "key_metadata", "bytes")});
  return avro::RecordType("manifest_file", fields);
}

void Encode(const ManifestFile& manifest, int format_version, Encoder& out) {
  out.Bytes(manifest.path);
  out.Long(manifest.length);
  out.Long(Value(manifest.spec_id));
  if (format_version > 1) {
    out.Long(Value(manifest.content));
    out.Long(manifest.sequence_number);
    out.Long(manifest.min_sequence_number);
  }
  out.Long(Value(manifest.added_snapshot_id));
  out.Long(manifest.added_files);
  out.Long(manifest.existing_files);
  out.Long(manifest.deleted_files);
  out.Long(manifest.added_rows);
  out.Long(manifest.existing_rows);
  out.Long(manifest.deleted_rows);
  if (out.Optional(manifest.partitions.has_value())) {
    out.Array(*manifest.partitions, [&](const PartitionSummary& summary) {
      out.Boolean(summary.contains_null);
      if (out.Optional(summary.contains_nan.has_value())) out.Boolean(*summary.contains_nan);
      out.OptionalBytes(summary.lower_bound);
      out.OptionalBytes(summary.upper_bound);
    });
  }
  out.OptionalBytes(manifest.key_metadata);
}

PartitionSummary DecodeSummary(Decoder& in, const Node& record) {
  PartitionSummary summary;
  in.Record(record, {kContainsNull}, [&](int32_t id, const Node& type) {
    switch (id) {
      case kContainsNull:
        summary.contains_null = in.Boolean(type);
        break;
      case kContainsNan:
        summary.contains_nan = in.Boolean(type);
        break;
      case kLowerBound:
        summary.lower_bound = in.Bytes(type);
        break;
      case kUpperBound:
        summary.upper_bound = in.Bytes(type);
        break;
      default:
        in.Skip(type);
    }
  });
  return summary;
}

ManifestFile Decode(Decoder& in, const Node& record) {
  constexpr std::array kCounts = {kAddedSnapshotId, kAddedFiles,   kExistingFiles, kDeletedFiles,
                                  kAddedRows,       kExistingRows, kDeletedRows};
  ManifestFile manifest;
  size_t counts = 0;
  const auto read = [&](int32_t id, const Node& type) {
    counts += std::ranges::count(kCounts, id);
    switch (id) {
      case kPath:
        manifest.path = in.Bytes(type);
        break;
      case kLength:
        manifest.length = in.Count(type);
        break;
      case kSpecId:
        manifest.spec_id = SpecId{in.Int(type)};
        break;
      case kContent:
        manifest.content = in.UpTo(type, ManifestContent::kDeletes);
        break;
      case kSequenceNumber:
        manifest.sequence_number = in.Count(type);
        break;
      case kMinSequenceNumber:
        manifest.min_sequence_number = in.Long(type);
        break;
      case kAddedSnapshotId:
        manifest.added_snapshot_id = SnapshotId{in.Long(type)};
        break;
      case kAddedFiles:
        manifest.added_files = in.UpTo(type, INT32_MAX);
        break;
      case kExistingFiles:
        manifest.existing_files = in.UpTo(type, INT32_MAX);
        break;
      case kDeletedFiles:
        manifest.deleted_files = in.UpTo(type, INT32_MAX);
        break;
      case kAddedRows:
        manifest.added_rows = in.Count(type);
        break;
      case kExistingRows:
        manifest.existing_rows = in.Count(type);
        break;
      case kDeletedRows:
        manifest.deleted_rows = in.Count(type);
        break;
      case kKeyMetadata:
        manifest.key_metadata = in.Bytes(type);
        break;
      case kFirstRowId:
        manifest.first_row_id = in.Count(type);
        break;
      case kPartitions:
        manifest.partitions.emplace();
        in.Array(type, [&](const Node& item) {
          manifest.partitions->push_back(DecodeSummary(in, item));
        });
        break;
      default:
        in.Skip(type);
    }
  };
  // Version 1 has no content or sequence numbers, and need not have counts.
  in.Record(record, {kPath, kLength, kSpecId}, read);
  manifest.is_counted = counts == kCounts.size();
  return manifest;
}

/// Commits add these up, and need room to add their own.
void CheckTotals(const ManifestList& manifests) {
  Int128 total = 0;
  for (const ManifestFile& manifest : manifests) {
    total += Int128{manifest.length} + manifest.added_rows + manifest.existing_rows +
             manifest.deleted_rows;
  }
  if (total > INT64_MAX / 2) {
    Fail(ErrorCode::kCorruptFile, "It counts impossibly many rows or bytes.");
  }
}

}  // namespace

std::string EncodeManifestList(const ManifestList& manifests, const Snapshot& snapshot,
                               int format_version) {
  Encoder records;
  for (const ManifestFile& manifest : manifests) Encode(manifest, format_version, records);
  std::map<std::string, std::string> header = {
      {"format-version", std::to_string(format_version)},
      {"snapshot-id", std::to_string(Value(snapshot.id))},
      {"parent-snapshot-id",
       snapshot.parent_id ? std::to_string(Value(*snapshot.parent_id)) : "null"}};
  if (format_version > 1) header["sequence-number"] = std::to_string(snapshot.sequence_number);
  return avro::WriteContainer(ListSchema(format_version), std::move(header), records,
                              manifests.size());
}

ManifestList DecodeManifestList(std::string_view bytes, const Snapshot& snapshot) {
  ManifestList manifests;
  avro::ReadContainer(
      bytes, [&](Decoder& in, const Node& record) { manifests.push_back(Decode(in, record)); });
  // A file that was cut off after its header is still valid Avro.
  if (manifests.empty() && FindCount(snapshot.summary, "total-data-files") > 0) {
    Fail(ErrorCode::kCorruptFile, "It lists no manifest, though its snapshot has data files.");
  }
  CheckTotals(manifests);
  return manifests;
}

}  // namespace tarn::iceberg
