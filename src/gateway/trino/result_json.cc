#include "gateway/trino/result_json.h"

#include <arrow/array/array_base.h>
#include <arrow/record_batch.h>

#include <cmath>
#include <limits>

#include "base/display.h"
#include "base/error.h"
#include "base/text.h"
#include "query/format/cells.h"
#include "sql/dialect.h"
#include "sql/runtime/encoding/alphabet.h"
#include "sql/runtime/trino_text.h"
#include "sql/type_text.h"

namespace tarn::gateway::trino {
namespace {

using sql::DataType;
using enum sql::TypeKind;

bool HasFraction(const DataType& type) { return type.is(kTime) || type.is_timestamp(); }

std::string Quoted(std::string_view text) {
  std::string quoted;
  AppendJsonString(text, quoted);
  return quoted;
}

/// The type's name without what stands in brackets.
std::string RawType(const DataType& type) {
  if (type.is(kTimestamp)) return "timestamp with time zone";
  const std::string text = sql::TrinoTypeText(type);
  return text.substr(0, text.find('('));
}

/// The zone that the instants came with, where that is known.
TimeZone ZoneOf(const DataType& type, const std::string& session_zone) {
  if (type.zone() == sql::OwnZone::kUtc) return {};
  std::optional<TimeZone> zone;
  if (type.zone() == sql::OwnZone::kNamed) zone = sql::runtime::FindTrinoZone(type.zone_name());
  if (!zone) zone = sql::runtime::FindTrinoZone(session_zone);
  return zone.value_or(TimeZone());
}

/// Clients take a reading that the clocks showed twice for the first, so the second goes by its
/// offset.
TimeZone ExactZone(int64_t instant, const TimeZone& zone) {
  if (zone.fixed_offset() || zone.ToInstant(zone.ToLocal(instant)) == instant) return zone;
  const int64_t minutes = zone.OffsetAt(instant) / 60'000'000;
  return sql::runtime::FindTrinoZone(fmt::format("{}{:02}:{:02}", minutes < 0 ? '-' : '+',
                                                 std::abs(minutes / 60), std::abs(minutes % 60)))
      .value_or(TimeZone());
}

}  // namespace

ResultJson::ResultJson(const std::vector<sql::Field>& columns, const std::string& session_zone,
                       bool takes_precision)
    : takes_precision_(takes_precision) {
  std::vector<std::string> objects;
  for (const sql::Field& column : columns) {
    shapes_.push_back(ShapeOf(column.type, session_zone));
    objects.push_back(fmt::format(R"({{"name":{},"type":{},"typeSignature":{}}})",
                                  Quoted(column.name), Quoted(TypeText(column.type)),
                                  Signature(column.type)));
  }
  columns_json_ = '[' + Join(objects, ",") + ']';
}

void ResultJson::AppendRow(const arrow::RecordBatch& batch, int64_t row, std::string& out) const {
  const auto& arrays = batch.columns();
  out += '[';
  for (size_t i = 0; i < shapes_.size(); ++i) {
    if (i > 0) out += ',';
    Append(*arrays[i], row, shapes_[i], out);
  }
  out += ']';
}

ResultJson::Shape ResultJson::ShapeOf(const DataType& type, const std::string& session_zone) const {
  if (type.is(kMap) && type.key().is_nested()) {
    Fail(ErrorCode::kNotSupported,
         "Trino's clients cannot read a {}, as its keys are nested. Select its map_entries().",
         sql::TrinoTypeText(type));
  }
  Shape shape{.type = HasFraction(type) && !takes_precision_ ? type.WithFractionDigits(3) : type};
  if (type.is(kTimestamp)) shape.zone = ZoneOf(type, session_zone);
  for (const sql::Field& child : type.children()) {
    shape.children.push_back(ShapeOf(child.type, session_zone));
  }
  return shape;
}

std::string ResultJson::TypeText(const DataType& type) const {
  if (!takes_precision_ && HasFraction(type)) return RawType(type);
  if (takes_precision_ || !type.is_nested()) return sql::TrinoTypeText(type);
  std::vector<std::string> parts;
  for (const sql::Field& child : type.children()) {
    const bool is_named = type.is(kStruct) && !child.name.empty();
    parts.push_back((is_named ? sql::TrinoDialect().QuoteName(child.name) + ' ' : "") +
                    TypeText(child.type));
  }
  return fmt::format("{}({})", RawType(type), Join(parts, ", "));
}

std::string ResultJson::Signature(const DataType& type) const {
  std::vector<std::string> arguments;
  const auto add = [&](std::string_view kind, const auto& value) {
    arguments.push_back(fmt::format(R"({{"kind":"{}","value":{}}})", kind, value));
  };
  if (type.is(kDecimal)) {
    add("LONG", type.precision());
    add("LONG", type.scale());
  } else if (type.is(kString)) {
    add("LONG", type.length() > 0 ? type.length() : std::numeric_limits<int32_t>::max());
  } else if (HasFraction(type) && takes_precision_) {
    add("LONG", type.fraction_digits());
  }
  for (const sql::Field& child : type.children()) {
    if (!type.is(kStruct)) {
      add("TYPE", Signature(child.type));
      continue;
    }
    const std::string name =
        child.name.empty() ? "" : fmt::format(R"("fieldName":{{"name":{}}},)", Quoted(child.name));
    add("NAMED_TYPE", fmt::format(R"({{{}"typeSignature":{}}})", name, Signature(child.type)));
  }
  return fmt::format(R"({{"rawType":"{}","arguments":[{}]}})", RawType(type), Join(arguments, ","));
}

std::string ResultJson::Text(const arrow::Array& values, int64_t row, const Shape& shape) {
  const DataType& type = shape.type;
  if (type.is(kBinary)) return sql::runtime::kBase64.Encode(query::BytesAt(values, row, type));
  if (!HasFraction(type) && !type.is_interval()) return query::ScalarText(values, row, type);
  int64_t value = query::IntegerAt(values, row, type);
  if (type.is(kDayTimeInterval) && value % 1000 != 0) {
    Fail(ErrorCode::kNotSupported,
         "Trino's clients cannot read an interval that is finer than milliseconds.");
  }
  if (HasFraction(type)) value = sql::runtime::RoundToFraction(value, type);
  return sql::runtime::FormatTrinoDatetime(value, type, ExactZone(value, shape.zone));
}

void ResultJson::Append(const arrow::Array& values, int64_t row, const Shape& shape,
                        std::string& out) {
  const DataType& type = shape.type;
  if (values.IsNull(row)) {
    out += "null";
  } else if (type.is(kStruct)) {
    out += '[';
    for (size_t i = 0; i < shape.children.size(); ++i) {
      if (i > 0) out += ',';
      Append(query::FieldOf(values, i), row, shape.children[i], out);
    }
    out += ']';
  } else if (type.is(kArray)) {
    const query::Elements elements = query::ElementsAt(values, row);
    out += '[';
    for (int64_t i = elements.begin; i < elements.end; ++i) {
      if (i > elements.begin) out += ',';
      Append(elements.values, i, shape.children[0], out);
    }
    out += ']';
  } else if (type.is(kMap)) {
    const query::Elements entries = query::ElementsAt(values, row);
    out += '{';
    for (int64_t i = entries.begin; i < entries.end; ++i) {
      if (i > entries.begin) out += ',';
      AppendJsonString(Text(query::FieldOf(entries.values, 0), i, shape.children[0]), out);
      out += ':';
      Append(query::FieldOf(entries.values, 1), i, shape.children[1], out);
    }
    out += '}';
  } else if (type.is(kString) || type.is(kJson)) {
    AppendJsonString(query::BytesAt(values, row, type), out);
  } else if (type.is_integral() || type.is(kBoolean) ||
             (type.is_floating() && std::isfinite(query::FloatingAt(values, row, type)))) {
    out += query::ScalarText(values, row, type);
  } else {
    AppendJsonString(Text(values, row, shape), out);
  }
}

}  // namespace tarn::gateway::trino
