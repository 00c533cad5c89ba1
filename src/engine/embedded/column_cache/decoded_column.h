#pragma once

#include <duckdb/common/types/vector.hpp>
#include <duckdb/storage/buffer_manager.hpp>
#include <duckdb/storage/statistics/base_statistics.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/embedded/column_cache/packed_integers.h"

namespace tarn::engine {

/// The values of one column of one row group, in a form that is quick to scan. Never changes.
struct DecodedColumn {
  static constexpr size_t kSegmentRows = 32'768;

  /// Offsets count in `block`.
  struct Segment {
    duckdb::BaseStatistics bounds;
    /// The bits of a number, or their lower 64; or a string's place in the dictionary.
    PackedIntegers values;
    PackedIntegers upper_bits;
    /// Of a bit for each row, which is set unless it is NULL. Empty if no row is. In a dictionary,
    /// NULL is instead the entry after the last string.
    std::optional<size_t> validity;
    /// Of the strings, one after the other: those of the rows, or of the dictionary.
    size_t text = 0;
    /// Of where each string starts in `text`, in 32 bits, and of where the last ends.
    size_t starts = 0;
    std::optional<size_t> dictionary_size;
  };

  static bool CanHold(const duckdb::LogicalType& type);

  duckdb::LogicalType type;
  /// The position in the file of the first row.
  int64_t first_row = 0;
  size_t row_count = 0;
  std::vector<Segment> segments;
  /// Unless it is pinned, DuckDB drops it when queries need the memory.
  duckdb::shared_ptr<duckdb::BlockHandle> block;
  /// All that it takes in memory.
  size_t bytes = 0;
};

/// Keeps a column in memory, and reads it. For one thread at a time.
class PinnedColumn {
 public:
  /// Empty if its block has been dropped.
  static std::optional<PinnedColumn> Pin(duckdb::BufferManager& memory,
                                         std::shared_ptr<const DecodedColumn> column);

  const DecodedColumn& column() const { return *column_; }

  /// `values` is a flat vector without NULLs. It may outlive this.
  void Read(size_t segment, const SegmentRows& rows, duckdb::Vector& values);

 private:
  PinnedColumn(std::shared_ptr<const DecodedColumn> column, duckdb::BufferHandle pin);

  void ReadNumbers(const DecodedColumn::Segment& segment, const SegmentRows& rows,
                   duckdb::Vector& values) const;
  void ReadStrings(const DecodedColumn::Segment& segment, const SegmentRows& rows,
                   duckdb::Vector& values) const;
  void ReadCodes(const DecodedColumn::Segment& segment, const SegmentRows& rows,
                 duckdb::Vector& values);

  std::shared_ptr<const DecodedColumn> column_;
  const uint8_t* bytes_;
  /// Vectors of strings share it.
  duckdb::buffer_ptr<duckdb::VectorBuffer> pin_;
  /// DuckDB works once on each entry, for as long as it is given the same dictionary.
  duckdb::buffer_ptr<duckdb::VectorChildBuffer> dictionary_;
  const DecodedColumn::Segment* dictionary_segment_ = nullptr;
};

}  // namespace tarn::engine
