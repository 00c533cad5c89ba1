#include "engine/embedded/column_cache/decoded_column.h"

#include <array>
#include <utility>

namespace tarn::engine {

bool DecodedColumn::CanHold(const duckdb::LogicalType& type) {
  using enum duckdb::PhysicalType;
  constexpr std::array kTypes = {BOOL, INT8, INT16, INT32, INT64, INT128, FLOAT, DOUBLE, VARCHAR};
  return std::ranges::find(kTypes, type.InternalType()) != kTypes.end() &&
         type.id() != duckdb::LogicalTypeId::SQLNULL;
}

std::optional<PinnedColumn> PinnedColumn::Pin(duckdb::BufferManager& memory,
                                              std::shared_ptr<const DecodedColumn> column) {
  auto block = column->block;
  duckdb::BufferHandle pin = memory.Pin(block);
  if (!pin.IsValid()) return std::nullopt;
  return PinnedColumn(std::move(column), std::move(pin));
}

PinnedColumn::PinnedColumn(std::shared_ptr<const DecodedColumn> column, duckdb::BufferHandle pin)
    : column_(std::move(column)),
      bytes_(pin.Ptr()),
      pin_(duckdb::make_buffer<duckdb::ManagedVectorBuffer>(std::move(pin))) {}

void PinnedColumn::Read(size_t segment, const SegmentRows& rows, duckdb::Vector& values) {
  const DecodedColumn::Segment& part = column_->segments[segment];
  if (part.dictionary_size) return ReadCodes(part, rows, values);
  if (column_->type.InternalType() == duckdb::PhysicalType::VARCHAR) {
    ReadStrings(part, rows, values);
  } else {
    ReadNumbers(part, rows, values);
  }
  if (!part.validity) return;
  duckdb::ValidityMask& mask = duckdb::FlatVector::Validity(values);
  mask.Initialize(STANDARD_VECTOR_SIZE);
  const uint8_t* bits = bytes_ + *part.validity;
  if (rows.picked == nullptr) {
    std::memcpy(mask.GetData(), bits + (rows.first / 8), (rows.count + 7) / 8);
    return;
  }
  for (size_t i = 0; i < rows.count; ++i) {
    if ((bits[rows[i] / 8] >> (rows[i] % 8) & 1) == 0) mask.SetInvalidUnsafe(i);
  }
}

void PinnedColumn::ReadNumbers(const DecodedColumn::Segment& segment, const SegmentRows& rows,
                               duckdb::Vector& values) const {
  const auto read = [&]<typename Bits>(Bits) {
    segment.values.Read(bytes_, rows, reinterpret_cast<Bits*>(values.GetData()));
  };
  const size_t size = duckdb::GetTypeIdSize(column_->type.InternalType());
  if (size == 1) return read(uint8_t{});
  if (size == 2) return read(uint16_t{});
  if (size == 4) return read(uint32_t{});
  if (size == 8) return read(uint64_t{});
  std::array<uint64_t, STANDARD_VECTOR_SIZE> half;
  auto* wide = duckdb::FlatVector::GetData<duckdb::hugeint_t>(values);
  segment.values.Read(bytes_, rows, half.data());
  for (size_t i = 0; i < rows.count; ++i) wide[i].lower = half[i];
  segment.upper_bits.Read(bytes_, rows, half.data());
  for (size_t i = 0; i < rows.count; ++i) wide[i].upper = static_cast<int64_t>(half[i]);
}

void PinnedColumn::ReadStrings(const DecodedColumn::Segment& segment, const SegmentRows& rows,
                               duckdb::Vector& values) const {
  const auto* text = reinterpret_cast<const char*>(bytes_ + segment.text);
  const auto* starts = reinterpret_cast<const uint32_t*>(bytes_ + segment.starts);
  auto* strings = duckdb::FlatVector::GetData<duckdb::string_t>(values);
  for (size_t i = 0; i < rows.count; ++i) {
    const size_t row = rows[i];
    strings[i] = duckdb::string_t(text + starts[row], starts[row + 1] - starts[row]);
  }
  duckdb::StringVector::AddBuffer(values, pin_);
}

void PinnedColumn::ReadCodes(const DecodedColumn::Segment& segment, const SegmentRows& rows,
                             duckdb::Vector& values) {
  if (dictionary_segment_ != &segment) {
    const size_t size = segment.dictionary_size.value_or(0);
    const bool has_null = segment.bounds.CanHaveNull();
    dictionary_ = duckdb::DictionaryVector::CreateReusableDictionary(column_->type,
                                                                     size + (has_null ? 1 : 0));
    ReadStrings(segment, {.count = size}, dictionary_->data);
    if (has_null) {
      duckdb::FlatVector::GetData<duckdb::string_t>(dictionary_->data)[size] = "";
      duckdb::FlatVector::SetNull(dictionary_->data, size, true);
    }
    dictionary_segment_ = &segment;
  }
  duckdb::SelectionVector codes(rows.count + PackedIntegers::kStep);
  segment.values.Read(bytes_, rows, codes.data());
  values.Dictionary(dictionary_, codes);
}

}  // namespace tarn::engine
