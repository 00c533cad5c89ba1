#include "query/format/values.h"

#include <arrow/array/array_binary.h>
#include <arrow/array/array_nested.h>
#include <arrow/array/array_primitive.h>
#include <fmt/format.h>

#include <cstring>

#include "base/calendar.h"
#include "base/decimal.h"
#include "base/display.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/datetime/interval_text.h"
#include "sql/runtime/value_text.h"

namespace tarn::query {
namespace {

using sql::DataType;
using sql::TypeKind;
using sql::runtime::FormatFloating;
using sql::runtime::FormatInterval;
using sql::runtime::TrimFraction;

template <typename T>
T ValueAt(const arrow::Array& values, int64_t row) {
  return values.data()->GetValues<T>(1)[row];
}

template <typename Array>
const Array& As(const arrow::Array& values) {
  return static_cast<const Array&>(values);
}

int64_t IntervalAt(const arrow::Array& values, int64_t row, const DataType& type) {
  return type.is(TypeKind::kYearMonthInterval) ? ValueAt<int32_t>(values, row)
                                               : ValueAt<int64_t>(values, row);
}

/// A value that is neither null nor nested, with instants in UTC, all six digits of a second and
/// all fields of an interval.
std::string ScalarText(const arrow::Array& values, int64_t row, const DataType& type) {
  switch (type.kind()) {
    case TypeKind::kBoolean:
      return As<arrow::BooleanArray>(values).Value(row) ? "true" : "false";
    case TypeKind::kTinyInt:
      return std::to_string(ValueAt<int8_t>(values, row));
    case TypeKind::kSmallInt:
      return std::to_string(ValueAt<int16_t>(values, row));
    case TypeKind::kInt:
      return std::to_string(ValueAt<int32_t>(values, row));
    case TypeKind::kBigInt:
      return std::to_string(ValueAt<int64_t>(values, row));
    case TypeKind::kDecimal: {
      Int128 unscaled = 0;
      std::memcpy(&unscaled, As<arrow::FixedSizeBinaryArray>(values).GetValue(row),
                  sizeof unscaled);
      return FormatDecimal(unscaled, type.scale());
    }
    case TypeKind::kFloat:
      return FormatFloating(ValueAt<float>(values, row), /*single=*/true);
    case TypeKind::kDouble:
      return FormatFloating(ValueAt<double>(values, row), /*single=*/false);
    case TypeKind::kString:
    case TypeKind::kJson:
      return As<arrow::BinaryArray>(values).GetString(row);
    case TypeKind::kBinary:
      return Hex(As<arrow::BinaryArray>(values).GetView(row));
    case TypeKind::kUuid:
      return FormatUuid(As<arrow::FixedSizeBinaryArray>(values).GetView(row));
    case TypeKind::kDate:
      return FormatDate(ValueAt<int32_t>(values, row));
    case TypeKind::kTime:
      return FormatTime(ValueAt<int64_t>(values, row));
    case TypeKind::kTimestampNtz:
    case TypeKind::kTimestamp:
      return FormatTimestamp(ValueAt<int64_t>(values, row));
    case TypeKind::kYearMonthInterval:
    case TypeKind::kDayTimeInterval:
      return FormatInterval(IntervalAt(values, row, type), type.kind());
    case TypeKind::kNull:
    case TypeKind::kArray:
    case TypeKind::kMap:
    case TypeKind::kStruct:
      break;
  }
  Fail(ErrorCode::kInternal, "A value of type {} is not a scalar.", type);
}

/// Calls `append` with each of an array's elements, or of a map's entries, which are structs of key
/// and value.
template <typename Append>
void ForEachElement(const arrow::Array& values, int64_t row, std::string_view separator,
                    std::string& out, const Append& append) {
  const auto& list = As<arrow::ListArray>(values);
  for (int64_t i = list.value_offset(row); i < list.value_offset(row + 1); ++i) {
    if (i > list.value_offset(row)) out += separator;
    append(*list.values(), i);
  }
}

const arrow::Array& FieldOf(const arrow::Array& structs, size_t index) {
  return *As<arrow::StructArray>(structs).field(static_cast<int>(index));
}

void AppendJsonKey(const arrow::Array& keys, int64_t row, const DataType& type, std::string& out) {
  std::string key;
  AppendJson(keys, row, type, key);
  if (key.starts_with('"')) {
    out += key;
  } else {
    AppendJsonString(key, out);
  }
}

}  // namespace

void AppendText(const arrow::Array& values, int64_t row, const DataType& type, const TimeZone& zone,
                std::string& out) {
  if (values.IsNull(row)) {
    out += "NULL";
  } else if (type.is(TypeKind::kArray)) {
    out += '[';
    ForEachElement(values, row, ", ", out, [&](const arrow::Array& elements, int64_t i) {
      AppendText(elements, i, type.element(), zone, out);
    });
    out += ']';
  } else if (type.is(TypeKind::kMap)) {
    out += '{';
    ForEachElement(values, row, ", ", out, [&](const arrow::Array& entries, int64_t i) {
      AppendText(FieldOf(entries, 0), i, type.key(), zone, out);
      out += " -> ";
      AppendText(FieldOf(entries, 1), i, type.value(), zone, out);
    });
    out += '}';
  } else if (type.is(TypeKind::kStruct)) {
    out += '{';
    for (size_t i = 0; i < type.children().size(); ++i) {
      if (i > 0) out += ", ";
      AppendText(FieldOf(values, i), row, type.children()[i].type, zone, out);
    }
    out += '}';
  } else if (type.is(TypeKind::kTimestamp)) {
    out += TrimFraction(FormatTimestamp(zone.ToLocal(ValueAt<int64_t>(values, row))));
  } else if (type.is_interval()) {
    out += FormatInterval(IntervalAt(values, row, type), type);
  } else if (type.is(TypeKind::kTimestampNtz) || type.is(TypeKind::kTime)) {
    out += TrimFraction(ScalarText(values, row, type));
  } else {
    out += ScalarText(values, row, type);
  }
}

void AppendJson(const arrow::Array& values, int64_t row, const DataType& type, std::string& out) {
  if (values.IsNull(row)) {
    out += "null";
  } else if (type.is(TypeKind::kArray)) {
    out += '[';
    ForEachElement(values, row, ",", out, [&](const arrow::Array& elements, int64_t i) {
      AppendJson(elements, i, type.element(), out);
    });
    out += ']';
  } else if (type.is(TypeKind::kMap)) {
    out += '{';
    ForEachElement(values, row, ",", out, [&](const arrow::Array& entries, int64_t i) {
      AppendJsonKey(FieldOf(entries, 0), i, type.key(), out);
      out += ':';
      AppendJson(FieldOf(entries, 1), i, type.value(), out);
    });
    out += '}';
  } else if (type.is(TypeKind::kStruct)) {
    out += '{';
    for (size_t i = 0; i < type.children().size(); ++i) {
      if (i > 0) out += ',';
      const std::string& name = type.children()[i].name;
      AppendJsonString(name.empty() ? fmt::format("field{}", i) : name, out);
      out += ':';
      AppendJson(FieldOf(values, i), row, type.children()[i].type, out);
    }
    out += '}';
  } else {
    const std::string text = ScalarText(values, row, type);
    const bool is_finite = type.is_floating() && text != "NaN" && !text.ends_with("Infinity");
    if (is_finite || type.is_integral() || type.is(TypeKind::kBoolean)) {
      out += text;
    } else {
      AppendJsonString(text, out);
    }
  }
}

}  // namespace tarn::query
