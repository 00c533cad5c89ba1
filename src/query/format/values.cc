#include "query/format/values.h"

#include <arrow/array/array_base.h>
#include <fmt/format.h>

#include "base/calendar.h"
#include "base/display.h"
#include "base/text.h"
#include "query/format/cells.h"
#include "sql/runtime/datetime/interval_text.h"
#include "sql/runtime/value_text.h"

namespace tarn::query {
namespace {

using sql::DataType;
using sql::TypeKind;
using sql::runtime::FormatInterval;
using sql::runtime::TrimFraction;

/// Calls `append` with each of an array's elements, or of a map's entries, which are structs of key
/// and value.
template <typename Append>
void ForEachElement(const arrow::Array& values, int64_t row, std::string_view separator,
                    std::string& out, const Append& append) {
  const Elements elements = ElementsAt(values, row);
  for (int64_t i = elements.begin; i < elements.end; ++i) {
    if (i > elements.begin) out += separator;
    append(elements.values, i);
  }
}

/// Without `zone`, instants are in UTC.
void AppendJsonIn(const TimeZone* zone, const arrow::Array& values, int64_t row,
                  const DataType& type, std::string& out);

void AppendJsonKey(const TimeZone* zone, const arrow::Array& keys, int64_t row,
                   const DataType& type, std::string& out) {
  std::string key;
  AppendJsonIn(zone, keys, row, type, key);
  if (key.starts_with('"')) {
    out += key;
  } else {
    AppendJsonString(key, out);
  }
}

void AppendJsonIn(const TimeZone* zone, const arrow::Array& values, int64_t row,
                  const DataType& type, std::string& out) {
  if (values.IsNull(row)) {
    out += "null";
  } else if (type.is(TypeKind::kArray)) {
    out += '[';
    ForEachElement(values, row, ",", out, [&](const arrow::Array& elements, int64_t i) {
      AppendJsonIn(zone, elements, i, type.element(), out);
    });
    out += ']';
  } else if (type.is(TypeKind::kMap)) {
    out += '{';
    ForEachElement(values, row, ",", out, [&](const arrow::Array& entries, int64_t i) {
      AppendJsonKey(zone, FieldOf(entries, 0), i, type.key(), out);
      out += ':';
      AppendJsonIn(zone, FieldOf(entries, 1), i, type.value(), out);
    });
    out += '}';
  } else if (type.is(TypeKind::kStruct)) {
    out += '{';
    for (size_t i = 0; i < type.children().size(); ++i) {
      if (i > 0) out += ',';
      const std::string& name = type.children()[i].name;
      AppendJsonString(name.empty() ? fmt::format("field{}", i) : name, out);
      out += ':';
      AppendJsonIn(zone, FieldOf(values, i), row, type.children()[i].type, out);
    }
    out += '}';
  } else if (zone != nullptr && type.is(TypeKind::kTimestamp)) {
    AppendJsonString(FormatTimestamp(zone->ToLocal(IntegerAt(values, row, type))), out);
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
    out += TrimFraction(FormatTimestamp(zone.ToLocal(IntegerAt(values, row, type))));
  } else if (type.is_interval()) {
    out += FormatInterval(IntegerAt(values, row, type), type);
  } else if (type.is(TypeKind::kTimestampNtz) || type.is(TypeKind::kTime)) {
    out += TrimFraction(ScalarText(values, row, type));
  } else {
    out += ScalarText(values, row, type);
  }
}

void AppendJson(const arrow::Array& values, int64_t row, const DataType& type, std::string& out) {
  AppendJsonIn(nullptr, values, row, type, out);
}

void AppendCellText(const arrow::Array& values, int64_t row, const DataType& type,
                    const TimeZone& zone, std::string& out) {
  if (type.is_nested()) {
    AppendJsonIn(&zone, values, row, type, out);
  } else {
    AppendText(values, row, type, zone, out);
  }
}

}  // namespace tarn::query
