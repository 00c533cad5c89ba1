#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "files/text/notation.h"

namespace tarn::files {

/// A date, and perhaps a time, as found in text.
struct DateText {
  static constexpr int32_t kNoDay = INT32_MIN;

  /// Days since 1970 if the day comes first, and if the month does. They are equal in a form that
  /// leaves no choice, and `kNoDay` where there is no such date.
  std::array<int32_t, 2> days = {kNoDay, kNoDay};
  int64_t micros_of_day = 0;
  /// Local time minus UTC, if the text gave it.
  std::optional<int64_t> offset;
  bool has_time = false;
  /// Whether digits after the microseconds were cut off, and not all of them zeros.
  bool lost_digits = false;
};

/// Takes 2024-01-31, then perhaps a time and an offset. A lenient notation also takes 2024/1/31,
/// 31.01.2024, 31/01/2024, 1/31/2024, 31-Jan-2024, "January 31, 2024" and 1:30 PM, but never a year
/// of two digits.
bool ScanDate(std::string_view text, const Notation& notation, DateText& date);

/// By a pattern that the user gave.
bool ScanDate(std::string_view text, const sql::runtime::DatetimeParser& pattern, DateText& date);

}  // namespace tarn::files
