#include "query/format/cells.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_nested.h>
#include <arrow/array/array_primitive.h>

#include <cstring>

#include "base/calendar.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/datetime/interval_text.h"
#include "sql/runtime/value_text.h"

namespace tarn::query {
namespace {

template <typename T>
T ValueAt(const arrow::Array& values, int64_t row) {
  return values.data()->GetValues<T>(1)[row];
}

template <typename Array>
const Array& As(const arrow::Array& values) {
  return static_cast<const Array&>(values);
}

}  // namespace

int64_t IntegerAt(const arrow::Array& values, int64_t row, const sql::DataType& type) {
  using enum sql::TypeKind;
  switch (type.kind()) {
    case kBoolean:
      return As<arrow::BooleanArray>(values).Value(row) ? 1 : 0;
    case kTinyInt:
      return ValueAt<int8_t>(values, row);
    case kSmallInt:
      return ValueAt<int16_t>(values, row);
    case kInt:
    case kDate:
    case kYearMonthInterval:
      return ValueAt<int32_t>(values, row);
    case kBigInt:
    case kTime:
    case kTimestampNtz:
    case kTimestamp:
    case kDayTimeInterval:
      return ValueAt<int64_t>(values, row);
    default:
      Fail(ErrorCode::kInternal, "A value of type {} is not held as an integer.", type);
  }
}

double FloatingAt(const arrow::Array& values, int64_t row, const sql::DataType& type) {
  return type.is(sql::TypeKind::kFloat) ? ValueAt<float>(values, row)
                                        : ValueAt<double>(values, row);
}

Int128 UnscaledAt(const arrow::Array& decimals, int64_t row) {
  Int128 unscaled = 0;
  std::memcpy(&unscaled, As<arrow::FixedSizeBinaryArray>(decimals).GetValue(row), sizeof unscaled);
  return unscaled;
}

std::string_view BytesAt(const arrow::Array& values, int64_t row, const sql::DataType& type) {
  return type.is(sql::TypeKind::kUuid) ? As<arrow::FixedSizeBinaryArray>(values).GetView(row)
                                       : As<arrow::BinaryArray>(values).GetView(row);
}

Elements ElementsAt(const arrow::Array& values, int64_t row) {
  const auto& list = As<arrow::ListArray>(values);
  return {*list.values(), list.value_offset(row), list.value_offset(row + 1)};
}

const arrow::Array& FieldOf(const arrow::Array& structs, size_t index) {
  return *As<arrow::StructArray>(structs).field(static_cast<int>(index));
}

std::string ScalarText(const arrow::Array& values, int64_t row, const sql::DataType& type) {
  using enum sql::TypeKind;
  switch (type.kind()) {
    case kBoolean:
      return IntegerAt(values, row, type) != 0 ? "true" : "false";
    case kTinyInt:
    case kSmallInt:
    case kInt:
    case kBigInt:
      return std::to_string(IntegerAt(values, row, type));
    case kDecimal:
      return FormatDecimal(UnscaledAt(values, row), type.scale());
    case kFloat:
    case kDouble:
      return sql::runtime::FormatFloating(FloatingAt(values, row, type), type.is(kFloat));
    case kString:
    case kJson:
      return std::string(BytesAt(values, row, type));
    case kBinary:
      return Hex(BytesAt(values, row, type));
    case kUuid:
      return FormatUuid(BytesAt(values, row, type));
    case kDate:
      return FormatDate(ValueAt<int32_t>(values, row));
    case kTime:
      return FormatTime(IntegerAt(values, row, type));
    case kTimestampNtz:
    case kTimestamp:
      return FormatTimestamp(IntegerAt(values, row, type));
    case kYearMonthInterval:
    case kDayTimeInterval:
      return sql::runtime::FormatInterval(IntegerAt(values, row, type), type.kind());
    case kNull:
    case kArray:
    case kMap:
    case kStruct:
      break;
  }
  Fail(ErrorCode::kInternal, "A value of type {} is not a scalar.", type);
}

}  // namespace tarn::query
