#include "iceberg/commit/amended_append.h"

#include <utility>

#include "base/error.h"
#include "iceberg/commit/attempts.h"
#include "iceberg/commit/conflicts.h"
#include "iceberg/commit/metadata_update.h"
#include "iceberg/evolution/ref_update.h"

namespace tarn::iceberg {

Table AppendAmended(const Table& table, std::vector<DataFile> files, FileOrigin origin,
                    const Amendment& amend, const CommitOptions& options) {
  SnapshotBuilder snapshot(table, {.added = std::move(files), .read_filter = Expression::False()});
  // So far, it holds nothing but those.
  if (origin == FileOrigin::kAdopted) snapshot.Keep();
  const auto change = [&](const Table& base, TableMetadata& next) {
    CheckWritable(base, options.branch);
    amend(base, next);
    const Snapshot* head = BranchHead(base.metadata(), options.branch);
    CheckNoConflict(table, snapshot.change(), base, head);
    auto built = snapshot.Build(base, next, head, /*even_if_empty=*/true);
    if (built) AddSnapshot(next, options.branch, *std::move(built));
    return true;
  };
  if (table.metadata_location()) return CommitWithRetries(table, &snapshot, options, change);
  TableMetadata next = NextMetadata(table, options.clock->NowMillis());
  change(table, next);
  if (auto created = TrySwap(table, std::move(next), &snapshot, options)) return *created;
  Fail(ErrorCode::kAlreadyExists, "The table {} already exists.", table.name());
}

}  // namespace tarn::iceberg
