#pragma once

// Exact arithmetic on decimals. A result is rounded half away from zero to the scale asked for,
// and is missing if it needs more than 38 digits.

#include <array>
#include <cstdint>
#include <optional>

#include "base/decimal.h"

namespace tarn::sql::runtime {

struct Decimal {
  Int128 digits = 0;
  /// May be any number where only `Rescale` sees it; otherwise from 0 to 38.
  int scale = 0;
};

enum class Rounding : uint8_t { kHalfUp, kHalfEven, kFloor, kCeiling };

inline constexpr auto kPowersOfTen = [] {
  std::array<Int128, kMaxDecimalPrecision + 1> powers{};
  for (int i = 0; i <= kMaxDecimalPrecision; ++i) powers.at(i) = PowerOfTen(i);
  return powers;
}();

inline bool FitsPrecision(Int128 digits, int precision) {
  return digits < kPowersOfTen[precision] && digits > -kPowersOfTen[precision];
}

inline bool FitsInt64(Int128 value) { return value == static_cast<int64_t>(value); }

std::optional<Int128> Rescale(Decimal value, int scale, Rounding rounding = Rounding::kHalfUp);

std::optional<Int128> Add(Decimal a, Decimal b, int scale);
std::optional<Int128> Multiply(Decimal a, Decimal b, int scale);

// For these five, `b` must not be zero.
std::optional<Int128> Divide(Decimal a, Decimal b, int scale);
/// The whole part of the quotient.
std::optional<Int128> DivideWhole(Decimal a, Decimal b);
/// Has the sign of `a` and the larger of the two scales.
Int128 Remainder(Decimal a, Decimal b);
/// Whether the whole part of the quotient has at most 39 digits before its trailing zeros.
bool QuotientFits39Digits(Decimal a, Decimal b);
/// Whether the magnitude of the whole part of the quotient is below 2^128.
bool QuotientFits128Bits(Decimal a, Decimal b);

/// The nearest value of the type.
double ToDouble(Decimal value);
float ToFloat(Decimal value);

/// The shortest decimal that reads back as `value`, which must be finite.
Decimal ShortestDecimal(double value);
Decimal ShortestDecimal(float value);

}  // namespace tarn::sql::runtime
