// Patterns in Trino's notations, and writing by them.

#include "sql/runtime/datetime/joda_pattern.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/error.h"
#include "sql/runtime/datetime/math.h"
#include "sql/runtime/datetime/pattern.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;

constexpr size_t kMaxYearDigits = 9;

bool IsAmong(char c, Text letters) { return letters.find(c) != Text::npos; }

/// A year takes only as many digits as it has letters, until `WidenYears`.
JodaPart FieldPart(char letter, size_t count) {
  JodaPart part{.letter = letter, .count = count};
  if (IsAmong(letter, "CSYexy")) part.max_digits = count;
  if (IsAmong(letter, "HKdhkmsw") || (letter == 'M' && count <= 2)) {
    part.max_digits = std::max<size_t>(count, 2);
  }
  if (letter == 'D') part.max_digits = std::max<size_t>(count, 3);
  return part;
}

/// A year that no number follows at once may be longer than its letters.
void WidenYears(std::vector<JodaPart>& parts) {
  for (size_t i = 0; i < parts.size(); ++i) {
    if (IsAmong(parts[i].letter, "Yxy") &&
        (i + 1 == parts.size() || parts[i + 1].max_digits == 0)) {
      parts[i].max_digits = std::max(parts[i].count, kMaxYearDigits);
    }
  }
}

void AppendJodaParts(Text pattern, std::vector<JodaPart>& parts) {
  bool quoted = false;
  for (Text rest = pattern; !rest.empty();) {
    const char c = rest[0];
    size_t length = 1;
    if (rest.starts_with("''")) {
      parts.push_back({.text = "'"});
      length = 2;
    } else if (c == '\'') {
      quoted = !quoted;
    } else if (quoted || !IsLetter(c)) {
      parts.push_back({.text = std::string(1, c)});
    } else if (IsAmong(c, "CDEGHKMSYZadehkmswxyz")) {
      length = std::min(rest.find_first_not_of(c), rest.size());
      parts.push_back(FieldPart(c, length));
    } else {
      FailPattern(pattern, fmt::format("{} is not a field; put plain text in single quotes", c));
    }
    rest.remove_prefix(length);
  }
}

struct Specifier {
  Text written;
  Text meaning;
};

constexpr auto kMySqlSpecifiers = std::to_array<Specifier>(
    {{"a", "E"},      {"b", "MMM"},        {"c", "M"},        {"d", "dd"},   {"e", "d"},
     {"f", "SSSSSS"}, {"H", "HH"},         {"h", "hh"},       {"I", "hh"},   {"i", "mm"},
     {"j", "DDD"},    {"k", "H"},          {"l", "h"},        {"M", "MMMM"}, {"m", "MM"},
     {"p", "a"},      {"r", "hh:mm:ss a"}, {"S", "ss"},       {"s", "ss"},   {"v", "ww"},
     {"y", "yy"},     {"W", "EEEE"},       {"T", "HH:mm:ss"}, {"x", "xxxx"}, {"Y", "yyyy"}});

constexpr auto kTeradataSpecifiers = std::to_array<Specifier>({{"dd", "dd"},
                                                               {"hh24", "HH"},
                                                               {"hh", "hh"},
                                                               {"mi", "mm"},
                                                               {"mm", "MM"},
                                                               {"ss", "ss"},
                                                               {"yyyy", "yyyy"},
                                                               {"yy", "yy"}});

void AppendMySqlParts(Text pattern, std::vector<JodaPart>& parts) {
  for (size_t i = 0; i < pattern.size(); ++i) {
    const bool is_escaped = pattern[i] == '%';
    if (is_escaped && ++i == pattern.size()) break;
    const Text written = pattern.substr(i, 1);
    if (is_escaped && IsAmong(pattern[i], "DUVXuw")) {
      FailPattern(pattern, fmt::format("Trino has no %{}", written));
    }
    const auto* known = std::ranges::find(kMySqlSpecifiers, written, &Specifier::written);
    if (!is_escaped || known == kMySqlSpecifiers.end()) {
      parts.push_back({.text = std::string(written)});
      continue;
    }
    AppendJodaParts(known->meaning, parts);
    if (written == "f") parts.back().max_digits = 9;
  }
}

void AppendTeradataParts(Text pattern, std::vector<JodaPart>& parts) {
  for (Text rest = pattern; !rest.empty();) {
    const auto* known = std::ranges::find_if(
        kTeradataSpecifiers, [&](const Specifier& s) { return rest.starts_with(s.written); });
    if (known != kTeradataSpecifiers.end()) {
      AppendJodaParts(known->meaning, parts);
      rest.remove_prefix(known->written.size());
    } else if (IsAmong(rest[0], "-/,.;: \t\r\n")) {
      parts.push_back({.text = std::string(1, rest[0])});
      rest.remove_prefix(1);
    } else {
      FailPattern(pattern, "it may hold only yyyy, yy, mm, dd, hh24, hh, mi, ss and punctuation");
    }
  }
}

/// The value of a field that is a plain number.
int64_t NumberOf(const JodaPart& part, int64_t days, CivilDate date, int64_t time) {
  const auto year = [&](int64_t value) { return part.count == 2 ? std::abs(value) % 100 : value; };
  switch (part.letter) {
    case 'C':
      return std::abs(date.year) / 100;
    case 'Y':
      return year(date.year < 1 && part.count != 2 ? 1 - date.year : date.year);
    case 'y':
      return year(date.year);
    case 'x':
      return year(IsoWeekOf(days).year);
    case 'w':
      return IsoWeekOf(days).week;
    case 'e':
      return Weekday(days) + 1;
    case 'M':
      return date.month;
    default:
      return NumberOfField(part.letter, days, date, time);
  }
}

}  // namespace

JodaPattern::JodaPattern(Notation notation, Text pattern) : notation_(notation) {
  switch (notation) {
    case Notation::kJoda:
      AppendJodaParts(pattern, parts_);
      WidenYears(parts_);
      break;
    case Notation::kMySql:
      AppendMySqlParts(pattern, parts_);
      break;
    case Notation::kTeradata:
      AppendTeradataParts(pattern, parts_);
  }
  if (parts_.empty()) FailPattern(pattern, "it is empty");
}

bool JodaPattern::has_zone() const {
  return std::ranges::any_of(parts_,
                             [](const JodaPart& part) { return IsAmong(part.letter, "Zz"); });
}

std::string JodaPattern::Format(int64_t instant, const TimeZone& zone) const {
  const int64_t local = zone.ToLocal(instant);
  const int64_t days = FloorDiv(local, kMicrosPerDay);
  const int64_t time = FloorMod(local, kMicrosPerDay);
  const CivilDate date = ToCivil(days);
  std::string out;
  for (const JodaPart& part : parts_) {
    const size_t count = part.count;
    if (part.letter == 0) {
      out += part.text;
    } else if (part.letter == 'S') {
      AppendNumber(out, time % kMicrosPerSecond / 1000, 3);
      out.resize(out.size() - 3 + count, '0');
    } else if (part.max_digits > 0) {
      AppendNumber(out, NumberOf(part, days, date, time), count);
    } else if (part.letter == 'M' || part.letter == 'E') {
      const Text name = part.letter == 'M' ? MonthName(date.month) : WeekdayName(Weekday(days));
      out += count >= 4 ? name : name.substr(0, 3);
    } else if (part.letter == 'a') {
      out += time < 12 * kMicrosPerHour ? "AM" : "PM";
    } else if (part.letter == 'G') {
      out += date.year < 1 ? "BC" : "AD";
    } else if (part.letter == 'z') {
      out += zone_names_.Of(zone, instant, count >= 4);
    } else {
      out += count >= 3 ? zone_names_.CurrentId(zone) : FormatOffset(local - instant, count == 2);
    }
  }
  return out;
}

std::string FormatOffset(int64_t offset, bool with_colon) {
  const int64_t minutes = std::abs(offset) / kMicrosPerMinute;
  return fmt::format("{}{:02}{}{:02}", offset < 0 ? '-' : '+', minutes / 60, with_colon ? ":" : "",
                     minutes % 60);
}

}  // namespace tarn::sql::runtime
