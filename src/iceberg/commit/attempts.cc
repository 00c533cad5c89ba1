#include "iceberg/commit/attempts.h"

#include <algorithm>
#include <future>
#include <memory>
#include <utility>

#include "base/error.h"
#include "iceberg/commit/metadata_commit.h"
#include "iceberg/commit/metadata_update.h"
#include "iceberg/commit/turn.h"
#include "iceberg/metadata_keeper.h"
#include "iceberg/written_files.h"

namespace tarn::iceberg {
namespace {

void ThrowIfCancelled(const CommitOptions& options) {
  if (options.cancellation != nullptr) options.cancellation->ThrowIfCancelled();
}

void Wait(int64_t retry, const CommitProperties& limits, const CommitOptions& options) {
  constexpr int64_t kSliceMillis = 100;
  int64_t millis =
      limits.min_wait_millis + BackoffMillis(static_cast<int>(retry),
                                             std::max<int64_t>(limits.min_wait_millis, 1),
                                             limits.max_wait_millis - limits.min_wait_millis);
  for (; millis > 0; millis -= kSliceMillis) {
    ThrowIfCancelled(options);
    options.clock->SleepMillis(std::min(millis, kSliceMillis));
  }
}

std::optional<Table> TryThroughKeeper(MetadataKeeper& keeper, const Table& base,
                                      const TableMetadata& next, SnapshotBuilder* snapshot) {
  KeptCommit commit = keeper.Commit(base, next);
  if (commit.outcome == SwapOutcome::kLostRace) return std::nullopt;
  if (snapshot != nullptr) snapshot->Keep();
  if (commit.outcome == SwapOutcome::kSwapped) return std::move(commit.table);
  return ConfirmKept(base, next);
}

/// Whether `next` defines the table as `base` does. What else it has then needs no parser's check.
bool KeepsDefinition(const TableMetadata& base, const TableMetadata& next) {
  return next.format_version == base.format_version && next.location == base.location &&
         next.schemas == base.schemas && next.specs == base.specs &&
         next.sort_orders == base.sort_orders && next.properties == base.properties;
}

}  // namespace

std::optional<Table> TrySwap(const Table& base, TableMetadata next, SnapshotBuilder* snapshot,
                             const CommitOptions& options) {
  if (MetadataKeeper* keeper = base.access().pointer->keeper()) {
    if (snapshot != nullptr) snapshot->Store();
    ThrowIfCancelled(options);
    return TryThroughKeeper(*keeper, base, next, snapshot);
  }
  // Nothing leads to any of the files before the swap, so they may be written in any order.
  std::future<void> stored;
  if (snapshot != nullptr) {
    stored = std::async(std::launch::async | std::launch::deferred, [&] { snapshot->Store(); });
  }
  std::vector<TableChange> change;
  change.push_back({base, std::move(next)});
  const auto committed = TryCommitTables(std::move(change), [&](const std::vector<Table>& written) {
    if (snapshot != nullptr) {
      if (base.metadata_location() && KeepsDefinition(base.metadata(), written[0].metadata())) {
        RememberMetadata(written[0]);
      }
      stored.get();
    }
    ThrowIfCancelled(options);
    const SwapOutcome outcome = SwapPointer(base, written[0]);
    if (outcome != SwapOutcome::kLostRace && snapshot != nullptr) snapshot->Keep();
    return outcome;
  });
  return committed ? std::optional(committed->front()) : std::nullopt;
}

Table CommitWithRetries(const Table& table, SnapshotBuilder* snapshot, const CommitOptions& options,
                        const Change& change) {
  const int64_t start_millis = options.clock->NowMillis();
  for (int64_t retry = 0;; ++retry) {
    ThrowIfCancelled(options);
    auto turn = std::make_unique<CommitTurn>(table.metadata().uuid + table.metadata().location,
                                             options.cancellation);
    Table base = table.Reload();
    TableMetadata next = NextMetadata(base, options.clock->NowMillis());
    if (!change(base, next)) return base;
    // Read after the change, which may be the one that mends them.
    const CommitProperties limits(next.properties);
    if (auto committed = TrySwap(base, std::move(next), snapshot, options)) return *committed;
    if (retry >= limits.retries ||
        options.clock->NowMillis() - start_millis >= limits.total_timeout_millis) {
      Fail(ErrorCode::kConflict,
           "Other commits to table {} came first {} times in a row. Nothing was changed. Run the "
           "statement again, or raise the table's commit.retry properties.",
           table.name(), retry + 1);
    }
    turn.reset();
    Wait(retry, limits, options);
  }
}

}  // namespace tarn::iceberg
