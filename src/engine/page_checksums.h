#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "engine/source.h"

namespace tarn::engine {

/// Checks the pages of one Parquet file against the checksums in their headers, which DuckDB's
/// reader ignores. Each column chunk is checked once, when a part of it is first read. Thread-safe.
class PageChecksums {
 public:
  /// To be called with all that is read from `file`, before it is used. Reads more where it must.
  /// Throws kCorruptFile if a checksum is wrong. Other damage is left for the reader to find.
  void Check(const SourceFile& file, uint64_t offset, std::string_view bytes);

  struct Chunk {
    uint64_t start = 0;
    uint64_t end = 0;
    int64_t value_count = 0;
    size_t row_group = 0;
    /// Of its top-level column, among those of the file.
    size_t place = 0;
    /// For `Check` alone.
    bool is_checked = false;
  };

  /// Whether `Check` has seen the footer. Until then, and if that is damaged, there are no chunks.
  bool is_known() const { return is_known_; }
  size_t row_group_count() const { return is_known_ ? by_group_.size() : 0; }
  /// Those that overlap the range, in the order of the file.
  std::span<const Chunk> ChunksIn(uint64_t start, uint64_t end) const;
  /// In the order of the file.
  std::span<const Chunk* const> ChunksOf(size_t row_group) const;

 private:
  std::mutex mutex_;
  /// In the order of the file.
  std::vector<Chunk> chunks_;
  std::vector<std::vector<const Chunk*>> by_group_;
  std::atomic<bool> is_known_ = false;
};

}  // namespace tarn::engine
