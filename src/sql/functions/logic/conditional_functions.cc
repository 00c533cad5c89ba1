#include <algorithm>
#include <span>

#include "sql/functions/comparison.h"
#include "sql/functions/declare.h"
#include "sql/functions/logic/family.h"
#include "sql/functions/nested.h"

namespace tarn::sql {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// Casts the arguments from `first` on to their common type.
DataType UnifyArguments(Invocation& call, size_t first = 0) {
  return Unify(call.site, std::span(call.arguments).subspan(first),
               fmt::format("The arguments of {}", call.name));
}

ExprPtr Coalesce(Invocation& call) {
  const DataType type = UnifyArguments(call);
  const auto is_plain = [](const ExprPtr& value) { return value->operands.empty(); };
  if (std::ranges::all_of(std::span(call.arguments).subspan(1), is_plain)) {
    return Call(type, "coalesce({0...})", call.arguments);
  }
  // Only a CASE stops DuckDB from computing a repeated part, which may fail, for every row.
  return Call(type, "CASE WHEN {0} IS NOT NULL THEN {0} ELSE coalesce({1...}) END", call.arguments);
}

ExprPtr NullIf(const Invocation& call) {
  return Let(call.site, call.arguments[0], [&](const ExprPtr& value) {
    return Call(value->type, "CASE WHEN {0} THEN NULL ELSE {1} END",
                {Compare(call.site, value, "=", call.arguments[1]), value});
  });
}

DataType UnifyOrdered(Invocation& call) {
  DataType type = UnifyArguments(call);
  OrderableArgument(call, 0);
  return type;
}

ExprPtr ExtremeOfNested(Invocation& call, std::string_view kernel, const DataType& type) {
  call.arguments.insert(call.arguments.begin(), bound::Int(call.name == "greatest" ? 1 : -1));
  return CallKernel(kernel, type, std::move(call.arguments));
}

ExprPtr Extreme(Invocation& call) {
  const DataType type = UnifyOrdered(call);
  if (type.is_nested()) return ExtremeOfNested(call, "extreme_of_nested", type);
  return Call(type, fmt::format("CAST({}({{0...}}) AS {{type}})", call.name), call.arguments);
}

ExprPtr NanValue(const Invocation& call) {
  const DataType& other = call.arguments[1]->type;
  const bool single = call.arguments[0]->type.is(kFloat) && (other.is(kFloat) || other.is(kNull));
  const TypeKind type = single ? kFloat : kDouble;
  return Call(type, "CASE WHEN isnan({0}) THEN {1} ELSE {0} END", Arguments(call, {type, type}));
}

ExprPtr If(Invocation& call) {
  call.arguments[0] = Argument(call, 0, kBoolean);
  if (call.arguments.size() == 2) call.arguments.push_back(bound::Null(kNull));
  const DataType type = UnifyArguments(call, 1);
  return Call(type, "CASE WHEN {0} THEN {1} ELSE {2} END", call.arguments);
}

/// Gives NULL if any argument is, and NaN only if all are.
ExprPtr TrinoExtreme(Invocation& call) {
  const DataType type = UnifyOrdered(call);
  if (type.is_nested()) return ExtremeOfNested(call, "trino_extreme_of_nested", type);
  const size_t count = call.arguments.size();
  const std::string extreme = call.name == "greatest" && type.is_floating()
                                  ? "- least(- " + Placeholders(count, ", - ") + ")"
                                  : fmt::format("{}({{0...}})", call.name);
  return Call(type,
              fmt::format("CAST(CASE WHEN {} IS NOT NULL THEN {} END AS {{type}})",
                          Placeholders(count, " IS NOT NULL AND "), extreme),
              call.arguments);
}

void DeclareSharedConditionals(Declarations& declare) {
  declare.Scalar("coalesce", 1, kAnyCount, Coalesce);
  declare.Scalar("nullif", 2, 2, NullIf);
}

}  // namespace

void DeclareSparkConditionals(Declarations& declare) {
  DeclareSharedConditionals(declare);
  declare.Scalar("nvl ifnull", 2, 2, Coalesce);
  declare.Scalar("nvl2", 3, 3, [](Invocation& call) {
    const DataType type = UnifyArguments(call, 1);
    return Call(type, "CASE WHEN {0} IS NOT NULL THEN {1} ELSE {2} END", call.arguments);
  });
  declare.Scalar("zeroifnull", 1, 1, [](Invocation& call) {
    call.arguments.push_back(bound::Int(0));
    return Coalesce(call);
  });
  declare.Scalar("nullifzero", 1, 1, [](Invocation& call) {
    call.arguments.push_back(bound::Int(0));
    return NullIf(call);
  });
  declare.Scalar("if", 3, 3, If);
  declare.Scalar("greatest least", 2, kAnyCount, Extreme);
  declare.Sql("isnan", {kDouble}, kBoolean, "coalesce(isnan({0}), false)");
  declare.Scalar("nanvl", 2, 2, NanValue);
}

void DeclareTrinoConditionals(Declarations& declare) {
  DeclareSharedConditionals(declare);
  declare.Scalar("if", 2, 3, If);
  declare.Scalar("greatest least", 1, kAnyCount, TrinoExtreme);
}

}  // namespace tarn::sql
