// Counts, sums and averages, and the aggregates of booleans and bits.

#include <algorithm>

#include "base/decimal.h"
#include "sql/functions/aggregates/family.h"
#include "sql/functions/aggregates/parts.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql::aggregates {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr Count(Invocation& call) {
  call.order.clear();
  const ExprPtr& first = call.arguments[0];
  if (call.arguments.size() == 1) {
    if (call.distinct) return CountOf(call, GroupingKey(call.site, first));
    const bool every_row = first->is_constant() && !first->is_null();
    return every_row ? call.aggregate(kBigInt, "count(*)", {}, nullptr) : CountOf(call, first);
  }
  const std::string complete = Placeholders(call.arguments.size(), " IS NOT NULL AND ");
  return CountOf(call, MakeTuple(call.arguments),
                 Call(kBoolean, complete + " IS NOT NULL", call.arguments));
}

/// The argument of sum or avg: an interval, an exact number or a double.
ExprPtr Summand(const Invocation& call) {
  if (call.arguments[0]->type.is_interval()) return call.arguments[0];
  const ExprPtr value = NumericArgument(call, 0);
  return value->type.is_floating() ? Cast(call.site, value, kDouble) : value;
}

/// Whether a sum of fewer than ten billion values can have more than 38 digits.
bool IsLongDecimal(const DataType& type) {
  return type.is(kDecimal) && type.precision() + 10 > kMaxDecimalPrecision;
}

/// The sum `name` of integers or decimals, which has 128 bits. Only a kernel may be given it.
ExprPtr RawSum(const Invocation& call, std::string_view name, const ExprPtr& value) {
  return Aggregated(call, DataType::Decimal(kMaxDecimalPrecision, value->type.scale()), name,
                    {value});
}

/// The same for a sum of which only the total matters.
ExprPtr WideSum(const Invocation& call, const ExprPtr& value, OnError on_error = OnError::kFail) {
  if (!IsLongDecimal(value->type)) return RawSum(call, "sum", value);
  const ExprPtr sum = RawSum(call, "tarn_wide_sum", value);
  return CallKernel("checked_128_bits", sum->type, {sum}, on_error);
}

/// The same for a sum that fits no type if it outgrew its own on the way.
ExprPtr StepwiseSum(const Invocation& call, const ExprPtr& value) {
  const DataType& type = value->type;
  if (type.is(kYearMonthInterval)) return RawSum(call, "tarn_ordered_sum_32", value);
  if (type.is(kDecimal)) {
    // Over a window, Spark lets a sum of decimals grow.
    if (!IsLongDecimal(type)) return RawSum(call, "sum", value);
    return RawSum(call, call.is_windowed ? "tarn_wide_sum" : "tarn_step_sum", value);
  }
  // A frame would need billions of narrower integers to overflow.
  const bool has_64_bits = type.is(kBigInt) || type.is(kDayTimeInterval);
  return RawSum(call, call.is_windowed && has_64_bits ? "tarn_ordered_sum_64" : "tarn_step_sum",
                value);
}

DataType WidenDecimal(const DataType& type, int more_digits, int more_places) {
  return DataType::Decimal(std::min(type.precision() + more_digits, kMaxDecimalPrecision),
                           std::min(type.scale() + more_places, kMaxDecimalPrecision));
}

ExprPtr Sum(const Invocation& call, OnError on_error = OnError::kFail) {
  const ExprPtr value = Summand(call);
  DataType type = value->type;
  if (type.is(kDouble)) return Aggregated(call, type, "sum", {value});
  if (type.is_integral()) type = kBigInt;
  if (type.is(kDecimal)) type = WidenDecimal(type, 10, 0);
  return CallKernel("checked", type, {StepwiseSum(call, value)}, on_error);
}

ExprPtr Average(const Invocation& call, OnError on_error = OnError::kFail) {
  const ExprPtr value = Summand(call);
  const DataType& type = value->type;
  if (type.is(kDouble)) return Aggregated(call, type, "avg", {value});
  // The sum of no rows is NULL, so neither divides by zero.
  const bool checks_steps = type.is_interval() || (IsLongDecimal(type) && !call.is_windowed);
  const ExprPtr sum = checks_steps ? Sum(call, on_error) : WideSum(call, value, on_error);
  const ExprPtr count = CountOf(call, value);
  if (type.is_integral()) {
    return Call(kDouble, "{0} / {1}",
                {Cast(call.site, sum, kDouble), Cast(call.site, count, kDouble)});
  }
  return CallKernel("divide", type.is(kDecimal) ? WidenDecimal(type, 4, 4) : type.kind(),
                    {sum, count}, on_error);
}

ExprPtr TrinoSum(Invocation& call) {
  // Trino adds up the rows as they come, whatever ORDER BY says.
  call.order.clear();
  const ExprPtr& value = call.arguments[0];
  if (value->type.is(kFloat)) return Cast(call.site, Sum(call), kFloat);
  if (!value->type.is(kDecimal) && !value->type.is_interval()) return Sum(call);
  // Trino adds these up in more bits than the result has.
  const ExprPtr sum = WideSum(call, value);
  return CallKernel("checked", value->type.is(kDecimal) ? sum->type : value->type, {sum});
}

ExprPtr TrinoAverage(const Invocation& call) {
  const ExprPtr& value = call.arguments[0];
  const DataType& type = value->type;
  if (type.is(kFloat)) return Cast(call.site, Average(call), type);
  if (!type.is(kDecimal) && !type.is_interval()) return Average(call);
  std::vector operands{WideSum(call, value), CountOf(call, value)};
  if (type.is(kDecimal)) return CallKernel("divide", type, std::move(operands));
  // Trino's intervals count milliseconds or months.
  operands.push_back(bound::Int(type.is(kDayTimeInterval) ? 1000 : 1));
  return CallKernel("average_in_units", type, std::move(operands));
}

ExprPtr Checksum(const Invocation& call) {
  if (HasPart(call.arguments[0]->type, [](const DataType& part) {
        return part.is(kMap) || part.is(kStruct) || part.is(kUuid) || part.is_char() ||
               (part.is(kTimestampNtz) && part.fraction_digits() > 6);
      })) {
    Refuse(call, "of " + TypeName(call.site, call.arguments[0]->type));
  }
  const ExprPtr term = CallKernel("checksum_term", kBigInt, call.arguments);
  return CallKernel("checksum_bytes", kBinary, {WideSum(call, term)});
}

ExprPtr SparkBits(const Invocation& call) {
  const ExprPtr value =
      call.arguments[0]->type.is(kNull) ? Argument(call, 0, kInt) : call.arguments[0];
  if (!value->type.is_integral()) FailArgument(call, 0, "an integer");
  return Aggregated(call, value->type, call.name, {value});
}

/// A function that is DuckDB's aggregate `name`, of and to `type`.
void DeclareDirect(Declarations& declare, std::string_view names, TypeKind type,
                   std::string_view name) {
  declare.Aggregate(names, 1, 1, [=](Invocation& call) {
    return Aggregated(call, type, name, {Argument(call, 0, type)});
  });
}

void DeclareSharedTotals(Declarations& declare) {
  declare.Aggregate("count_if", 1, 1, [](Invocation& call) {
    return CountOf(call, Call(kBoolean, "nullif({0}, false)", {Argument(call, 0, kBoolean)}));
  });
  DeclareDirect(declare, "bool_and every", kBoolean, "bool_and");
  DeclareDirect(declare, "bool_or", kBoolean, "bool_or");
}

/// Spark adds up the seconds of timestamps.
ExprPtr SparkTotal(Invocation& call) {
  ExprPtr& value = call.arguments[0];
  if (value->type.is(kTimestamp)) value = Cast(call.site, value, kDouble);
  const OnError on_error = call.name.starts_with("try_") ? OnError::kNull : OnError::kFail;
  return call.name.ends_with("sum") ? Sum(call, on_error) : Average(call, on_error);
}

}  // namespace

ExprPtr SparkAverage(Invocation call, const ExprPtr& value) {
  call.arguments = {value};
  return Average(call);
}

void DeclareSparkTotals(Declarations& declare) {
  DeclareSharedTotals(declare);
  declare.Alias("any some", "bool_or");
  declare.Aggregate("count", 1, kAnyCount, Count);
  declare.Aggregate("sum try_sum avg mean try_avg", 1, 1, SparkTotal);
  declare.Aggregate("bit_and bit_or bit_xor", 1, 1, SparkBits);
}

void DeclareTrinoTotals(Declarations& declare) {
  DeclareSharedTotals(declare);
  declare.Aggregate("count", 0, 1, [](Invocation& call) {
    if (call.arguments.empty()) call.arguments.push_back(bound::Int(1));
    return Count(call);
  });
  declare.Aggregate("sum", 1, 1, TrinoSum);
  declare.Aggregate("avg", 1, 1, TrinoAverage);
  DeclareDirect(declare, "bitwise_and_agg", kBigInt, "bit_and");
  DeclareDirect(declare, "bitwise_or_agg", kBigInt, "bit_or");
  declare.Aggregate("checksum", 1, 1, Checksum);
}

}  // namespace tarn::sql::aggregates
