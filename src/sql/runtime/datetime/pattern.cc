// Patterns, and writing by them.

#include "sql/runtime/datetime/pattern.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/decimal.h"
#include "base/error.h"
#include "sql/runtime/datetime/math.h"

namespace tarn::sql::runtime {
namespace {

constexpr size_t kMaxSectionDepth = 100;

bool IsValidRun(char letter, size_t count) {
  const auto among = [&](std::string_view letters) { return letters.find(letter) != letters.npos; };
  if (among("aF")) return count == 1;
  if (among("dHhKkms")) return count <= 2;
  if (among("D")) return count <= 3;
  if (among("EGLMQqz")) return count <= 4;
  if (among("XxZ")) return count <= 5;
  if (among("y")) return count <= 6;
  if (among("S")) return count <= 9;
  if (among("g")) return count <= 19;
  if (among("V")) return count == 2;
  return letter == 'O' && (count == 1 || count == 4);
}

void CheckRun(std::string_view pattern, std::string_view run) {
  if (run[0] == 'v') {
    Fail(ErrorCode::kNotSupported, "The pattern letter v is not supported. Use z, VV or XXX.");
  }
  if (run[0] == 'Y') FailPattern(pattern, "the year is y, not Y");
  if (!IsValidRun(run[0], run.size())) {
    FailPattern(pattern,
                fmt::format("{:.20} is not a field; put plain text in single quotes", run));
  }
}

/// Takes quoted text off the front of `rest`. Two quotes stand for one, inside or outside it.
std::string TakeQuoted(std::string_view pattern, std::string_view& rest) {
  std::string text;
  for (size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == '\'' && rest.substr(i, 2) != "''") {
      rest.remove_prefix(i + 1);
      return text.empty() ? "'" : text;
    }
    text += rest[i];
    if (rest[i] == '\'') ++i;
  }
  FailPattern(pattern, "a quote is never closed");
}

void AppendName(std::string& out, std::string_view name, size_t count) {
  out += count == 4 ? name : name.substr(0, 3);
}

void AppendYear(std::string& out, int64_t year, size_t count) {
  if (count >= 4 && year >= PowerOfTen(static_cast<int>(count))) out += '+';
  AppendNumber(out, count == 2 ? std::abs(year) % 100 : year, count);
}

void AppendQuarter(std::string& out, int quarter, size_t count) {
  constexpr std::array kNames = {"1st quarter", "2nd quarter", "3rd quarter", "4th quarter"};
  if (count == 4) {
    out += kNames.at(quarter - 1);
    return;
  }
  if (count == 3) out += 'Q';
  AppendNumber(out, quarter, count == 2 ? 2 : 1);
}

void AppendOffset(std::string& out, int64_t offset, char letter, size_t count) {
  if (letter == 'Z') {
    AppendOffset(out, offset, count == 5 ? 'X' : (count == 4 ? 'O' : 'x'), count < 4 ? 2 : count);
    return;
  }
  const bool is_named = letter == 'O';
  const int64_t size = std::abs(offset) / kMicrosPerSecond;
  const int64_t minutes = size / 60 % 60;
  const int64_t seconds = is_named || count >= 4 ? size % 60 : 0;
  const bool is_zero = size < 60 && seconds == 0;
  if (is_named) out += "GMT";
  if (is_zero && letter != 'x') {
    if (!is_named) out += 'Z';
    return;
  }
  out += offset < 0 && !is_zero ? '-' : '+';
  AppendNumber(out, size / 3600, is_named && count == 1 ? 1 : 2);
  const auto append_field = [&](int64_t value) {
    if (is_named || count == 3 || count == 5) out += ':';
    AppendNumber(out, value, 2);
  };
  if (count > 1 || minutes != 0 || seconds != 0) append_field(minutes);
  if (seconds != 0) append_field(seconds);
}

}  // namespace

void FailPattern(std::string_view pattern, std::string_view reason) {
  Fail(ErrorCode::kInvalidArgument, "The datetime pattern '{:.100}' is not valid: {}.", pattern,
       reason);
}

std::vector<PatternPart> SplitPattern(std::string_view pattern) {
  std::vector<PatternPart> parts;
  size_t depth = 0;
  for (std::string_view rest = pattern; !rest.empty();) {
    const char c = rest[0];
    if (c == '\'') {
      parts.push_back({.text = TakeQuoted(pattern, rest)});
      continue;
    }
    const std::string_view run = rest.substr(0, IsLetter(c) ? rest.find_first_not_of(c) : 1);
    rest.remove_prefix(run.size());
    if (IsLetter(c)) CheckRun(pattern, run);
    if (c == '#' || c == '{' || c == '}') FailPattern(pattern, fmt::format("{} needs quotes", c));
    if (c == '[' && ++depth > kMaxSectionDepth) FailPattern(pattern, "it is nested too deeply");
    if (c == ']' && depth-- == 0) FailPattern(pattern, "a ] has no [");
    parts.push_back(IsLetter(c) || c == '[' || c == ']' ? PatternPart{c, run.size()}
                                                        : PatternPart{.text = std::string(run)});
  }
  parts.insert(parts.end(), depth, {']'});
  return parts;
}

void AppendNumber(std::string& out, int64_t value, size_t width) {
  const fmt::format_int digits(std::abs(value));
  if (value < 0) out += '-';
  if (digits.size() < width) out.append(width - digits.size(), '0');
  out.append(digits.data(), digits.size());
}

int64_t NumberOfField(char letter, int64_t days, CivilDate date, int64_t time) {
  const int64_t hour = time / kMicrosPerHour;
  switch (letter) {
    case 'D':
      return days - ToDays({date.year, 1, 1}) + 1;
    case 'd':
      return date.day;
    case 'F':
      return ((date.day - 1) % 7) + 1;
    case 'g':
      return days + 40'587;  // The modified Julian day.
    case 'H':
      return hour;
    case 'k':
      return hour == 0 ? 24 : hour;
    case 'K':
      return hour % 12;
    case 'h':
      return ((hour + 11) % 12) + 1;
    case 'm':
      return time / kMicrosPerMinute % 60;
    default:
      return time / kMicrosPerSecond % 60;
  }
}

std::string_view MonthName(int month) {
  constexpr std::array kNames = {"January",   "February", "March",    "April",
                                 "May",       "June",     "July",     "August",
                                 "September", "October",  "November", "December"};
  return kNames.at(month - 1);
}

std::string_view WeekdayName(int weekday) {
  constexpr std::array kNames = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                 "Friday", "Saturday", "Sunday"};
  return kNames.at(weekday);
}

DatetimeFormatter DatetimeFormatter::For(std::string_view pattern) {
  DatetimeFormatter formatter;
  formatter.parts_ = SplitPattern(pattern);
  formatter.has_era_ = std::ranges::count(formatter.parts_, 'G', &PatternPart::letter) > 0;
  return formatter;
}

std::string DatetimeFormatter::Format(int64_t instant, const TimeZone& zone) const {
  const int64_t local = zone.ToLocal(instant);
  const int64_t days = FloorDiv(local, kMicrosPerDay);
  const int64_t time = FloorMod(local, kMicrosPerDay);
  const CivilDate date = ToCivil(days);
  const bool is_bc = date.year < 1;
  std::string out;
  for (const auto& [letter, count, text] : parts_) {
    switch (letter) {
      case 0:
      case '[':
      case ']':
        out += text;
        break;
      case 'G':
        out += count == 4 ? (is_bc ? "Before Christ" : "Anno Domini") : (is_bc ? "BC" : "AD");
        break;
      case 'y':
        AppendYear(out, has_era_ && is_bc ? 1 - date.year : date.year, count);
        break;
      case 'Q':
      case 'q':
        AppendQuarter(out, (date.month + 2) / 3, count);
        break;
      case 'M':
      case 'L':
        count <= 2 ? AppendNumber(out, date.month, count)
                   : AppendName(out, MonthName(date.month), count);
        break;
      case 'E':
        AppendName(out, WeekdayName(Weekday(days)), count);
        break;
      case 'a':
        out += time < 12 * kMicrosPerHour ? "AM" : "PM";
        break;
      case 'S':
        AppendNumber(out, time % kMicrosPerSecond * 1000, 9);
        out.resize(out.size() - 9 + count);
        break;
      case 'V':
        out += zone.name();
        break;
      case 'z':
        out += zone_names_.Of(zone, instant, count == 4);
        break;
      case 'O':
      case 'X':
      case 'x':
      case 'Z':
        AppendOffset(out, local - instant, letter, count);
        break;
      default:
        AppendNumber(out, NumberOfField(letter, days, date, time), count);
    }
  }
  return out;
}

}  // namespace tarn::sql::runtime
