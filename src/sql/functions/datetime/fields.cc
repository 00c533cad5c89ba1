// The parts of dates, times and intervals: `year` and its kin, and `extract`.

#include <array>

#include "base/calendar.h"
#include "base/text.h"
#include "sql/functions/datetime/calendar_intervals.h"
#include "sql/functions/datetime/family.h"
#include "sql/functions/datetime/trino_arguments.h"
#include "sql/functions/datetime/zones.h"
#include "sql/functions/declare.h"
#include "sql/functions/type_rules.h"
#include "sql/type_text.h"

namespace tarn::sql {
namespace {

using bound::ExprPtr;
using enum TypeKind;

struct Part {
  /// The functions that give it, and its names in `extract`.
  std::string_view functions;
  std::string_view names;
  /// DuckDB SQL, on a date or else on a local time.
  std::string_view pattern;
  TypeKind source = kDate;
  /// In an interval: the size of this unit and of the next larger one, in months or microseconds.
  int64_t unit = 0;
  int64_t next_unit = 0;
};

constexpr auto kParts = std::to_array<Part>({
    {"year", "YEAR Y YEARS YR YRS", "year({0})", kDate, 12},
    {"", "YEAROFWEEK", "isoyear({0})"},
    {"quarter", "QUARTER QTR", "quarter({0})"},
    {"month", "MONTH MON MONS MONTHS", "month({0})", kDate, 1, 12},
    {"weekofyear", "WEEK W WEEKS", "week({0})"},
    {"day dayofmonth", "DAY D DAYS", "day({0})", kDate, kMicrosPerDay},
    {"dayofweek", "DAYOFWEEK DOW", "dayofweek({0}) + 1"},
    {"", "DAYOFWEEK_ISO DOW_ISO", "isodow({0})"},
    {"weekday", "", "isodow({0}) - 1"},
    {"dayofyear", "DOY", "dayofyear({0})"},
    {"hour", "HOUR H HOURS HR HRS", "hour({0})", kTimestampNtz, kMicrosPerHour, kMicrosPerDay},
    {"minute", "MINUTE M MIN MINS MINUTES", "minute({0})", kTimestampNtz, kMicrosPerMinute,
     kMicrosPerHour},
    {"second", "SECOND S SEC SECONDS SECS", "second({0})", kTimestampNtz, 1, kMicrosPerMinute},
});

/// The argument as a date, or as the time that the session's clocks show.
ExprPtr Source(const Invocation& call, size_t index, const Part& part) {
  const DataType& type = call.arguments[index]->type;
  if (part.source == kDate) return Argument(call, index, kDate);
  if (type.is(kTime) || type.is(kTimestampNtz)) return call.arguments[index];
  return Cast(call.site, Argument(call, index, kTimestamp), kTimestampNtz);
}

ExprPtr PartOf(const Invocation& call, size_t index, const Part& part) {
  return bound::Call(kInt, fmt::format("CAST({} AS INTEGER)", part.pattern),
                     {Source(call, index, part)});
}

bool HasWord(std::string_view words, const std::string& word) {
  return !word.empty() && word.find(' ') == std::string::npos &&
         fmt::format(" {} ", words).find(" " + word + " ") != std::string::npos;
}

const Part* FindPart(const std::string& name) {
  for (const Part& part : kParts) {
    if (HasWord(part.names, AsciiUpper(name))) return &part;
  }
  return nullptr;
}

/// The field of an interval that `part` is, if any.
std::optional<IntervalField> FieldOf(const Part& part) {
  using enum IntervalField;
  for (const IntervalField field : {kYear, kMonth, kDay, kHour, kMinute, kSecond}) {
    if (HasWord(part.functions, AsciiLower(IntervalFieldName(field)))) return field;
  }
  return std::nullopt;
}

bool IntervalHas(const DataType& type, const Part& part) {
  const std::optional<IntervalField> field = FieldOf(part);
  return field && *field >= type.first_field() && *field <= type.last_field();
}

/// The one of a calendar interval's three numbers that holds `part`, or null.
ExprPtr CalendarSource(const CalendarInterval& interval, const Part& part) {
  const std::optional<IntervalField> field = FieldOf(part);
  if (!field) return nullptr;
  if (*field == IntervalField::kDay) return interval.days;
  return *field < IntervalField::kDay ? interval.months : interval.micros;
}

ExprPtr Extract(Invocation& call) {
  const ExprPtr field = ConstantArgument(call, 0, kString);
  if (field->is_null()) return bound::Null(kDouble);
  const auto& name = std::get<std::string>(field->value);
  const DataType& type = call.arguments[1]->type;
  const auto calendar = CalendarInterval::Of(call.arguments[1]);
  const Part* part = FindPart(name);
  ExprPtr source = part != nullptr ? call.arguments[1] : nullptr;
  if (source && calendar) source = CalendarSource(calendar->NullTogether(), *part);
  if (!source || (type.is_interval() && !IntervalHas(type, *part))) {
    Fail(ErrorCode::kInvalidArgument, call.site.position,
         "Cannot extract {:.40} from a value of type {}.", name, type);
  }
  // Unlike the function `second`, this keeps the fraction.
  const bool is_seconds = part->functions == "second";
  const DataType seconds = DataType::Decimal(8, 6);
  if (calendar && part->unit == kMicrosPerDay) {
    return CallKernel(
        "add", kInt,
        {source, CallKernel("div", kInt, {calendar->micros, bound::BigInt(kMicrosPerDay)})});
  }
  if (calendar || type.is_interval()) {
    const DataType whole = part->next_unit == 0 ? kInt : kTinyInt;
    return CallKernel("interval_field", is_seconds ? seconds : whole,
                      {source, bound::BigInt(part->unit), bound::BigInt(part->next_unit)});
  }
  if (is_seconds) return CallKernel("micros_of_minute", seconds, {Source(call, 1, *part)});
  return PartOf(call, 1, *part);
}

/// Trino's names for some of `kParts`. They serve as functions and in `extract`.
struct TrinoPart {
  std::string_view names;
  const char* part;
};

constexpr auto kTrinoParts = std::to_array<TrinoPart>({{"year", "YEAR"},
                                                       {"year_of_week yow", "YEAROFWEEK"},
                                                       {"quarter", "QUARTER"},
                                                       {"month", "MONTH"},
                                                       {"week week_of_year", "WEEK"},
                                                       {"day day_of_month", "DAY"},
                                                       {"day_of_week dow", "DOW_ISO"},
                                                       {"day_of_year doy", "DOY"},
                                                       {"hour", "HOUR"},
                                                       {"minute", "MINUTE"},
                                                       {"second", "SECOND"}});

ExprPtr TrinoPartOf(const Invocation& call, size_t index, const Part& part) {
  const ExprPtr& value = call.arguments[index];
  const DataType& type = value->type;
  if (type.is_interval() && IntervalHas(type, part)) {
    const int64_t unit = part.functions == "second" ? kMicrosPerSecond : part.unit;
    return CallKernel("interval_field", kBigInt,
                      {value, bound::BigInt(unit), bound::BigInt(part.next_unit)});
  }
  InferInstant(call, index);
  const bool is_clock = type.is(kTime) && part.source != kDate;
  if (!is_clock && !IsDatetime(type) && !type.is(kNull)) {
    FailArgument(call, index, "a date or a timestamp");
  }
  return bound::Call(kBigInt, std::string(part.pattern),
                     {is_clock ? value : Cast(call.site, value, part.source)});
}

/// No zone's offset has a fraction of a second, so this needs none.
ExprPtr Millisecond(Invocation& call) {
  const DataType& type = call.arguments[0]->type;
  if (type.is(kDayTimeInterval)) {
    return CallKernel("interval_field", kBigInt,
                      {call.arguments[0], bound::BigInt(1000), bound::BigInt(kMicrosPerSecond)});
  }
  return CallKernel("millis_of_second", kBigInt,
                    {type.is(kTime) ? call.arguments[0] : TimestampArgument(call, 0)});
}

/// The hours of an instant's offset, or the minutes beyond them. Both have the offset's sign.
ExprPtr OffsetPart(const Invocation& call, size_t index, bool hours) {
  const DataType& type = call.arguments[index]->type;
  if (type.is(kTime)) Refuse(call, "of a time");
  const ExprPtr instant = InstantArgument(call, index);
  const ExprPtr offset =
      CallKernel("trino_zone_offset", kBigInt, {instant, ZoneOfValue(call.site, instant)});
  return CallKernel("interval_field", kBigInt,
                    {offset, bound::BigInt(hours ? kMicrosPerHour : kMicrosPerMinute),
                     bound::BigInt(hours ? 0 : kMicrosPerHour)});
}

ExprPtr TrinoExtract(Invocation& call) {
  const ExprPtr field = ConstantArgument(call, 0, kString);
  const std::string name = field->is_null() ? "NULL" : std::get<std::string>(field->value);
  for (const TrinoPart& known : kTrinoParts) {
    if (HasWord(known.names, AsciiLower(name))) return TrinoPartOf(call, 1, *FindPart(known.part));
  }
  const bool hours = SameName(name, "timezone_hour");
  if (hours || SameName(name, "timezone_minute")) return OffsetPart(call, 1, hours);
  Fail(ErrorCode::kInvalidArgument, call.site.position, "There is no field {:.40} to extract.",
       name);
}

}  // namespace

void DeclareSparkDatetimeFields(Declarations& declare) {
  for (const Part& part : kParts) {
    declare.Scalar(part.functions, 1, 1,
                   [&part](Invocation& call) { return PartOf(call, 0, part); });
  }
  declare.Scalar("extract date_part datepart", 2, 2, Extract);
  declare.Sql("dayname", {kDate}, kString, "left(dayname({0}), 3)");
  declare.Sql("monthname", {kDate}, kString, "left(monthname({0}), 3)");
}

void DeclareTrinoDatetimeFields(Declarations& declare) {
  for (const TrinoPart& known : kTrinoParts) {
    declare.Scalar(known.names, 1, 1, [part = FindPart(known.part)](Invocation& call) {
      return TrinoPartOf(call, 0, *part);
    });
  }
  declare.Scalar("millisecond", 1, 1, Millisecond);
  declare.Scalar("timezone_hour timezone_minute", 1, 1, [](Invocation& call) {
    return OffsetPart(call, 0, call.name == "timezone_hour");
  });
  declare.Scalar("extract", 2, 2, TrinoExtract);
}

}  // namespace tarn::sql
