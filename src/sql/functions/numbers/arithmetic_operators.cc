#include <algorithm>
#include <tuple>

#include "sql/calendar_interval_type.h"
#include "sql/functions/comparison.h"
#include "sql/functions/datetime/arithmetic.h"
#include "sql/functions/datetime/calendar_intervals.h"
#include "sql/functions/declare.h"
#include "sql/functions/numbers/arguments.h"
#include "sql/functions/numbers/family.h"
#include "sql/functions/semantics.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// DuckDB does decimals of up to this many digits in 64 bits. Beyond, it is slow, or overflows
/// where the dialects do not.
constexpr int kMaxNativePrecision = 18;

/// The two operands, ready for arithmetic. They have one type, unless both are decimals.
struct Operands {
  ExprPtr left;
  ExprPtr right;

  const DataType& type() const { return left->type; }
  bool constant() const { return left->is_constant() && right->is_constant(); }
  std::vector<ExprPtr> both() const { return {left, right}; }

  /// The precision and scale of the left decimal, and then of the right.
  std::tuple<int, int, int, int> Sizes() const {
    return {left->type.precision(), left->type.scale(), right->type.precision(),
            right->type.scale()};
  }
};

Operands CastBoth(const Invocation& call, const Operands& operands, const DataType& type) {
  return {Cast(call.site, operands.left, type), Cast(call.site, operands.right, type)};
}

Operands Prepare(const Invocation& call, bool allow_intervals = false) {
  const Operands given{NarrowLiteral(call.site, call.arguments[0], call.arguments[1]->type),
                       NarrowLiteral(call.site, call.arguments[1], call.arguments[0]->type)};
  std::optional<DataType> type = CommonType(call.site, given.left->type, given.right->type);
  if (type && type->is(kNull)) type = kDouble;
  if (!type || !(type->is_numeric() || (allow_intervals && type->is_interval()))) {
    FailArguments(call);
  }
  if (!type->is(kDecimal)) return CastBoth(call, given, *type);
  const DataType of_null = call.site.semantics.converts_freely ? *type : DataType::Decimal(1, 0);
  const auto as_decimal = [&](const ExprPtr& value) {
    if (value->wanted) return Cast(call.site, value, *type);
    return Cast(call.site, value,
                value->type.is(kNull) ? of_null : AsDecimal(call.site, value->type));
  };
  return {as_decimal(given.left), as_decimal(given.right)};
}

/// Whether the constants in a chain such as `n + 1 + 2` of integers are combined first, as Spark
/// does. That changes where it overflows.
enum class Constants : uint8_t { kAsWritten, kRegrouped };

/// DuckDB's own operator where that will do, as it is quick and has statistics. For what is held as
/// an integer, it goes by a name under which the optimiser does not take away its overflows.
ExprPtr NativeOrKernel(std::string_view symbol, std::string_view kernel, const DataType& type,
                       const Operands& operands, OnError on_error,
                       Constants constants = Constants::kAsWritten) {
  if (!type.is_floating() && (on_error != OnError::kFail || operands.constant() ||
                              type.precision() > kMaxNativePrecision)) {
    return CallKernel(kernel, type, operands.both(), on_error);
  }
  if (type.is_floating() || type.is(kDecimal) || symbol == "%") {
    return Call(type, fmt::format("CAST({{0}} {} {{1}} AS {{type}})", symbol), operands.both());
  }
  const bool regroups = constants == Constants::kRegrouped && type.is_integral();
  return Call(type,
              fmt::format("CAST(tarn_{}_{}({{0}}, {{1}}) AS {{type}})",
                          regroups ? "regrouped" : "checked", kernel),
              operands.both());
}

/// For two numbers, or two intervals.
ExprPtr AddAmounts(const Invocation& call, Sign sign, OnError on_error, Constants constants) {
  const Operands operands = Prepare(call, true);
  DataType type = operands.type();
  if (type.is(kDecimal)) {
    const auto [p1, s1, p2, s2] = operands.Sizes();
    const int scale = std::max(s1, s2);
    type = BoundedDecimal(call.site, std::max(p1 - s1, p2 - s2) + scale + 1, scale);
  }
  return sign == Sign::kPlus ? NativeOrKernel("+", "add", type, operands, on_error, constants)
                             : NativeOrKernel("-", "subtract", type, operands, on_error);
}

ExprPtr AddOrSubtract(const Invocation& call, Sign sign, OnError on_error) {
  ExprPtr moved =
      DatetimeArithmetic(call.site, call.arguments[0], sign, call.arguments[1], on_error);
  return moved ? moved : AddAmounts(call, sign, on_error, Constants::kRegrouped);
}

ExprPtr Plus(const Invocation& call, OnError on_error) {
  return AddOrSubtract(call, Sign::kPlus, on_error);
}

ExprPtr Subtract(const Invocation& call, OnError on_error) {
  return AddOrSubtract(call, Sign::kMinus, on_error);
}

bool IsAnyInterval(const bound::Expr& value) {
  return value.type.is_interval() || IsCalendarInterval(value.type);
}

/// The interval at `index`, multiplied or divided by the other argument.
ExprPtr ScaleInterval(const Invocation& call, size_t index, std::string kernel, OnError on_error) {
  const ExprPtr& interval = call.arguments[index];
  if (const auto calendar = CalendarInterval::Of(interval)) {
    const ExprPtr by = Argument(call, 1 - index, kDouble);
    const ExprPtr one = Folded(kDouble, 1.0);
    const bool divides = kernel == "divide";
    return calendar->Scaled(divides ? one : by, divides ? by : one, on_error).Text();
  }
  const ExprPtr factor = NumericArgument(call, 1 - index);
  if (factor->type.is_floating()) kernel += "_interval";
  return CallKernel(kernel, interval->type.kind(), {interval, factor}, on_error);
}

/// A product of decimals has as many digits as both factors, and `spare_digits` more.
ExprPtr MultiplyNumbers(const Invocation& call, int spare_digits, OnError on_error,
                        Constants constants) {
  const Operands operands = Prepare(call);
  DataType type = operands.type();
  if (type.is(kDecimal)) {
    const auto [p1, s1, p2, s2] = operands.Sizes();
    type = BoundedDecimal(call.site, p1 + p2 + spare_digits, s1 + s2);
    if (type.precision() > kMaxNativePrecision && type.precision() == p1 + p2 + spare_digits) {
      const bool narrow = std::max(p1, p2) <= kMaxNativePrecision;
      return CallKernel(narrow ? "multiply_narrow" : "multiply_wide", type, operands.both());
    }
  }
  return NativeOrKernel("*", "multiply", type, operands, on_error, constants);
}

ExprPtr Multiply(const Invocation& call, OnError on_error) {
  for (const size_t i : {0, 1}) {
    if (IsAnyInterval(*call.arguments[i])) return ScaleInterval(call, i, "multiply", on_error);
  }
  return MultiplyNumbers(call, 1, on_error, Constants::kRegrouped);
}

ExprPtr Divide(const Invocation& call, OnError on_error) {
  if (IsAnyInterval(*call.arguments[0])) return ScaleInterval(call, 0, "divide", on_error);
  const Operands operands = Prepare(call);
  if (!operands.type().is(kDecimal)) {
    return CallKernel("divide_real", kDouble, CastBoth(call, operands, kDouble).both(), on_error);
  }
  const auto [p1, s1, p2, s2] = operands.Sizes();
  const int scale = std::max(6, s1 + p2 + 1);
  return CallKernel("divide", BoundedDecimal(call.site, p1 - s1 + s2 + scale, scale),
                    operands.both(), on_error);
}

ExprPtr IntegralDivide(Invocation& call) {
  if (call.arguments[0]->type.is(kNull) && call.arguments[1]->type.is(kNull)) {
    call.arguments = Arguments(call, {kBigInt, kBigInt});
  }
  const Operands operands = Prepare(call, true);
  if (operands.type().is_floating()) FailArguments(call);
  return CallKernel("div", kBigInt, operands.both());
}

ExprPtr Modulo(const Invocation& call, const std::string& kernel, OnError on_error) {
  const Operands operands = Prepare(call);
  DataType type = operands.type();
  if (type.is_floating()) return CallKernel(kernel + "_real", type, operands.both(), on_error);
  if (type.is(kDecimal)) {
    const auto [p1, s1, p2, s2] = operands.Sizes();
    const int scale = std::max(s1, s2);
    type = DataType::Decimal(std::min(p1 - s1, p2 - s2) + scale, scale);
  }
  // DuckDB's is quicker, but differs for divisors of 0 and -1.
  const auto* divisor = std::get_if<int64_t>(&operands.right->value);
  if (kernel != "pmod" && divisor != nullptr && *divisor > 0) {
    return NativeOrKernel("%", kernel, type, operands, on_error);
  }
  return CallKernel(kernel, type, operands.both(), on_error);
}

ExprPtr Remainder(const Invocation& call, OnError on_error) {
  return Modulo(call, "remainder", on_error);
}

ExprPtr SignedArgument(const Invocation& call) {
  return call.arguments[0]->type.is_interval() ? call.arguments[0] : NumericArgument(call, 0);
}

ExprPtr Negate(const Invocation& call) {
  if (const auto calendar = CalendarInterval::Of(call.arguments[0])) {
    return calendar->Negated(OnError::kFail).Text();
  }
  const ExprPtr value = SignedArgument(call);
  return CallKernel(value->type.is_floating() ? "negate_real" : "negate", value->type, {value});
}

ExprPtr Magnitude(const ExprPtr& value) {
  if (value->is_constant() && IsExact(value->type))
    return CallKernel("magnitude", value->type, {value});
  const bool may_overflow = value->type.is_integral() || value->type.is_interval();
  return Call(value->type,
              may_overflow ? "CAST(tarn_checked_abs({0}) AS {type})" : "CAST(abs({0}) AS {type})",
              {value});
}

/// For the try_ forms, in which a string that is no number also gives NULL.
void TryStringsAsNumbers(Invocation& call) {
  const bool scales = call.name == "try_multiply" || call.name == "try_divide";
  for (const size_t i : {0, 1}) {
    ExprPtr& text = call.arguments[i];
    const DataType& other = call.arguments[1 - i]->type;
    if (!text->type.is(kString) || !(other.is_numeric() || (scales && other.is_interval())))
      continue;
    text = TryCast(call.site, text, CommonType(call.site, text->type, other).value_or(kDouble));
  }
}

ExprPtr TrinoAddOrSubtract(const Invocation& call) {
  const Sign sign = call.name == "+" ? Sign::kPlus : Sign::kMinus;
  ExprPtr moved = TrinoDatetimeArithmetic(call.site, call.arguments[0], sign, call.arguments[1]);
  return moved ? moved : AddAmounts(call, sign, OnError::kFail, Constants::kAsWritten);
}

/// As `ScaleInterval`, but through a double, and cut to whole months or milliseconds.
ExprPtr TrinoScaleInterval(const Invocation& call, size_t index, std::string_view kernel) {
  const ExprPtr& interval = call.arguments[index];
  const int64_t unit = interval->type.is(kDayTimeInterval) ? 1000 : 1;
  return CallKernel(kernel, interval->type.kind(),
                    {interval, Argument(call, 1 - index, kDouble), bound::BigInt(unit)});
}

ExprPtr TrinoMultiply(const Invocation& call) {
  for (const size_t i : {0, 1}) {
    if (call.arguments[i]->type.is_interval()) return TrinoScaleInterval(call, i, "multiply_units");
  }
  return MultiplyNumbers(call, 0, OnError::kFail, Constants::kAsWritten);
}

ExprPtr TrinoDivide(const Invocation& call) {
  if (call.arguments[0]->type.is_interval()) return TrinoScaleInterval(call, 0, "divide_units");
  const Operands operands = Prepare(call);
  const DataType& type = operands.type();
  if (type.is_floating()) return CallKernel("ieee_divide", type, operands.both());
  if (type.is_integral()) return CallKernel("div", type, operands.both());
  const auto [p1, s1, p2, s2] = operands.Sizes();
  const int precision = p1 + s2 + std::max(0, s2 - s1);
  return CallKernel("divide", BoundedDecimal(call.site, precision, std::max(s1, s2)),
                    operands.both());
}

ExprPtr TrinoRemainder(const Invocation& call) {
  const Operands operands = Prepare(call);
  if (!operands.type().is_floating()) return Modulo(call, "trino_remainder", OnError::kFail);
  return CallKernel("ieee_remainder", operands.type(), operands.both());
}

void DeclareSigns(Declarations& declare) {
  declare.Scalar("negative", 1, 1, Negate);
  declare.Scalar("positive", 1, 1, SignedArgument);
}

}  // namespace

void DeclareSparkArithmetic(Declarations& declare) {
  DeclareSigns(declare);
  const auto with_try = [&](std::string_view names, std::string_view try_name, auto* bind) {
    declare.Scalar(names, 2, 2, [bind](Invocation& call) { return bind(call, OnError::kFail); });
    declare.Scalar(try_name, 2, 2, [bind](Invocation& call) {
      TryStringsAsNumbers(call);
      return bind(call, OnError::kNull);
    });
  };
  with_try("+", "try_add", Plus);
  with_try("-", "try_subtract", Subtract);
  with_try("*", "try_multiply", Multiply);
  with_try("/", "try_divide", Divide);
  with_try("% mod", "try_mod", Remainder);
  declare.Scalar("abs", 1, 1, [](Invocation& call) { return Magnitude(SignedArgument(call)); });
  declare.Scalar("div", 2, 2, IntegralDivide);
  declare.Scalar("pmod", 2, 2,
                 [](Invocation& call) { return Modulo(call, "pmod", OnError::kFail); });
}

void DeclareTrinoArithmetic(Declarations& declare) {
  DeclareSigns(declare);
  declare.Scalar("abs", 1, 1,
                 [](Invocation& call) { return Magnitude(TrinoNumberArgument(call, 0)); });
  declare.Scalar("+ -", 2, 2, TrinoAddOrSubtract);
  declare.Scalar("*", 2, 2, TrinoMultiply);
  declare.Scalar("/", 2, 2, TrinoDivide);
  declare.Scalar("% mod", 2, 2, TrinoRemainder);
}

}  // namespace tarn::sql
