#include "files/adoption/stored_column.h"

#include <parquet/metadata.h>
#include <parquet/schema.h>
#include <parquet/statistics.h>

#include <string>
#include <utility>

#include "base/calendar.h"
#include "base/text.h"
#include "iceberg/write/bounds.h"

namespace tarn::files {
namespace {

using iceberg::Literal;
using Physical = parquet::Type;
using TimeUnit = parquet::LogicalType::TimeUnit;

/// Whether it holds integers that fit in so many bits, with their sign.
bool HoldsSignedIntegers(const parquet::ColumnDescriptor& column, int bits) {
  const parquet::LogicalType& logical = *column.logical_type();
  if (column.physical_type() != Physical::INT32 &&
      (column.physical_type() != Physical::INT64 || bits < 64)) {
    return false;
  }
  if (!logical.is_int()) return logical.is_none();
  const auto& integer = dynamic_cast<const parquet::IntLogicalType&>(logical);
  return integer.is_signed() || integer.bit_width() < 32;
}

TimeUnit::unit UnitOf(const parquet::LogicalType& logical) {
  if (logical.is_time()) return dynamic_cast<const parquet::TimeLogicalType&>(logical).time_unit();
  if (!logical.is_timestamp()) return TimeUnit::MICROS;
  return dynamic_cast<const parquet::TimestampLogicalType&>(logical).time_unit();
}

/// Readers round nanoseconds either way, so both are within the bound.
std::optional<Literal> IntegerBound(int64_t value, TimeUnit::unit unit, bool is_upper) {
  if (unit == TimeUnit::NANOS) {
    return FloorDiv(value, 1000) + (is_upper && value % 1000 != 0 ? 1 : 0);
  }
  if (unit == TimeUnit::MILLIS && __builtin_mul_overflow(value, 1000, &value)) return std::nullopt;
  return value;
}

/// `bytes` are in Parquet's plain encoding. Empty if they are of no use as a bound.
std::optional<Literal> StoredBound(const parquet::ColumnDescriptor& column,
                                   const iceberg::Type& type, const std::string& bytes,
                                   bool is_upper) {
  using enum iceberg::TypeKind;
  if (column.physical_type() == Physical::INT32 || column.physical_type() == Physical::INT64) {
    const std::optional<Literal> stored = iceberg::DecodeLiteral(bytes, {kLong});
    if (!stored) return std::nullopt;
    const int64_t value = std::get<int64_t>(*stored);
    if (type.kind == kDecimal) return Int128{value};
    return IntegerBound(value, UnitOf(*column.logical_type()), is_upper);
  }
  if (column.physical_type() == Physical::BYTE_ARRAY ||
      column.physical_type() == Physical::FIXED_LEN_BYTE_ARRAY) {
    // Writers that name no order compared signed bytes.
    if (column.column_order().get_order() != parquet::ColumnOrder::TYPE_DEFINED_ORDER) return {};
    if (type.kind == kString && FindInvalidUtf8(bytes) != std::string::npos) return std::nullopt;
  }
  std::optional<Literal> value = iceberg::DecodeLiteral(bytes, type);
  if (!value || iceberg::IsNan(*value)) return std::nullopt;
  if (type.is_floating() && std::get<double>(*value) == 0) return is_upper ? 0.0 : -0.0;
  return value;
}

}  // namespace

bool IsAdoptableAs(const parquet::ColumnDescriptor& column, const iceberg::Type& type) {
  using enum iceberg::TypeKind;
  const parquet::LogicalType& logical = *column.logical_type();
  const auto is_plain = [&](Physical::type physical) {
    return logical.is_none() && column.physical_type() == physical;
  };
  switch (type.kind) {
    case kBoolean:
      return is_plain(Physical::BOOLEAN);
    case kInt:
      return HoldsSignedIntegers(column, 32);
    case kLong:
      return HoldsSignedIntegers(column, 64);
    case kFloat:
      return is_plain(Physical::FLOAT);
    case kDouble:
      return is_plain(Physical::FLOAT) || is_plain(Physical::DOUBLE);
    case kDecimal:
      return logical.is_decimal() && column.type_scale() == type.scale &&
             column.type_precision() <= type.precision;
    case kDate:
      return logical.is_date();
    case kTime:
      return logical.is_time() && UnitOf(logical) == TimeUnit::MICROS;
    case kTimestamp:
    case kTimestampTz:
      return logical.is_timestamp() || is_plain(Physical::INT96);
    case kString:
      return logical.is_string() || logical.is_enum() || logical.is_JSON();
    case kUuid:
      return logical.is_UUID();
    case kFixed:
      return is_plain(Physical::FIXED_LEN_BYTE_ARRAY) && column.type_length() == type.length;
    case kBinary:
      return is_plain(Physical::BYTE_ARRAY) || is_plain(Physical::FIXED_LEN_BYTE_ARRAY);
    default:
      return false;
  }
}

StoredColumn::StoredColumn(const parquet::FileMetaData& file, int index,
                           const iceberg::Type& type) {
  const parquet::ColumnDescriptor& column = *file.schema()->Column(index);
  bool is_bounded = true;
  for (int group = 0; group < file.num_row_groups(); ++group) {
    const auto chunk = file.RowGroup(group)->ColumnChunk(index);
    size_in_bytes += chunk->total_compressed_size();
    value_count += chunk->num_values();
    if (chunk->num_values() == 0) continue;
    // Null also if their writer is known to have got them wrong.
    const auto statistics = chunk->is_stats_set() ? chunk->statistics() : nullptr;
    if (statistics && statistics->HasNullCount()) {
      if (null_count) *null_count += statistics->null_count();
      if (statistics->null_count() == chunk->num_values()) continue;
    } else if (column.max_definition_level() > 0) {
      null_count.reset();
    }
    std::optional<Literal> least;
    std::optional<Literal> most;
    if (statistics && statistics->HasMinMax() && column.physical_type() != Physical::INT96) {
      least = StoredBound(column, type, statistics->EncodeMin(), /*is_upper=*/false);
      most = StoredBound(column, type, statistics->EncodeMax(), /*is_upper=*/true);
    }
    if (!least || !most || std::is_gt(iceberg::Compare(*least, *most))) {
      is_bounded = false;
      continue;
    }
    if (!lower || std::is_lt(iceberg::Compare(*least, *lower))) lower = std::move(least);
    if (!upper || std::is_gt(iceberg::Compare(*most, *upper))) upper = std::move(most);
  }
  if (is_bounded) return;
  lower.reset();
  upper.reset();
}

iceberg::ColumnMetrics StoredColumn::Metrics(const iceberg::Field& field,
                                             iceberg::MetricsMode mode) const {
  iceberg::ColumnMetrics metrics{.field_id = field.id, .size_in_bytes = size_in_bytes};
  if (mode.counts) {
    metrics.value_count = value_count;
    metrics.null_count = null_count;
  }
  if (mode.bound_length == 0 || !lower || !upper) return metrics;
  const std::string least = iceberg::EncodeLiteral(*lower, field.type);
  const std::string most = iceberg::EncodeLiteral(*upper, field.type);
  if (field.type.kind == iceberg::TypeKind::kString) {
    metrics.lower_bound = iceberg::LowerStringBound(least, mode.bound_length);
    metrics.upper_bound = iceberg::UpperStringBound(most, mode.bound_length);
  } else if (field.type.kind == iceberg::TypeKind::kBinary) {
    metrics.lower_bound = least.substr(0, mode.bound_length);
    metrics.upper_bound = iceberg::UpperBinaryBound(most, mode.bound_length);
  } else {
    metrics.lower_bound = least;
    metrics.upper_bound = most;
  }
  return metrics;
}

}  // namespace tarn::files
