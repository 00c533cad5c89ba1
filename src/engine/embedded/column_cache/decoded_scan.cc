#include "engine/embedded/column_cache/decoded_scan.h"

#include <duckdb/planner/filter/conjunction_filter.hpp>
#include <duckdb/planner/filter/optional_filter.hpp>
#include <duckdb/storage/table/column_segment.hpp>

#include <algorithm>
#include <utility>

#include "engine/pruning.h"

namespace tarn::engine {
namespace {

bool HasExpression(const duckdb::TableFilter& filter) {
  using enum duckdb::TableFilterType;
  if (const auto* parts = dynamic_cast<const duckdb::ConjunctionFilter*>(&filter)) {
    return std::ranges::any_of(parts->child_filters,
                               [](const auto& part) { return HasExpression(*part); });
  }
  if (filter.filter_type == OPTIONAL_FILTER) {
    const auto& inner = filter.Cast<duckdb::OptionalFilter>().child_filter;
    return inner && HasExpression(*inner);
  }
  return filter.filter_type == EXPRESSION_FILTER;
}

}  // namespace

DecodedScan::DecodedScan(duckdb::ClientContext& context, duckdb::BaseFileReader& reader,
                         const std::vector<ScanSlot>& slots,
                         const duckdb::vector<duckdb::LogicalType>& types)
    : deletes_(dynamic_cast<const LeftOutRows*>(reader.deletion_filter.get())), slots_(slots) {
  if (!reader.filters) return;
  for (const auto& [slot, condition] : reader.filters->filters) {
    filters_.push_back(
        {slot, condition.get(), duckdb::TableFilterState::Initialize(context, *condition)});
    if (HasExpression(*condition)) tests_deleted_rows_ = false;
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
  if (!tests_deleted_rows_) LeaveOutDeleted(rows);
  if (order_) {
    tested_.Reset();
    const duckdb::AdaptiveFilterState trial = order_->BeginFilter();
    for (const size_t index : order_->permutation) {
      if (rows.count > 0) Apply(filters_[index], rows);
    }
    order_->EndFilter(trial);
  }
  if (tests_deleted_rows_) LeaveOutDeleted(rows);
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

void DecodedScan::LeaveOutDeleted(SegmentRows& rows) {
  if (deletes_ == nullptr) return;
  const uint64_t first = columns_[0].column().first_row + next_row_;
  const size_t kept = rows.picked != nullptr
                          ? deletes_->KeepOfPicked(first, rows.picked, rows.count, picked_.data())
                          : deletes_->KeepOfAll(first, rows.count, picked_.data());
  if (kept < rows.count) rows = {rows.first, kept, picked_.data()};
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
