// Sorting arrays, and their least and greatest elements.

#include "sql/functions/collections/family.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/comparison.h"
#include "sql/functions/declare.h"
#include "sql/functions/semantics.h"
#include "sql/runtime/collections/sorting.h"

namespace tarn::sql {
namespace {

using namespace collections;
using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr OrderableArray(const Invocation& call) {
  OrderableArgument(call, 0);
  return ArrayArgument(call, 0);
}

struct Direction {
  bool ascending = true;
  bool nulls_first = false;
};

ExprPtr Sort(const Invocation& call, Direction direction) {
  const ExprPtr array = OrderableArray(call);
  if (array->type.element().is_nested()) {
    return CallKernel(
        "array_sort", array->type,
        {array, bound::Boolean(direction.ascending), bound::Boolean(direction.nulls_first),
         bound::Boolean(call.site.semantics.compares_totally)});
  }
  return Typed(
      array->type,
      fmt::format("list_sort({{0}}, '{}', 'NULLS {}')", direction.ascending ? "ASC" : "DESC",
                  direction.nulls_first ? "FIRST" : "LAST"),
      {array});
}

ExprPtr SortWithNullLowest(const Invocation& call) {
  if (call.arguments.size() > 1 && call.arguments[1]->is_null()) {
    return bound::Null(OrderableArray(call)->type);
  }
  const bool ascending = FlagArgument(call, 1, true);
  return Sort(call, {.ascending = ascending, .nulls_first = ascending});
}

/// Whether the element at the place `other` goes before that at `place`, as 1 or 0. `sign` makes
/// -1, 0 or 1 of the comparator's answer. In a short array Java always gives it the later element
/// first. In a long one it asks both ways, so both are asked here, and a contradiction shows.
ExprPtr Precedes(const Lambda& comparator, const std::string& sign, const ExprPtr& array,
                 const ExprPtr& other, const ExprPtr& place) {
  const ExprPtr swaps = Call(kBoolean, "{0} < {1} AND len({2}) < {3}",
                             {other, place, array, bound::Int(runtime::kShortestRankedArray)});
  const auto either = [&](const ExprPtr& if_swapped, const ExprPtr& otherwise) {
    return Call(otherwise->type, "CASE WHEN {0} THEN {1} ELSE {2} END",
                {swaps, if_swapped, otherwise});
  };
  const ExprPtr answer =
      comparator({ElementAt(array, either(place, other)), ElementAt(array, either(other, place))});
  return Call(kInt,
              "CASE WHEN {0} = {1} THEN 0 "
              "ELSE CAST({2} * {3} < CAST({0} < {1} AS INTEGER) AS INTEGER) END",
              {other, place, Typed(kInt, sign, {answer}), either(bound::Int(-1), bound::Int(1))});
}

/// See runtime/collections/sorting.h.
ExprPtr SortByComparator(const Invocation& call, const std::string& sign) {
  const Site& site = call.site;
  const ExprPtr given = ArrayArgument(call, 0);
  Lambda comparator(call, 1, {given->type.element(), given->type.element()});
  comparator.Giving(call, kInt);
  return Holding(site, {given}, [&](const Operands& named) {
    const ExprPtr& array = named[0];
    const ExprPtr places = Typed(DataType::Array(kBigInt), "generate_series(1, {0})",
                                 {CallKernel("compared_length", kBigInt, {Length(array)})});
    const ExprPtr comparisons = EachElement(site, places, [&](const Operands& place) {
      const ExprPtr row = EachElement(site, places, [&](const Operands& other) {
        return Precedes(comparator, sign, array, other[0], place[0]);
      });
      return Naming(site, {row}, [](const Operands& answers) {
        return Call(answers[0]->type,
                    "CASE WHEN len({0}) < {1} THEN {0} "
                    "WHEN list_count({0}) = len({0}) THEN [CAST(list_sum({0}) AS INTEGER)] END",
                    {answers[0], bound::Int(runtime::kShortestRankedArray)});
      });
    });
    return CallKernel("sort_by_comparisons", array->type, {array, comparisons});
  });
}

ExprPtr ExtremeElement(const Invocation& call) {
  const ExprPtr array = OrderableArray(call);
  const DataType& type = array->type.element();
  const bool greatest = call.name == "array_max";
  const bool total = call.site.semantics.compares_totally;
  if (type.is_nested() || !ComparesNatively(call.site, type)) {
    return CallKernel("array_extreme", type,
                      {array, bound::Boolean(greatest), bound::Boolean(total)});
  }
  const std::string extreme = greatest ? "list_max({0})" : "list_min({0})";
  return Typed(type,
               total ? extreme : "CASE WHEN list_count({0}) = len({0}) THEN " + extreme + " END",
               {array});
}

void DeclareSharedSorts(Declarations& declare, const std::string& sign) {
  DeclareHigherOrder(declare, "array_sort", 1, 1, 2, [sign](Invocation& call) {
    return call.arguments.size() == 1 ? Sort(call, {}) : SortByComparator(call, sign);
  });
  declare.Scalar("array_max array_min", 1, 1, ExtremeElement);
}

}  // namespace

void DeclareSparkSorts(Declarations& declare) {
  DeclareSharedSorts(declare, "sign({0})");
  declare.Scalar("sort_array", 1, 2, SortWithNullLowest);
}

void DeclareTrinoSorts(Declarations& declare) {
  // Any other answer is not found, which gives NULL.
  DeclareSharedSorts(declare, "list_position([-1, 0, 1], {0}) - 2");
}

}  // namespace tarn::sql
