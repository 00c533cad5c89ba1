#pragma once

// Making new metadata current, whatever it holds.

#include <functional>
#include <optional>

#include "iceberg/commit/commit.h"
#include "iceberg/commit/snapshot_builder.h"
#include "iceberg/table.h"

namespace tarn::iceberg {

/// Tries to make `next` follow `base`. Empty if another commit came first. `snapshot` may be null;
/// its files are stored first, and it keeps them as soon as `next` may be current.
std::optional<Table> TrySwap(const Table& base, TableMetadata next, SnapshotBuilder* snapshot,
                             const CommitOptions& options);

/// Edits `next`, which starts as `NextMetadata(base)`. False if there is nothing to commit.
using Change = std::function<bool(const Table& base, TableMetadata& next)>;

/// Makes `change` to the latest state of `table`, and anew after each lost race.
Table CommitWithRetries(const Table& table, SnapshotBuilder* snapshot, const CommitOptions& options,
                        const Change& change);

}  // namespace tarn::iceberg
