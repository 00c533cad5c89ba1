// Functions that run a lambda over the elements of arrays.

#include <algorithm>

#include "sql/functions/collections/family.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/declare.h"
#include "sql/functions/refusal.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql {
namespace {

using namespace collections;
using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// Trino gives up on finding the type of a state after as many rounds.
constexpr int kMostWidenings = 4;

/// Each round binds the lambda again, and so all those inside it.
constexpr int kDeepestRebinding = 3;

/// For transform and filter. Spark's lambda may also take the element's index from 0.
ExprPtr OverElements(const Invocation& call, bool offers_index) {
  const ExprPtr array = ArrayArgument(call, 0);
  std::vector parameters{array->type.element()};
  if (offers_index) parameters.emplace_back(kInt);
  Lambda lambda(call, 1, parameters, parameters.size() - 1);
  const bool filters = call.name == "filter";
  if (filters) lambda.Giving(call, kBoolean);
  const auto body = [&](Operands values) {
    if (values.size() > 1) values[1] = Typed(kInt, "{0} - 1", {values[1]});
    return lambda(values);
  };
  return (filters ? ElementsWhere : EachElement)(call.site, array, body, lambda.arity() > 1);
}

/// Whether `expr` calls a kernel, as all does that can fail on ordinary values.
bool CallsKernel(const ExprPtr& expr) {
  if (expr->is_constant()) return false;
  return expr->pattern.find("tarn_") != std::string::npos ||
         std::ranges::any_of(expr->operands, CallsKernel);
}

/// Whether the lambda holds for any element, or with `all` for every one. If it might fail, it does
/// not run on those after the first that decides, which is slower.
ExprPtr Quantify(const Invocation& call, bool all) {
  const ExprPtr array = ArrayArgument(call, 0);
  Lambda test(call, 1, {array->type.element()});
  test.Giving(call, kBoolean);
  if (!CallsKernel(test.body())) {
    return Naming(call.site, {EachElement(call.site, array, test)}, [&](const Operands& answers) {
      return Call(kBoolean,
                  "CASE WHEN list_contains({0}, {1}) THEN {1} "
                  "WHEN list_count({0}) = len({0}) THEN NOT {1} END",
                  {answers[0], bound::Boolean(!all)});
    });
  }
  const ExprPtr folded = Fold(call.site, array, bound::Boolean(all), [&](const Operands& values) {
    return Call(kBoolean,
                all ? "CASE WHEN NOT {0} THEN false ELSE {0} AND {1} END"
                    : "CASE WHEN {0} THEN true ELSE {0} OR {1} END",
                {values[0], test({values[1]})});
  });
  return bound::StructField(folded, 0);
}

ExprPtr Any(const Invocation& call) { return Quantify(call, false); }
ExprPtr All(const Invocation& call) { return Quantify(call, true); }

/// Binds the lambda that makes the next state, and widens `state` until it holds what that gives.
Lambda BindStep(const Invocation& call, DataType& state, const DataType& element) {
  for (int round = 1;; ++round) {
    Lambda step(call, 2, {state, element});
    const DataType& given = step.body()->type;
    const std::optional<DataType> common = CommonType(call.site, state, given);
    if (common && *common == state && Widened(state, *common).Encode() == state.Encode()) {
      return step.Giving(call, state);
    }
    if (!common || round == kMostWidenings || FoldDepth(*step.body()) >= kDeepestRebinding) {
      Fail(ErrorCode::kTypeMismatch, call.site.position,
           "The lambda of {} must give the type of its state, {}, and not {}. Add a CAST.",
           call.name, TypeName(call.site, call.arguments[1]->type), TypeName(call.site, given));
    }
    state = *common;
  }
}

/// Trino's `reduce_agg` has no state of NULL. It gives NULL for such a first one, and fails on a
/// later one.
ExprPtr FoldWithoutNull(const Site& site, const ExprPtr& array, const ExprPtr& initial,
                        const Lambda& step) {
  const ExprPtr given =
      Call(array->type, "CASE WHEN {0} IS NOT NULL THEN {1} END", {initial, array});
  const ExprPtr folded = Fold(site, given, initial, [&](const Operands& values) {
    return RefuseNull(step(values), "reduce_agg with a lambda that gives NULL is not supported.");
  });
  return bound::StructField(folded, 0);
}

ExprPtr Reduce(const Invocation& call) {
  const Site& site = call.site;
  const ExprPtr array = ArrayArgument(call, 0);
  DataType state = call.arguments[1]->type;
  const Lambda step = BindStep(call, state, array->type.element());
  const ExprPtr initial = Cast(site, call.arguments[1], state);
  if (call.name == "reduce_agg") return FoldWithoutNull(site, array, initial, step);
  const ExprPtr folded = Fold(site, array, initial, step);
  if (call.arguments.size() == 3) return bound::StructField(folded, 0);
  const Lambda finish(call, 3, {state});
  return Naming(site, {folded}, [&](const Operands& named) {
    return UnlessNull(named, finish({bound::StructField(named[0], 0)}));
  });
}

ExprPtr ZipWith(const Invocation& call) {
  const Operands arrays{ArrayArgument(call, 0), ArrayArgument(call, 1)};
  const Lambda merge(call, 2, {arrays[0]->type.element(), arrays[1]->type.element()});
  return EachElement(call.site, Zip(arrays), OfFields(merge));
}

void DeclareSharedLambdas(Declarations& declare, bool offers_index) {
  DeclareHigherOrder(declare, "transform filter", 1, 2, 2,
                     [=](Invocation& call) { return OverElements(call, offers_index); });
  DeclareHigherOrder(declare, "zip_with", 2, 3, 3, ZipWith);
}

}  // namespace

void DeclareSparkLambdas(Declarations& declare) {
  DeclareSharedLambdas(declare, true);
  DeclareHigherOrder(declare, "exists", 1, 2, 2, Any);
  DeclareHigherOrder(declare, "forall", 1, 2, 2, All);
  DeclareHigherOrder(declare, "aggregate reduce", 2, 3, 4, Reduce);
}

void DeclareTrinoLambdas(Declarations& declare) {
  DeclareSharedLambdas(declare, false);
  DeclareHigherOrder(declare, "any_match", 1, 2, 2, Any);
  DeclareHigherOrder(declare, "all_match", 1, 2, 2, All);
  DeclareHigherOrder(declare, "none_match", 1, 2, 2,
                     [](Invocation& call) { return Call(kBoolean, "NOT {0}", {Any(call)}); });
  DeclareHigherOrder(declare, "reduce", 2, 4, 4, Reduce);
}

}  // namespace tarn::sql
