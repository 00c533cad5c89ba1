#include "iceberg/commit/snapshot_builder.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "iceberg/commit/conflicts.h"
#include "iceberg/commit/metadata_update.h"
#include "iceberg/commit/removals.h"
#include "iceberg/commit/summary.h"
#include "iceberg/parallel.h"
#include "iceberg/table_files.h"
#include "iceberg/written_files.h"
#include "storage/object_store.h"

namespace tarn::iceberg {
namespace {

constexpr size_t kConcurrentManifests = 8;

/// A manifest of more files takes longer to decode than to fetch, and may never be read whole.
constexpr int64_t kMaxRememberedFiles = 100;

/// Java's conflict checks skip snapshots by this label.
const char* Operation(const FileReplacement& change) {
  const auto data_files = std::ranges::count(change.added, FileContent::kData, &DataFile::content);
  if (data_files == std::ssize(change.added) && !RemovesFiles(change)) return "append";
  return data_files == 0 ? "delete" : "overwrite";
}

/// `manifest`, with those of its files that are in `paths` deleted by the snapshot `id`.
ManifestDraft Without(const Table& table, const ManifestFile& manifest,
                      const std::unordered_set<std::string>& paths, SnapshotId id,
                      Summary& summary) {
  ManifestDraft draft = ManifestDraft::Keep(manifest);
  if (paths.empty()) return draft;
  Manifest entries = LiveEntries(table, manifest);
  for (ManifestEntry& entry : entries) {
    if (!paths.contains(entry.file->path)) continue;
    entry.status = EntryStatus::kDeleted;
    entry.snapshot_id = id;
    summary.Remove(*entry.file);
    draft.kept = nullptr;
    draft.key += "\nwithout " + entry.file->path;
  }
  if (draft.kept == nullptr) draft.entries = std::move(entries);
  return draft;
}

int64_t MinSequenceNumber(const Manifest& entries, int64_t of_snapshot) {
  int64_t lowest = of_snapshot;
  for (const ManifestEntry& entry : entries) {
    if (entry.is_live()) lowest = std::min(lowest, entry.sequence_number.value_or(lowest));
  }
  return lowest;
}

}  // namespace

SnapshotBuilder::SnapshotBuilder(Table table, FileReplacement change)
    : id_(SnapshotId{RandomId()}),
      table_(std::move(table)),
      change_(std::move(change)),
      added_files_(table_.store()) {
  for (const DataFile& file : change_.added) added_files_.Add(file.path);
}

bool SnapshotBuilder::empty() const { return change_.added.empty() && !RemovesFiles(change_); }

std::optional<Snapshot> SnapshotBuilder::Build(const Table& base, const TableMetadata& next,
                                               const Snapshot* parent, bool even_if_empty) {
  // What an earlier attempt wrote and this one does not need is deleted with `earlier`.
  WrittenManifests earlier = std::exchange(manifests_, {});
  manifest_list_.emplace(base.store());
  list_bytes_.clear();

  const auto inherited = ReadManifestList(base, parent);
  const auto removed = FindRemovals(base, *inherited, change_, table_.metadata().schema());
  if (removed.empty() && change_.added.empty() && !even_if_empty) return std::nullopt;

  Summary summary;
  for (const DataFile& file : change_.added) summary.Add(file);
  std::vector<ManifestDraft> drafts = DraftAdded();
  for (const ManifestFile& manifest : *inherited) {
    if (manifest.has_live_files()) drafts.push_back(Without(base, manifest, removed, id_, summary));
  }
  drafts = MergeManifests(base, CommitProperties(next.properties), std::move(drafts));

  const int64_t sequence_number = next.format_version == 1 ? 0 : next.last_sequence_number + 1;
  ManifestList manifests;
  for (const ManifestDraft& draft : drafts) {
    if (draft.kept != nullptr) {
      manifests.push_back(*draft.kept);
      continue;
    }
    ManifestFile& listed = Encode(base, next, draft, earlier);
    listed.sequence_number = sequence_number;
    listed.min_sequence_number = MinSequenceNumber(draft.entries, sequence_number);
    manifests.push_back(listed);
  }

  Snapshot snapshot{.id = id_,
                    .sequence_number = sequence_number,
                    .timestamp_millis = next.last_updated_millis,
                    .manifest_list = MetadataFileLocation(
                        next, fmt::format("snap-{}-{}.avro", Value(id_), RandomUuid())),
                    .operation = Operation(change_),
                    .summary = summary.Finish(parent, manifests),
                    .schema_id = next.current_schema_id};
  if (parent != nullptr) snapshot.parent_id = parent->id;
  if (change_.replaces_partitions) snapshot.summary["replace-partitions"] = "true";
  list_bytes_ = EncodeManifestList(manifests, snapshot, next.format_version);
  snapshot_ = snapshot;
  return snapshot;
}

void SnapshotBuilder::Store() {
  if (list_bytes_.empty()) return;
  std::vector<WrittenManifest*> waiting;
  for (auto& [key, written] : manifests_) {
    if (!written.bytes.empty()) waiting.push_back(&written);
  }
  ParallelFor(waiting.size() + 1, kConcurrentManifests, [&](size_t i) {
    if (i == waiting.size()) {
      manifest_list_->Add(snapshot_.manifest_list);
      table_.store()->Put(snapshot_.manifest_list, list_bytes_);
      RememberManifestList(table_, snapshot_, std::exchange(list_bytes_, {}));
      return;
    }
    WrittenManifest& written = *waiting[i];
    const ManifestFile& manifest = written.description;
    written.file.Add(manifest.path);
    table_.store()->Put(manifest.path, written.bytes);
    const std::string bytes = std::exchange(written.bytes, {});
    if (int64_t{manifest.added_files} + manifest.existing_files + manifest.deleted_files <=
        kMaxRememberedFiles) {
      RememberManifest(table_, manifest, written.spec, bytes);
    }
  });
}

void SnapshotBuilder::Keep() noexcept {
  added_files_.Release();
  for (auto& [key, written] : manifests_) written.file.Release();
  if (manifest_list_) manifest_list_->Release();
}

std::vector<ManifestDraft> SnapshotBuilder::DraftAdded() const {
  std::vector<ManifestDraft> drafts;
  std::map<std::pair<SpecId, ManifestContent>, size_t> open;
  for (const DataFile& file : change_.added) {
    const ManifestContent content =
        file.content == FileContent::kData ? ManifestContent::kData : ManifestContent::kDeletes;
    const auto [slot, is_new] = open.try_emplace({file.spec_id, content});
    if (is_new || drafts[slot->second].entries.size() == kMaxFilesPerManifest) {
      slot->second = drafts.size();
      drafts.push_back({.spec_id = file.spec_id, .content = content, .key = "added " + file.path});
    }
    // The entry borrows the file, which outlives all drafts.
    drafts[slot->second].entries.push_back(
        {.snapshot_id = id_, .file = {std::shared_ptr<void>(), &file}});
  }
  std::ranges::reverse(drafts);
  return drafts;
}

ManifestFile& SnapshotBuilder::Encode(const Table& base, const TableMetadata& next,
                                      const ManifestDraft& draft, WrittenManifests& earlier) {
  const std::string key = fmt::format("{} {}", next.format_version, draft.key);
  const PartitionSpec* spec = next.FindSpec(draft.spec_id);
  if (spec == nullptr) FailConflict(base, "removed the partition spec that was written with");
  manifests_.insert(earlier.extract(key));
  const auto [position, is_new] = manifests_.try_emplace(key, base);
  WrittenManifest& written = position->second;
  if (!is_new) return written.description;

  if (next.format_version == 1 && draft.content == ManifestContent::kDeletes) {
    Fail(ErrorCode::kNotSupported, "The table {} has format version 1, which has no delete files.",
         base.name());
  }
  EncodedManifest encoded = EncodeManifest(draft.entries, next, *spec, id_);
  written.description = std::move(encoded.description);
  written.description.path = MetadataFileLocation(next, RandomUuid() + "-m0.avro");
  written.spec = *spec;
  written.bytes = std::move(encoded.bytes);
  return written.description;
}

}  // namespace tarn::iceberg
