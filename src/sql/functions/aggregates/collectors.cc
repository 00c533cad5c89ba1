// The aggregates that gather values into an array, a map, a text or a bitmap.

#include "sql/functions/aggregates/family.h"
#include "sql/functions/aggregates/parts.h"
#include "sql/functions/nested.h"

namespace tarn::sql::aggregates {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr OrEmpty(const ExprPtr& array) {
  return Call(array->type, "coalesce({0}, CAST([] AS {type}))", {array});
}

ExprPtr Separator(const Invocation& call, TypeKind type) {
  const ExprPtr given = call.arguments.size() > 1 ? ConstantArgument(call, 1, type) : nullptr;
  return given && !given->is_null() ? given : bound::Constant(type, std::string());
}

ExprPtr SparkListAgg(Invocation& call) {
  const ExprPtr value =
      call.arguments[0]->type.is(kBinary) ? call.arguments[0] : Argument(call, 0, kString);
  // Any order would do, but DuckDB's differs from run to run.
  if (call.distinct && call.order.empty() && !call.is_windowed) call.order.push_back({value});
  if (value->type.is(kBinary)) {
    return CallKernel("join_bytes", kBinary, {ValuesOf(call, value), Separator(call, kBinary)});
  }
  return Aggregated(call, kString, "string_agg", {value, Separator(call, kString)});
}

/// ON OVERFLOW TRUNCATE arrives as two more arguments: its filler, and whether a count follows.
ExprPtr TrinoListAgg(const Invocation& call) {
  const ExprPtr value = Argument(call, 0, kString);
  const ExprPtr separator = Separator(call, kString);
  if (call.arguments.size() <= 2) {
    return CallKernel("listagg_checked", kString,
                      {Aggregated(call, kString, "string_agg", {value, separator})});
  }
  const ExprPtr filler = ConstantArgument(call, 2, kString);
  if (filler->is_null()) FailArgument(call, 2, "a string");
  return CallKernel(
      "listagg_truncated", kString,
      {ValuesOf(call, value), separator, filler, bound::Boolean(FlagArgument(call, 3, false))});
}

/// For map_agg and multimap_agg.
ExprPtr MapOfPairs(const Invocation& call) {
  const ExprPtr key = ComparableArgument(call, 0);
  const ExprPtr& value = call.arguments[1];
  const DataType held = call.name == "map_agg" ? value->type : DataType::Array(value->type);
  return CallKernel(call.name, DataType::Map(key->type, held), {PairsOf(call, key, value)});
}

ExprPtr MapUnion(const Invocation& call) {
  const ExprPtr& map = call.arguments[0];
  if (!map->type.is(kMap)) FailArgument(call, 0, "a map");
  return CallKernel("map_union", map->type, {ValuesOf(call, map)});
}

/// The whole group is folded from one state, so the lambda that combines states is only checked.
ExprPtr ReduceRows(const Invocation& call) {
  if (!call.arguments[0] || !call.arguments[1] || call.arguments[1]->has_column) {
    Refuse(call, "with a first state that is not a constant");
  }
  Invocation fold = call;
  fold.bind_lambda = [&](size_t index, std::vector<DataType> parameters, size_t required) {
    if (index == 2) return call.bind_lambda(index, std::move(parameters), required);
    call.bind_lambda(index, {parameters[0], parameters[0]}, 2);
    const bound::ColumnId state = call.site.new_column();
    return bound::Lambda({state}, bound::Column(state, parameters[0]));
  };
  return CallFunction(TrinoFunctions(), "reduce", fold,
                      {ValuesOf(call, call.arguments[0]), call.arguments[1], nullptr, nullptr});
}

}  // namespace

void DeclareSparkCollectors(Declarations& declare) {
  declare.Aggregate("collect_list array_agg", 1, 1,
                    [](Invocation& call) { return OrEmpty(ValuesOf(call, call.arguments[0])); });
  declare.Aggregate("collect_set", 1, 1, [](Invocation& call) {
    const ExprPtr value = OrderableArgument(call, 0);
    // Any order would do, but DuckDB's differs from run to run.
    return OrEmpty(SortedSetOf(call, value, NotNull(value)));
  });
  DeclareOrderedSet(declare, "listagg string_agg", 1, 2, SparkListAgg);
  declare.Aggregate("bitmap_construct_agg", 1, 1, [](Invocation& call) {
    const ExprPtr bit = Argument(call, 0, kBigInt);
    return CallKernel(call.name, kBinary, {SortedSetOf(call, bit, NotNull(bit))});
  });
  declare.Aggregate("bitmap_or_agg bitmap_and_agg", 1, 1, [](Invocation& call) {
    return CallKernel("combine_bitmaps", kBinary,
                      {ValuesOf(call, Argument(call, 0, kBinary)),
                       bound::Boolean(call.name == "bitmap_and_agg")});
  });
}

void DeclareTrinoCollectors(Declarations& declare) {
  declare.Aggregate("array_agg", 1, 1, [](Invocation& call) {
    const ExprPtr value = call.distinct ? ComparableArgument(call, 0) : call.arguments[0];
    return Aggregated(call, DataType::Array(value->type), "list", {value});
  });
  DeclareOrderedSet(declare, "listagg", 1, 4, TrinoListAgg);
  declare.Aggregate("map_agg multimap_agg", 2, 2, MapOfPairs);
  declare.Aggregate("map_union", 1, 1, MapUnion);
  declare.Add("reduce_agg", {.kind = FunctionKind::kAggregate,
                             .min_arguments = 4,
                             .max_arguments = 4,
                             .bind = ReduceRows,
                             .takes_lambdas = true});
}

}  // namespace tarn::sql::aggregates
