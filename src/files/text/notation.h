#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/time_zone.h"
#include "files/format.h"

namespace tarn::sql::runtime {
class DatetimeParser;
}  // namespace tarn::sql::runtime

namespace tarn::files {

enum class DateOrder : uint8_t { kUnknown, kDayFirst, kMonthFirst };

/// How a column writes its numbers and dates. The default is how programs do: 1234.5, 2024-01-31.
struct Notation {
  /// From the options `decimal`, `dateformat`, `timestampformat`, `timestampntzformat` and
  /// `timezone`. With `options.detect` it is lenient, and what they leave open is unknown.
  static Notation From(const ReadOptions& options);

  /// Whether people's forms count too: 1,234.50, (7.25), 31/01/2024, 31 Jan 2024, NULL.
  bool lenient = false;
  /// A point, a comma, or 0 if unknown.
  char decimal_mark = '.';
  DateOrder date_order = DateOrder::kUnknown;
  /// Each may be null.
  std::shared_ptr<const sql::runtime::DatetimeParser> date_pattern;
  std::shared_ptr<const sql::runtime::DatetimeParser> timestamp_pattern;
  std::shared_ptr<const sql::runtime::DatetimeParser> timestamp_ntz_pattern;
  /// For text that names no zone in a column of instants.
  TimeZone zone;
};

/// `text` without the spaces, no-break spaces, tabs and line ends around it.
std::string_view TrimSpaces(std::string_view text);

/// Whether this is how databases and R write a missing value. In a column of text, it is text.
bool IsNullWord(std::string_view text);

/// A value for a message: in quotes, printable, and cut short if it is long.
std::string QuoteValue(std::string_view text);

/// The sentence that says how `text`, a number or a date, can be read, and which option settles it.
std::string DescribeAmbiguity(std::string_view text, bool is_date);

}  // namespace tarn::files
