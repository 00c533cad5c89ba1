#include "sql/runtime/value_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "base/calendar.h"
#include "base/text.h"
#include "sql/runtime/text_cursor.h"

namespace tarn::sql::runtime {
namespace {

/// Reads a year, perhaps a month and perhaps a day. Only a whole date may have more after it.
std::optional<int64_t> TakeDate(TextCursor& cursor, size_t max_year_digits) {
  const bool negative = cursor.TakeMinus();
  const std::optional<int> year = cursor.TakeNumber(4, max_year_digits);
  const auto take_part = [&]() -> std::optional<int> {
    if (cursor.done()) return 1;
    return cursor.Take("-") ? cursor.TakeNumber(1, 2) : std::nullopt;
  };
  const std::optional<int> month = take_part();
  const std::optional<int> day = take_part();
  return DayOf(negative, year, month, day);
}

/// Reads hours, perhaps minutes and perhaps seconds. Only seconds may have more after them.
std::optional<int64_t> TakeTime(TextCursor& cursor) {
  const std::optional<int> hour = cursor.TakeNumber(1, 2);
  const auto take_part = [&]() -> std::optional<int> {
    if (cursor.done()) return 0;
    return cursor.Take(":") ? cursor.TakeNumber(1, 2) : std::nullopt;
  };
  const std::optional<int> minute = take_part();
  const std::optional<int> second = take_part();
  if (!hour || !minute || !second || *hour > 23 || *minute > 59 || *second > 59) {
    return std::nullopt;
  }
  int64_t micros =
      (*hour * kMicrosPerHour) + (*minute * kMicrosPerMinute) + (*second * kMicrosPerSecond);
  if (cursor.Take(".")) {
    int64_t unit = kMicrosPerSecond;
    for (const char digit : cursor.TakeDigits()) {
      unit /= 10;
      micros += (digit - '0') * unit;
    }
  }
  return micros;
}

std::optional<double> ParseSpecialFloating(std::string_view text) {
  if (text == "+NaN" || text == "-NaN") return std::nan("");
  const std::string word = AsciiLower(text);
  if (word == "nan") return std::nan("");
  TextCursor cursor(word);
  const double sign = cursor.TakeMinus() ? -1 : 1;
  if (cursor.rest() != "inf" && cursor.rest() != "infinity") return std::nullopt;
  return sign * std::numeric_limits<double>::infinity();
}

}  // namespace

std::string_view TrimBlanks(std::string_view text) {
  const auto blank = [](unsigned char c) { return c <= ' ' || c == 0x7f; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

bool IsCanonicalUuid(std::string_view text) {
  constexpr std::string_view kShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  return std::ranges::equal(text, kShape, [](char c, char shape) {
    return shape == '-' ? c == '-' : (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
  });
}

std::optional<bool> ParseBoolean(std::string_view text) {
  const std::string word = AsciiLower(TrimBlanks(text));
  if (word == "true" || word == "t" || word == "yes" || word == "y" || word == "1") return true;
  if (word == "false" || word == "f" || word == "no" || word == "n" || word == "0") return false;
  return std::nullopt;
}

std::optional<int64_t> ParseInteger(std::string_view text) {
  text = TrimBlanks(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return value;
}

std::optional<Int128> ParseDecimal(std::string_view text, int scale) {
  TextCursor cursor(text);
  const bool negative = cursor.TakeMinus();
  const std::string_view whole = cursor.TakeDigits();
  const std::string_view fraction = cursor.Take(".") ? cursor.TakeDigits() : "";
  const auto count = std::ssize(whole) + std::ssize(fraction);
  if (count == 0) return std::nullopt;
  int64_t kept = std::ssize(whole) + scale;
  if (cursor.Take("eE")) {
    const int64_t sign = cursor.TakeMinus() ? -1 : 1;
    const std::optional<int> exponent = cursor.TakeNumber(1, 9);
    if (!exponent) return std::nullopt;
    kept += sign * *exponent;
  }
  if (!cursor.done()) return std::nullopt;

  const auto digit = [&](size_t i) {
    return (i < whole.size() ? whole[i] : fraction[i - whole.size()]) - '0';
  };
  Int128 digits = 0;
  for (int64_t i = 0; i < std::min(kept, count); ++i) {
    if (!FitsPrecision(digits, kMaxDecimalPrecision - 1)) return std::nullopt;
    digits = (digits * 10) + digit(i);
  }
  if (kept >= 0 && kept < count && digit(kept) >= 5) ++digits;
  return Rescale({.digits = negative ? -digits : digits},
                 static_cast<int>(std::max<int64_t>(kept - count, 0)));
}

std::optional<double> ParseFloating(std::string_view text, bool single) {
  text = TrimBlanks(text);
  TextCursor cursor(text);
  cursor.TakeMinus();
  if (!cursor.Take("0123456789.")) return ParseSpecialFloating(text);
  // Java takes a type suffix, and hexadecimal only with an exponent.
  if (std::string_view("dDfF").find(text.back()) != std::string_view::npos) text.remove_suffix(1);
  if (cursor.Take("xX") && text.find_first_of("pP") == std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  char* end = nullptr;
  const double value =
      single ? std::strtof(terminated.c_str(), &end) : std::strtod(terminated.c_str(), &end);
  if (end != terminated.c_str() + terminated.size()) return std::nullopt;
  return value;
}

std::string FormatFloating(double value, bool single) {
  if (std::isnan(value)) return "NaN";
  const std::string_view sign = std::signbit(value) ? "-" : "";
  value = std::abs(value);
  if (std::isinf(value)) return fmt::format("{}Infinity", sign);
  Decimal decimal = single ? ShortestDecimal(static_cast<float>(value)) : ShortestDecimal(value);
  if (value == 0 || (value >= 1e-3 && value < 1e7)) {
    const int scale = std::max(decimal.scale, 1);
    decimal.digits *= kPowersOfTen[scale - decimal.scale];
    return fmt::format("{}{}", sign, FormatDecimal(decimal.digits, scale));
  }
  const std::string digits = fmt::format("{}", decimal.digits);
  return fmt::format("{}{}.{}E{}", sign, digits[0], digits.size() > 1 ? digits.substr(1) : "0",
                     std::ssize(digits) - 1 - decimal.scale);
}

std::optional<int64_t> ParseDate(std::string_view text) {
  TextCursor cursor(text);
  const std::optional<int64_t> days = TakeDate(cursor, 7);
  if (!days || std::abs(*days) >= std::numeric_limits<int32_t>::max()) return std::nullopt;
  return cursor.done() || cursor.Take(" T") ? days : std::nullopt;
}

std::optional<int64_t> ParseTime(std::string_view text) {
  const std::optional<TimestampText> parts = ParseTimestamp(text);
  if (!parts || parts->days || parts->zone) return std::nullopt;
  return parts->micros_of_day;
}

std::optional<TimestampText> ParseTimestamp(std::string_view text) {
  TextCursor cursor(text);
  TimestampText parts;
  TextCursor ahead = cursor;
  ahead.TakeDigits();
  if (!cursor.Take("T") && !ahead.Take(":")) {
    parts.days = TakeDate(cursor, 6);
    if (!parts.days) return std::nullopt;
    if (cursor.done()) return parts;
    if (!cursor.Take(" T")) return std::nullopt;
  }
  const std::optional<int64_t> time = TakeTime(cursor);
  if (!time) return std::nullopt;
  parts.micros_of_day = *time;
  if (cursor.done()) return parts;
  parts.zone = TimeZone::Find(TrimBlanks(cursor.rest()));
  if (!parts.zone) return std::nullopt;
  return parts;
}

std::string TrimFraction(std::string text) {
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace tarn::sql::runtime
