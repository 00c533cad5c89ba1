#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "engine/fetch/byte_range.h"
#include "engine/page_checksums.h"

namespace tarn::engine {

/// What a scan reads of a file's columns, by their places among those that it stores.
struct ScannedColumns {
  std::set<size_t> all;
  /// Those that a filter must pass, before the others are read.
  std::set<size_t> tested;
  /// Including filters that only skip row groups.
  bool has_filters = false;
};

/// The requests that get all that DuckDB's reader will ask for in a row group, but for what is
/// `at_hand`. Neighbouring columns share a request. With `only_tested`, it is what the reader asks
/// for if no row passes. A wrong forecast only costs a request or some bytes.
std::vector<ByteRange> ForecastRanges(const PageChecksums& layout, size_t row_group,
                                      const ScannedColumns& columns, bool only_tested,
                                      const std::vector<ByteRange>& at_hand);

}  // namespace tarn::engine
