#include "engine/fetch/group_ranges.h"

#include <algorithm>

namespace tarn::engine {
namespace {

// DuckDB's reader asks for columns at once that are so close, and for all of a row group of which
// it needs so much. Its cache extends a read to the next range that it holds, by at most the read's
// own size and this.
constexpr uint64_t kMergedGapBytes = uint64_t{16} << 10;
constexpr double kWholeGroupShare = 0.95;
constexpr uint64_t kFilledGapBytes = uint64_t{1} << 20;

/// Beyond this, two requests at once are quicker than one.
constexpr uint64_t kMaxJoinedBytes = uint64_t{8} << 20;

std::vector<ByteRange> RangesOfReader(const PageChecksums& layout, size_t row_group,
                                      const ScannedColumns& columns, bool only_tested) {
  std::vector<ByteRange> ranges;
  ByteRange group{UINT64_MAX, 0};
  uint64_t needed = 0;
  bool may_merge = false;
  for (const PageChecksums::Chunk* chunk : layout.ChunksOf(row_group)) {
    group = {std::min(group.start, chunk->start), chunk->end};
    const bool is_tested = columns.tested.contains(chunk->place);
    if (!is_tested && (only_tested || !columns.all.contains(chunk->place))) continue;
    needed += chunk->end - chunk->start;
    if (may_merge && !is_tested && chunk->start <= ranges.back().end + kMergedGapBytes) {
      ranges.back().end = chunk->end;
    } else {
      ranges.push_back({chunk->start, chunk->end});
    }
    may_merge = !is_tested;
  }
  if (!ranges.empty() && !columns.has_filters &&
      static_cast<double>(needed) > kWholeGroupShare * static_cast<double>(group.size())) {
    return {group};
  }
  return ranges;
}

}  // namespace

std::vector<ByteRange> ForecastRanges(const PageChecksums& layout, size_t row_group,
                                      const ScannedColumns& columns, bool only_tested,
                                      const std::vector<ByteRange>& at_hand) {
  const std::vector<ByteRange> asked = RangesOfReader(layout, row_group, columns, only_tested);
  std::set<uint64_t> starts;
  for (const ByteRange& range : at_hand) starts.insert(range.start);
  for (const ByteRange& range : asked) starts.insert(range.start);
  for (const ByteRange& range : RangesOfReader(layout, row_group + 1, columns, only_tested)) {
    starts.insert(range.start);
  }

  std::vector<ByteRange> requests;
  for (ByteRange range : asked) {
    if (Subtract(range, at_hand).empty()) continue;
    const auto next = starts.lower_bound(range.end);
    if (next != starts.end() && *next - range.end <= std::min(range.size(), kFilledGapBytes)) {
      range.end = *next;
    }
    for (ByteRange hole : Subtract(range, at_hand)) {
      // Checksums are checked for whole chunks.
      const auto chunks = layout.ChunksIn(hole.start, hole.end);
      if (!chunks.empty()) hole.end = std::max(hole.end, chunks.back().end);
      if (!requests.empty() && hole.start <= requests.back().end + kMergedGapBytes &&
          hole.start >= requests.back().start &&
          hole.end - requests.back().start <= kMaxJoinedBytes) {
        requests.back().end = std::max(requests.back().end, hole.end);
      } else {
        requests.push_back(hole);
      }
    }
  }
  return requests;
}

}  // namespace tarn::engine
