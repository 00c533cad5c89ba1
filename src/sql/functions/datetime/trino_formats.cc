// Trino's functions that write and read dates, timestamps and lengths of time.

#include "base/calendar.h"
#include "sql/functions/datetime/family.h"
#include "sql/functions/datetime/trino_arguments.h"
#include "sql/functions/datetime/zones.h"
#include "sql/functions/declare.h"
#include "sql/functions/type_rules.h"
#include "sql/runtime/datetime/joda_pattern.h"

namespace tarn::sql {
namespace {

using bound::BigInt;
using bound::ExprPtr;
using runtime::JodaPattern;
using runtime::Notation;
using enum TypeKind;

DataType InMillis(const DataType& type) { return type.WithFractionDigits(3); }

/// The second argument, which if constant is checked now.
ExprPtr PatternInNotation(const Invocation& call, Notation notation) {
  ExprPtr pattern = Argument(call, 1, kString);
  try {
    if (const auto* text = std::get_if<std::string>(&pattern->value))
      const JodaPattern checked(notation, *text);
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), call.site.position);
  }
  return pattern;
}

ExprPtr FormatInNotation(const Invocation& call, Notation notation) {
  const ExprPtr value = TimestampArgument(call, 0);
  return CallKernel("trino_format_datetime", kString,
                    {value, PatternInNotation(call, notation), BigInt(static_cast<int>(notation)),
                     ZoneOfValue(call.site, value)});
}

std::vector<ExprPtr> ParseArguments(const Invocation& call, Notation notation) {
  const int64_t this_year = ToCivil(FloorDiv(call.site.environment.now_micros, kMicrosPerDay)).year;
  return {Argument(call, 0, kString), PatternInNotation(call, notation),
          BigInt(static_cast<int>(notation)), BigInt(this_year), TrinoSessionZone(call.site)};
}

ExprPtr ParseLocal(const Invocation& call, Notation notation) {
  return CallKernel("trino_parse_datetime", InMillis(kTimestampNtz),
                    ParseArguments(call, notation));
}

ExprPtr ParseInstant(Invocation& call) {
  const std::vector<ExprPtr> arguments = ParseArguments(call, Notation::kJoda);
  ExprPtr instant =
      CallKernel("trino_parse_datetime", InMillis(SessionTimestamp(call.site)), arguments);
  const auto* pattern = std::get_if<std::string>(&arguments[1]->value);
  if (pattern != nullptr && !JodaPattern(Notation::kJoda, *pattern).has_zone()) return instant;
  return InZone(instant, CallKernel("trino_parse_datetime_zone", kString, arguments));
}

ExprPtr FromIso8601(Invocation& call) {
  const bool in_nanos = call.name.ends_with("nanos");
  const std::vector arguments{Argument(call, 0, kString), bound::Boolean(in_nanos),
                              TrinoSessionZone(call.site)};
  if (call.name.ends_with("date")) return CallKernel("trino_from_iso8601", kDate, arguments);
  const DataType type = DataType(kTimestamp).WithFractionDigits(in_nanos ? 9 : 3);
  return InZone(CallKernel("trino_from_iso8601", type, arguments),
                CallKernel("trino_from_iso8601_zone", kString, arguments));
}

ExprPtr ToIso8601(Invocation& call) {
  const ExprPtr value = MomentArgument(call, 0);
  const int digits = value->type.fraction_digits();
  // These leave room for a year of six digits and its sign.
  const int length = (value->type.is(kTimestamp) ? 28 : 22) + (digits > 0 ? digits + 1 : 0);
  return CallKernel("trino_to_iso8601", DataType::Varchar(value->type.is(kDate) ? 16 : length),
                    {value, BigInt(digits), ZoneOfValue(call.site, value)});
}

}  // namespace

void DeclareTrinoDatetimeFormats(Declarations& declare) {
  declare.Scalar("date_format", 2, 2,
                 [](Invocation& call) { return FormatInNotation(call, Notation::kMySql); });
  declare.Scalar("date_parse", 2, 2,
                 [](Invocation& call) { return ParseLocal(call, Notation::kMySql); });
  declare.Scalar("format_datetime", 2, 2,
                 [](Invocation& call) { return FormatInNotation(call, Notation::kJoda); });
  declare.Scalar("parse_datetime", 2, 2, ParseInstant);
  declare.Scalar("to_char", 2, 2,
                 [](Invocation& call) { return FormatInNotation(call, Notation::kTeradata); });
  declare.Scalar("to_timestamp", 2, 2,
                 [](Invocation& call) { return ParseLocal(call, Notation::kTeradata); });
  declare.Scalar("to_date", 2, 2, [](Invocation& call) {
    return Cast(call.site, ParseLocal(call, Notation::kTeradata), kDate);
  });
  declare.Scalar("from_iso8601_date from_iso8601_timestamp from_iso8601_timestamp_nanos", 1, 1,
                 FromIso8601);
  declare.Scalar("to_iso8601", 1, 1, ToIso8601);
  declare.Kernel("parse_duration", {kString}, kDayTimeInterval);
  declare.Kernel("human_readable_seconds", {kDouble}, kString);
}

}  // namespace tarn::sql
