#include "engine/embedded/column_cache/column_builder.h"

#include <duckdb/storage/buffer/block_handle.hpp>

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace tarn::engine {

ColumnBuilder::ColumnBuilder(const duckdb::LogicalType& type)
    : column_{.type = type}, physical_type_(type.InternalType()) {}

bool ColumnBuilder::Append(duckdb::Vector& values, size_t count, size_t max_bytes) {
  duckdb::UnifiedVectorFormat format;
  values.ToUnifiedFormat(count, format);
  if (AppendWhole(format, count)) return buffer_.size() <= max_bytes;
  for (size_t row = 0; row < count; ++row) {
    const size_t index = format.sel->get_index(row);
    is_valid_.push_back(format.validity.RowIsValid(index) ? 1 : 0);
    if (is_valid_.back()) AppendValue(format.data, index);
    if (buffer_.size() + text_.size() > max_bytes) return false;
    if (physical_type_ == duckdb::PhysicalType::VARCHAR) starts_.push_back(text_.size());
    if (is_valid_.size() == DecodedColumn::kSegmentRows) EndSegment();
  }
  return true;
}

/// The usual case, without a step for each row: numbers without NULLs, that fit in the segment.
bool ColumnBuilder::AppendWhole(const duckdb::UnifiedVectorFormat& format, size_t count) {
  using enum duckdb::PhysicalType;
  const bool is_narrow = physical_type_ == INT32 || physical_type_ == FLOAT;
  if (!is_narrow && physical_type_ != INT64 && physical_type_ != DOUBLE) return false;
  if (is_valid_.size() + count > DecodedColumn::kSegmentRows) return false;
  if (!format.validity.AllValid() && (format.sel->IsSet() || !format.validity.CheckAllValid(count)))
    return false;
  const auto append = [&]<typename T>(T) {
    values_.resize(values_.size() + count);
    const auto added = std::span(values_).last(count);
    for (size_t row = 0; row < count; ++row) {
      added[row] = duckdb::Load<T>(format.data + (format.sel->get_index(row) * sizeof(T)));
    }
  };
  is_narrow ? append(int32_t{}) : append(int64_t{});
  is_valid_.resize(is_valid_.size() + count, 1);
  if (is_valid_.size() == DecodedColumn::kSegmentRows) EndSegment();
  return true;
}

void ColumnBuilder::AppendValue(const uint8_t* values, size_t index) {
  const auto load = [&]<typename T>(T) { return duckdb::Load<T>(values + (index * sizeof(T))); };
  switch (physical_type_) {
    using enum duckdb::PhysicalType;
    case BOOL:
    case INT8:
      return values_.push_back(load(int8_t{}));
    case INT16:
      return values_.push_back(load(int16_t{}));
    case INT32:
    case FLOAT:
      return values_.push_back(load(int32_t{}));
    case INT128:
      upper_bits_.push_back(load(duckdb::hugeint_t()).upper);
      return values_.push_back(static_cast<int64_t>(load(duckdb::hugeint_t()).lower));
    case VARCHAR: {
      const auto& text = reinterpret_cast<const duckdb::string_t*>(values)[index];
      text_.append(text.GetData(), text.GetSize());
      return;
    }
    default:
      return values_.push_back(load(int64_t{}));
  }
}

void ColumnBuilder::EndSegment() {
  DecodedColumn::Segment segment{duckdb::BaseStatistics::CreateUnknown(column_.type)};
  const bool has_null = std::memchr(is_valid_.data(), 0, is_valid_.size()) != nullptr;
  if (physical_type_ == duckdb::PhysicalType::VARCHAR) {
    PackStrings(segment);
  } else {
    PackNumbers(segment);
  }
  segment.bounds.Set(duckdb::StatsInfo::CAN_HAVE_NULL_AND_VALID_VALUES);
  if (!has_null) segment.bounds.Set(duckdb::StatsInfo::CANNOT_HAVE_NULL_VALUES);
  if (has_null && !segment.dictionary_size) {
    std::vector<uint8_t> bits((is_valid_.size() + 7) / 8);
    for (size_t row = 0; row < is_valid_.size(); ++row) {
      if (is_valid_[row]) bits[row / 8] |= 1U << (row % 8);
    }
    segment.validity = Store(bits.data(), bits.size());
  }
  column_.segments.push_back(std::move(segment));
  column_.row_count += is_valid_.size();
  is_valid_.clear();
  values_.clear();
  upper_bits_.clear();
  text_.clear();
  starts_ = {0};
}

void ColumnBuilder::PackNumbers(DecodedColumn::Segment& segment) {
  using enum duckdb::PhysicalType;
  if (!values_.empty() && (physical_type_ == INT32 || physical_type_ == INT64)) {
    segment.bounds = duckdb::BaseStatistics::CreateEmpty(column_.type);
    const auto [least, greatest] = MinMax(values_);
    for (const int64_t value : {least, greatest}) {
      if (physical_type_ == INT32) segment.bounds.UpdateNumericStats(static_cast<int32_t>(value));
      if (physical_type_ == INT64) segment.bounds.UpdateNumericStats(value);
    }
  }
  // A NULL gets the value of another row, which leaves the range as it is.
  const auto pack = [&](std::vector<int64_t>& values) {
    const int64_t filler = values.empty() ? 0 : values[0];
    size_t unplaced = values.size();
    values.resize(is_valid_.size());
    for (size_t row = values.size(); row > unplaced;) {
      --row;
      values[row] = is_valid_[row] ? values[--unplaced] : filler;
    }
    return PackedIntegers(values, buffer_);
  };
  segment.values = pack(values_);
  if (physical_type_ == INT128) segment.upper_bits = pack(upper_bits_);
}

void ColumnBuilder::PackStrings(DecodedColumn::Segment& segment) {
  const bool has_dictionary = PackDictionary(segment);
  const bool has_bounds = column_.type.id() == duckdb::LogicalTypeId::VARCHAR && !text_.empty();
  if (has_bounds) segment.bounds = duckdb::BaseStatistics::CreateEmpty(column_.type);
  for (size_t i = 0; has_bounds && i + 1 < starts_.size(); ++i) {
    if (!has_dictionary && !is_valid_[i]) continue;
    duckdb::StringStats::Update(segment.bounds, {&text_[starts_[i]], starts_[i + 1] - starts_[i]});
  }
  segment.text = Store(text_.data(), text_.size());
  segment.starts = Store(starts_.data(), starts_.size() * sizeof(uint32_t));
}

/// If few of the strings differ, keeps one of each.
bool ColumnBuilder::PackDictionary(DecodedColumn::Segment& segment) {
  std::unordered_map<std::string_view, int64_t> codes;
  std::string text;
  std::vector<uint32_t> starts = {0};
  values_.assign(is_valid_.size(), -1);
  for (size_t row = 0; row < values_.size(); ++row) {
    if (!is_valid_[row]) continue;
    const std::string_view value(&text_[starts_[row]], starts_[row + 1] - starts_[row]);
    const auto [entry, is_new] = codes.try_emplace(value, codes.size());
    values_[row] = entry->second;
    if (!is_new) continue;
    if (codes.size() > values_.size() / 4) return false;
    starts.push_back(text.append(value).size());
  }
  std::ranges::replace(values_, -1, std::ssize(codes));
  segment.values = PackedIntegers(values_, buffer_);
  segment.dictionary_size = codes.size();
  text_ = std::move(text);
  starts_ = std::move(starts);
  return true;
}

size_t ColumnBuilder::Store(const void* bytes, size_t size) {
  const size_t offset = (buffer_.size() + 7) / 8 * 8;
  buffer_.resize(offset);
  buffer_.append(static_cast<const char*>(bytes), size);
  return offset;
}

std::shared_ptr<const DecodedColumn> ColumnBuilder::Finish(duckdb::BufferManager& memory,
                                                           int64_t first_row) && {
  if (!is_valid_.empty()) EndSegment();
  const duckdb::BufferHandle pin =
      memory.Allocate(duckdb::MemoryTag::OBJECT_CACHE, buffer_.size(), /*can_destroy=*/true);
  std::ranges::copy(buffer_, pin.Ptr());
  constexpr size_t kBookkeepingBytes = 1024;
  column_.first_row = first_row;
  column_.block = pin.GetBlockHandle();
  column_.bytes = duckdb::BufferManager::GetAllocSize(buffer_.size() + sizeof(uint64_t)) +
                  (column_.segments.size() * sizeof(DecodedColumn::Segment)) + kBookkeepingBytes;
  return std::make_shared<const DecodedColumn>(std::move(column_));
}

}  // namespace tarn::engine
