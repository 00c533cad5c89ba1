// Functions that make, move, write and read dates and timestamps.

#include "base/calendar.h"
#include "sql/functions/datetime/family.h"
#include "sql/functions/datetime/units.h"
#include "sql/functions/declare.h"
#include "sql/functions/type_rules.h"
#include "sql/runtime/datetime/pattern.h"

namespace tarn::sql {
namespace {

using bound::BigInt;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr Now(const Site& site) { return Folded(kTimestamp, site.environment.now_micros); }

ExprPtr Epoch() { return Folded(kTimestamp, int64_t{0}); }

/// For the functions to which Spark makes no implicit cast from other numbers.
ExprPtr WholeArgument(const Invocation& call, size_t index, TypeKind widest) {
  const DataType& type = call.arguments[index]->type;
  if (type.is_numeric() && type.kind() > widest) {
    FailArgument(call, index, fmt::format("a whole number no wider than {}", DataType(widest)));
  }
  return Argument(call, index, widest);
}

/// A pattern, which if constant is checked now for use by a `DatetimeFormatter` or
/// `DatetimeParser`.
template <typename User>
ExprPtr TimePatternArgument(const Invocation& call, size_t index) {
  if (index >= call.arguments.size()) return bound::String("yyyy-MM-dd HH:mm:ss");
  ExprPtr pattern = Argument(call, index, kString);
  try {
    if (pattern->is_constant() && !pattern->is_null())
      User::For(std::get<std::string>(pattern->value));
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), call.site.position);
  }
  return pattern;
}

ExprPtr TimestampAdd(Invocation& call) {
  const Unit& unit = UnitArgument(call);
  const ExprPtr count = Argument(call, 1, kBigInt);
  const DataType type = call.arguments[2]->type.is(kTimestampNtz) ? kTimestampNtz : kTimestamp;
  return AddUnits(call.site, Argument(call, 2, type), count, unit);
}

ExprPtr TimestampDiff(Invocation& call) {
  const Unit& unit = UnitArgument(call);
  const auto local = [&](size_t index) {
    return Cast(call.site, Argument(call, index, kTimestamp), kTimestampNtz);
  };
  return CallKernel(unit.months != 0 ? "count_calendar_units" : "count_clock_units", kBigInt,
                    {local(1), local(2), BigInt(unit.size())});
}

/// From a date, and perhaps a time and a zone.
ExprPtr DateAtTime(const Invocation& call, TypeKind type, OnError on_error) {
  const size_t count = call.arguments.size();
  if (count > (type == kTimestamp ? 3U : 2U)) FailArguments(call);
  return CallKernel("date_at_time", type,
                    {Argument(call, 0, kDate), count > 1 ? Argument(call, 1, kTime) : BigInt(0),
                     count > 2 ? Argument(call, 2, kString) : ZoneOf(call.site, type)},
                    on_error);
}

ExprPtr MakeTimestamp(Invocation& call, TypeKind type, OnError on_error) {
  if (call.arguments.size() < 6) return DateAtTime(call, type, on_error);
  std::vector<ExprPtr> arguments = Arguments(call, {kInt, kInt, kInt, kInt, kInt});
  arguments.push_back(Argument(call, 5, DataType::Decimal(16, 6)));
  arguments.push_back(call.arguments.size() > 6 ? Argument(call, 6, kString)
                                                : ZoneOf(call.site, type));
  return CallKernel("make_timestamp", type, std::move(arguments), on_error);
}

ExprPtr ParseByPattern(const Invocation& call, TypeKind type, OnError on_error) {
  return CallKernel(
      "parse_timestamp", type,
      {Argument(call, 0, kString), TimePatternArgument<runtime::DatetimeParser>(call, 1),
       ZoneOf(call.site, type)},
      on_error);
}

/// `to_date`, `to_timestamp` and their kin. A pattern applies only to text.
ExprPtr ToTemporal(Invocation& call, TypeKind type, OnError on_error) {
  const DataType& from = call.arguments[0]->type;
  const bool counts_seconds = from.is_numeric() && type == kTimestamp;
  if (call.arguments.size() == 1 || IsDatetime(from)) {
    const ExprPtr value =
        counts_seconds || IsDatetime(from) ? call.arguments[0] : Argument(call, 0, kString);
    return on_error == OnError::kFail ? Cast(call.site, value, type)
                                      : TryCast(call.site, value, type);
  }
  if (counts_seconds) FailArgument(call, 0, "a string");
  return Cast(call.site, ParseByPattern(call, type == kDate ? kTimestamp : type, on_error), type);
}

ExprPtr UnixTimestamp(Invocation& call) {
  ExprPtr value = call.arguments.empty() ? Now(call.site) : call.arguments[0];
  if (value->type.is(kDate)) value = Cast(call.site, value, kTimestamp);
  if (!value->type.is_timestamp()) value = ParseByPattern(call, kTimestamp, OnError::kFail);
  return CallKernel("count_clock_units", kBigInt, {Epoch(), value, BigInt(kMicrosPerSecond)});
}

ExprPtr FromUnits(const ExprPtr& count, int64_t micros) {
  return CallKernel("add_clock_units", kTimestamp, {Epoch(), count, BigInt(micros)});
}

ExprPtr FormatInstant(const Invocation& call, const ExprPtr& instant) {
  return CallKernel(
      "date_format", kString,
      {instant, TimePatternArgument<runtime::DatetimeFormatter>(call, 1), SessionZone(call.site)});
}

void DeclareClock(Declarations& declare) {
  declare.Scalar("current_timestamp now", 0, 0, [](Invocation& call) { return Now(call.site); });
  declare.Scalar("current_date curdate", 0, 0,
                 [](Invocation& call) { return Cast(call.site, Now(call.site), kDate); });
  declare.Scalar("localtimestamp", 0, 0,
                 [](Invocation& call) { return Cast(call.site, Now(call.site), kTimestampNtz); });
  declare.Scalar("current_timezone", 0, 0, [](Invocation& call) { return SessionZone(call.site); });
}

void DeclareCalendar(Declarations& declare) {
  declare.Scalar("date_add dateadd date_sub", 2, 2, [](Invocation& call) {
    return CallKernel(call.name == "date_sub" ? "date_sub" : "date_add", kDate,
                      {Argument(call, 0, kDate), WholeArgument(call, 1, kInt)});
  });
  declare.Sql("datediff date_diff", {kDate, kDate}, kInt, "CAST({0} - {1} AS {type})");
  declare.Kernel("add_months", {kDate, kInt}, kDate);
  declare.Kernel("last_day", {kDate}, kDate);
  declare.Kernel("next_day", {kDate, kString}, kDate);
  declare.Kernel("trunc", {kDate, kString}, kDate);
  declare.Kernel("make_date", {kInt, kInt, kInt}, kDate);
  declare.Scalar("months_between", 2, 3, [](Invocation& call) {
    std::vector<ExprPtr> arguments =
        Arguments(call, {kTimestamp, kTimestamp, bound::Boolean(true)});
    arguments.push_back(SessionZone(call.site));
    return CallKernel("months_between", kDouble, std::move(arguments));
  });
  declare.Scalar("date_trunc", 2, 2, [](Invocation& call) {
    return CallKernel(
        "date_trunc", kTimestamp,
        {Argument(call, 0, kString), Argument(call, 1, kTimestamp), SessionZone(call.site)});
  });
  declare.Scalar("timestampadd", 3, 3, TimestampAdd);
  declare.Scalar("timestampdiff", 3, 3, TimestampDiff);
}

void DeclareConversions(Declarations& declare) {
  for (const OnError on_error : {OnError::kFail, OnError::kNull}) {
    const std::string prefix = on_error == OnError::kNull ? "try_" : "";
    for (const auto& [name, kind] : {std::pair{"timestamp", kTimestamp},
                                     {"timestamp_ltz", kTimestamp},
                                     {"timestamp_ntz", kTimestampNtz}}) {
      const TypeKind type = kind;
      declare.Scalar(prefix + "make_" + name, 1, type == kTimestamp ? 7 : 6,
                     [=](Invocation& call) { return MakeTimestamp(call, type, on_error); });
      declare.Scalar(prefix + "to_" + name, 1, 2,
                     [=](Invocation& call) { return ToTemporal(call, type, on_error); });
    }
    declare.Scalar(prefix + "to_date", 1, 2,
                   [=](Invocation& call) { return ToTemporal(call, kDate, on_error); });
  }
  declare.Scalar("date_format", 2, 2, [](Invocation& call) {
    return FormatInstant(call, Argument(call, 0, kTimestamp));
  });
  declare.Scalar("from_utc_timestamp to_utc_timestamp", 2, 2, [](Invocation& call) {
    return CallKernel(call.name == "to_utc_timestamp" ? "to_instant" : "to_local", kTimestamp,
                      Arguments(call, {kTimestamp, kString}));
  });
  declare.Scalar("convert_timezone", 2, 3, [](Invocation& call) {
    const size_t last = call.arguments.size() - 1;
    const ExprPtr from = last == 2 ? Argument(call, 0, kString) : SessionZone(call.site);
    const ExprPtr instant =
        CallKernel("to_instant", kTimestamp, {Argument(call, last, kTimestampNtz), from});
    return CallKernel("to_local", kTimestampNtz, {instant, Argument(call, last - 1, kString)});
  });
}

void DeclareEpochCounts(Declarations& declare) {
  declare.Scalar("unix_timestamp", 0, 2, UnixTimestamp);
  declare.Scalar("to_unix_timestamp", 1, 2, UnixTimestamp);
  declare.Scalar("from_unixtime", 1, 2, [](Invocation& call) {
    return FormatInstant(call, FromUnits(Argument(call, 0, kBigInt), kMicrosPerSecond));
  });
  for (const auto& [name, micros] : {std::pair{"unix_seconds", kMicrosPerSecond},
                                     {"unix_millis", kMicrosPerMilli},
                                     {"unix_micros", 1}}) {
    declare.Scalar(name, 1, 1, [unit = BigInt(micros)](Invocation& call) {
      const DataType& type = call.arguments[0]->type;
      if (!type.is(kTimestamp) && !type.is(kNull)) FailArgument(call, 0, "a timestamp");
      return CallKernel("floor_units", kBigInt, {Argument(call, 0, kTimestamp), unit});
    });
  }
  declare.Scalar("timestamp_seconds", 1, 1, [](Invocation& call) {
    const ExprPtr seconds = NumericArgument(call, 0);
    return CallKernel(IsExact(seconds->type) ? "from_exact_seconds" : "from_real_seconds",
                      kTimestamp, {seconds});
  });
  declare.Scalar("timestamp_millis timestamp_micros", 1, 1, [](Invocation& call) {
    return FromUnits(WholeArgument(call, 0, kBigInt),
                     call.name == "timestamp_millis" ? kMicrosPerMilli : 1);
  });
  declare.Sql("unix_date", {kDate}, kInt, "CAST({0} - DATE '1970-01-01' AS {type})");
  declare.Scalar("date_from_unix_date", 1, 1, [](Invocation& call) {
    return CallKernel("date_add", kDate, {Folded(kDate, int64_t{0}), Argument(call, 0, kInt)});
  });
}

}  // namespace

void DeclareSparkDatetimes(Declarations& declare) {
  DeclareClock(declare);
  DeclareCalendar(declare);
  DeclareConversions(declare);
  DeclareEpochCounts(declare);
}

}  // namespace tarn::sql
