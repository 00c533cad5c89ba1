// Trino's casts. Where Spark's gives the same on every value, that one is used.

#include "base/time_zone.h"
#include "sql/functions/cast.h"
#include "sql/functions/coercion.h"
#include "sql/functions/datetime/zones.h"
#include "sql/functions/json/casts.h"
#include "sql/functions/nested.h"
#include "sql/functions/refusal.h"
#include "sql/functions/type_rules.h"
#include "sql/runtime/trino_text.h"

namespace tarn::sql {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// `to`, with the zones of the instants in `from`, which is held alike. A cast changes no value's
/// zone, but may forget it.
DataType WithZonesOf(const DataType& from, const DataType& to) {
  if (to.is(kTimestamp) && to.zone() != OwnZone::kUnknown) {
    return from.WithFractionDigits(to.fraction_digits());
  }
  if (!to.is_nested()) return to;
  std::vector<Field> children = to.children();
  for (size_t i = 0; i < children.size(); ++i) {
    children[i].type = WithZonesOf(from.children()[i].type, children[i].type);
  }
  return DataType::Nested(to.kind(), std::move(children));
}

/// The type of the instant that a text stands for, which tells its zone if the text is a constant.
DataType TimestampFrom(const Site& site, const ExprPtr& text) {
  const auto* written = std::get_if<std::string>(&text->value);
  if (written == nullptr) return DataType::Timestamp(OwnZone::kUnknown);
  const auto parts = runtime::ParseTrinoTimestamp(*written);
  const std::optional<TimeZone> zone = parts ? runtime::FindTrinoZone(parts->zone) : std::nullopt;
  return zone ? runtime::InstantsIn(*zone) : SessionTimestamp(site);
}

ExprPtr FromText(const Site& site, const ExprPtr& text, const DataType& to, OnError on_error) {
  if (to.is(kString)) {
    return CallKernel(to.is_char() ? "text_to_char" : "text_to_varchar", to,
                      {text, bound::Int(to.length())});
  }
  if (text->type.is_char()) return nullptr;
  const ExprPtr digits = bound::Int(to.fraction_digits());
  if (to.is(kDate)) return CallKernel("trino_text_to_date", to, {text}, on_error);
  if (to.is(kTime)) return CallKernel("trino_text_to_time", to, {text, digits}, on_error);
  if (to.is_timestamp()) {
    ExprPtr value =
        CallKernel("trino_text_to_timestamp", WithZonesOf(TimestampFrom(site, text), to),
                   {text, digits, SessionZone(site)}, on_error);
    if (to.is(kTimestampNtz) || text->is_constant()) return value;
    return InZone(value, CallKernel("trino_zone_of_text", kString, {text, TrinoSessionZone(site)}));
  }
  if (to.is(kBinary)) return SparkCast(site, text, to, on_error);
  if (!to.is_numeric() && !to.is(kBoolean) && !to.is(kUuid)) return nullptr;
  const ExprPtr checked = CallKernel("trino_spelling", kString,
                                     {text, bound::Int(static_cast<int>(to.kind())),
                                      bound::Int(to.precision()), bound::Int(to.scale())},
                                     on_error);
  return checked->is_null() ? Folded(to, {}) : SparkCast(site, checked, to, on_error);
}

ExprPtr ToVarchar(const Site& site, const ExprPtr& value, OnError on_error) {
  const DataType& from = value->type;
  if (from.is(kJson)) return JsonCast(site, value, kString, on_error);
  if (from.is_floating()) return CallKernel("trino_real_to_text", kString, {value});
  if (from.is_timestamp() || from.is(kTime) || from.is_interval()) {
    return CallKernel("trino_datetime_to_text", kString,
                      {value, bound::Int(static_cast<int>(from.kind())),
                       bound::Int(from.fraction_digits()), ZoneOfValue(site, value)});
  }
  if (from.is_nested() || from.is(kBinary)) return nullptr;
  ExprPtr text = SparkCast(site, value, kString, on_error);
  // A year of five digits has no sign.
  return from.is(kDate) ? Call(kString, "ltrim({0}, '+')", {text}) : text;
}

/// Only a string is cut to a length. The text of any other value must fit.
ExprPtr ToVarchar(const Site& site, const ExprPtr& value, const DataType& to, OnError on_error) {
  ExprPtr text = to.is_char() ? nullptr : ToVarchar(site, value, on_error);
  if (!text || to.length() == 0) return text;
  const DataType& from = value->type;
  const bool can_be_tried = from.is_numeric() || from.is(kDate) || from.is(kJson);
  return CallKernel("text_within_length", to, {text, bound::Int(to.length())},
                    can_be_tried ? on_error : OnError::kFail);
}

ExprPtr FromNumber(const Site& site, ExprPtr value, const DataType& to, OnError on_error) {
  if (!to.is_numeric() && !to.is(kBoolean)) return nullptr;
  if (value->type.is_floating() && IsExact(to)) {
    return CallKernel("trino_real_to_exact", to, {value}, on_error);
  }
  if (to.is_integral() && value->type.scale() > 0) {
    // This rounds, where a cast straight to an integer would cut the fraction off.
    value = SparkCast(site, value, DataType::Decimal(WholeDigits(value->type) + 1, 0), on_error);
  }
  return SparkCast(site, value, to, on_error);
}

/// A time or timestamp as one of the same kind with the digits of `to`.
ExprPtr Rounded(const ExprPtr& value, const DataType& to) {
  const DataType type = WithZonesOf(value->type, to);
  if (!ChangesValues(value->type, to)) return bound::Retype(value, type);
  const ExprPtr digits = bound::Int(to.fraction_digits());
  return KeepZone(value, CallKernel("cast_to_fraction_digits", type, {value, digits}));
}

ExprPtr FromDatetime(const Site& site, const ExprPtr& value, const DataType& to, OnError on_error) {
  const DataType& from = value->type;
  if (from == to) return Rounded(value, to);
  const DataType local = DataType(kTimestampNtz).WithFractionDigits(from.fraction_digits());
  if (from.is(kTime)) {
    if (!to.is_timestamp()) return nullptr;
    const ExprPtr now = Folded(SessionTimestamp(site), site.environment.now_micros);
    const ExprPtr today = Cast(site, now, kDate);
    return TrinoCast(site, CallKernel("cast_time_to_timestamp", local, {value, today}), to,
                     on_error);
  }
  if (!IsDatetime(to) && !to.is(kTime)) return nullptr;
  if (from.is(kTimestamp)) {
    const ExprPtr reading = CallKernel("to_local", local, {value, ZoneOfValue(site, value)});
    return TrinoCast(site, reading, to, on_error);
  }
  if (to.is(kTime)) {
    if (from.is(kDate)) return nullptr;
    const DataType time = to.WithFractionDigits(from.fraction_digits());
    return Rounded(CallKernel("cast_timestamp_to_time", time, {value}), to);
  }
  if (!to.is(kTimestamp)) return SparkCast(site, value, to, on_error);
  const DataType type = WithZonesOf(SessionTimestamp(site), to);
  if (from.is(kDate)) {
    return CallKernel("trino_date_to_instant", type, {value, SessionZone(site)}, on_error);
  }
  const ExprPtr reading = Rounded(value, local.WithFractionDigits(to.fraction_digits()));
  return CallKernel("trino_to_instant", type, {reading, SessionZone(site)}, on_error);
}

/// Whether the cast of `value` fails. Never NULL. JSON's null becomes NULL, except in an array or a
/// map.
ExprPtr CastFails(const Site& site, const ExprPtr& value, const DataType& to,
                  bool is_element = false) {
  const auto either = [](const ExprPtr& a, const ExprPtr& b) {
    return Call(kBoolean, "{0} OR {1}", {a, b});
  };
  const auto any_fails = [&](const ExprPtr& array, const DataType& element) {
    const ExprPtr answers = TransformElements(
        site, array, [&](const ExprPtr& part) { return CastFails(site, part, element, true); });
    return Call(kBoolean, "coalesce(list_contains({0}, true), false)", {answers});
  };
  if (!SameShape(value->type, to)) {
    const char* is_value =
        value->type.is(kJson) && !is_element ? "IS DISTINCT FROM 'null' AND {0} " : "";
    return Call(kBoolean, fmt::format("{{0}} {}IS NOT NULL AND {{1}} IS NULL", is_value),
                {value, TryCast(site, value, to)});
  }
  if (to.is(kArray)) return any_fails(value, to.element());
  if (to.is(kMap)) {
    // A key that fails is NULL, and so is not among the distinct ones.
    const ExprPtr keys = TransformElements(
        site, MapKeys(value), [&](const ExprPtr& key) { return TryCast(site, key, to.key()); });
    return either(Call(kBoolean, "coalesce(list_unique({0}) < len({0}), false)", {keys}),
                  any_fails(MapValues(value), to.value()));
  }
  ExprPtr fails = bound::Boolean(false);
  for (size_t i = 0; i < to.children().size(); ++i) {
    fails = either(fails, CastFails(site, bound::StructField(value, i), to.children()[i].type));
  }
  return fails;
}

/// Trino cannot compile a cast of array(json) to an array of these.
bool FitsMachineWord(const DataType& type) {
  constexpr int kLongestShortDecimal = 18;
  if (type.is(kDecimal)) return type.precision() <= kLongestShortDecimal;
  return type.is_numeric() || type.is(kBoolean);
}

ExprPtr FromNested(const Site& site, const ExprPtr& value, const DataType& to, OnError on_error) {
  if (!SameShape(value->type, to)) return nullptr;
  if (to.is(kArray) && value->type.element().is(kJson) && FitsMachineWord(to.element())) {
    Fail(ErrorCode::kNotSupported, site.position,
         "A cast of array(json) to {} is not supported. Cast each element with transform.",
         TypeName(site, to));
  }
  if (on_error == OnError::kFail) {
    return ConvertParts(site, value, to, false, [&](ExprPtr part, const Field& field) {
      if (!to.is(kStruct) && part->type.is(kJson) && !field.type.is(kJson)) {
        part = RefuseValue(part, Folded(kJson, std::string("null")),
                           "A cast of an array or a map that holds JSON's null is not supported. "
                           "Cast each element with transform or transform_values.");
      }
      return Cast(site, part, field.type);
    });
  }
  // One part that fails makes the whole NULL.
  return Let(site, value, [&](const ExprPtr& held) {
    const ExprPtr converted = Cast(site, held, to);
    return Call(converted->type, "CASE WHEN NOT {0} THEN {1} END",
                {CastFails(site, held, to), converted});
  });
}

}  // namespace

ExprPtr TrinoCast(const Site& site, const ExprPtr& value, const DataType& to, OnError on_error) {
  const DataType& from = value->type;
  if (from.is(kNull)) return SparkCast(site, value, to, on_error);
  if (from == to && !ChangesValues(from, to)) {
    return SparkCast(site, value, WithZonesOf(from, to), on_error);
  }
  if (to.is(kString) && !from.is(kString)) return ToVarchar(site, value, to, on_error);
  if (from.is(kJson) || to.is(kJson)) return JsonCast(site, value, to, on_error);
  if (from.is(kString)) return FromText(site, value, to, on_error);
  if (from.is_nested()) return FromNested(site, value, to, on_error);
  if (from.is_numeric() || from.is(kBoolean)) return FromNumber(site, value, to, on_error);
  if (IsDatetime(from) || from.is(kTime)) return FromDatetime(site, value, to, on_error);
  return from.is_interval() && from != to ? nullptr : SparkCast(site, value, to, on_error);
}

}  // namespace tarn::sql
