// Logic, comparison and pattern matching.

#include <algorithm>
#include <span>

#include "base/text.h"
#include "sql/functions/comparison.h"
#include "sql/functions/declare.h"
#include "sql/functions/logic/family.h"
#include "sql/functions/nested.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr Connect(const Invocation& call) {
  std::vector<ExprPtr> operands;
  operands.reserve(call.arguments.size());
  const std::string word = AsciiUpper(call.name);
  const std::string what = "An operand of " + word;
  for (const ExprPtr& operand : call.arguments) {
    operands.push_back(Coerce(call.site, operand, kBoolean, what));
  }
  return Call(kBoolean, Placeholders(call.arguments.size(), " " + word + " "), std::move(operands));
}

ExprPtr NotDistinct(Invocation& call) {
  UnifyForComparison(call.site, call.arguments[0], call.arguments[1]);
  for (ExprPtr& value : call.arguments) value = GroupingKey(call.site, value);
  return Call(kBoolean, "{0} IS NOT DISTINCT FROM {1}", std::move(call.arguments));
}

/// Each bound is compared in a type of its own.
ExprPtr Between(const Invocation& call) {
  const auto both = [&](const ExprPtr& value) {
    return Call(kBoolean, "{0} AND {1}",
                {Compare(call.site, value, ">=", call.arguments[1]),
                 Compare(call.site, value, "<=", call.arguments[2])});
  };
  const ExprPtr& value = call.arguments[0];
  return value->has_volatile ? Let(call.site, value, both) : both(value);
}

ExprPtr In(Invocation& call) {
  UnifyCompared(call.site, call.arguments);
  const std::span candidates = std::span(call.arguments).subspan(1);
  const auto is_ordinary = [](const ExprPtr& value) { return IsOrdinaryConstant(*value); };
  if (ComparesNatively(call.site, call.arguments[0]->type) ||
      std::ranges::all_of(candidates, is_ordinary)) {
    return Call(kBoolean, "{0} IN ({1...})", std::move(call.arguments));
  }
  return Let(call.site, call.arguments[0], [&](const ExprPtr& sought) {
    std::vector<ExprPtr> tests;
    for (const ExprPtr& value : candidates) tests.push_back(Compare(call.site, sought, "=", value));
    return Call(kBoolean, Placeholders(candidates.size(), " OR "), std::move(tests));
  });
}

ExprPtr Like(const Invocation& call) {
  std::vector<ExprPtr> arguments = Arguments(call, {kString, kString, bound::String("\\")});
  if (!arguments[2]->is_constant()) Refuse(call, "with an ESCAPE that is not a constant");
  if (arguments[2]->is_null()) return bound::Null(kBoolean);
  const auto* escape = std::get_if<std::string>(&arguments[2]->value);
  if (escape == nullptr || runtime::CountCharacters(*escape) != 1) {
    Fail(ErrorCode::kInvalidArgument, call.site.position, "ESCAPE takes one character in quotes.");
  }
  if (call.name == "ilike") {
    for (const size_t i : {0, 1}) arguments[i] = CallKernel("lower", kString, {arguments[i]});
  }
  const ExprPtr pattern = CallKernel("like_pattern", kString, {arguments[1], arguments[2]});
  const auto* text = std::get_if<std::string>(&pattern->value);
  const bool plain = text != nullptr && text->find('\\') == std::string::npos;
  return Call(kBoolean, plain ? "{0} LIKE {1}" : "like_escape({0}, {1}, '\\')",
              {arguments[0], pattern});
}

void DeclareSharedPredicates(Declarations& declare) {
  declare.Scalar("and or", 2, kAnyCount, Connect);
  declare.Sql("not", {kBoolean}, kBoolean, "NOT {0}");
  declare.Scalar("isnull", 1, 1,
                 [](Invocation& call) { return Call(kBoolean, "{0} IS NULL", call.arguments); });
  declare.Scalar("isnotnull", 1, 1, [](Invocation& call) {
    return Call(kBoolean, "{0} IS NOT NULL", call.arguments);
  });

  declare.Scalar("= <> < <= > >=", 2, 2, [](Invocation& call) {
    return Compare(call.site, call.arguments[0], call.name, call.arguments[1]);
  });
  declare.Scalar("<=>", 2, 2, NotDistinct);
  declare.Scalar("in", 2, kAnyCount, In);
}

}  // namespace

void DeclareSparkPredicates(Declarations& declare) {
  DeclareSharedPredicates(declare);
  declare.Alias("equal_null", "<=>");
  declare.Scalar("between", 3, 3, Between);
  declare.Scalar("like ilike", 2, 3, Like);
  declare.Under(Topic::kRegularExpressions);
  declare.Kernel("rlike regexp regexp_like", {kString, kString}, kBoolean);
}

void DeclareTrinoPredicates(Declarations& declare) {
  DeclareSharedPredicates(declare);
  declare.Scalar("between", 3, 3, [](Invocation& call) {
    UnifyCompared(call.site, call.arguments);
    return Between(call);
  });
  declare.Scalar("like", 2, 3, [](Invocation& call) {
    if (call.arguments.size() == 3) return Like(call);
    return Call(kBoolean, "{0} LIKE {1}", Arguments(call, {kString, kString}));
  });
}

}  // namespace tarn::sql
