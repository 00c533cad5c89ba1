#pragma once

#include <optional>

#include "iceberg/table.h"

namespace tarn::iceberg {

struct KeptCommit {
  SwapOutcome outcome = SwapOutcome::kUnknown;
  /// After `kSwapped`, the table as the commit left it.
  std::optional<Table> table;
};

/// A catalog that reads and writes a table's metadata files itself, as one over REST does.
/// Thread-safe.
class MetadataKeeper {
 public:
  virtual ~MetadataKeeper() = default;

  /// Whatever table now has the name of `table`, with the same access. Empty if none does.
  virtual std::optional<Table> Current(const Table& table) = 0;

  /// Makes `next` follow `base`, which may be staged. Promises what `TablePointer::Swap` does.
  [[nodiscard]] virtual KeptCommit Commit(const Table& base, const TableMetadata& next) = 0;
};

}  // namespace tarn::iceberg
