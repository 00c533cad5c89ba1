#include "iceberg/write/column_encoder.h"

#include <arrow/array/data.h>
#include <arrow/util/bit_util.h>
#include <parquet/column_writer.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include "base/error.h"
#include "base/min_max.h"
#include "iceberg/write/bounds.h"

namespace tarn::iceberg {
namespace {

template <typename Physical>
void Put(const ShreddedColumn& shredded, const typename Physical::c_type* values,
         parquet::ColumnWriter& writer) {
  static_cast<parquet::TypedColumnWriter<Physical>&>(writer).WriteBatch(
      std::ssize(shredded.definition_levels), shredded.definition_levels.data(),
      shredded.repetition_levels.data(), values);
}

/// Writes `convert` of each of `values`.
template <typename Physical, typename T, typename Convert>
void PutEach(const ShreddedColumn& shredded, const std::vector<T>& values,
             parquet::ColumnWriter& writer, Convert convert) {
  std::vector<typename Physical::c_type> converted(values.size());
  std::ranges::transform(values, converted.begin(), convert);
  Put<Physical>(shredded, converted.data(), writer);
}

/// The values to store, each read from its place by `read`.
template <typename T, typename Read>
std::vector<T> Gather(const ShreddedColumn& shredded, Read read) {
  std::vector<T> values(shredded.places.size());
  std::ranges::transform(shredded.places, values.begin(), read);
  return values;
}

template <typename T>
std::vector<T> GatherFixedWidth(const ShreddedColumn& shredded) {
  const char* data = shredded.array->GetValues<char>(1, 0);
  return Gather<T>(shredded, [&](int64_t place) {
    T value;  // Arrow does not promise the alignment that 128-bit numbers need.
    std::memcpy(&value, data + (place * sizeof value), sizeof value);
    return value;
  });
}

/// As `<`, but without a call where the first bytes decide, as they mostly do.
bool SortsBefore(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty()) return !b.empty();
  if (a[0] != b[0]) return static_cast<uint8_t>(a[0]) < static_cast<uint8_t>(b[0]);
  return b.size() > 1 && a < b;
}

const uint8_t* Unsigned(const char* bytes) { return reinterpret_cast<const uint8_t*>(bytes); }

}  // namespace

void ColumnEncoder::Write(const arrow::RecordBatch& batch, parquet::ColumnWriter& writer) {
  const ShreddedColumn shredded = Shred(batch, *column_);
  value_count_ += std::ssize(shredded.definition_levels);
  null_count_ += std::ssize(shredded.definition_levels) - std::ssize(shredded.places);
  if (type().kind == TypeKind::kDecimal) return WriteDecimals(shredded, writer);
  switch (writer.type()) {
    case parquet::Type::BOOLEAN:
      return WriteBooleans(shredded, writer);
    case parquet::Type::INT32:
      return WriteNumbers<parquet::Int32Type>(shredded, writer);
    case parquet::Type::INT64:
      return WriteNumbers<parquet::Int64Type>(shredded, writer);
    case parquet::Type::FLOAT:
      return WriteNumbers<parquet::FloatType>(shredded, writer);
    case parquet::Type::DOUBLE:
      return WriteNumbers<parquet::DoubleType>(shredded, writer);
    default:
      return WriteBytes(shredded, writer);
  }
}

template <typename Physical>
void ColumnEncoder::WriteNumbers(const ShreddedColumn& shredded, parquet::ColumnWriter& writer) {
  using T = typename Physical::c_type;
  const std::vector<T> values = GatherFixedWidth<T>(shredded);
  Put<Physical>(shredded, values.data(), writer);
  if constexpr (std::is_floating_point_v<T>) {
    double lower = std::numeric_limits<double>::infinity();
    double upper = -lower;
    for (const double value : values) {
      if (std::isnan(value)) ++nan_count_;
      if (value < lower) lower = value;
      if (value > upper) upper = value;
    }
    // Readers that put -0.0 below 0.0 need both inside the bounds.
    if (lower <= upper) Widen(lower == 0 ? -0.0 : lower, upper == 0 ? 0.0 : upper);
  } else if (!values.empty()) {
    const auto [lower, upper] = MinMax(values);
    Widen(int64_t{lower}, int64_t{upper});
  }
}

void ColumnEncoder::WriteBooleans(const ShreddedColumn& shredded, parquet::ColumnWriter& writer) {
  const auto* bits = shredded.array->GetValues<uint8_t>(1, 0);
  // Bytes, as a vector of bool has no array to point at.
  const auto values = Gather<uint8_t>(
      shredded, [&](int64_t place) { return arrow::bit_util::GetBit(bits, place); });
  Put<parquet::BooleanType>(shredded, reinterpret_cast<const bool*>(values.data()), writer);
  if (values.empty()) return;
  const auto [lower, upper] = MinMax(values);
  Widen(lower != 0, upper != 0);
}

void ColumnEncoder::WriteDecimals(const ShreddedColumn& shredded, parquet::ColumnWriter& writer) {
  const std::vector<Int128> values = GatherFixedWidth<Int128>(shredded);
  if (!values.empty()) {
    const auto [lower, upper] = MinMax(values);
    const Int128 limit = PowerOfTen(type().precision);
    if (lower <= -limit || upper >= limit) {
      Fail(ErrorCode::kOverflow, "A value has too many digits for the column {} of type {}.",
           column_->leaf().name, TypeName(type()));
    }
    Widen(lower, upper);
  }
  if (writer.type() == parquet::Type::INT32) {
    PutEach<parquet::Int32Type>(shredded, values, writer,
                                [](Int128 value) { return static_cast<int32_t>(value); });
  } else if (writer.type() == parquet::Type::INT64) {
    PutEach<parquet::Int64Type>(shredded, values, writer,
                                [](Int128 value) { return static_cast<int64_t>(value); });
  } else {
    const int width = DecimalByteWidth(type().precision);
    std::string bytes;
    for (const Int128 value : values) bytes += BigEndianBytes(value, width);
    std::vector<parquet::FLBA> pointers(values.size());
    for (size_t i = 0; i < values.size(); ++i) pointers[i].ptr = Unsigned(&bytes[i * width]);
    Put<parquet::FLBAType>(shredded, pointers.data(), writer);
  }
}

void ColumnEncoder::WriteBytes(const ShreddedColumn& shredded, parquet::ColumnWriter& writer) {
  const arrow::ArrayData& array = *shredded.array;
  const bool is_uuid = type().kind == TypeKind::kUuid;
  const auto* offsets = array.GetValues<int32_t>(1, 0);
  const char* data = array.GetValues<char>(is_uuid ? 1 : 2, 0);
  if (data == nullptr) data = "";  // Parquet takes a null pointer for the lack of a value.
  const auto values = Gather<std::string_view>(shredded, [&](int64_t place) {
    return is_uuid ? std::string_view(data + (place * kUuidSize), kUuidSize)
                   : std::string_view(data + offsets[place], offsets[place + 1] - offsets[place]);
  });
  if (writer.type() == parquet::Type::BYTE_ARRAY) {
    PutEach<parquet::ByteArrayType>(
        shredded, values, writer, [](std::string_view value) { return parquet::ByteArray(value); });
  } else {
    PutEach<parquet::FLBAType>(shredded, values, writer, [&](std::string_view value) {
      if (!is_uuid && std::ssize(value) != type().length) {
        Fail(ErrorCode::kInvalidCast, "The column {} takes exactly {} bytes, but a value has {}.",
             column_->leaf().name, type().length, value.size());
      }
      return parquet::FLBA(Unsigned(&value.front()));
    });
  }
  if (values.empty() || column_->metrics.bound_length == 0) return;
  std::string_view lower = values.front();
  std::string_view upper = lower;
  for (const std::string_view value : values) {
    if (SortsBefore(value, lower)) lower = value;
    if (SortsBefore(upper, value)) upper = value;
  }
  Widen(std::string(lower), std::string(upper));
}

void ColumnEncoder::Widen(Literal lower, Literal upper) {
  if (!lower_ || std::is_lt(Compare(lower, *lower_))) lower_ = std::move(lower);
  if (!upper_ || std::is_gt(Compare(upper, *upper_))) upper_ = std::move(upper);
}

ColumnMetrics ColumnEncoder::Metrics() const {
  ColumnMetrics metrics{column_->leaf().field->id};
  const auto [counts, length] = column_->metrics;
  if (counts) {
    metrics.value_count = value_count_;
    metrics.null_count = null_count_;
    if (type().is_floating()) metrics.nan_count = nan_count_;
  }
  if (length == 0 || !lower_) return metrics;
  const std::string lower = EncodeLiteral(*lower_, type());
  const std::string upper = EncodeLiteral(*upper_, type());
  if (type().kind == TypeKind::kString) {
    metrics.lower_bound = LowerStringBound(lower, length);
    metrics.upper_bound = UpperStringBound(upper, length);
  } else if (type().kind == TypeKind::kBinary) {
    metrics.lower_bound = lower.substr(0, length);
    metrics.upper_bound = UpperBinaryBound(upper, length);
  } else {
    metrics.lower_bound = lower;
    metrics.upper_bound = upper;
  }
  return metrics;
}

}  // namespace tarn::iceberg
