#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tarn::engine {

/// A part of a file. `end` is not in it.
struct ByteRange {
  uint64_t size() const { return end - start; }
  bool Contains(uint64_t offset) const { return start <= offset && offset < end; }

  uint64_t start = 0;
  uint64_t end = 0;
};

/// The parts of `range` that are in none of `others`, in order.
inline std::vector<ByteRange> Subtract(ByteRange range, std::vector<ByteRange> others) {
  std::ranges::sort(others, {}, &ByteRange::start);
  std::vector<ByteRange> left;
  for (const ByteRange& other : others) {
    if (other.start >= range.end || range.start >= range.end) break;
    if (other.start > range.start) left.push_back({range.start, other.start});
    range.start = std::max(range.start, other.end);
  }
  if (range.start < range.end) left.push_back(range);
  return left;
}

}  // namespace tarn::engine
