// Reading by Joda-Time's rules. It collects the fields, and then sets them one by one, from the
// largest to the smallest, so that they need not agree.

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/datetime/joda_pattern.h"
#include "sql/runtime/datetime/math.h"
#include "sql/runtime/datetime/pattern.h"
#include "sql/runtime/trino_text.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;

constexpr int64_t kMaxYear = 292'278'993;
constexpr int64_t kHalfDay = 12 * kMicrosPerHour;

/// The place of a field in the order of setting. Fields of one rank keep the order of the text.
int RankOf(char letter) {
  constexpr std::array<Text, 12> kRanks = {"Yyx", "M",  "w",  "D", "d", "e",
                                           "a",   "Hk", "Kh", "m", "s", "S"};
  const auto holds = [&](Text letters) { return letters.find(letter) != Text::npos; };
  return static_cast<int>(std::ranges::find_if(kRanks, holds) - kRanks.begin());
}

struct Setting {
  char letter;
  int64_t value;
  int rank = RankOf(letter);
};

/// A local time whose fields are set in turn.
struct Moment {
  int64_t days = 0;
  int64_t time = 0;

  /// False if the value is out of range. With `reset`, the smaller fields go back to their start.
  bool Set(const Setting& setting, bool reset) {
    const int64_t value = setting.value;
    const auto set_clock = [&](int64_t unit, int64_t range, int64_t first) {
      time += (((value % range) - (time / unit % range)) * unit) - (reset ? time % unit : 0);
      return value >= first && value < first + range;
    };
    switch (setting.letter) {
      case 'a':
        return set_clock(kHalfDay, 2, 0);
      case 'H':
      case 'k':
        return set_clock(kMicrosPerHour, 24, setting.letter == 'k' ? 1 : 0);
      case 'K':
      case 'h':
        return set_clock(kMicrosPerHour, 12, setting.letter == 'h' ? 1 : 0);
      case 'm':
        return set_clock(kMicrosPerMinute, 60, 0);
      case 's':
        return set_clock(kMicrosPerSecond, 60, 0);
      case 'S':
        return set_clock(1000, 1000, 0);
      default:
        if (reset) time = 0;
        return std::abs(value) <= kMaxYear && SetDate(setting.letter, value, reset);
    }
  }

  bool SetDate(char letter, int64_t value, bool reset) {
    const CivilDate date = ToCivil(days);
    const auto count_from = [&](int64_t first, int64_t end, int64_t step) {
      const int64_t start = first + ((value - 1) * step);
      days = start + (step == 7 && !reset ? Weekday(days) : 0);
      return value >= 1 && start < end;
    };
    switch (letter) {
      case 'Y':
      case 'y':
        days = reset ? ToDays({value, 1, 1}) : AddMonths(days, (value - date.year) * 12);
        return letter == 'y' || value > 0;
      case 'x': {
        const int64_t first = FirstIsoMonday(value);
        const int64_t weeks = (FirstIsoMonday(value + 1) - first) / 7;
        days =
            first + (reset ? 0 : ((std::min(IsoWeekOf(days).week, weeks) - 1) * 7) + Weekday(days));
        return true;
      }
      case 'M':
        days = AddMonths(reset ? days - date.day + 1 : days, value - date.month);
        return value >= 1 && value <= 12;
      case 'w': {
        const int64_t year = IsoWeekOf(days).year;
        return count_from(FirstIsoMonday(year), FirstIsoMonday(year + 1), 7);
      }
      case 'D':
        return count_from(ToDays({date.year, 1, 1}), ToDays({date.year + 1, 1, 1}), 1);
      case 'd':
        return count_from(days - date.day + 1,
                          days - date.day + 1 + DaysInMonth(date.year, date.month), 1);
      default:
        return count_from(days - Weekday(days), days - Weekday(days) + 7, 1);
    }
  }
};

/// The text that is left, and the fields so far.
class JodaReader {
 public:
  explicit JodaReader(Text text) : rest_(text) { settings_.reserve(8); }

  size_t digits_ahead() const { return std::ranges::find_if_not(rest_, IsDigit) - rest_.begin(); }

  bool Take(Text text) {
    const Text front = rest_.substr(0, text.size());
    if (front != text && !SameName(front, text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  bool ReadNumber(char letter, size_t max_digits) {
    const bool is_signed = (letter == 'y' || letter == 'x') && max_digits > 1;
    const bool minus = is_signed && Take("-");
    if (is_signed && !minus) Take("+");
    const std::optional<int64_t> value = TakeDigits(std::min(digits_ahead(), max_digits));
    return value && Save(letter, minus ? -*value : *value);
  }

  /// Two digits are a year of the century that begins with `first_year`.
  bool ReadShortYear(const JodaPart& part, int64_t first_year) {
    const char letter = part.letter == 'x' ? 'x' : 'y';
    if (part.max_digits > 2 && digits_ahead() != 2) return ReadNumber(letter, part.max_digits);
    const std::optional<int64_t> value = TakeDigits(2);
    return value && Save(letter, first_year + FloorMod(*value - first_year, 100));
  }

  /// The fraction of a field of `unit` milliseconds, in milliseconds.
  std::optional<int64_t> TakeFraction(size_t max_digits, int64_t unit) {
    const size_t count = std::min({digits_ahead(), max_digits, size_t{18}});
    int64_t tenths = 0;
    for (const char c : rest_.substr(0, count)) {
      tenths += (c - '0') * unit;
      unit /= 10;
    }
    rest_.remove_prefix(count);
    return count == 0 ? std::nullopt : std::optional(tenths / 10);
  }

  bool Read(const JodaPart& part, int64_t first_year) {
    switch (part.letter) {
      case 0:
        return Take(part.text);
      case 'C':
        Fail(ErrorCode::kNotSupported, "Reading a century, C, is not supported.");
      case 'G':
        if (Take("BC")) Fail(ErrorCode::kNotSupported, "Reading a year BC is not supported.");
        return TakeName("AD") || TakeName("CE");
      case 'a':
        return TakeName("AM") ? Save('a', 0) : TakeName("PM") && Save('a', 1);
      case 'E':
        return ReadName('e', 7, [](int day) { return WeekdayName(day - 1); });
      case 'S': {
        const std::optional<int64_t> millis = TakeFraction(part.max_digits, 1000);
        return millis && Save('S', *millis);
      }
      case 'Z':
        return part.count >= 3 ? ReadZoneId() : ReadOffset();
      case 'z':
        return part.count < 4 && ReadZoneName();
      case 'Y':
      case 'x':
      case 'y':
        if (part.count == 2) return ReadShortYear(part, first_year);
        [[fallthrough]];
      default:
        return part.max_digits > 0 ? ReadNumber(part.letter, part.max_digits)
                                   : ReadName('M', 12, MonthName);
    }
  }

  bool AtOffset() const { return rest_.find_first_of("+-Zz") == 0; }

  bool ReadOffset() {
    if (Take("Z")) return SaveZone("UTC");
    const bool minus = Take("-");
    const std::optional<int64_t> hours = minus || Take("+") ? TakeDigits(2) : std::nullopt;
    const std::optional<int64_t> minutes = Take(":") || digits_ahead() > 0 ? TakeDigits(2) : 0;
    if (!hours || !minutes || *minutes > 59) return false;
    const int64_t size = (*hours * kMicrosPerHour) + (*minutes * kMicrosPerMinute);
    return SaveZone(FormatOffset(minus ? -size : size, true));
  }

  /// Nothing if text is left, or a field is out of range.
  std::optional<ZonedReading> Finish(int64_t more_millis = 0) {
    if (!rest_.empty()) return std::nullopt;
    if (!std::ranges::is_sorted(settings_, {}, &Setting::rank)) {
      std::ranges::stable_sort(settings_, {}, &Setting::rank);
    }
    // A date without a year is in 2000, which has every day.
    if (!settings_.empty() && settings_[0].rank > RankOf('y') && settings_[0].rank < RankOf('a')) {
      settings_.insert(settings_.begin(), {'y', 2000});
    }
    Moment moment;
    for (const bool is_first_pass : {true, false}) {
      for (const Setting& setting : settings_) {
        if (!moment.Set(setting, is_first_pass || &setting == &settings_.back()))
          return std::nullopt;
      }
    }
    return ZonedReading{
        (Int128{moment.days} * kMicrosPerDay) + moment.time + (Int128{more_millis} * 1000), zone_};
  }

 private:
  bool Save(char letter, int64_t value) {
    settings_.push_back({letter, value});
    return true;
  }

  bool SaveZone(Text name) {
    zone_ = FindTrinoZone(name);
    return zone_.has_value();
  }

  std::optional<int64_t> TakeDigits(size_t count) {
    if (count == 0 || count > digits_ahead()) return std::nullopt;
    int64_t value = 0;
    for (const char c : rest_.substr(0, count)) {
      value = std::min<int64_t>((value * 10) + (c - '0'), INT32_MAX);
    }
    rest_.remove_prefix(count);
    return value;
  }

  /// A name may be in upper or lower case, but in no other mixture than its own.
  bool TakeName(Text name) {
    const Text front = rest_.substr(0, name.size());
    if (!SameName(front, name)) return false;
    return (front == name || front == AsciiLower(name) || front == AsciiUpper(name)) && Take(name);
  }

  bool ReadName(char letter, int count, Text (*name_of)(int)) {
    for (int value = 1; value <= count; ++value) {
      const Text name = name_of(value);
      if (TakeName(name) || TakeName(name.substr(0, 3))) return Save(letter, value);
    }
    return false;
  }

  bool ReadZoneId() {
    const Text before = rest_;
    const std::optional<TimeZone> zone = TakeZone(rest_, ZoneSpelling::kId);
    return zone && before.starts_with(zone->name()) && zone->name() != "Z" &&
           zone->name().find(':') == std::string::npos && SaveZone(zone->name());
  }

  bool ReadZoneName() {
    constexpr auto kNames = std::to_array<std::pair<Text, Text>>({{"UTC", "UTC"},
                                                                  {"UT", "UTC"},
                                                                  {"GMT", "UTC"},
                                                                  {"EST", "America/New_York"},
                                                                  {"EDT", "America/New_York"},
                                                                  {"CST", "America/Chicago"},
                                                                  {"CDT", "America/Chicago"},
                                                                  {"MST", "America/Denver"},
                                                                  {"MDT", "America/Denver"},
                                                                  {"PST", "America/Los_Angeles"},
                                                                  {"PDT", "America/Los_Angeles"}});
    for (const auto& [name, region] : kNames) {
      if (rest_.starts_with(name)) return Take(name) && SaveZone(region);
    }
    return false;
  }

  Text rest_;
  std::vector<Setting> settings_;
  std::optional<TimeZone> zone_;
};

bool ReadIsoDate(JodaReader& reader, Text text) {
  const bool by_week = text.find_first_of("Ww") != Text::npos;
  if (!reader.ReadNumber(by_week ? 'x' : 'y', 9)) return false;
  if (by_week) {
    return reader.Take("-W") && reader.ReadNumber('w', 2) &&
           (!reader.Take("-") || reader.ReadNumber('e', 1));
  }
  if (!reader.Take("-")) return true;
  if (reader.digits_ahead() >= 3) return reader.ReadNumber('D', 3);
  return reader.ReadNumber('M', 2) && (!reader.Take("-") || reader.ReadNumber('d', 2));
}

/// Gives the milliseconds in the fraction, which the last field may have, whichever that is.
std::optional<int64_t> ReadIsoTime(JodaReader& reader) {
  int64_t unit = kMicrosPerHour / 1000;
  if (!reader.ReadNumber('H', 2)) return std::nullopt;
  for (const char letter : {'m', 's'}) {
    if (!reader.Take(":")) break;
    if (!reader.ReadNumber(letter, 2)) return std::nullopt;
    unit /= 60;
  }
  return reader.Take(".") || reader.Take(",") ? reader.TakeFraction(9, unit) : 0;
}

}  // namespace

std::optional<ZonedReading> JodaPattern::Parse(Text text, int64_t this_year) const {
  const int64_t first_year = notation_ == Notation::kJoda ? this_year - 80 : 1970;
  JodaReader reader(text);
  for (const JodaPart& part : parts_) {
    if (!reader.Read(part, first_year)) return std::nullopt;
  }
  return reader.Finish();
}

std::optional<ZonedReading> ParseIso8601(Text text, bool allows_time) {
  JodaReader reader(text);
  const bool has_date = !allows_time || text.find_first_of("Tt") != 0;
  if (has_date && !ReadIsoDate(reader, text)) return std::nullopt;
  if (!allows_time || !reader.Take("T")) return reader.Finish();
  const std::optional<int64_t> millis =
      !has_date || reader.digits_ahead() > 0 ? ReadIsoTime(reader) : 0;
  if (!millis || (reader.AtOffset() && !reader.ReadOffset())) return std::nullopt;
  return reader.Finish(*millis);
}

}  // namespace tarn::sql::runtime
