#include "engine/embedded/column_cache/decoded_scan.h"

#include <duckdb/storage/table/column_segment.hpp>

#include <algorithm>
#include <utility>

#include "engine/pruning.h"

namespace tarn::engine {

DecodedScan::DecodedScan(duckdb::ClientContext& context, duckdb::BaseFileReader& reader,
                         const std::vector<ScanSlot>& slots,
                         const duckdb::vector<duckdb::LogicalType>& types)
    : deletes_(reader.deletion_filter.get()), slots_(slots) {
  if (!reader.filters) return;
  for (const auto& [slot, condition] : reader.filters->filters) {
    filters_.push_back(
        {slot, condition.get(), duckdb::TableFilterState::Initialize(context, *condition)});
  }
  order_.emplace(*reader.filters);
  duckdb::vector<bool> is_tested(types.size());
  for (const Filter& filter : filters_) is_tested[filter.slot] = true;
  tested_.Initialize(context, types, is_tested);
}

bool DecodedScan::Start(std::vector<PinnedColumn> columns) {
  columns_ = std::move(columns);
  next_row_ = 0;
  SkipSegments();
  return next_row_ < columns_[0].column().row_count;
}

void DecodedScan::SkipSegments() {
  const auto rules_out = [&](const Filter& filter) {
    const std::optional<size_t> column = slots_[filter.slot].column;
    // As in Parquet's reader, an expression rules nothing out.
    if (!column || filter.condition->filter_type == duckdb::TableFilterType::EXPRESSION_FILTER) {
      return false;
    }
    const auto& segments = columns_[*column].column().segments;
    auto bounds = segments[next_row_ / DecodedColumn::kSegmentRows].bounds.Copy();
    return filter.condition->CheckStatistics(bounds) ==
           duckdb::FilterPropagateResult::FILTER_ALWAYS_FALSE;
  };
  while (next_row_ < columns_[0].column().row_count && IsPruningOn() &&
         std::ranges::any_of(filters_, rules_out)) {
    next_row_ += DecodedColumn::kSegmentRows;
  }
}

bool DecodedScan::Next(duckdb::DataChunk& chunk) {
  const DecodedColumn& any = columns_[0].column();
  if (next_row_ >= any.row_count) {
    columns_.clear();
    return false;
  }
  SegmentRows rows{.first = next_row_ % DecodedColumn::kSegmentRows,
                   .count = std::min<size_t>(STANDARD_VECTOR_SIZE, any.row_count - next_row_)};
  if (deletes_ != nullptr) {
    const size_t kept =
        deletes_->Filter(any.first_row + static_cast<int64_t>(next_row_), rows.count, picked_);
    if (kept < rows.count) rows = {rows.first, kept, picked_.data()};
  }
  if (order_) {
    tested_.Reset();
    const duckdb::AdaptiveFilterState trial = order_->BeginFilter();
    for (const size_t index : order_->permutation) {
      if (rows.count > 0) Apply(filters_[index], rows);
    }
    order_->EndFilter(trial);
  }
  for (size_t slot = 0; slot < slots_.size() && rows.count > 0; ++slot) {
    if (slots_[slot].is_output) Read(slot, rows, chunk.data[slot]);
  }
  chunk.SetCardinality(rows.count);
  next_row_ += STANDARD_VECTOR_SIZE;
  if (next_row_ % DecodedColumn::kSegmentRows == 0) SkipSegments();
  return true;
}

void DecodedScan::Apply(const Filter& filter, SegmentRows& rows) {
  duckdb::Vector& values = tested_.data[filter.slot];
  Read(filter.slot, rows, values);
  duckdb::UnifiedVectorFormat format;
  values.ToUnifiedFormat(rows.count, format);
  duckdb::SelectionVector passed;
  duckdb::idx_t count = rows.count;
  duckdb::ColumnSegment::FilterSelection(passed, values, format, *filter.condition, *filter.state,
                                         rows.count, count);
  if (count == rows.count) return;
  if (rows.picked != nullptr) {
    for (size_t i = 0; i < count; ++i) passed[i] = rows.picked[passed[i]];
  }
  std::copy_n(passed.data(), count, picked_.data());
  rows = {rows.first, count, picked_.data()};
}

void DecodedScan::Read(size_t slot, const SegmentRows& rows, duckdb::Vector& values) {
  const size_t segment = next_row_ / DecodedColumn::kSegmentRows;
  if (const std::optional<size_t> column = slots_[slot].column) {
    return columns_[*column].Read(segment, rows, values);
  }
  const size_t first = columns_[0].column().first_row + (segment * DecodedColumn::kSegmentRows);
  auto* positions = duckdb::FlatVector::GetData<int64_t>(values);
  for (size_t i = 0; i < rows.count; ++i) positions[i] = static_cast<int64_t>(first + rows[i]);
}

}  // namespace tarn::engine
