// Seeking elements in arrays, and arrays as sets.

#include "sql/functions/collections/family.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/comparison.h"
#include "sql/functions/declare.h"
#include "sql/functions/semantics.h"

namespace tarn::sql {
namespace {

using namespace collections;
using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr Contains(const Invocation& call) {
  const Operands operands = WithSought(call, ArrayArgument(call, 0));
  return Naming(call.site, operands, [&](const Operands& named) {
    const ExprPtr found =
        ComparesNatively(call.site, named[1]->type)
            ? Call(kBoolean, "list_contains({0}, {1})", named)
            : Call(kBoolean, "{0} > 0", {CallKernel("place_of_element", kBigInt, named)});
    return Call(kBoolean, "{1} OR CASE WHEN list_count({0}) < len({0}) THEN NULL ELSE false END",
                {named[0], found});
  });
}

ExprPtr PlaceOfSought(const Invocation& call) {
  const Operands operands = WithSought(call, ArrayArgument(call, 0));
  if (!ComparesNatively(call.site, operands[1]->type)) {
    return CallKernel("place_of_element", kBigInt, operands);
  }
  return Typed(kBigInt,
               "CASE WHEN {0} IS NOT NULL AND {1} IS NOT NULL "
               "THEN coalesce(list_position({0}, {1}), 0) END",
               operands);
}

ExprPtr Remove(const Invocation& call) {
  const Operands operands = WithSought(call, ArrayArgument(call, 0));
  if (!ComparesNatively(call.site, operands[1]->type)) {
    return CallKernel("array_remove", operands[0]->type, operands);
  }
  return Holding(call.site, operands, [&](const Operands& named) {
    return UnlessNull({named[1]}, ElementsWhere(call.site, named[0], [&](const Operands& element) {
                        return Call(kBoolean, "{0} IS DISTINCT FROM {1}", {element[0], named[1]});
                      }));
  });
}

/// The arguments as arrays of one type, whose elements have equality.
Operands AlikeArrays(const Invocation& call) {
  Operands arrays;
  arrays.reserve(call.arguments.size());
  for (size_t i = 0; i < call.arguments.size(); ++i) arrays.push_back(ArrayArgument(call, i));
  const DataType type = Unify(call.site, arrays, fmt::format("The arguments of {}", call.name));
  RequireEquality(call, type.element());
  return arrays;
}

/// The two zeros, which are otherwise equal, are two members of a set in Spark.
enum class Zeros : uint8_t { kTwo, kOne };

ExprPtr OnSets(std::string_view kernel, const DataType& result, Operands arrays, Zeros zeros) {
  arrays.push_back(bound::Boolean(zeros == Zeros::kTwo));
  return CallKernel(kernel, result, std::move(arrays));
}

void DeclareSharedSearches(Declarations& declare, Zeros zeros, const char* except,
                           const char* intersect) {
  const auto set_of = [=](const char* kernel) {
    return [=](Invocation& call) {
      const Operands arrays = AlikeArrays(call);
      return OnSets(kernel, arrays[0]->type, arrays, zeros);
    };
  };
  declare.Scalar("array_distinct", 1, 1, set_of("array_distinct"));
  declare.Scalar("array_except", 2, 2, set_of(except));
  declare.Scalar("array_intersect", 2, 2, set_of(intersect));
  declare.Scalar("array_union", 2, 2, [=](Invocation& call) {
    const Operands arrays = AlikeArrays(call);
    const DataType& type = arrays[0]->type;
    return OnSets("array_distinct", type, {Typed(type, "{0} || {1}", arrays)}, zeros);
  });
  declare.Scalar("arrays_overlap", 2, 2, [=](Invocation& call) {
    const Operands arrays = AlikeArrays(call);
    const bool may_fail =
        !call.site.semantics.compares_totally && arrays[0]->type.element().is_nested();
    return OnSets(may_fail ? "arrays_overlap_in_order" : "arrays_overlap", kBoolean, arrays, zeros);
  });
  declare.Scalar("array_position", 2, 2, PlaceOfSought);
  declare.Scalar("array_remove", 2, 2, Remove);
}

}  // namespace

void DeclareSparkSearches(Declarations& declare) {
  DeclareSharedSearches(declare, Zeros::kTwo, "array_except", "array_intersect");
  declare.Scalar("array_contains", 2, 2, Contains);
}

void DeclareTrinoSearches(Declarations& declare) {
  DeclareSharedSearches(declare, Zeros::kOne, "array_except_unless_empty",
                        "array_intersect_by_longer");
  declare.Scalar("contains", 2, 2, Contains);
  declare.Scalar("contains_sequence", 2, 2, [](Invocation& call) {
    return CallKernel("contains_sequence", kBoolean, AlikeArrays(call));
  });
}

}  // namespace tarn::sql
