#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/embedded/column_cache/decoded_column.h"

namespace tarn::engine {

/// Makes a `DecodedColumn` of the vectors that a reader gives.
class ColumnBuilder {
 public:
  /// `DecodedColumn::CanHold(type)`.
  explicit ColumnBuilder(const duckdb::LogicalType& type);

  /// False, and of no more use, once it holds more than `max_bytes`, which is under 4 GiB.
  [[nodiscard]] bool Append(duckdb::Vector& values, size_t count, size_t max_bytes);

  /// Throws if `memory` has no room.
  std::shared_ptr<const DecodedColumn> Finish(duckdb::BufferManager& memory, int64_t first_row) &&;

 private:
  bool AppendWhole(const duckdb::UnifiedVectorFormat& format, size_t count);
  void AppendValue(const uint8_t* values, size_t index);
  void EndSegment();
  void PackNumbers(DecodedColumn::Segment& segment);
  void PackStrings(DecodedColumn::Segment& segment);
  bool PackDictionary(DecodedColumn::Segment& segment);
  size_t Store(const void* bytes, size_t size);

  DecodedColumn column_;
  const duckdb::PhysicalType physical_type_;
  std::string buffer_;

  // Of the segment that is being filled. A NULL has no number, or is an empty string.
  std::vector<uint8_t> is_valid_;
  std::vector<int64_t> values_;
  std::vector<int64_t> upper_bits_;
  std::string text_;
  std::vector<uint32_t> starts_ = {0};
};

}  // namespace tarn::engine
