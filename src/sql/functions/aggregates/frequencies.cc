// The aggregates that tell how many different values there are, and how often they occur.

#include <cmath>

#include "sql/functions/aggregates/family.h"
#include "sql/functions/aggregates/parts.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql::aggregates {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// Whether DuckDB's histogram tells values apart as the dialects do.
bool CountsNatively(const DataType& type) { return !type.is_nested() && !type.is_floating(); }

/// A map from each value but NULL to its count, in ascending order, or NULL if there are none.
ExprPtr Counts(const Invocation& call, const ExprPtr& value) {
  const DataType type = DataType::Map(value->type, kBigInt);
  if (!CountsNatively(value->type))
    return CallKernel("count_values", type, {ValuesOf(call, value)});
  return Call(type, "CAST({0} AS {type})", {Aggregated(call, type, "histogram", {value})});
}

/// The same in the order in which the values first came, on which Spark's ties depend.
ExprPtr CountsInTurn(const Invocation& call, const ExprPtr& value) {
  const DataType type = DataType::Map(value->type, kBigInt);
  return Call(type, "CAST({0} AS {type})", {Aggregated(call, type, "tarn_tally", {value})});
}

/// The commonest value. Of several, the least if that is asked for, or the greatest if the order is
/// descending.
ExprPtr Mode(Invocation& call) {
  if (call.within_group ? !call.arguments.empty() || call.order.size() != 1
                        : call.arguments.empty()) {
    Fail(ErrorCode::kInvalidArgument, call.site.position,
         "mode takes either a value, or WITHIN GROUP (ORDER BY …) with one key.");
  }
  const bool greatest = call.within_group && call.order[0].descending;
  const bool breaks_ties = call.within_group || FlagArgument(call, 1, false);
  if (call.within_group) call.arguments = {call.order[0].expr};
  call.order.clear();
  const ExprPtr value = OrderableArgument(call, 0);
  if (!breaks_ties) {
    if (!call.is_windowed)
      return CallKernel("spark_mode", value->type, {CountsInTurn(call, value)});
    // Counting each frame anew would take quadratic time.
    if (!value->type.is_floating()) return Aggregated(call, value->type, "mode", {value});
    // DuckDB takes NaN for equal to itself only inside a struct.
    const ExprPtr boxed = MakeTuple({value});
    return bound::StructField(Aggregated(call, boxed->type, "mode", {boxed}, NotNull(value)), 0);
  }
  return CallKernel("commonest", value->type, {Counts(call, value), bound::Boolean(greatest)});
}

ExprPtr TopValues(const Invocation& call) {
  constexpr int64_t kMaxTracked = 1'000'000;
  constexpr int64_t kDefaultTracked = 10'000;
  const size_t given = call.arguments.size();
  const int64_t tracked = given > 2 ? CountArgument(call, 2, 1, kMaxTracked) : kDefaultTracked;
  const int64_t count = given > 1 ? CountArgument(call, 1, 1, tracked) : 5;
  const ExprPtr& value = call.arguments[0];
  if (value->type.is_nested()) FailArgument(call, 0, "a simple value");
  const DataType entry =
      DataType::Struct({{.name = "item", .type = value->type}, {.name = "count", .type = kBigInt}});
  const ExprPtr nulls = CountOf(call, Call(kBoolean, "nullif({0} IS NULL, false)", {value}));
  return CallKernel(
      "spark_top_k", DataType::Array(entry),
      {CountsInTurn(call, value), bound::BigInt(count), nulls, bound::Boolean(call.is_windowed)});
}

ExprPtr MostFrequent(const Invocation& call) {
  const int64_t count = CountArgument(call, 0, 2, INT32_MAX);
  CountArgument(call, 2, count, INT32_MAX);
  const ExprPtr value = Argument(call, 1, call.arguments[1]->type.is(kString) ? kString : kBigInt);
  return CallKernel("most_frequent", DataType::Map(value->type, kBigInt),
                    {Counts(call, value), bound::BigInt(count)});
}

ExprPtr TrinoDistinctCount(const Invocation& call) {
  if (call.arguments.size() > 1) RealArgument(call, 1, 0.0040625, 0.26);
  return call.aggregate(kBigInt, call.distinct ? "count({0})" : "count(DISTINCT {0})",
                        {ComparableArgument(call, 0)}, nullptr);
}

/// However many values there are, they leave only a few different marks for each register.
ExprPtr SparkDistinctEstimate(Invocation& call) {
  const double error = call.arguments.size() > 1 ? RealArgument(call, 1, 1e-4, 0.39) : 0.05;
  const auto bits = static_cast<int>(std::ceil(2 * std::log2(1.106 / error)));
  const ExprPtr value = ComparableArgument(call, 0);
  const ExprPtr hash = CallFunction(SparkFunctions(), "xxhash64", call, {value});
  const ExprPtr mark = CallKernel("sketch_mark", kBigInt, {hash, bound::Int(bits)});
  return CallKernel("sketch_estimate", kBigInt,
                    {SortedSetOf(call, mark, NotNull(value)), bound::Int(bits)});
}

constexpr int64_t kMaxBins = 10'000;

ExprPtr SparkHistogram(const Invocation& call) {
  const DataType& type = call.arguments[0]->type;
  const ExprPtr value =
      IsDatetime(type) || type.is_interval() ? call.arguments[0] : NumericArgument(call, 0);
  const DataType bin =
      DataType::Struct({{.name = "x", .type = value->type}, {.name = "y", .type = kDouble}});
  return CallKernel("histogram_numeric", DataType::Array(bin),
                    {ValuesOf(call, value), bound::BigInt(CountArgument(call, 1, 2, kMaxBins))});
}

ExprPtr TrinoHistogram(const Invocation& call) {
  const TypeKind type = call.arguments[1]->type.is(kDouble) ? kDouble : kFloat;
  const ExprPtr weight =
      call.arguments.size() > 2 ? Argument(call, 2, kDouble) : bound::Constant(kDouble, 1.0);
  const ExprPtr value = Argument(call, 1, type);
  const ExprPtr bins = CallKernel(
      "numeric_histogram", DataType::Map(type, type),
      {PairsOf(call, value, weight), bound::BigInt(CountArgument(call, 0, 2, kMaxBins))});
  return RequiringFinite(call, value, bins);
}

}  // namespace

void DeclareSparkFrequencies(Declarations& declare) {
  DeclareOrderedSet(declare, "mode", 0, 2, Mode);
  declare.Aggregate("approx_top_k", 1, 3, TopValues);
  declare.Aggregate("approx_count_distinct", 1, 2, SparkDistinctEstimate);
  declare.Aggregate("histogram_numeric", 2, 2, SparkHistogram);
}

void DeclareTrinoFrequencies(Declarations& declare) {
  declare.Aggregate("histogram", 1, 1,
                    [](Invocation& call) { return Counts(call, ComparableArgument(call, 0)); });
  declare.Aggregate("approx_most_frequent", 3, 3, MostFrequent);
  declare.Aggregate("approx_distinct", 1, 2, TrinoDistinctCount);
  declare.Aggregate("numeric_histogram", 2, 3, TrinoHistogram);
}

}  // namespace tarn::sql::aggregates
