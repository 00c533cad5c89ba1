// The parsing half of value_text.h.

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/text.h"
#include "gateway/postgres/value_text.h"
#include "sql/runtime/value_text.h"

namespace tarn::gateway::postgres {
namespace {

using sql::runtime::TrimBlanks;

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kBlanks = " \t\n\r\v\f";

/// Takes as many of `characters` off the front as there are.
std::string_view TakeRun(std::string_view& text, std::string_view characters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(run.size());
  return run;
}

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<int64_t> WholeNumber(std::string_view digits, int base = 10) {
  uint32_t value = 0;
  const auto [end, failure] =
      std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  if (failure != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::optional<int64_t> TakeDay(std::string_view& text, bool is_before_christ) {
  const std::string_view digits = TakeRun(text, kDigits);
  const auto part = [&] {
    return TakePrefix(text, "-") ? WholeNumber(TakeRun(text, kDigits)).value_or(0) : 0;
  };
  int64_t year = digits.size() < 4 ? 0 : WholeNumber(digits).value_or(0);
  const int64_t month = part();
  const int64_t day = part();
  if (year < 1 || month < 1 || month > 12) return std::nullopt;
  if (is_before_christ) year = 1 - year;
  if (day < 1 || day > DaysInMonth(year, static_cast<int>(month))) return std::nullopt;
  return ToDays({year, static_cast<int>(month), static_cast<int>(day)});
}

/// Hours, minutes and perhaps seconds, rounded to microseconds.
std::optional<Int128> TakeClock(std::string_view& text) {
  const auto hours = WholeNumber(TakeRun(text, kDigits));
  if (!hours || !TakePrefix(text, ":")) return std::nullopt;
  const auto minutes = WholeNumber(TakeRun(text, kDigits));
  std::optional<Int128> micros = 0;
  if (TakePrefix(text, ":")) micros = sql::runtime::ParseDecimal(TakeRun(text, ".0123456789"), 6);
  if (!minutes || *minutes > 59 || !micros || *micros > kMicrosPerMinute) return std::nullopt;
  return (Int128{*hours} * kMicrosPerHour) + (Int128{*minutes} * kMicrosPerMinute) + *micros;
}

bool StartsWithClock(std::string_view text) {
  return !TakeRun(text, kDigits).empty() && text.starts_with(':');
}

std::optional<Interval> UnitNamed(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Interval>, 12> kUnits = {{
      {"year", {12, 0}},
      {"mon", {1, 0}},
      {"month", {1, 0}},
      {"week", {0, 7 * kMicrosPerDay}},
      {"day", {0, kMicrosPerDay}},
      {"hour", {0, kMicrosPerHour}},
      {"min", {0, kMicrosPerMinute}},
      {"minute", {0, kMicrosPerMinute}},
      {"sec", {0, kMicrosPerSecond}},
      {"second", {0, kMicrosPerSecond}},
      {"millisecond", {0, 1000}},
      {"microsecond", {0, 1}},
  }};
  if (name.ends_with('s')) name.remove_suffix(1);
  for (const auto& [word, unit] : kUnits) {
    if (word == name) return unit;
  }
  return std::nullopt;
}

std::optional<std::string> ParseHexPairs(std::string_view text, std::string_view separators) {
  std::string bytes;
  for (TakeRun(text, separators); !text.empty(); TakeRun(text, separators)) {
    const auto byte = WholeNumber(text.substr(0, 2), 16);
    if (!byte || text.size() < 2) return std::nullopt;
    bytes += static_cast<char>(*byte);
    text.remove_prefix(2);
  }
  return bytes;
}

/// Takes an element off the front of an array's text, up to what separates it from the next.
bool TakeElement(std::string_view& text, std::optional<std::string>& element) {
  TakeRun(text, kBlanks);
  const bool is_quoted = TakePrefix(text, "\"");
  const std::string_view ends = is_quoted ? "\"" : "\",{}";
  std::string value;
  // How much of `value` was quoted or escaped, and so stays as it is.
  size_t kept = 0;
  while (!text.empty() && ends.find(text[0]) == std::string_view::npos) {
    const bool is_escaped = TakePrefix(text, "\\");
    if (text.empty()) return false;
    value += text[0];
    text.remove_prefix(1);
    if (is_quoted || is_escaped) kept = value.size();
  }
  if (is_quoted ? !TakePrefix(text, "\"") : value.empty()) return false;
  value.erase(std::max(kept, value.find_last_not_of(kBlanks) + 1));
  if (kept > 0 || AsciiLower(value) != "null") element = std::move(value);
  TakeRun(text, kBlanks);
  return true;
}

}  // namespace

std::optional<Moment> ParseMoment(std::string_view text) {
  std::string without_era(TrimBlanks(text));
  const size_t era = without_era.find(" BC");
  if (era != std::string::npos) without_era.erase(era, 3);
  text = without_era;

  Moment moment;
  if (!StartsWithClock(text)) {
    moment.days = TakeDay(text, era != std::string::npos);
    if (!moment.days) return std::nullopt;
    if (!TakePrefix(text, "T")) TakeRun(text, kBlanks);
  }
  if (StartsWithClock(text)) {
    const auto micros = TakeClock(text);
    if (!micros || *micros > kMicrosPerDay) return std::nullopt;
    moment.micros_of_day = static_cast<int64_t>(*micros);
  }
  if (text.empty()) return moment;
  moment.zone = TimeZone::Find(TrimBlanks(text));
  return moment.zone ? std::optional(moment) : std::nullopt;
}

std::optional<Interval> ParseInterval(std::string_view text) {
  constexpr Int128 kMillion = 1'000'000;
  constexpr Int128 kMost = std::numeric_limits<int64_t>::max();
  const std::string lower = AsciiLower(TrimBlanks(text));
  text = lower;
  if (text.empty()) return std::nullopt;
  Int128 months = 0;
  Int128 micros = 0;
  for (; !text.empty(); TakeRun(text, kBlanks)) {
    const int sign = !TakePrefix(text, "+") && TakePrefix(text, "-") ? -1 : 1;
    if (StartsWithClock(text)) {
      const auto clock = TakeClock(text);
      if (!clock) return std::nullopt;
      micros += sign * *clock;
      continue;
    }
    const auto millionths = sql::runtime::ParseDecimal(TakeRun(text, ".0123456789"), 6);
    TakeRun(text, kBlanks);
    const auto unit = UnitNamed(TakeRun(text, "abcdefghijklmnopqrstuvwxyz"));
    if (!millionths || *millionths > kMost * kMillion || !unit) return std::nullopt;
    if (*millionths * unit->months % kMillion != 0) return std::nullopt;
    months += sign * (*millionths * unit->months / kMillion);
    micros += sign * (((*millionths * unit->micros) + (kMillion / 2)) / kMillion);
    if (micros > kMost || micros < -kMost - 1) return std::nullopt;
  }
  if (months != static_cast<int32_t>(months) || micros != static_cast<int64_t>(micros)) {
    return std::nullopt;
  }
  return Interval{static_cast<int64_t>(months), static_cast<int64_t>(micros)};
}

std::optional<std::string> ParseBytes(std::string_view text) {
  if (TakePrefix(text, "\\x")) return ParseHexPairs(text, kBlanks);
  std::string bytes;
  while (!text.empty()) {
    if (!TakePrefix(text, "\\") || text.starts_with('\\')) {
      bytes += text[0];
      text.remove_prefix(1);
      continue;
    }
    const auto byte = WholeNumber(text.substr(0, 3), 8);
    if (!byte || *byte > 255 || text.size() < 3) return std::nullopt;
    bytes += static_cast<char>(*byte);
    text.remove_prefix(3);
  }
  return bytes;
}

std::optional<std::string> ParseUuid(std::string_view text) {
  if (text.starts_with('{') && text.ends_with('}')) text = text.substr(1, text.size() - 2);
  auto bytes = ParseHexPairs(text, "-");
  return bytes && bytes->size() == 16 ? bytes : std::nullopt;
}

std::optional<std::vector<std::optional<std::string>>> ParseArray(std::string_view text,
                                                                  size_t most) {
  std::vector<std::optional<std::string>> elements;
  text = TrimBlanks(text);
  if (!TakePrefix(text, "{")) return std::nullopt;
  if (TrimBlanks(text) == "}") return elements;
  do {
    if (!TakeElement(text, elements.emplace_back())) return std::nullopt;
    if (elements.size() > most) return elements;
  } while (TakePrefix(text, ","));
  if (text != "}") return std::nullopt;
  return elements;
}

}  // namespace tarn::gateway::postgres
