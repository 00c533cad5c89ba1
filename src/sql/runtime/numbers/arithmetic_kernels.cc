// The operators on numbers and intervals that DuckDB's do not match.

#include <algorithm>
#include <cmath>

#include "sql/runtime/numbers.h"
#include "sql/runtime/numbers/family.h"

namespace tarn::sql::runtime {
namespace {

using Exact = std::optional<Int128>;
using Real = std::optional<double>;

inline Exact AddExact(const Context& c, Int128 a, Int128 b) {
  const Decimal x = DecimalAt(c, 0, a);
  const Decimal y = DecimalAt(c, 1, b);
  const int scale = c.result().scale();
  Int128 sum = 0;
  if (x.scale == scale && y.scale == scale && !__builtin_add_overflow(a, b, &sum)) {
    return Checked(c, sum);
  }
  return Checked(c, Add(x, y, scale));
}

/// Both engines find a remainder by way of the quotient, and fail if that outgrows what they hold
/// it in. Even `try_mod` does.
template <bool (*kQuotientFits)(Decimal, Decimal)>
Exact RemainderExact(const Context& c, Int128 a, Int128 b) {
  if (b == 0) return RejectZeroDivisor(c);
  const Decimal x = DecimalAt(c, 0, a);
  const Decimal y = DecimalAt(c, 1, b);
  if (y.scale > x.scale && !kQuotientFits(x, y)) {
    Fail(ErrorCode::kOverflow,
         "Arithmetic overflow: the quotient behind a remainder has too many digits.");
  }
  return Remainder(x, y);
}

void AddExactKernels(KernelTable& table) {
  table.AddFallible("add", [](Context& c, Int128 a, Int128 b) { return AddExact(c, a, b); });
  table.AddFallible("subtract", [](Context& c, Int128 a, Int128 b) { return AddExact(c, a, -b); });
  table.AddFallible("negate", [](Context& c, Int128 a) { return Checked(c, -a); });
  table.AddFallible("magnitude", [](Context& c, Int128 a) { return Checked(c, a < 0 ? -a : a); });
  table.AddFallible("checked", [](Context& c, Int128 a) { return Checked(c, a); });
  // For a sum of decimals that is yet to be divided. It is the greatest number if it overflowed.
  table.AddFallible("checked_128_bits", [](Context& c, Int128 a) {
    constexpr Int128 kGreatest = ~(Int128{1} << 127);
    return a != kGreatest ? Exact(a) : Checked(c, std::nullopt);
  });
  table.AddFallible("multiply", [](Context& c, Int128 a, Int128 b) {
    const Decimal x = DecimalAt(c, 0, a);
    const Decimal y = DecimalAt(c, 1, b);
    const int scale = c.result().scale();
    if (x.scale + y.scale == scale && FitsInt64(a) && FitsInt64(b)) [[likely]] {
      return Checked(c, Int128{static_cast<int64_t>(a)} * static_cast<int64_t>(b));
    }
    return Checked(c, Multiply(x, y, scale));
  });
  // For results whose type has all the digits of both factors, so that nothing can go wrong.
  table.Add("multiply_wide", [](Context&, Int128 a, Int128 b) { return a * b; });
  table.Add("multiply_narrow", [](Context&, int64_t a, int64_t b) { return Int128{a} * b; });
  table.AddFallible("divide", [](Context& c, Int128 a, Int128 b) -> Exact {
    if (b == 0) return RejectZeroDivisor(c);
    return Checked(c, Divide(DecimalAt(c, 0, a), DecimalAt(c, 1, b), c.result().scale()));
  });
  table.AddFallible("div", [](Context& c, Int128 a, Int128 b) -> Exact {
    if (b == 0) return RejectZeroDivisor(c);
    return Checked(c, DivideWhole(DecimalAt(c, 0, a), DecimalAt(c, 1, b)));
  });
  table.AddFallible("remainder", [](Context& c, Int128 a, Int128 b) {
    return RemainderExact<QuotientFits39Digits>(c, a, b);
  });
  table.AddFallible("trino_remainder", [](Context& c, Int128 a, Int128 b) {
    return RemainderExact<QuotientFits128Bits>(c, a, b);
  });
  table.AddFallible("pmod", [](Context& c, Int128 a, Int128 b) -> Exact {
    const Exact remainder = RemainderExact<QuotientFits39Digits>(c, a, b);
    if (!remainder) return std::nullopt;
    const Decimal divisor = DecimalAt(c, 1, b);
    const Decimal rest{*remainder, c.result().scale()};
    if (rest.digits >= 0) return rest.digits;
    if (b > 0) return Checked(c, Add(rest, divisor, rest.scale));
    // Adding a negative divisor and dividing again gives the same remainder, unless the sum wraps.
    if (c.result().is(TypeKind::kInt)) return static_cast<int32_t>(rest.digits + b) % b;
    if (c.result().is(TypeKind::kBigInt)) return static_cast<int64_t>(rest.digits + b) % b;
    return rest.digits;
  });
}

double UnitsOfInterval(int64_t interval, int64_t unit) {
  const int64_t count = interval / unit;
  return static_cast<double>(count);
}

Exact WholeUnits(const Context& c, double count, int64_t unit) {
  const Exact whole = Truncate(count);
  return Checked(c, whole ? Exact(*whole * unit) : std::nullopt);
}

void AddFloatingKernels(KernelTable& table) {
  table.Add("negate_real", [](Context&, double a) { return -a; });
  table.AddFallible("divide_real", [](Context& c, double a, double b) -> Real {
    if (b == 0) return RejectZeroDivisor(c);
    return a / b;
  });
  table.AddFallible("remainder_real", [](Context& c, double a, double b) -> Real {
    if (b == 0) return RejectZeroDivisor(c);
    return std::fmod(a, b);
  });
  table.Add("ieee_divide", [](Context&, double a, double b) { return a / b; });
  table.Add("ieee_remainder", [](Context&, double a, double b) { return std::fmod(a, b); });
  table.AddFallible("pmod_real", [](Context& c, double a, double b) -> Real {
    if (b == 0) return RejectZeroDivisor(c);
    const double rest = std::fmod(a, b);
    const double sum = c.result().is(TypeKind::kFloat) ? static_cast<float>(rest + b) : rest + b;
    return rest < 0 ? std::fmod(sum, b) : rest;
  });
  table.AddFallible("multiply_interval", [](Context& c, int64_t a, double b) {
    return Checked(c, Truncate(std::round(static_cast<double>(a) * b)));
  });
  table.AddFallible("divide_interval", [](Context& c, int64_t a, double b) -> Exact {
    if (b == 0) return RejectZeroDivisor(c);
    return Checked(c, Truncate(std::round(static_cast<double>(a) / b)));
  });
  table.AddFallible("multiply_units", [](Context& c, int64_t a, double b, int64_t unit) {
    return WholeUnits(c, UnitsOfInterval(a, unit) * b, unit);
  });
  table.AddFallible("divide_units", [](Context& c, int64_t a, double b, int64_t unit) -> Exact {
    if (b == 0) return RejectZeroDivisor(c);
    return WholeUnits(c, UnitsOfInterval(a, unit) / b, unit);
  });
}

}  // namespace

void AddArithmeticKernels(KernelTable& table) {
  AddExactKernels(table);
  AddFloatingKernels(table);
}

}  // namespace tarn::sql::runtime
