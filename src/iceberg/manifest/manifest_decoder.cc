// The reading half of manifest.h, and manifest_outline.h.

#include <algorithm>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "iceberg/avro/container.h"
#include "iceberg/manifest/entry_field_ids.h"
#include "iceberg/manifest/manifest.h"
#include "iceberg/manifest/manifest_outline.h"
#include "iceberg/manifest/partition_tuple.h"

namespace tarn::iceberg {
namespace {

namespace id = entry_field;
using avro::Decoder;
using avro::Node;

/// Over all of a manifest's files. Three bytes of input can make one, which takes fifty times that.
constexpr size_t kMaxMetrics = 10'000'000;
/// Of a file's rows and of its bytes, so that those of all the files in a manifest can be added up.
constexpr int64_t kMaxFileAmount = int64_t{1} << 42;

/// Most of a manifest is such pairs, so they are read without a search for their fields.
bool IsUsualPair(const Node& pair, id::MetricMap map) {
  return pair.children.size() == 2 && pair.children[0].id == map.key_id &&
         pair.children[1].id == map.value_id && pair.children[0].node->kind == avro::Kind::kLong &&
         (pair.children[1].node->kind == avro::Kind::kLong ||
          pair.children[1].node->kind == avro::Kind::kBytes);
}

void ReadValue(Decoder& in, const Node& type, std::optional<std::string>& bound) {
  bound.emplace(in.Bytes(type));
}

void ReadValue(Decoder& in, const Node& type, std::optional<int64_t>& count) {
  // Some writers put -1 for unknown.
  if (const int64_t value = in.Long(type); value >= 0) count = value;
}

class EntryDecoder {
 public:
  EntryDecoder(const ManifestFile& manifest, const PartitionSpec& spec)
      : manifest_(manifest), spec_(spec), next_row_id_(manifest.first_row_id) {}

  ManifestEntry Decode(Decoder& in, const Node& record) {
    ManifestEntry entry{.snapshot_id = manifest_.added_snapshot_id};
    std::shared_ptr<DataFile> file;
    in.Record(record, {id::kStatus, id::kDataFile}, [&](int32_t field, const Node& type) {
      switch (field) {
        case id::kStatus:
          entry.status = in.UpTo(type, EntryStatus::kDeleted);
          break;
        case id::kSnapshotId:
          entry.snapshot_id = SnapshotId{in.Long(type)};
          break;
        case id::kSequenceNumber:
          entry.sequence_number = in.Long(type);
          break;
        case id::kFileSequenceNumber:
          entry.file_sequence_number = in.Long(type);
          break;
        case id::kDataFile:
          entry.file = file = DecodeFile(in, type);
          break;
        default:
          in.Skip(type);
      }
    });
    // Manifests from before an upgrade to version 2 have the number 0, as do all their entries.
    if (entry.status == EntryStatus::kAdded || manifest_.sequence_number == 0) {
      entry.sequence_number = entry.sequence_number.value_or(manifest_.sequence_number);
      entry.file_sequence_number = entry.file_sequence_number.value_or(manifest_.sequence_number);
    }
    if (entry.is_live() && !entry.sequence_number) {
      Fail(ErrorCode::kCorruptFile, "One of its existing files has no sequence number.");
    }
    if ((entry.file->content == FileContent::kData) !=
        (manifest_.content == ManifestContent::kData)) {
      Fail(ErrorCode::kCorruptFile, "It mixes up data files and delete files.");
    }
    CheckDeletes(*file);
    if (next_row_id_ && entry.is_live() && !file->first_row_id) {
      file->first_row_id = next_row_id_;
      *next_row_id_ += std::min(file->record_count, INT64_MAX - *next_row_id_);
    }
    return entry;
  }

 private:
  static void CheckDeletes(const DataFile& file) {
    if (file.content == FileContent::kEqualityDeletes && file.equality_ids.empty()) {
      Fail(ErrorCode::kCorruptFile, "It names no columns for the equality deletes {}.", file.path);
    }
    if (file.is_deletion_vector() &&
        (!file.referenced_data_file || !file.content_offset || !file.content_size_in_bytes)) {
      Fail(ErrorCode::kCorruptFile, "It lacks the data file or place of a deletion vector in {}.",
           file.path);
    }
  }

  std::shared_ptr<DataFile> DecodeFile(Decoder& in, const Node& record) {
    auto file = std::make_shared<DataFile>();
    file->spec_id = spec_.id;
    metrics_.clear();
    metrics_.reserve(usual_metric_count_);
    const auto read = [&](int32_t field, const Node& type) {
      switch (field) {
        case id::kContent:
          file->content = in.UpTo(type, FileContent::kEqualityDeletes);
          break;
        case id::kPath:
          file->path = in.Bytes(type);
          break;
        case id::kFormat:
          file->format = AsciiUpper(in.Bytes(type));
          break;
        case id::kPartition:
          file->partition = DecodePartition(in, type, spec_);
          break;
        case id::kRecordCount:
          file->record_count = in.UpTo(type, kMaxFileAmount);
          break;
        case id::kFileSize:
          file->file_size_in_bytes = in.UpTo(type, kMaxFileAmount);
          break;
        case id::kKeyMetadata:
          file->key_metadata = in.Bytes(type);
          break;
        case id::kSortOrderId:
          file->sort_order_id = SortOrderId{in.Int(type)};
          break;
        case id::kReferencedDataFile:
          file->referenced_data_file = in.Bytes(type);
          break;
        case id::kFirstRowId:
          file->first_row_id = in.Count(type);
          break;
        case id::kContentOffset:
          file->content_offset = in.Count(type);
          break;
        case id::kContentSize:
          file->content_size_in_bytes = in.Count(type);
          break;
        case id::kSplitOffsets:
          in.Array(type, [&](const Node& item) { file->split_offsets.push_back(in.Long(item)); });
          break;
        case id::kEqualityIds:
          in.Array(type,
                   [&](const Node& item) { file->equality_ids.push_back(FieldId{in.Int(item)}); });
          break;
        default:
          DecodeMetricOrSkip(in, field, type);
      }
    };
    in.Record(record, {id::kPath, id::kFormat, id::kRecordCount, id::kFileSize}, read);
    // BigQuery writes null for a partition without fields.
    if (file->partition.size() != spec_.fields.size()) {
      Fail(ErrorCode::kCorruptFile, "It gives the file {} no partition.", file->path);
    }
    if (!std::ranges::is_sorted(metrics_, {}, &ColumnMetrics::field_id)) {
      std::ranges::sort(metrics_, {}, &ColumnMetrics::field_id);
    }
    usual_metric_count_ = metrics_.size();
    file->metrics = std::exchange(metrics_, {});
    return file;
  }

  void DecodeMetricOrSkip(Decoder& in, int32_t field, const Node& type) {
    switch (field) {
      case id::kColumnSizes.id:
        return DecodeMetric(in, type, id::kColumnSizes, &ColumnMetrics::size_in_bytes);
      case id::kValueCounts.id:
        return DecodeMetric(in, type, id::kValueCounts, &ColumnMetrics::value_count);
      case id::kNullCounts.id:
        return DecodeMetric(in, type, id::kNullCounts, &ColumnMetrics::null_count);
      case id::kNanCounts.id:
        return DecodeMetric(in, type, id::kNanCounts, &ColumnMetrics::nan_count);
      case id::kLowerBounds.id:
        return DecodeMetric(in, type, id::kLowerBounds, &ColumnMetrics::lower_bound);
      case id::kUpperBounds.id:
        return DecodeMetric(in, type, id::kUpperBounds, &ColumnMetrics::upper_bound);
      default:
        in.Skip(type);
    }
  }

  template <typename T>
  void DecodeMetric(Decoder& in, const Node& array, id::MetricMap map,
                    std::optional<T> ColumnMetrics::* metric) {
    const Node* usual = nullptr;
    in.Array(array, [&](const Node& pair) {
      if (&pair == usual || IsUsualPair(pair, map)) {
        usual = &pair;
        ColumnMetrics& metrics = MetricsOf(FieldId{in.Int(*pair.children[0].node)});
        return ReadValue(in, *pair.children[1].node, metrics.*metric);
      }
      // BigQuery gives keys and values no ids. Doing without metrics is always safe.
      if (std::ranges::count(pair.children, map.key_id, &Node::Child::id) == 0) {
        return in.Skip(pair);
      }
      FieldId column{};
      std::optional<T> value;
      in.Record(pair, {map.key_id}, [&](int32_t field, const Node& type) {
        if (field == map.key_id) {
          column = FieldId{in.Int(type)};
        } else if (field == map.value_id) {
          ReadValue(in, type, value);
        } else {
          in.Skip(type);
        }
      });
      MetricsOf(column).*metric = std::move(value);
    });
  }

  ColumnMetrics& MetricsOf(FieldId column) {
    const auto is_at = [&](size_t i) {
      return i < metrics_.size() && metrics_[i].field_id == column;
    };
    // Most writers list the columns in the same order in each map.
    if (++last_position_ >= metrics_.size()) last_position_ = 0;
    if (is_at(last_position_)) return metrics_[last_position_];
    size_t& position = positions_[column];
    if (!is_at(position)) {
      if (++metrics_read_ > kMaxMetrics) {
        Fail(ErrorCode::kCorruptFile, "It has metrics for impossibly many columns.");
      }
      position = metrics_.size();
      metrics_.emplace_back().field_id = column;
    }
    last_position_ = position;
    return metrics_[position];
  }

  const ManifestFile& manifest_;
  const PartitionSpec& spec_;
  std::optional<int64_t> next_row_id_;
  size_t metrics_read_ = 0;
  /// Of the file being read, whose maps come in any order.
  std::vector<ColumnMetrics> metrics_;
  /// In `metrics_`, unless they are left from an earlier file.
  std::unordered_map<FieldId, size_t> positions_;
  size_t last_position_ = 0;
  size_t usual_metric_count_ = 0;
};

void CheckLiveCount(int64_t live, const ManifestFile& description) {
  const int64_t expected = int64_t{description.added_files} + description.existing_files;
  if (description.is_counted && live != expected) {
    Fail(ErrorCode::kCorruptFile, "It has {} live files, but its manifest list says {}.", live,
         expected);
  }
}

struct OutlinedEntry {
  std::string_view record;
  PartitionTuple partition;
  /// Null until it is first selected.
  std::unique_ptr<const ManifestEntry> decoded;
};

/// Empty if the entry is not live.
std::optional<OutlinedEntry> Outline(Decoder& in, const Node& record, const PartitionSpec& spec) {
  const std::string_view start = in.rest();
  EntryStatus status{};
  OutlinedEntry entry;
  in.Record(record, {id::kStatus, id::kDataFile}, [&](int32_t field, const Node& type) {
    if (field == id::kStatus) {
      status = in.UpTo(type, EntryStatus::kDeleted);
    } else if (field != id::kDataFile) {
      in.Skip(type);
    } else {
      in.Record(type, {id::kPartition}, [&](int32_t file_field, const Node& file_type) {
        if (file_field != id::kPartition) return in.Skip(file_type);
        entry.partition = DecodePartition(in, file_type, spec);
      });
    }
  });
  if (status == EntryStatus::kDeleted) return std::nullopt;
  entry.record = start.substr(0, start.size() - in.rest().size());
  return entry;
}

}  // namespace

Manifest DecodeManifest(std::string_view bytes, const ManifestFile& description,
                        const PartitionSpec& spec) {
  EntryDecoder decoder(description, spec);
  Manifest entries;
  avro::ReadContainer(bytes, [&](Decoder& in, const Node& record) {
    entries.push_back(decoder.Decode(in, record));
  });
  CheckLiveCount(std::ranges::count_if(entries, &ManifestEntry::is_live), description);
  return entries;
}

struct ManifestOutline::State {
  const ManifestFile description;
  const PartitionSpec spec;
  avro::Content content;
  std::vector<OutlinedEntry> entries;
  /// Guards the decoder, and what it has decoded.
  std::mutex mutex;
  EntryDecoder decoder{description, spec};
};

ManifestOutline::ManifestOutline(std::string_view bytes, const ManifestFile& description,
                                 const PartitionSpec& spec)
    : state_(std::make_unique<State>(description, spec)) {
  state_->content = avro::ReadContainer(bytes, [&](Decoder& in, const Node& record) {
    if (auto entry = Outline(in, record, spec)) state_->entries.push_back(*std::move(entry));
  });
  CheckLiveCount(std::ssize(state_->entries), description);
}

ManifestOutline::ManifestOutline(ManifestOutline&&) noexcept = default;
ManifestOutline::~ManifestOutline() = default;

Manifest ManifestOutline::Select(
    const std::function<bool(const PartitionTuple&)>& is_wanted) const {
  Manifest selected;
  for (OutlinedEntry& entry : state_->entries) {
    if (!is_wanted(entry.partition)) continue;
    const std::scoped_lock lock(state_->mutex);
    if (!entry.decoded) {
      Decoder in(entry.record);
      entry.decoded =
          std::make_unique<ManifestEntry>(state_->decoder.Decode(in, *state_->content.schema));
    }
    selected.push_back(*entry.decoded);
  }
  return selected;
}

size_t ManifestOutline::content_bytes() const {
  size_t bytes = 0;
  for (const std::string& block : state_->content.blocks) bytes += block.size();
  return bytes;
}

}  // namespace tarn::iceberg
