#include "sql/runtime/trino_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/calendar.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/text_cursor.h"

namespace tarn::sql::runtime {
namespace {

constexpr int kMaxDigits = 12;

/// The microseconds that the last of so many digits of a second stands for.
int64_t FractionStep(int digits) {
  return static_cast<int64_t>(PowerOfTen(kHeldDigits - std::min(digits, kHeldDigits)));
}

/// Gives `digits` of a second to a text that ends in six.
std::string WithDigits(std::string text, int digits) {
  text.resize(text.size() - kHeldDigits + digits - (digits == 0 ? 1 : 0), '0');
  return text;
}

std::optional<int64_t> TakeTrinoDate(TextCursor& cursor, size_t min_year_digits) {
  const bool negative = cursor.TakeMinus();
  const std::optional<int> year = cursor.TakeNumber(min_year_digits, 9);
  const std::optional<int> month = cursor.Take("-") ? cursor.TakeNumber(1, 2) : std::nullopt;
  const std::optional<int> day = cursor.Take("-") ? cursor.TakeNumber(1, 2) : std::nullopt;
  return DayOf(negative, year, month, day);
}

/// Reads hours, minutes and perhaps seconds, whose fraction is rounded to `digits`.
std::optional<int64_t> TakeTrinoTime(TextCursor& cursor, int digits) {
  const std::optional<int> hour = cursor.TakeNumber(1, 2);
  const std::optional<int> minute = cursor.Take(":") ? cursor.TakeNumber(1, 2) : std::nullopt;
  const bool has_seconds = cursor.Take(":");
  const std::optional<int> second = has_seconds ? cursor.TakeNumber(1, 2) : 0;
  if (!hour || !minute || !second || *hour > 23 || *minute > 59 || *second > 59) {
    return std::nullopt;
  }
  int64_t tenths_of_micros = 0;
  if (has_seconds && cursor.Take(".")) {
    int64_t unit = 10 * kMicrosPerSecond;
    const std::string_view fraction = cursor.TakeDigits();
    if (fraction.empty()) return std::nullopt;
    for (const char digit : fraction) {
      unit /= 10;
      tenths_of_micros += (digit - '0') * unit;
    }
  }
  const int64_t step = FractionStep(digits);
  return (*hour * kMicrosPerHour) + (*minute * kMicrosPerMinute) + (*second * kMicrosPerSecond) +
         ((tenths_of_micros + (5 * step)) / (10 * step) * step);
}

}  // namespace

bool IsTrinoSpelling(std::string_view text, const DataType& type) {
  if (type.is(TypeKind::kUuid)) return IsCanonicalUuid(AsciiLower(text));
  if (type.is_floating()) {
    TextCursor cursor(text);
    cursor.TakeMinus();
    return cursor.rest() == "NaN" || cursor.rest() == "Infinity" || cursor.Take("0123456789.");
  }
  return TrimBlanks(text).size() == text.size() && text.find_first_of("yYnN") != 0;
}

std::string FormatScientific(double value, bool single) {
  if (!std::isfinite(value)) return FormatFloating(value, single);
  const std::string_view sign = std::signbit(value) ? "-" : "";
  if (value == 0) return fmt::format("{}0E0", sign);
  value = std::abs(value);
  if (single) value = std::strtod(fmt::format("{:.6e}", value).c_str(), nullptr);
  const Decimal decimal = ShortestDecimal(value);
  const std::string digits = fmt::format("{}", decimal.digits);
  return fmt::format("{}{}.{}E{}", sign, digits[0], digits.size() > 1 ? digits.substr(1) : "0",
                     std::ssize(digits) - 1 - decimal.scale);
}

int64_t RoundToFraction(int64_t micros, const DataType& type) {
  const int64_t step = FractionStep(type.fraction_digits());
  const int64_t rest = FloorMod(micros, step);
  int64_t rounded = 0;
  if (__builtin_add_overflow(micros, 2 * rest >= step ? step - rest : -rest, &rounded)) {
    Fail(ErrorCode::kOverflow, "The timestamp is out of range.");
  }
  return type.is(TypeKind::kTime) ? FloorMod(rounded, kMicrosPerDay) : rounded;
}

std::string FormatTrinoDatetime(int64_t value, const DataType& type, const TimeZone& zone) {
  const int digits = type.fraction_digits();
  const std::string_view sign = value < 0 ? "-" : "";
  switch (type.kind()) {
    case TypeKind::kYearMonthInterval:
      return fmt::format("{}{}-{}", sign, std::abs(value / 12), std::abs(value % 12));
    case TypeKind::kDayTimeInterval:
      return fmt::format("{}{} {}", sign, std::abs(value / kMicrosPerDay),
                         WithDigits(FormatTime(std::abs(value % kMicrosPerDay)), 3));
    case TypeKind::kTime:
      return WithDigits(FormatTime(value), digits);
    case TypeKind::kTimestamp:
      return WithDigits(FormatTimestamp(zone.ToLocal(value)), digits) + " " + zone.name();
    default:
      return WithDigits(FormatTimestamp(value), digits);
  }
}

std::optional<TimeZone> FindTrinoZone(std::string_view name) {
  std::optional<TimeZone> zone = TimeZone::Find(name);
  if (!zone) return std::nullopt;
  const bool is_short_name = name.size() == 3 && zone->name() != name &&
                             std::ranges::all_of(name, [](char c) { return c >= 'A'; });
  if (is_short_name) return std::nullopt;
  const std::optional<int64_t> offset = zone->fixed_offset();
  if (!offset) return zone;
  if (*offset == 0) return TimeZone();
  if (std::abs(*offset) > 14 * kMicrosPerHour || *offset % kMicrosPerMinute != 0) {
    return std::nullopt;
  }
  return TimeZone::Find((*offset < 0 ? "-" : "+") + FormatTime(std::abs(*offset)).substr(0, 5));
}

TimeZone GetTrinoZone(std::string_view name) {
  if (std::optional<TimeZone> zone = FindTrinoZone(name)) return *std::move(zone);
  TimeZone::Get(name);  // This suggests a name, if it knows none like this one.
  Fail(ErrorCode::kInvalidArgument,
       "There is no time zone '{:.100}'. Use a region such as Europe/Paris, or an offset of at "
       "most 14:00.",
       name);
}

std::optional<int64_t> ParseTrinoDate(std::string_view text) {
  TextCursor cursor(text);
  const std::optional<int64_t> days = TakeTrinoDate(cursor, 1);
  return days && cursor.done() && std::abs(*days) < INT32_MAX ? days : std::nullopt;
}

std::optional<int64_t> ParseTrinoTime(std::string_view text, int digits) {
  TextCursor cursor(text);
  const std::optional<int64_t> micros = TakeTrinoTime(cursor, digits);
  return micros && cursor.done() ? std::optional(*micros % kMicrosPerDay) : std::nullopt;
}

std::optional<TrinoTimestamp> ParseTrinoTimestamp(std::string_view text, int digits) {
  TextCursor cursor(text);
  const std::optional<int64_t> days = TakeTrinoDate(cursor, 4);
  if (!days || !(cursor.done() || cursor.Take(" "))) return std::nullopt;
  TextCursor ahead = cursor;
  const bool has_time = !ahead.TakeDigits().empty() && ahead.Take(":");
  const std::optional<int64_t> micros = has_time ? TakeTrinoTime(cursor, digits) : 0;
  if (!micros) return std::nullopt;
  return TrinoTimestamp{.days = *days, .micros = *micros, .zone = TrimBlanks(cursor.rest())};
}

std::optional<DataType> TrinoLiteralType(TypeKind kind, std::string_view text) {
  const size_t point = text.find('.');
  const std::string_view fraction =
      point == std::string_view::npos ? "" : TextCursor(text.substr(point + 1)).TakeDigits();
  if (fraction.size() > kMaxDigits) return std::nullopt;
  if (fraction.find_first_not_of('0', kHeldDigits) != std::string_view::npos) {
    Fail(ErrorCode::kNotSupported, "A time finer than microseconds is not supported.");
  }
  const auto digits = static_cast<int>(fraction.size());
  if (kind == TypeKind::kTime) {
    TextCursor cursor(text);
    if (!TakeTrinoTime(cursor, digits)) return std::nullopt;
    if (cursor.done()) return DataType(kind).WithFractionDigits(digits);
    if (!TextCursor(cursor.rest()).Take("+-")) return std::nullopt;
    Fail(ErrorCode::kNotSupported, "TIME WITH TIME ZONE is not supported.");
  }
  const std::optional<TrinoTimestamp> parts = ParseTrinoTimestamp(text);
  if (!parts) return std::nullopt;
  if (parts->zone.empty()) return DataType(TypeKind::kTimestampNtz).WithFractionDigits(digits);
  const std::optional<TimeZone> zone = FindTrinoZone(parts->zone);
  if (!zone || std::abs(parts->days) > (INT64_MAX / kMicrosPerDay) - 4) return std::nullopt;
  // Unlike a cast, a literal may not name a time that the clocks skipped.
  const int64_t local = (parts->days * kMicrosPerDay) + parts->micros;
  if (zone->ToLocal(zone->ToInstant(local)) != local) return std::nullopt;
  return InstantsIn(*zone).WithFractionDigits(digits);
}

DataType InstantsIn(const TimeZone& zone) {
  return zone.name() == "UTC" ? DataType::Timestamp(OwnZone::kUtc)
                              : DataType::TimestampIn(zone.name());
}

}  // namespace tarn::sql::runtime
