#pragma once

#include <duckdb/common/multi_file/base_file_reader.hpp>
#include <duckdb/execution/adaptive_filter.hpp>
#include <duckdb/planner/table_filter_state.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "engine/embedded/column_cache/decoded_column.h"
#include "engine/embedded/left_out_rows.h"

namespace tarn::engine {

/// What a scan does with one of the columns that it has set a file's reader up for.
struct ScanSlot {
  /// Among the pinned columns. Empty for the rows' positions.
  std::optional<size_t> column;
  /// False if only a filter needs it.
  bool is_output = true;
};

/// Gives from decoded columns the rows that a file's reader would give. For one thread.
class DecodedScan {
 public:
  /// Takes the filters and the deletes of `reader`. Both arguments must outlive it.
  DecodedScan(duckdb::ClientContext& context, duckdb::BaseFileReader& reader,
              const std::vector<ScanSlot>& slots, const duckdb::vector<duckdb::LogicalType>& types);

  /// Goes to the start of a row group, of which there is at least one column. False if the bounds
  /// of its values rule all rows out.
  bool Start(std::vector<PinnedColumn> columns);

  /// Fills an empty chunk, perhaps with no row. False at the end of the row group.
  bool Next(duckdb::DataChunk& chunk);

 private:
  struct Filter {
    size_t slot;
    const duckdb::TableFilter* condition;
    duckdb::unique_ptr<duckdb::TableFilterState> state;
  };

  void SkipSegments();
  void Apply(const Filter& filter, SegmentRows& rows);
  void LeaveOutDeleted(SegmentRows& rows);
  void Read(size_t slot, const SegmentRows& rows, duckdb::Vector& values);

  /// May be null.
  const LeftOutRows* deletes_;
  /// All of a vector's rows are quicker to test than some, but a deleted row must raise no error.
  bool tests_deleted_rows_ = true;
  const std::vector<ScanSlot>& slots_;
  std::vector<Filter> filters_;
  /// Finds the quickest order of the filters by trying.
  std::optional<duckdb::AdaptiveFilter> order_;
  duckdb::DataChunk tested_;
  duckdb::SelectionVector picked_{STANDARD_VECTOR_SIZE};

  std::vector<PinnedColumn> columns_;
  /// In the row group.
  size_t next_row_ = 0;
};

}  // namespace tarn::engine
