#pragma once

// The forms of numbers in text. Short plain ones are most of a large file, and have a fast way.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/decimal.h"

namespace tarn::files {

/// An optional minus, digits, and perhaps a mark and more digits: 18 digits at most.
struct ShortNumber {
  /// Whether the mark could as well group thousands, as in 1,234.
  bool may_be_grouped() const { return scale == 3 && whole_digits <= 3 && !starts_with_zero; }

  uint64_t digits = 0;
  int whole_digits = 0;
  int scale = 0;
  /// A point, a comma or 0.
  char mark = 0;
  bool negative = false;
  bool starts_with_zero = false;
};

/// `text` must not be empty.
[[gnu::always_inline]] inline bool ScanShortNumber(std::string_view text, ShortNumber& number) {
  const char* at = text.data();
  const char* const end = at + text.size();
  number.negative = *at == '-';
  at += number.negative;
  uint64_t digits = 0;
  const auto take_digits = [&] {
    const char* const start = at;
    for (; at != end && static_cast<uint8_t>(*at - '0') < 10; ++at) {
      digits = digits * 10 + (*at - '0');
    }
    return static_cast<int>(at - start);
  };
  number.starts_with_zero = at != end && *at == '0';
  number.whole_digits = take_digits();
  if (at != end) {
    if (*at != '.' && *at != ',') return false;
    number.mark = *at++;
    number.scale = take_digits();
    if (at != end || number.scale == 0) return false;
  }
  number.digits = digits;
  return number.whole_digits > 0 && number.whole_digits + number.scale <= 18;
}

/// `text` as programs write it, "-1234.5e3", if it is a number with `mark` as its decimal mark.
/// If `lenient`, thousands may be grouped, and a number with a fraction may be negative by brackets
/// or a minus after it.
std::optional<std::string> ToPlainNumber(std::string_view text, char mark, bool lenient);

/// Whether this is a number with a sign of currency or of per cent beside it.
bool IsAmountWithUnit(std::string_view text);

/// The value of NaN, Inf or Infinity, with any sign and in any case.
std::optional<double> ParseNonFinite(std::string_view text);

/// A number as `digits` times ten to the power of `exponent`.
struct Significand {
  /// Of what `ToPlainNumber` or `std::to_chars` gave.
  static Significand Of(std::string_view plain);

  /// Its digits at `scale`. Missing if they are more than 38, or would have to be rounded.
  std::optional<Int128> AtScale(int scale) const;
  bool operator==(const Significand&) const = default;

  bool negative = false;
  /// Without zeros at either end, so empty for zero.
  std::string digits;
  int exponent = 0;
};

}  // namespace tarn::files
