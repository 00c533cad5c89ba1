#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/calendar.h"
#include "base/time_zone.h"
#include "sql/runtime/datetime/zone_names.h"

namespace tarn::sql::runtime {

/// One step of a pattern: a run of a letter, a bracket of an optional section, or plain text.
struct PatternPart {
  /// 0 for plain text.
  char letter = 0;
  size_t count = 0;
  std::string text;
};

/// Cuts a pattern such as "yyyy-MM-dd" into its parts, with every section closed. Throws
/// `kInvalidArgument` for what Spark refuses too.
std::vector<PatternPart> SplitPattern(std::string_view pattern);

/// From 1 for January.
std::string_view MonthName(int month);
/// From 0 for Monday.
std::string_view WeekdayName(int weekday);

/// The value of one of the fields D, d, F, g, H, k, K, h, m and s. `date` is that of `days`.
int64_t NumberOfField(char letter, int64_t days, CivilDate date, int64_t time);

/// Appends `value` with its sign, and zeros before its digits to make them `width`.
void AppendNumber(std::string& out, int64_t value, size_t width);

/// Writes timestamps by one of Java's patterns, as Spark does. Not thread-safe.
class DatetimeFormatter {
 public:
  /// Throws as `SplitPattern` does.
  static DatetimeFormatter For(std::string_view pattern);

  std::string Format(int64_t instant, const TimeZone& zone) const;

 private:
  std::vector<PatternPart> parts_;
  bool has_era_ = false;
  mutable ZoneNames zone_names_;
};

/// Throws kInvalidArgument.
[[noreturn]] void FailPattern(std::string_view pattern, std::string_view reason);

struct ParsedDatetime {
  int64_t days = 0;
  int64_t micros_of_day = 0;
  /// Local time minus UTC, if the text gave it.
  std::optional<int64_t> offset;
  /// The zone that the text named.
  std::optional<TimeZone> zone;
};

/// Reads timestamps by one of Java's patterns, as strictly as Spark does.
class DatetimeParser {
 public:
  /// Throws as `SplitPattern` does, also for letters that can only be written.
  static DatetimeParser For(std::string_view pattern);

  /// Fields that the pattern lacks are those of 1970-01-01 00:00.
  std::optional<ParsedDatetime> Parse(std::string_view text) const;

 private:
  std::vector<PatternPart> parts_;
  /// For each part, the digits that it must leave to the numbers straight after it.
  std::vector<size_t> reserved_;
};

}  // namespace tarn::sql::runtime
