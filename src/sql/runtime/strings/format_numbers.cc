// Java rounds half up from a double's shortest digits, so printf's answers would differ.

#include <algorithm>
#include <bit>
#include <cmath>

#include "sql/runtime/numbers/decimal_math.h"
#include "sql/runtime/strings/format_spec.h"

namespace tarn::sql::runtime::strings {
namespace {

/// A magnitude, as 0.digits times ten to the `point`.
struct Digits {
  std::string digits;
  int64_t point = 0;

  Digits(Int128 unscaled, int scale)
      : digits(FormatDecimal(unscaled < 0 ? -unscaled : unscaled, 0)),
        point(std::ssize(digits) - scale) {}

  /// Keeps that many digits, which may be none.
  void Round(int64_t count) {
    if (count >= std::ssize(digits)) return;
    const bool up = count >= 0 && digits[count] >= '5';
    digits.resize(std::max<int64_t>(count, 0));
    if (!up) return;
    while (digits.ends_with('9')) digits.pop_back();
    if (digits.empty()) {
      digits = "1";
      ++point;
    } else {
      ++digits.back();
    }
  }

  /// The digits at those places, with zeros around them.
  std::string Between(int64_t from, int64_t to) const {
    std::string result(to - from, '0');
    for (int64_t i = std::max<int64_t>(from, 0); i < std::min(to, std::ssize(digits)); ++i) {
      result[i - from] = digits[i];
    }
    return result;
  }
};

std::string Grouped(const FormatSpec& spec, std::string whole) {
  if (!spec.has(',')) return whole;
  for (int64_t at = std::ssize(whole) - 3; at > 0; at -= 3) whole.insert(at, ",");
  return whole;
}

Text DecimalPoint(const FormatSpec& spec, int64_t places) {
  return places > 0 || spec.has('#') ? "." : "";
}

std::string Plain(const FormatSpec& spec, Digits number, int64_t places) {
  number.Round(number.point + places);
  const std::string whole = number.point > 0 ? number.Between(0, number.point) : "0";
  return fmt::format("{}{}{}", Grouped(spec, whole), DecimalPoint(spec, places),
                     number.Between(number.point, number.point + places));
}

std::string Scientific(const FormatSpec& spec, Digits number, int64_t places) {
  number.Round(places + 1);
  return fmt::format("{}{}{}e{:+03}", number.Between(0, 1), DecimalPoint(spec, places),
                     number.Between(1, places + 1), number.point - 1);
}

std::string FormatMagnitude(const FormatSpec& spec, Digits number) {
  const int64_t precision = spec.precision.value_or(6);
  if (spec.conversion == 'f') return Plain(spec, std::move(number), precision);
  if (spec.conversion == 'e') return Scientific(spec, std::move(number), precision);
  const int64_t significant = std::max<int64_t>(precision, 1);
  number.Round(significant);
  const int64_t point = number.point;
  if (point < -3 || point > significant || (number.digits == "0" && point != 1)) {
    return Scientific(spec, std::move(number), significant - 1);
  }
  return Plain(spec, std::move(number), significant - point);
}

/// Adds the sign, and zeros between `prefix` and `body` if the flags ask for them.
std::string WithSign(const FormatSpec& spec, bool negative, Text body, Text prefix = "") {
  const bool bracketed = negative && spec.has('(');
  std::string result;
  if (negative) {
    result = bracketed ? "(" : "-";
  } else if (spec.has('+') || spec.has(' ')) {
    result = spec.has('+') ? "+" : " ";
  }
  result += prefix;
  const int64_t missing = spec.width - std::ssize(result) - std::ssize(body) - (bracketed ? 1 : 0);
  if (spec.has('0') && missing > 0) result.append(missing, '0');
  return result.append(body).append(bracketed ? ")" : "");
}

std::string Hexadecimal(double magnitude) {
  if (magnitude == 0) return "0.0p0";
  const auto bits = std::bit_cast<uint64_t>(magnitude);
  const auto exponent = static_cast<int>(bits >> 52);
  std::string fraction = fmt::format("{:013x}", bits & ((uint64_t{1} << 52) - 1));
  while (fraction.size() > 1 && fraction.ends_with('0')) fraction.pop_back();
  return fmt::format("{}.{}p{}", exponent > 0 ? 1 : 0, fraction, std::max(exponent, 1) - 1023);
}

}  // namespace

std::string FormatInteger(const FormatSpec& spec, int64_t value, int bits) {
  const auto raw = static_cast<uint64_t>(value);
  if (spec.conversion == 'd') {
    return WithSign(spec, value < 0, Grouped(spec, fmt::to_string(value < 0 ? -raw : raw)));
  }
  if (spec.flags.find_first_of("+ (") != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument, "In a format, {} cannot have a flag for the sign.",
         spec.text);
  }
  const uint64_t pattern = raw & (~uint64_t{0} >> (64 - bits));
  if (spec.conversion == 'o') {
    return WithSign(spec, false, fmt::format("{:o}", pattern), spec.has('#') ? "0" : "");
  }
  return WithSign(spec, false, fmt::format("{:x}", pattern), spec.has('#') ? "0x" : "");
}

std::string FormatDouble(const FormatSpec& spec, double value) {
  if (std::isnan(value)) return "NaN";
  const bool negative = std::signbit(value);
  if (std::isinf(value)) {
    FormatSpec unpadded = spec;
    unpadded.width = 0;
    return WithSign(unpadded, negative, "Infinity");
  }
  if (spec.conversion == 'a') return WithSign(spec, negative, Hexadecimal(std::abs(value)), "0x");
  const Decimal shortest = value == 0 ? Decimal() : ShortestDecimal(value);
  return WithSign(spec, negative, FormatMagnitude(spec, {shortest.digits, shortest.scale}));
}

std::string FormatBigDecimal(const FormatSpec& spec, Int128 digits, int scale) {
  return WithSign(spec, digits < 0, FormatMagnitude(spec, {digits, scale}));
}

std::string BigDecimalText(Int128 digits, int scale) {
  const Digits number(digits, scale);
  if (number.point > -6) return FormatDecimal(digits, scale);
  return fmt::format("{}{}{}{}E{}", digits < 0 ? "-" : "", number.digits[0],
                     number.digits.size() > 1 ? "." : "", number.digits.substr(1),
                     number.point - 1);
}

}  // namespace tarn::sql::runtime::strings
