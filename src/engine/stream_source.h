#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "engine/source.h"

namespace tarn::engine {

/// A part of a `StreamSource` that can be read by itself, such as one file.
struct Piece {
  /// Starts at its first row, once for each scan, on any thread. Gives batches of the source's
  /// columns that `wanted` indexes, in that order, with their `ToArrowType`; with none wanted, they
  /// still count the rows. `cancellation` may be null, and outlives the stream. The stream is used
  /// by one thread at a time, but not always the same.
  std::function<std::unique_ptr<BatchStream>(const std::vector<size_t>& wanted,
                                             const Cancellation* cancellation)>
      open;
  /// For choosing the order of joins, and for progress.
  int64_t estimated_rows = 0;
  /// May be null. The engine fills in its columns, and never wants them from `open`.
  const Partition* partition = nullptr;
  /// For a `CountedSource`.
  uint64_t file_size = 0;
};

/// Rows that arrive as Arrow batches. A scan reads several pieces at once, and keeps their order.
class StreamSource : public Source {
 public:
  /// The pieces of at least the partitions that `filter` accepts. They live as long as the source.
  virtual std::vector<const Piece*> SelectPieces(const PartitionFilter& filter,
                                                 const Cancellation* cancellation) = 0;

 protected:
  using Source::Source;
};

/// A source of just these pieces.
std::shared_ptr<Source> MakeStreamSource(std::string name, std::vector<sql::Field> columns,
                                         std::vector<Piece> pieces);

}  // namespace tarn::engine
