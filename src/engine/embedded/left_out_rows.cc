#include "engine/embedded/left_out_rows.h"

#include <roaring/roaring64map.hh>

#include <bitset>

namespace tarn::engine {
namespace {

/// Visits the distances from `first` of those of `positions` that are among the next `count`.
template <typename Visit>
void ForEachPosition(const roaring::Roaring64Map& positions, uint64_t first, size_t count,
                     const Visit& visit) {
  auto position = positions.begin();
  if (!position.move_equalorlarger(first)) return;
  for (const auto end = positions.end(); position != end && *position < first + count; ++position) {
    visit(*position - first);
  }
}

}  // namespace

duckdb::idx_t LeftOutRows::Filter(duckdb::row_t first_row, duckdb::idx_t count,
                                  duckdb::SelectionVector& kept) {
  kept.Initialize(STANDARD_VECTOR_SIZE);
  return KeepOfAll(first_row, count, kept.data());
}

size_t LeftOutRows::KeepOfAll(uint64_t first, size_t count, uint32_t* kept) const {
  uint32_t* next = kept;
  uint32_t row = 0;
  const auto keep_until = [&](uint64_t end) {
    for (; row < end; ++row) *next++ = row;
  };
  ForEachPosition(*positions_, first, count, [&](uint64_t left_out) {
    keep_until(left_out);
    ++row;
  });
  keep_until(count);
  return next - kept;
}

size_t LeftOutRows::KeepOfPicked(uint64_t first, const uint32_t* picked, size_t count,
                                 uint32_t* kept) const {
  if (count == 0) return 0;
  std::bitset<STANDARD_VECTOR_SIZE> is_left_out;
  ForEachPosition(*positions_, first, STANDARD_VECTOR_SIZE,
                  [&](uint64_t row) { is_left_out[row] = true; });
  size_t kept_count = 0;
  for (size_t i = 0; i < count; ++i) {
    const uint32_t row = picked[i];
    kept[kept_count] = row;
    kept_count += is_left_out[row] ? 0 : 1;
  }
  return kept_count;
}

}  // namespace tarn::engine
