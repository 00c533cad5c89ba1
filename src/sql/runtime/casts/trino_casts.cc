// The casts in which Trino differs from Spark. A kernel does not see a type's length or fraction
// digits, so they are arguments.

#include <algorithm>
#include <cmath>

#include "base/calendar.h"
#include "sql/runtime/casts/family.h"
#include "sql/runtime/casts/shared.h"
#include "sql/runtime/text_cursor.h"
#include "sql/runtime/trino_text.h"
#include "sql/runtime/utf8.h"
#include "sql/type_text.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;
using Micros = std::optional<int64_t>;

DataType ResultWith(const Context& c, int64_t digits) {
  return c.result().WithFractionDigits(static_cast<int>(digits));
}

Micros ParsedMicros(const Context& c, Text text, int64_t digits, Micros value) {
  if (!value) return RejectText(c, text, TrinoTypeText(ResultWith(c, digits)));
  const size_t point = digits > kHeldDigits ? text.find('.') : Text::npos;
  if (point == Text::npos) return value;
  const Text fraction = TextCursor(text.substr(point + 1)).TakeDigits();
  if (fraction.find_first_not_of('0', kHeldDigits) != Text::npos) {
    Fail(ErrorCode::kNotSupported, "A time finer than microseconds is not supported.");
  }
  return value;
}

/// The zone under Trino's name for it. A session may have one that only Spark knows.
TimeZone AsTrinoZone(Text name) {
  const std::optional<TimeZone> zone = FindTrinoZone(name);
  return zone ? *zone : TimeZone::Get(name);
}

Micros ParseTimestampIn(Context& c, Text text, Text session_zone, int64_t digits) {
  const std::optional<TrinoTimestamp> parts = ParseTrinoTimestamp(text, static_cast<int>(digits));
  const Micros local = parts ? LocalMicros(parts->days, parts->micros) : std::nullopt;
  if (!local) return std::nullopt;
  const bool is_instant = c.result().is(TypeKind::kTimestamp);
  if (parts->zone.empty()) return is_instant ? c.Zone(session_zone).ToInstant(*local) : *local;
  const std::optional<TimeZone>& zone = c.Prepared(parts->zone, FindTrinoZone);
  if (!zone) return std::nullopt;
  return is_instant ? zone->ToInstant(*local) : *local;
}

void AddTrinoNumberCasts(KernelTable& table) {
  table.AddFallible("trino_real_to_exact", [](Context& c, double value) {
    const bool single = c.argument(0).is(TypeKind::kFloat);
    std::optional<Int128> exact;
    if (single && c.result().is(TypeKind::kBigInt) && std::abs(value) >= 0x1p63) {
      // Only this pair of types stops at the ends of the range.
      exact = value > 0 ? INT64_MAX : INT64_MIN;
    } else if (!c.result().is(TypeKind::kDecimal)) {
      if (value < 0x1p63) exact = Truncate(std::round(value));
    } else if (std::isfinite(value)) {
      exact = Rescale(single ? ShortestDecimal(static_cast<float>(value)) : ShortestDecimal(value),
                      c.result().scale());
    }
    return exact && Fits(*exact, c.result())
               ? exact
               : RejectRange(c, FormatScientific(value, single), TrinoTypeText(c.result()));
  });
  table.Add("trino_real_to_text", [](Context& c, double value) {
    return FormatScientific(value, c.argument(0).is(TypeKind::kFloat));
  });
  // Passes on text that Trino takes for a value of the given type. The cast itself comes next.
  table.AddFallible("trino_spelling",
                    [](Context& c, Text text, int64_t kind, int64_t precision,
                       int64_t scale) -> std::optional<std::string> {
                      const DataType target = precision > 0
                                                  ? DataType::Decimal(static_cast<int>(precision),
                                                                      static_cast<int>(scale))
                                                  : static_cast<TypeKind>(kind);
                      if (!IsTrinoSpelling(text, target))
                        return RejectText(c, text, TrinoTypeText(target));
                      return target.is_integral() ? WithAsciiDigits(text) : std::string(text);
                    });
}

void AddLengthCasts(KernelTable& table) {
  table.Add("text_to_varchar",
            [](Context&, Text text, int64_t length) { return TakeCharacters(text, length); });
  table.Add("text_to_char", [](Context&, Text text, int64_t length) {
    std::string padded(TakeCharacters(text, length));
    padded.append(length - CountCharacters(padded), ' ');
    return padded;
  });
  table.AddFallible("text_within_length", [](Context& c, Text text, int64_t length) {
    constexpr int64_t kMaxShown = 100;
    return CountCharacters(text) <= length ? std::optional(text)
                                           : RejectRange(c, TakeCharacters(text, kMaxShown),
                                                         fmt::format("varchar({})", length));
  });
}

void AddTrinoDatetimeCasts(KernelTable& table) {
  table.AddFallible("trino_text_to_date", [](Context& c, Text text) {
    return ParsedMicros(c, text, 0, ParseTrinoDate(text));
  });
  table.AddFallible("trino_text_to_time", [](Context& c, Text text, int64_t digits) {
    return ParsedMicros(c, text, digits, ParseTrinoTime(text, static_cast<int>(digits)));
  });
  table.AddFallible("trino_text_to_timestamp",
                    [](Context& c, Text text, int64_t digits, Text zone) {
                      return ParsedMicros(c, text, digits, ParseTimestampIn(c, text, zone, digits));
                    });
  table.Add("trino_zone_of_text", [](Context& c, Text text, Text session_zone) {
    const std::optional<TrinoTimestamp> parts = ParseTrinoTimestamp(text);
    const std::optional<TimeZone>& zone = c.Prepared(parts ? parts->zone : "", FindTrinoZone);
    return zone ? zone->name() : std::string(session_zone);
  });
  table.AddFallible("trino_datetime_to_text", [](Context& c, int64_t value, int64_t kind,
                                                 int64_t digits, Text zone) {
    const DataType type = static_cast<TypeKind>(kind);
    return FormatTrinoDatetime(value, type.WithFractionDigits(static_cast<int>(digits)),
                               c.Prepared(zone, AsTrinoZone));
  });
  table.AddFallible("cast_to_fraction_digits", [](Context& c, int64_t micros, int64_t digits) {
    return RoundToFraction(micros, ResultWith(c, digits));
  });
  table.Add("cast_timestamp_to_time",
            [](Context&, int64_t local) { return FloorMod(local, kMicrosPerDay); });
  table.Add("cast_time_to_timestamp",
            [](Context&, int64_t time, int64_t days) { return (days * kMicrosPerDay) + time; });
}

}  // namespace

void AddTrinoCasts(KernelTable& table) {
  AddTrinoNumberCasts(table);
  AddLengthCasts(table);
  AddTrinoDatetimeCasts(table);
}

}  // namespace tarn::sql::runtime
