#include "sql/runtime/numbers/decimal_math.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <compare>
#include <cstdlib>
#include <limits>
#include <string_view>

namespace tarn::sql::runtime {
namespace {

using Uint128 = unsigned __int128;

/// The most digits that a 64-bit word always holds.
constexpr int kWordDigits = 19;

Uint128 Magnitude(Int128 value) {
  return value < 0 ? -static_cast<Uint128>(value) : static_cast<Uint128>(value);
}

/// An unsigned number of 256 bits, which holds the product of any two decimals.
struct Wide {
  Uint128 high = 0;
  Uint128 low = 0;

  auto operator<=>(const Wide&) const = default;

  Wide operator+(Wide other) const {
    const Uint128 sum = low + other.low;
    return {.high = high + other.high + (sum < low ? 1 : 0), .low = sum};
  }
  Wide operator-(Wide other) const {
    return {.high = high - other.high - (low < other.low ? 1 : 0), .low = low - other.low};
  }
};

Wide Product(Uint128 a, Uint128 b) {
  const auto low_word = [](Uint128 x) -> Uint128 { return static_cast<uint64_t>(x); };
  const auto shifted = [](Uint128 x) { return Wide{.high = x >> 64, .low = x << 64}; };
  return Wide{.high = (a >> 64) * (b >> 64), .low = low_word(a) * low_word(b)} +
         shifted((a >> 64) * low_word(b)) + shifted(low_word(a) * (b >> 64));
}

/// The magnitude of `value` at a scale that is at least its own.
Wide Widen(Decimal value, int scale) {
  return Product(Magnitude(value.digits), kPowersOfTen[scale - value.scale]);
}

/// Divides `value` in place and returns the remainder. `divisor` is below 2^127.
Uint128 DivideInPlace(Wide& value, Uint128 divisor) {
  Uint128 remainder = 0;
  if (value.high != 0) {
    remainder = value.high % divisor;
    value.high /= divisor;
  }
  // Long division, by the widest step for which the partial remainder cannot overflow.
  if (remainder == 0) {
    remainder = value.low % divisor;
    value.low /= divisor;
    return remainder;
  }
  const int step = divisor >> 64 == 0 ? 64 : 1;
  for (int done = 0; done < 128; done += step) {
    remainder = (remainder << step) | (value.low >> (128 - step));
    const Uint128 digit = step == 1 ? Uint128{remainder >= divisor} : remainder / divisor;
    value.low = (value.low << step) | digit;
    remainder -= digit * divisor;
  }
  return remainder;
}

Wide DivideRounding(Wide value, Uint128 divisor) {
  const Uint128 remainder = DivideInPlace(value, divisor);
  return remainder >= divisor - remainder ? value + Wide{.low = 1} : value;
}

Wide DropDigits(Wide value, int count) {
  // Only the first digit that is dropped decides the rounding.
  for (; count > kWordDigits; count -= kWordDigits) DivideInPlace(value, kPowersOfTen[kWordDigits]);
  return count == 0 ? value : DivideRounding(value, kPowersOfTen[count]);
}

std::optional<Int128> Narrow(Wide value, bool negative) {
  if (value >= Wide{.low = static_cast<Uint128>(kPowersOfTen.back())}) return std::nullopt;
  const auto digits = static_cast<Int128>(value.low);
  return negative ? -digits : digits;
}

bool SignsDiffer(Decimal a, Decimal b) { return (a.digits < 0) != (b.digits < 0); }

Wide WholeQuotient(Decimal a, Decimal b) {
  const int common = std::max(a.scale, b.scale);
  Wide x = Widen(a, common);
  const Wide y = Widen(b, common);
  if (x < y) return {};
  DivideInPlace(x, y.low);
  return x;
}

template <typename Floating>
Floating ToFloating(Decimal value) {
  // If both sides of the division are exact, its result is the nearest.
  constexpr int kMaxExactPower = sizeof(Floating) == sizeof(double) ? 22 : 10;
  if (Magnitude(value.digits) >> std::numeric_limits<Floating>::digits == 0 && value.scale >= 0 &&
      value.scale <= kMaxExactPower) {
    return static_cast<Floating>(static_cast<int64_t>(value.digits)) /
           static_cast<Floating>(kPowersOfTen[value.scale]);
  }
  const std::string text = fmt::format("{}e{}", value.digits, -value.scale);
  if constexpr (sizeof(Floating) == sizeof(double)) {
    return std::strtod(text.c_str(), nullptr);
  } else {
    return std::strtof(text.c_str(), nullptr);
  }
}

template <typename Floating>
Decimal Shortest(Floating value) {
  std::array<char, 32> buffer{};
  const char* end =
      std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::scientific).ptr;
  // Java weighs two digits against one, which makes the smallest 4.9E-324 and not 5E-324.
  if (std::fpclassify(value) == FP_SUBNORMAL && std::find(buffer.cbegin(), end, '.') == end) {
    end = std::to_chars(buffer.begin(), buffer.end(), value, std::chars_format::scientific, 1).ptr;
  }
  const std::string_view text(buffer.data(), end);
  const size_t exponent_at = text.find('e');
  Decimal result{.scale = -1};
  for (const char c : text.substr(0, exponent_at)) {
    if (c < '0') continue;
    result.digits = (result.digits * 10) + (c - '0');
    ++result.scale;
  }
  result.scale -= static_cast<int>(std::strtol(&buffer.at(exponent_at + 1), nullptr, 10));
  if (value < 0) result.digits = -result.digits;
  return result;
}

}  // namespace

std::optional<Int128> Rescale(Decimal value, int scale, Rounding rounding) {
  const int dropped = value.scale - scale;
  if (value.digits == 0) return 0;
  if (dropped <= 0) {
    if (-dropped > kMaxDecimalPrecision) return std::nullopt;
    if (!FitsPrecision(value.digits, kMaxDecimalPrecision + dropped)) return std::nullopt;
    return value.digits * kPowersOfTen[-dropped];
  }
  Int128 kept = 0;
  Int128 rest = value.digits;
  std::strong_ordering against_half = std::strong_ordering::less;
  if (dropped <= kMaxDecimalPrecision) {
    kept = value.digits / kPowersOfTen[dropped];
    rest -= kept * kPowersOfTen[dropped];
    against_half = Magnitude(rest) <=> Magnitude(kPowersOfTen[dropped] / 2);
  }
  const Int128 away = kept + (value.digits < 0 ? -1 : 1);
  switch (rounding) {
    case Rounding::kHalfUp:
      return std::is_gteq(against_half) ? away : kept;
    case Rounding::kHalfEven:
      if (std::is_eq(against_half)) return kept % 2 == 0 ? kept : away;
      return std::is_gt(against_half) ? away : kept;
    case Rounding::kFloor:
      return rest < 0 ? away : kept;
    case Rounding::kCeiling:
      return rest > 0 ? away : kept;
  }
  return std::nullopt;
}

std::optional<Int128> Add(Decimal a, Decimal b, int scale) {
  const int common = std::max(a.scale, b.scale);
  const Wide x = Widen(a, common);
  const Wide y = Widen(b, common);
  const Wide sum = SignsDiffer(a, b) ? std::max(x, y) - std::min(x, y) : x + y;
  return Narrow(DropDigits(sum, common - scale), (x > y ? a : b).digits < 0);
}

std::optional<Int128> Multiply(Decimal a, Decimal b, int scale) {
  const Wide product = Product(Magnitude(a.digits), Magnitude(b.digits));
  return Narrow(DropDigits(product, a.scale + b.scale - scale), SignsDiffer(a, b));
}

std::optional<Int128> Divide(Decimal a, Decimal b, int scale) {
  int shift = scale + b.scale - a.scale;
  if (shift < 0) {
    Wide whole{.low = Magnitude(a.digits) / Magnitude(b.digits)};
    return Narrow(DropDigits(whole, -shift), SignsDiffer(a, b));
  }
  if (shift > kMaxDecimalPrecision) {
    // A dividend that outgrows 76 digits gives a quotient of more than 38.
    const auto digits = Rescale({.digits = a.digits}, shift - kMaxDecimalPrecision);
    if (!digits) return std::nullopt;
    a.digits = *digits;
    shift = kMaxDecimalPrecision;
  }
  const Wide dividend = Product(Magnitude(a.digits), kPowersOfTen[shift]);
  return Narrow(DivideRounding(dividend, Magnitude(b.digits)), SignsDiffer(a, b));
}

std::optional<Int128> DivideWhole(Decimal a, Decimal b) {
  return Narrow(WholeQuotient(a, b), SignsDiffer(a, b));
}

bool QuotientFits39Digits(Decimal a, Decimal b) {
  const Wide limit = Product(kPowersOfTen.back(), 10);
  if (Widen(a, std::max(a.scale, b.scale)) < limit) return true;
  for (Wide quotient = WholeQuotient(a, b); quotient >= limit;) {
    if (DivideInPlace(quotient, 10) != 0) return false;
  }
  return true;
}

bool QuotientFits128Bits(Decimal a, Decimal b) {
  return Widen(a, std::max(a.scale, b.scale)).high == 0 || WholeQuotient(a, b).high == 0;
}

Int128 Remainder(Decimal a, Decimal b) {
  // Only one of the two grows, so the smaller still fits in 38 digits.
  const int common = std::max(a.scale, b.scale);
  Wide x = Widen(a, common);
  const Wide y = Widen(b, common);
  const auto remainder = static_cast<Int128>(x < y ? x.low : DivideInPlace(x, y.low));
  return a.digits < 0 ? -remainder : remainder;
}

double ToDouble(Decimal value) { return ToFloating<double>(value); }
float ToFloat(Decimal value) { return ToFloating<float>(value); }

Decimal ShortestDecimal(double value) { return Shortest(value); }
Decimal ShortestDecimal(float value) { return Shortest(value); }

}  // namespace tarn::sql::runtime
