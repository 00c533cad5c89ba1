// Reading by a pattern, with the rules of Java's strict mode.

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/decimal.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/datetime/pattern.h"

namespace tarn::sql::runtime {
namespace {

enum FieldId {
  kYear,
  kMonth,
  kDay,
  kDayOfYear,
  kHour,
  kHourOfHalf,
  kHalf,
  kMinute,
  kSecond,
  kNano,
  kOffset,
  kEra,
  kFieldCount
};

/// The least and the most digits of a part, or none if it is not a number.
struct FieldWidth {
  size_t min = 0;
  size_t max = 0;
};

FieldWidth WidthOf(const PatternPart& part) {
  constexpr size_t kAny = 18;
  const size_t count = part.count;
  switch (part.letter) {
    case 'y':
      return {count, count == 2 ? 2 : kAny};
    case 'S':
      return {1, count};
    case 'D':
      return {count, count == 1 ? kAny : 3};
    case 'M':
    case 'L':
    case 'd':
    case 'H':
    case 'k':
    case 'K':
    case 'h':
    case 'm':
    case 's':
      return count > 2 ? FieldWidth() : FieldWidth{count, count == 1 ? kAny : 2};
    default:
      return {};
  }
}

/// The text that is left, and the fields so far. Copied to try an optional section.
class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  bool Read(const PatternPart& part, size_t reserved) {
    if (const FieldWidth width = WidthOf(part); width.max > 0)
      return ReadNumber(part, width, reserved);
    switch (part.letter) {
      case 0:
        return Take(part.text);
      case 'a':
        return Take("AM") ? Set(kHalf, 0) : Take("PM") && Set(kHalf, 1);
      case 'M':
      case 'L':
        for (int month = 1; month <= 12; ++month) {
          const std::string_view name = MonthName(month);
          if (Take(part.count == 4 ? name : name.substr(0, 3))) return Set(kMonth, month);
        }
        return false;
      case 'G':
        if (Take(part.count == 4 ? "Anno Domini" : "AD")) return Set(kEra, 1);
        return Take(part.count == 4 ? "Before Christ" : "BC") && Set(kEra, 0);
      case 'V':
      case 'z':
        zone_ = TakeZone(rest_, part.letter == 'V' ? ZoneSpelling::kId
                                : part.count == 4  ? ZoneSpelling::kLongName
                                                   : ZoneSpelling::kShortName);
        return zone_.has_value();
      case 'O':
        return ReadNamedOffset(part.count == 4);
      case 'Z':
        if (part.count == 4) return ReadNamedOffset(true);
        return part.count == 5 ? ReadOffset(5, true) : ReadOffset(2, false);
      default:
        return ReadOffset(part.count, part.letter == 'X');
    }
  }

  std::optional<ParsedDatetime> Finish() const {
    const std::optional<int64_t> days = Days();
    const int64_t hour = fields_[kHour].value_or((12 * fields_[kHalf].value_or(0)) +
                                                 fields_[kHourOfHalf].value_or(0));
    if (!rest_.empty() || !in_range_ || !days || !Agrees(kHalf, hour / 12) ||
        !Agrees(kHourOfHalf, hour % 12)) {
      return std::nullopt;
    }
    const int64_t time =
        (hour * kMicrosPerHour) + (fields_[kMinute].value_or(0) * kMicrosPerMinute) +
        (fields_[kSecond].value_or(0) * kMicrosPerSecond) + (fields_[kNano].value_or(0) / 1000);
    return ParsedDatetime{*days, time, fields_[kOffset], zone_};
  }

 private:
  bool Take(std::string_view text) {
    const std::string_view front = rest_.substr(0, text.size());
    if (front != text && AsciiLower(front) != AsciiLower(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::optional<int64_t> TakeDigits(FieldWidth width, size_t reserved = 0) {
    const std::string_view window = rest_.substr(0, width.max + reserved);
    const size_t available = std::ranges::find_if_not(window, IsDigit) - window.begin();
    if (available < width.min + reserved) return std::nullopt;
    int64_t value = 0;
    for (const char c : window.substr(0, available - reserved)) value = (value * 10) + (c - '0');
    rest_.remove_prefix(available - reserved);
    return value;
  }

  bool Agrees(FieldId field, int64_t value) const {
    return fields_.at(field).value_or(value) == value;
  }

  bool Set(FieldId field, int64_t value) {
    if (!Agrees(field, value)) return false;
    fields_.at(field) = value;
    return true;
  }

  /// A value out of range spoils the whole text, not only an optional section.
  int64_t Ranged(int64_t value, int64_t min, int64_t max) {
    in_range_ &= value >= min && value <= max;
    return std::clamp(value, min, max);
  }

  bool ReadNumber(const PatternPart& part, FieldWidth width, size_t reserved) {
    const bool is_signed = part.letter == 'y' && part.count != 2;
    const bool minus = is_signed && Take("-");
    const bool plus = is_signed && !minus && Take("+");
    const size_t before = rest_.size();
    const std::optional<int64_t> value = TakeDigits(width, reserved);
    if (!value) return false;
    const size_t digits = before - rest_.size();
    switch (part.letter) {
      case 'y':
        if (!is_signed) return Set(kYear, 2000 + *value);
        if (minus ? *value == 0 : plus != (part.count >= 4 && digits > part.count)) return false;
        return Set(kYear, Ranged(*value, 0, 999'999'999) * (minus ? -1 : 1));
      case 'M':
      case 'L':
        return Set(kMonth, Ranged(*value, 1, 12));
      case 'd':
        return Set(kDay, Ranged(*value, 1, 31));
      case 'D':
        return Set(kDayOfYear, Ranged(*value, 1, 366));
      case 'H':
        return Set(kHour, Ranged(*value, 0, 23));
      case 'k':
        return Set(kHour, Ranged(*value, 1, 24) % 24);
      case 'K':
        return Set(kHourOfHalf, Ranged(*value, 0, 11));
      case 'h':
        return Set(kHourOfHalf, Ranged(*value, 1, 12) % 12);
      case 'm':
        return Set(kMinute, Ranged(*value, 0, 59));
      case 's':
        return Set(kSecond, Ranged(*value, 0, 59));
      default:
        return Set(kNano, *value * static_cast<int64_t>(PowerOfTen(9 - static_cast<int>(digits))));
    }
  }

  /// The minutes or seconds of an offset.
  std::optional<int64_t> TakeOffsetField(bool after_colon) {
    const std::string_view start = rest_;
    const auto value = !after_colon || Take(":") ? TakeDigits({2, 2}) : std::nullopt;
    if (value && *value < 60) return value;
    rest_ = start;
    return std::nullopt;
  }

  bool ReadOffset(size_t count, bool takes_z) {
    if (takes_z && Take("Z")) return Set(kOffset, 0);
    const bool minus = Take("-");
    const auto hours = minus || Take("+") ? TakeDigits({2, 2}) : std::nullopt;
    if (!hours) return false;
    const bool colons = count == 3 || count == 5;
    const auto minutes = TakeOffsetField(colons);
    if (!minutes && count > 1) return false;
    const int64_t seconds = count >= 4 ? TakeOffsetField(colons).value_or(0) : 0;
    const int64_t size = (*hours * kMicrosPerHour) + (minutes.value_or(0) * kMicrosPerMinute) +
                         (seconds * kMicrosPerSecond);
    return Set(kOffset, Ranged(size, 0, 18 * kMicrosPerHour) * (minus ? -1 : 1));
  }

  /// "GMT", "GMT+8" or, in full, "GMT+08:00".
  bool ReadNamedOffset(bool in_full) {
    if (!Take("GMT")) return false;
    const bool minus = Take("-");
    if (!minus && !Take("+")) return Set(kOffset, 0);
    const auto hours = TakeDigits({in_full ? 2U : 1U, 2});
    const auto minutes = TakeOffsetField(true);
    if (!hours || (in_full && !minutes)) return false;
    const int64_t size = (*hours * kMicrosPerHour) + (minutes.value_or(0) * kMicrosPerMinute) +
                         (TakeOffsetField(true).value_or(0) * kMicrosPerSecond);
    return Set(kOffset, Ranged(size, 0, 18 * kMicrosPerHour) * (minus ? -1 : 1));
  }

  std::optional<int64_t> Days() const {
    int64_t year = fields_[kYear].value_or(1970);
    if (fields_[kEra] && year < 1) return std::nullopt;
    if (fields_[kYear] && fields_[kEra] == 0) year = 1 - year;
    const int64_t days = fields_[kDayOfYear]
                             ? ToDays({year, 1, 1}) + *fields_[kDayOfYear] - 1
                             : ToDays({year, static_cast<int>(fields_[kMonth].value_or(1)), 1}) +
                                   fields_[kDay].value_or(1) - 1;
    const CivilDate date = ToCivil(days);
    if (date.year != year || !Agrees(kMonth, date.month) || !Agrees(kDay, date.day))
      return std::nullopt;
    return days;
  }

  std::string_view rest_;
  std::array<std::optional<int64_t>, kFieldCount> fields_;
  std::optional<TimeZone> zone_;
  bool in_range_ = true;
};

}  // namespace

DatetimeParser DatetimeParser::For(std::string_view pattern) {
  DatetimeParser parser;
  parser.parts_ = SplitPattern(pattern);
  parser.reserved_.resize(parser.parts_.size());
  size_t fixed_digits = 0;
  for (size_t i = parser.parts_.size(); i-- > 0;) {
    const PatternPart& part = parser.parts_[i];
    if (std::string_view("EFQgq").find(part.letter) != std::string_view::npos) {
      Fail(ErrorCode::kNotSupported,
           "{} in the datetime pattern '{:.100}' can be written, but not read.",
           std::string(part.count, part.letter), pattern);
    }
    const FieldWidth width = WidthOf(part);
    const bool is_fixed = width.max > 0 && width.min == width.max;
    if (!is_fixed) parser.reserved_[i] = fixed_digits;
    fixed_digits = is_fixed ? fixed_digits + width.max : 0;
  }
  return parser;
}

std::optional<ParsedDatetime> DatetimeParser::Parse(std::string_view text) const {
  Reader reader(text);
  std::vector<Reader> open_sections;
  // Above 0 while the rest of a section that failed is passed over.
  size_t skipped_depth = 0;
  for (size_t i = 0; i < parts_.size(); ++i) {
    const char letter = parts_[i].letter;
    if (skipped_depth > 0) {
      if (letter == '[') ++skipped_depth;
      if (letter == ']') --skipped_depth;
    } else if (letter == '[') {
      open_sections.push_back(reader);
    } else if (letter == ']') {
      open_sections.pop_back();
    } else if (!reader.Read(parts_[i], reserved_[i])) {
      if (open_sections.empty()) return std::nullopt;
      reader = open_sections.back();
      open_sections.pop_back();
      skipped_depth = 1;
    }
  }
  return reader.Finish();
}

}  // namespace tarn::sql::runtime
