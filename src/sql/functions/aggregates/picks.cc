// The aggregates that give the values of some rows: the least, the greatest, the first and the
// like.

#include "sql/functions/aggregates/family.h"
#include "sql/functions/aggregates/parts.h"
#include "sql/functions/nested.h"

namespace tarn::sql::aggregates {
namespace {

using bound::ExprPtr;

/// "min" or "max".
std::string MinOrMax(const Invocation& call) { return std::string(call.name.substr(0, 3)); }

size_t KeyIndex(const Invocation& call) { return call.name.ends_with("_by") ? 1 : 0; }

ExprPtr ExtremeRow(const Invocation& call, NanOrder nan) {
  const ExprPtr& value = call.arguments[0];
  const ExprPtr key = OrderingKey(call.site, OrderableArgument(call, KeyIndex(call)), nan);
  if (key == value) return Aggregated(call, value->type, MinOrMax(call), {value});
  return Aggregated(call, value->type, "arg_" + MinOrMax(call) + "_null", {value, key});
}

/// An array of the values with the least or greatest keys.
ExprPtr Extremes(const Invocation& call, NanOrder nan) {
  constexpr int64_t kMaxCount = 10'000;
  const ExprPtr count = bound::BigInt(CountArgument(call, KeyIndex(call) + 1, 1, kMaxCount));
  const ExprPtr& value = call.arguments[0];
  const ExprPtr key = OrderingKey(call.site, OrderableArgument(call, KeyIndex(call)), nan);
  if (key == value) {
    return Aggregated(call, DataType::Array(value->type), MinOrMax(call), {value, count});
  }
  // DuckDB leaves out a value that is NULL, but not a struct that holds one.
  const ExprPtr boxed = MakeTuple({value});
  const ExprPtr boxes =
      Aggregated(call, DataType::Array(boxed->type), "arg_" + MinOrMax(call), {boxed, key, count});
  return TransformElements(call.site, boxes,
                           [](const ExprPtr& box) { return bound::StructField(box, 0); });
}

/// NaN is the greatest only of values that are all NaN, as it is the least.
ExprPtr TrinoExtremeRow(const Invocation& call) {
  const NanOrder nan = MinOrMax(call) == "max" ? NanOrder::kLowest : NanOrder::kHighest;
  if (call.arguments.size() > KeyIndex(call) + 1) return Extremes(call, nan);
  const DataType& type = call.arguments[0]->type;
  if (call.name != "max" || !type.is_floating()) return ExtremeRow(call, nan);
  return bound::Call(type, "- {0}", {call.aggregate(type, "min(- {0})", call.arguments, nullptr)});
}

/// For first, last and any_value. `which` is "first" or "last".
ExprPtr Pick(const Invocation& call, const std::string& which) {
  const ExprPtr& value = call.arguments[0];
  const bool skip_nulls = FlagArgument(call, 1, false) || call.ignore_nulls;
  if (!call.is_windowed) {
    return Aggregated(call, value->type, which, {value}, skip_nulls ? NotNull(value) : nullptr);
  }
  // Over a window these are no aggregates to DuckDB, and take no filter.
  if (call.distinct) Refuse(call, "with DISTINCT over a window");
  ExprPtr result =
      call.aggregate(value->type, which + (skip_nulls ? "_value({0} IGNORE NULLS)" : "_value({0})"),
                     {value}, nullptr);
  if (result->pattern.find(" FILTER ") != std::string::npos)
    Refuse(call, "with FILTER over a window");
  return result;
}

}  // namespace

void DeclareSparkPicks(Declarations& declare) {
  const auto extreme = [](Invocation& call) { return ExtremeRow(call, NanOrder::kHighest); };
  declare.Aggregate("min max", 1, 1, extreme);
  declare.Aggregate("min_by max_by", 2, 2, extreme);
  const auto pick = [&](std::string_view names, const char* which) {
    declare.Add(names, {.kind = FunctionKind::kAggregate,
                        .min_arguments = 1,
                        .max_arguments = 2,
                        .bind = [which](Invocation& call) { return Pick(call, which); },
                        .takes_ignore_nulls = true});
  };
  pick("first first_value any_value", "first");
  pick("last last_value", "last");
}

void DeclareTrinoPicks(Declarations& declare) {
  declare.Aggregate("min max", 1, 2, TrinoExtremeRow);
  declare.Aggregate("min_by max_by", 2, 3, TrinoExtremeRow);
  declare.Aggregate("arbitrary any_value", 1, 1, [](Invocation& call) {
    return Aggregated(call, call.arguments[0]->type, "any_value", call.arguments);
  });
}

}  // namespace tarn::sql::aggregates
