// Trino's functions that make, move and compare dates, times and timestamps.

#include "base/calendar.h"
#include "sql/functions/datetime/family.h"
#include "sql/functions/datetime/trino_arguments.h"
#include "sql/functions/datetime/zones.h"
#include "sql/functions/declare.h"
#include "sql/functions/type_rules.h"
#include "sql/runtime/datetime/trino_units.h"
#include "sql/runtime/trino_text.h"

namespace tarn::sql {
namespace {

using bound::BigInt;
using bound::ExprPtr;
using enum TypeKind;

constexpr int kMilliDigits = 3;
constexpr int kNanoDigits = 9;
constexpr int kMaxDigits = 12;

/// The start of the statement as a value of `type`, with the digits that the call asks for.
ExprPtr Clock(const Invocation& call, const DataType& type) {
  int64_t digits = kMilliDigits;
  if (!call.arguments.empty()) {
    const ExprPtr asked = ConstantArgument(call, 0, kBigInt);
    digits = asked->is_null() ? -1 : std::get<int64_t>(asked->value);
  }
  if (digits < 0 || digits > kMaxDigits) {
    Fail(ErrorCode::kInvalidArgument, call.site.position,
         "The precision of {} must be from 0 to {}.", call.name, kMaxDigits);
  }
  const Environment& environment = call.site.environment;
  int64_t now = environment.now_micros;
  if (digits <= kMilliDigits) now -= FloorMod(now, 1000);
  if (!type.is(kTimestamp)) now = TimeZone::Get(environment.time_zone).ToLocal(now);
  const DataType rounded = type.WithFractionDigits(static_cast<int>(digits));
  return Folded(rounded, runtime::RoundToFraction(now, rounded));
}

ExprPtr MomentOrTime(const Invocation& call, size_t index) {
  return call.arguments[index]->type.is(kTime) ? call.arguments[index]
                                               : MomentArgument(call, index);
}

/// The first argument, which if constant is checked now to be a unit that values of `type` have.
ExprPtr UnitName(const Invocation& call, const DataType& type) {
  ExprPtr name = Argument(call, 0, kString);
  try {
    if (const auto* text = std::get_if<std::string>(&name->value))
      runtime::TrinoUnit::Of(*text, type.kind());
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), call.site.position);
  }
  return name;
}

/// The zone on whose calendar `unit` counts. Hours and less are the same in all.
ExprPtr CalendarZone(const Invocation& call, const ExprPtr& unit, const ExprPtr& value) {
  const auto* name = std::get_if<std::string>(&unit->value);
  const bool is_clock =
      name != nullptr && runtime::TrinoUnit::Of(*name, value->type.kind()).micros != 0;
  return is_clock ? bound::String("UTC") : ZoneOfValue(call.site, value);
}

ExprPtr Truncate(Invocation& call) {
  const ExprPtr value = MomentOrTime(call, 1);
  return KeepZone(value,
                  CallKernel("trino_date_trunc", value->type,
                             {UnitName(call, value->type), value, ZoneOfValue(call.site, value)}));
}

ExprPtr DateAdd(Invocation& call) {
  const ExprPtr start = MomentOrTime(call, 2);
  const ExprPtr unit = UnitName(call, start->type);
  return KeepZone(
      start, CallKernel("trino_date_add", start->type,
                        {unit, Argument(call, 1, kBigInt), start, CalendarZone(call, unit, start),
                         BigInt(start->type.fraction_digits())}));
}

ExprPtr DateDiff(Invocation& call) {
  std::vector ends{call.arguments[1], call.arguments[2]};
  if (ends[0]->type.is(kNull) && ends[1]->type.is(kNull)) {
    ends = {MomentArgument(call, 1), MomentArgument(call, 2)};
  }
  const std::optional<DataType> type = CommonType(call.site, ends[0]->type, ends[1]->type);
  if (!type || !(IsDatetime(*type) || type->is(kTime))) FailArguments(call);
  for (size_t i = 0; i < ends.size(); ++i) {
    ends[i] = type->is(kTimestamp) ? InstantArgument(call, i + 1) : Cast(call.site, ends[i], *type);
  }
  const ExprPtr unit = UnitName(call, *type);
  // Trino counts on the calendar of the start's zone, but with more than three digits on that of
  // UTC.
  const ExprPtr zone = type->fraction_digits() > kMilliDigits ? bound::String("UTC")
                                                              : CalendarZone(call, unit, ends[0]);
  return CallKernel("trino_date_diff", kBigInt, {unit, ends[0], ends[1], zone});
}

ExprPtr LocalDate(const Invocation& call) { return Cast(call.site, call.arguments[0], kDate); }

/// The zone that a name or an interval stands for.
ExprPtr ZoneArgument(const Invocation& call, size_t index) {
  const bool is_offset = call.arguments[index]->type.is(kDayTimeInterval);
  const ExprPtr given = is_offset ? call.arguments[index] : Argument(call, index, kString);
  const std::string_view kernel = is_offset ? "trino_offset_name" : "trino_zone_name";
  try {
    return given->is_constant() ? RunKernel(kernel, kString, {given})
                                : CallKernel(kernel, kString, {given});
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), call.site.position);
  }
}

/// As `InZone`, but the result is NULL, or fails, where the zone does.
ExprPtr MoveToZone(ExprPtr instant, const ExprPtr& zone) {
  if (!zone->is_constant() || zone->is_null()) {
    instant = CallKernel("trino_with_zone", instant->type, {instant, zone});
  }
  return InZone(instant, zone);
}

ExprPtr AtTimeZone(Invocation& call) {
  if (call.arguments[0]->type.is(kTime)) Refuse(call, "of a time");
  return MoveToZone(InstantArgument(call, 0), ZoneArgument(call, 1));
}

ExprPtr WithTimeZone(Invocation& call) {
  ExprPtr& given = call.arguments[0];
  if (given->wanted) given = Cast(call.site, given, kTimestampNtz);
  const ExprPtr local = TimestampArgument(call, 0);
  if (local->type.is(kTimestamp)) FailArgument(call, 0, "a timestamp without a time zone");
  const ExprPtr zone = ZoneArgument(call, 1);
  const DataType type = DataType(kTimestamp).WithFractionDigits(local->type.fraction_digits());
  return InZone(CallKernel("trino_to_instant", type, {local, zone}), zone);
}

ExprPtr FromUnixTime(Invocation& call) {
  ExprPtr instant = CallKernel("trino_from_unixtime",
                               SessionTimestamp(call.site).WithFractionDigits(kMilliDigits),
                               {Argument(call, 0, kDouble)});
  if (call.arguments.size() == 1) return instant;
  if (call.arguments.size() == 2) return MoveToZone(instant, ZoneArgument(call, 1));
  ExprPtr offset = BigInt(0);
  for (const size_t i : {1, 2}) {
    offset = CallKernel(
        "interval_plus_units", kDayTimeInterval,
        {offset, Argument(call, i, kBigInt), BigInt(i == 1 ? kMicrosPerHour : kMicrosPerMinute)});
  }
  return MoveToZone(instant, CallKernel("trino_offset_name", kString, {offset}));
}

ExprPtr FromUnixNanos(Invocation& call) {
  const ExprPtr nanos =
      call.arguments[0]->type.is(kDecimal) ? call.arguments[0] : Argument(call, 0, kBigInt);
  return CallKernel("trino_from_unixtime_nanos",
                    SessionTimestamp(call.site).WithFractionDigits(kNanoDigits), {nanos});
}

void DeclareTrinoClock(Declarations& declare) {
  const auto now = [](Invocation& call) { return Clock(call, SessionTimestamp(call.site)); };
  declare.Scalar("now", 0, 0, now);
  declare.Scalar("current_timestamp", 0, 1, now);
  declare.Scalar("localtimestamp localtime", 0, 1, [](Invocation& call) {
    return Clock(call, call.name == "localtime" ? kTime : kTimestampNtz);
  });
  declare.Scalar("current_date", 0, 0, [](Invocation& call) {
    return Cast(call.site, Clock(call, kTimestampNtz), kDate);
  });
  declare.Scalar("current_timezone", 0, 0,
                 [](Invocation& call) { return TrinoSessionZone(call.site); });
  declare.Add("current_time", {.max_arguments = 1,
                               .bind = [](Invocation& call) -> ExprPtr {
                                 Refuse(call, "as a time with time zone");
                               },
                               .is_internal = true});
}

}  // namespace

void DeclareTrinoDatetimes(Declarations& declare) {
  DeclareTrinoClock(declare);
  declare.Scalar("date", 1, 1, LocalDate);
  declare.Scalar("last_day_of_month", 1, 1, [](Invocation& call) {
    MomentArgument(call, 0);
    return CallKernel("last_day", kDate, {LocalDate(call)});
  });
  declare.Scalar("date_trunc", 2, 2, Truncate);
  declare.Scalar("date_add", 3, 3, DateAdd);
  declare.Scalar("date_diff", 3, 3, DateDiff);
  declare.Scalar("at_timezone", 2, 2, AtTimeZone);
  declare.Scalar("with_timezone", 2, 2, WithTimeZone);
  declare.Scalar("from_unixtime", 1, 3, FromUnixTime);
  declare.Scalar("from_unixtime_nanos", 1, 1, FromUnixNanos);
  declare.Scalar("to_unixtime", 1, 1, [](Invocation& call) {
    return CallKernel("trino_to_unixtime", kDouble, {InstantArgument(call, 0)});
  });
  declare.Scalar("to_milliseconds", 1, 1, [](Invocation& call) {
    return CallKernel("floor_units", kBigInt, {Argument(call, 0, kDayTimeInterval), BigInt(1000)});
  });
}

}  // namespace tarn::sql
