#pragma once

// The last step of every commit, by SQL or for another engine: finish the metadata, write its file,
// and swap the pointer. The write.metadata.* properties are heeded here.
//
// After a lost race, and after any error but kCommitUnknown, nothing has changed and the new
// metadata files are deleted. After kCommitUnknown they are kept.

#include <functional>
#include <optional>
#include <vector>

#include "iceberg/table.h"

namespace tarn::iceberg {

struct TableChange {
  /// Staged, if the table is to be created.
  Table base;
  /// Its time is set; its metadata log is still that of `base`.
  TableMetadata next;
};

/// Moves all tables' pointers from their bases' metadata locations to those of `written`, which is
/// in the order of the changes, or moves none. Promises what `TablePointer::Swap` does.
using SwapPointers = std::function<SwapOutcome(const std::vector<Table>& written)>;

/// The tables as the commit left them. Empty if another commit came first.
std::optional<std::vector<Table>> TryCommitTables(std::vector<TableChange> changes,
                                                  const SwapPointers& swap);

/// The same for one table, through its own pointer.
std::optional<Table> TryCommitTable(const Table& base, TableMetadata next);

/// After a `MetadataKeeper` has not said whether `next` follows `base`: the table as it is now, if
/// it shows that. Otherwise throws kCommitUnknown.
Table ConfirmKept(const Table& base, const TableMetadata& next);

/// Moves the pointer of `base` to `written`, and tells it of a new schema.
[[nodiscard]] SwapOutcome SwapPointer(const Table& base, const Table& written);

}  // namespace tarn::iceberg
