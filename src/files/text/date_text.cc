#include "files/text/date_text.h"

#include <algorithm>
#include <chrono>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/text.h"
#include "sql/runtime/datetime/pattern.h"

namespace tarn::files {
namespace {

int32_t DayNumber(int year, int month, int day) {
  const std::chrono::year_month_day date{std::chrono::year(year), std::chrono::month(month),
                                         std::chrono::day(day)};
  if (year < 1 || !date.ok()) return DateText::kNoDay;
  return static_cast<int32_t>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// A fast way for 2024-01-31 and 2024-01-31 12:00:00. Changes `date` only if it succeeds.
bool ScanCommonDate(std::string_view text, DateText& date) {
  if ((text.size() != 10 && text.size() != 19) || text[4] != '-' || text[7] != '-') return false;
  bool valid = true;
  const auto pair = [&](size_t at) {
    valid &= IsDigit(text[at]) && IsDigit(text[at + 1]);
    return (text[at] - '0') * 10 + (text[at + 1] - '0');
  };
  const std::array parts = {pair(0), pair(2), pair(5), pair(8)};
  const int32_t days = DayNumber(parts[0] * 100 + parts[1], parts[2], parts[3]);
  int64_t seconds = 0;
  if (text.size() == 19) {
    valid &= (text[10] == ' ' || text[10] == 'T') && text[13] == ':' && text[16] == ':' &&
             text[14] < '6' && text[17] < '6';
    for (const size_t at : {11, 14, 17}) seconds = seconds * 60 + pair(at);
  }
  const int64_t micros = seconds * kMicrosPerSecond;
  if (!valid || days == DateText::kNoDay || micros >= kMicrosPerDay) return false;
  date.days.fill(days);
  date.micros_of_day = micros;
  date.has_time = text.size() == 19;
  return true;
}

class DateScanner {
 public:
  DateScanner(std::string_view text, const Notation& notation, DateText& date)
      : at_(text.data()), end_(at_ + text.size()), notation_(notation), date_(date) {}

  bool Scan() {
    const char* const start = at_;
    if (!YearFirst()) {
      at_ = start;
      if (!notation_.lenient || !YearLast()) return false;
    }
    if (date_.days[0] == DateText::kNoDay && date_.days[1] == DateText::kNoDay) return false;
    if (at_ == end_) return true;
    if (notation_.lenient) Take(',');
    return (Take(' ') || Take('T')) && Time() && (at_ == end_ || Offset()) && at_ == end_;
  }

 private:
  bool Take(char c) {
    if (at_ == end_ || *at_ != c) return false;
    ++at_;
    return true;
  }

  bool Take(std::string_view word) {
    if (!std::string_view(at_, end_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  bool Number(int fewest, int most, int& value) {
    const char* const start = at_;
    value = 0;
    while (at_ != end_ && at_ - start < most && IsDigit(*at_)) value = value * 10 + (*at_++ - '0');
    return at_ - start >= fewest;
  }

  bool YearFirst() {
    int year = 0;
    int month = 0;
    int day = 0;
    if (!Number(4, 4, year) || at_ == end_) return false;
    const char mark = *at_++;
    if (mark != '-' && (!notation_.lenient || (mark != '/' && mark != '.'))) return false;
    // 2024.1.3 is rather a version.
    const int fewest = mark == '.' ? 2 : 1;
    if (!Number(fewest, 2, month) || !Take(mark) || !Number(fewest, 2, day)) return false;
    date_.days.fill(DayNumber(year, month, day));
    return true;
  }

  bool YearLast() {
    int first = 0;
    int second = 0;
    int year = 0;
    if (!Number(1, 2, first)) {
      if (!MonthName(first) || !Take(' ') || !Number(1, 2, second)) return false;
      Take(',');
      if (!Take(' ') || !Number(4, 4, year)) return false;
      date_.days.fill(DayNumber(year, first, second));
      return true;
    }
    if (at_ == end_) return false;
    const char mark = *at_++;
    if (mark != '/' && mark != '-' && mark != '.' && mark != ' ') return false;
    const bool named = !Number(1, 2, second);
    if (named ? !MonthName(second) : mark == ' ') return false;
    if (!Take(mark) || !Number(4, 4, year) || year < 1000) return false;
    date_.days = {DayNumber(year, second, first), DayNumber(year, first, second)};
    // Where dates have points, the day comes first.
    if (named || (mark == '.' && notation_.date_order != DateOrder::kMonthFirst)) {
      date_.days[1] = date_.days[0];
    }
    return true;
  }

  bool MonthName(int& month) {
    const char* const start = at_;
    at_ = std::find_if_not(at_, end_, IsLetter);
    if (at_ - start < 3 || at_ - start > 9) return false;
    const std::string word = AsciiLower({start, at_});
    for (month = 1; month <= 12; ++month) {
      const std::string name = AsciiLower(sql::runtime::MonthName(month));
      if (word == name || (word.size() <= 4 && name.starts_with(word))) return true;
    }
    return false;
  }

  bool Time() {
    int hour = 0;
    int minute = 0;
    int second = 0;
    if (!Number(1, 2, hour) || !Take(':') || !Number(2, 2, minute)) return false;
    int64_t micros = 0;
    if (Take(':')) {
      if (!Number(2, 2, second)) return false;
      if ((Take('.') || Take(',')) && !Fraction(micros)) return false;
    }
    if (at_ != end_ && notation_.lenient && !HalfOfDay(hour)) return false;
    date_.has_time = true;
    date_.micros_of_day =
        hour * kMicrosPerHour + minute * kMicrosPerMinute + second * kMicrosPerSecond + micros;
    return hour < 24 && minute < 60 && second < 60;
  }

  bool Fraction(int64_t& micros) {
    const char* const start = at_;
    for (int64_t unit = kMicrosPerSecond / 10; at_ != end_ && IsDigit(*at_); ++at_, unit /= 10) {
      micros += unit * (*at_ - '0');
      if (unit == 0 && *at_ != '0') date_.lost_digits = true;
    }
    return at_ != start;
  }

  bool HalfOfDay(int& hour) {
    const char* const start = at_;
    if (!Take(' ')) Take("\u202f");
    const bool afternoon = Take("PM") || Take("pm");
    if (!afternoon && !Take("AM") && !Take("am")) {
      at_ = start;
      return true;
    }
    if (hour < 1 || hour > 12) return false;
    hour = hour % 12 + (afternoon ? 12 : 0);
    return true;
  }

  bool Offset() {
    Take(' ');
    date_.offset = 0;
    if (Take('Z') || Take("UTC") || Take("GMT")) return true;
    const bool negative = Take('-');
    int hours = 0;
    int minutes = 0;
    if ((!negative && !Take('+')) || !Number(2, 2, hours)) return false;
    if ((Take(':') || at_ != end_) && !Number(2, 2, minutes)) return false;
    date_.offset = (negative ? -1 : 1) * (hours * kMicrosPerHour + minutes * kMicrosPerMinute);
    return hours <= 18 && minutes < 60;
  }

  const char* at_;
  const char* end_;
  const Notation& notation_;
  DateText& date_;
};

}  // namespace

bool ScanDate(std::string_view text, const Notation& notation, DateText& date) {
  return ScanCommonDate(text, date) || DateScanner(text, notation, date).Scan();
}

bool ScanDate(std::string_view text, const sql::runtime::DatetimeParser& pattern, DateText& date) {
  // Beyond this, microseconds would overflow.
  constexpr int64_t kMostDays = 100'000'000;
  const std::optional<sql::runtime::ParsedDatetime> parsed = pattern.Parse(text);
  if (!parsed || std::abs(parsed->days) > kMostDays) return false;
  date.days.fill(static_cast<int32_t>(parsed->days));
  date.micros_of_day = parsed->micros_of_day;
  date.has_time = parsed->micros_of_day != 0;
  date.offset = parsed->offset;
  if (!date.offset && parsed->zone) {
    const int64_t local = parsed->days * kMicrosPerDay + parsed->micros_of_day;
    date.offset = local - parsed->zone->ToInstant(local);
  }
  return true;
}

}  // namespace tarn::files
