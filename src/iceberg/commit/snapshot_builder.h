#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "iceberg/commit/commit.h"
#include "iceberg/commit/manifest_draft.h"
#include "iceberg/pending_files.h"
#include "iceberg/table.h"

namespace tarn::iceberg {

/// Writes the manifests of one new snapshot, for as many attempts as its commit takes, and reuses
/// them between attempts. Owns them and the added files: they go when it does, unless kept.
class SnapshotBuilder {
 public:
  /// `table` is the state for which `change` was computed.
  SnapshotBuilder(Table table, FileReplacement change);

  SnapshotId id() const { return id_; }
  const FileReplacement& change() const { return change_; }
  /// Whether it changes nothing, whatever the table holds.
  bool empty() const;

  /// The snapshot that follows `parent`, which may be null, in `next`, the successor of `base`.
  /// Empty if no file would come or go. Throws kConflict if a file to remove is not live.
  /// Nothing reaches storage before `Store`.
  std::optional<Snapshot> Build(const Table& base, const TableMetadata& next,
                                const Snapshot* parent, bool even_if_empty = false);

  /// Makes the manifests and the manifest list of the last snapshot built durable, side by side.
  void Store();

  /// Gives up the files that the last snapshot built refers to.
  void Keep() noexcept;

 private:
  struct WrittenManifest {
    explicit WrittenManifest(const Table& table) : file(table.store()) {}

    PendingFiles file;
    /// As the last manifest list has it.
    ManifestFile description;
    PartitionSpec spec;
    /// Empty once it is stored.
    std::string bytes;
  };
  using WrittenManifests = std::map<std::string, WrittenManifest>;

  std::vector<ManifestDraft> DraftAdded() const;
  /// Encodes `draft`, unless it can be taken from `earlier`.
  ManifestFile& Encode(const Table& base, const TableMetadata& next, const ManifestDraft& draft,
                       WrittenManifests& earlier);

  const SnapshotId id_;
  const Table table_;
  const FileReplacement change_;
  PendingFiles added_files_;
  /// All are those of the last snapshot built.
  WrittenManifests manifests_;
  std::optional<PendingFiles> manifest_list_;
  Snapshot snapshot_;
  /// Empty once it is stored.
  std::string list_bytes_;
};

}  // namespace tarn::iceberg
