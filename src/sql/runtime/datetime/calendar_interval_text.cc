#include "sql/runtime/datetime/calendar_interval_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "base/calendar.h"
#include "base/decimal.h"
#include "base/text.h"
#include "sql/runtime/text_cursor.h"

namespace tarn::sql::runtime {
namespace {

struct IntervalUnit {
  std::string_view name;
  int64_t CalendarSpan::* part;
  int64_t size;
};

constexpr auto kUnits =
    std::to_array<IntervalUnit>({{"year", &CalendarSpan::months, 12},
                                 {"month", &CalendarSpan::months, 1},
                                 {"week", &CalendarSpan::days, 7},
                                 {"day", &CalendarSpan::days, 1},
                                 {"hour", &CalendarSpan::micros, kMicrosPerHour},
                                 {"minute", &CalendarSpan::micros, kMicrosPerMinute},
                                 {"second", &CalendarSpan::micros, kMicrosPerSecond},
                                 {"millisecond", &CalendarSpan::micros, 1000},
                                 {"microsecond", &CalendarSpan::micros, 1}});

/// Takes the next word, and the blanks around it.
std::string_view TakeWord(std::string_view& text) {
  text = TrimBlanks(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n\v\f\r"));
  text = TrimBlanks(text.substr(word.size()));
  return word;
}

/// A number without a sign, times the size of `unit`. Only seconds may have a fraction.
std::optional<Int128> Amount(std::string_view number, const IntervalUnit& unit) {
  TextCursor cursor(number);
  const std::string_view whole = cursor.TakeDigits();
  std::string fraction;
  if (unit.size == kMicrosPerSecond && cursor.Take(".")) fraction = cursor.TakeDigits();
  if (!cursor.done() || fraction.size() > 9 || (whole.empty() && fraction.empty())) {
    return std::nullopt;
  }
  const std::optional<int64_t> count = ParseInteger(whole.empty() ? "0" : whole);
  if (!count) return std::nullopt;
  fraction.resize(6, '0');
  return (Int128{*count} * unit.size) + ParseInteger(fraction).value_or(0);
}

}  // namespace

std::string FormatCalendarInterval(const CalendarSpan& span) {
  std::vector<std::string> parts;
  for (const auto& [count, unit] : {std::pair{span.months / 12, "years"},
                                    {span.months % 12, "months"},
                                    {span.days, "days"},
                                    {span.micros / kMicrosPerHour, "hours"},
                                    {span.micros / kMicrosPerMinute % 60, "minutes"}}) {
    if (count != 0) parts.push_back(fmt::format("{} {}", count, unit));
  }
  if (parts.empty() || span.micros % kMicrosPerMinute != 0) {
    parts.push_back(TrimFraction(FormatDecimal(span.micros % kMicrosPerMinute, 6)) + " seconds");
  }
  return Join(parts, " ");
}

std::optional<CalendarSpan> ParseCalendarInterval(std::string_view text) {
  const std::string lower = AsciiLower(text);
  std::string_view rest = TrimBlanks(lower);
  if (std::string_view after = rest; TakeWord(after) == "interval") rest = after;
  CalendarSpan span;
  do {
    const bool negative = rest.starts_with('-');
    if (negative || rest.starts_with('+')) rest.remove_prefix(1);
    const std::string_view number = TakeWord(rest);
    std::string_view name = TakeWord(rest);
    if (name.ends_with('s')) name.remove_suffix(1);
    const auto* unit = std::ranges::find(kUnits, name, &IntervalUnit::name);
    const std::optional<Int128> amount =
        unit == kUnits.end() ? std::nullopt : Amount(number, *unit);
    if (!amount) return std::nullopt;
    const Int128 sum = span.*unit->part + (negative ? -*amount : *amount);
    const Int128 max = unit->part == &CalendarSpan::micros ? INT64_MAX : INT32_MAX;
    if (sum > max || sum < -max - 1) return std::nullopt;
    span.*unit->part = static_cast<int64_t>(sum);
  } while (!rest.empty());
  return span;
}

}  // namespace tarn::sql::runtime
