// Binds an expression by its kind.

#include <algorithm>
#include <span>
#include <utility>

#include "base/overloaded.h"
#include "sql/binder/binder_internal.h"
#include "sql/functions/coercion.h"
#include "sql/functions/nested.h"

namespace tarn::sql::binder {
namespace {

/// `CASE WHEN tests[0] THEN results[0] …`. One more result than tests is for ELSE.
bound::ExprPtr MakeCase(std::vector<bound::ExprPtr> tests, std::span<const bound::ExprPtr> results,
                        const DataType& type) {
  const size_t count = tests.size();
  std::string pattern = "CASE";
  for (size_t i = 0; i < count; ++i)
    pattern += fmt::format(" WHEN {{{}}} THEN {{{}}}", i, count + i);
  if (results.size() > count) pattern += fmt::format(" ELSE {{{}}}", 2 * count);
  tests.insert(tests.end(), results.begin(), results.end());
  return bound::Call(type, pattern + " END", std::move(tests));
}

/// The same, by the index of the result. A random `index` is evaluated once.
bound::ExprPtr MakeChoice(const bound::ExprPtr& index, size_t count,
                          std::vector<bound::ExprPtr> results, const DataType& type) {
  std::string pattern = "CASE";
  for (size_t i = 0; i < count; ++i) {
    pattern += fmt::format(" WHEN {{{0}}} = {1} THEN {{{1}}}", results.size(), i);
  }
  if (results.size() > count) pattern += fmt::format(" ELSE {{{}}}", count);
  results.push_back(index);
  return bound::Call(type, pattern + " END", std::move(results));
}

bound::ExprPtr BindCase(Binder& binder, const Clause& clause, const ast::Case& node,
                        Position position) {
  const Site site = binder.At(position);
  const bound::ExprPtr operand = node.operand ? BindCaseOperand(binder, clause, node) : nullptr;
  std::vector<bound::ExprPtr> conditions;
  std::vector<bound::ExprPtr> results;
  for (const auto& [condition, result] : node.whens) {
    conditions.push_back(BindExpr(binder, clause, *condition));
    results.push_back(BindExpr(binder, clause, *result));
  }
  if (node.otherwise) results.push_back(BindExpr(binder, clause, *node.otherwise));
  const DataType type = Unify(site, results, "The branches of CASE");

  const auto tests_of = [&](const bound::ExprPtr& value) {
    std::vector<bound::ExprPtr> tests = conditions;
    for (size_t i = 0; i < tests.size(); ++i) {
      const Position at = node.whens[i].condition->position;
      tests[i] = value ? Apply(binder, "=", {value, tests[i]}, at)
                       : Coerce(binder.At(at), tests[i], TypeKind::kBoolean, "WHEN");
    }
    return tests;
  };
  // Spark draws a random operand anew for each WHEN.
  if (!operand || !operand->has_volatile || binder.dialect.syntax == Syntax::kSpark) {
    return MakeCase(tests_of(operand), results, type);
  }
  if (std::ranges::any_of(conditions, [](const bound::ExprPtr& condition) {
        return condition->has_subquery || condition->has_window;
      })) {
    Fail(ErrorCode::kNotSupported, position,
         "CASE of a random value, with a subquery or a window function after WHEN, is not "
         "supported.");
  }
  const bound::ExprPtr index = Let(site, operand, [&](const bound::ExprPtr& value) {
    std::vector<bound::ExprPtr> indexes(conditions.size());
    for (size_t i = 0; i < indexes.size(); ++i) indexes[i] = bound::Int(static_cast<int32_t>(i));
    return MakeCase(tests_of(value), indexes, TypeKind::kInt);
  });
  return MakeChoice(index, conditions.size(), std::move(results), type);
}

/// A cast or a call may give its argument back, but what it gives is no literal.
bound::ExprPtr AsComputed(const bound::ExprPtr& value) {
  const bool is_literal_text = IsLiteral(*value) && value->type.is(TypeKind::kString);
  return is_literal_text ? Folded(value->type, value->value) : value;
}

bound::ExprPtr BindParameter(Binder& binder, const ast::Parameter& parameter, Position position) {
  if (parameter.wanted) return bound::Make({.wanted = parameter.wanted});
  const std::string prefix = binder.dialect.postgres_forms ? "" : ":";
  const std::string written = parameter.name.empty() ? "?" : prefix + parameter.name;
  if (!parameter.value) {
    Fail(ErrorCode::kInvalidArgument, position, "The parameter {} has no value.", written);
  }
  const Scope nothing(nullptr);
  bound::ExprPtr value;
  try {
    value = BindExpr(binder, {.name = "a parameter", .scope = &nothing}, *parameter.value);
  } catch (const Error& error) {
    // The error's own position is in another text.
    Fail(error.code(), position, "In the value of the parameter {}: {}", written, error.what());
  }
  if (value->has_subquery || value->has_volatile) {
    Fail(ErrorCode::kNotSupported, position,
         "A parameter whose value is random, or holds a subquery, is not supported.");
  }
  return value;
}

bound::ExprPtr BindCast(Binder& binder, const Clause& clause, const ast::Cast& node,
                        Position position) {
  const bound::ExprPtr operand = BindExpr(binder, clause, *node.operand);
  const Site site = binder.At(position);
  if (node.is_try) return AsComputed(TryCast(site, operand, node.type));
  return AsComputed(Cast(site, WithLiteralRead(site, operand, node.type), node.type));
}

bound::ExprPtr BindOperator(Binder& binder, const Clause& clause, const ast::Operator& node,
                            Position position) {
  std::vector<bound::ExprPtr> operands;
  operands.reserve(node.operands.size());
  for (const ast::ExprPtr& operand : node.operands) {
    operands.push_back(BindExpr(binder, clause, *operand));
  }
  return Apply(binder, node.name, std::move(operands), position);
}

}  // namespace

bound::ExprPtr BindExpr(Binder& binder, const Clause& clause, const ast::Expr& expr) {
  const Position position = expr.position;
  const auto misplaced = [&](std::string_view what) -> bound::ExprPtr {
    Fail(ErrorCode::kSyntaxError, position, "{} cannot stand here.", what);
  };
  return std::visit(
      Overloaded{[&](const ast::Literal& node) { return bound::Constant(node.type, node.value); },
                 [&](const ast::TypedString& node) {
                   return ParseTypedString(binder.At(position), node.type, node.text);
                 },
                 [&](const ast::ColumnName& node) {
                   return BindName(binder, clause, node.parts, position);
                 },
                 [&](const ast::FieldAccess& node) {
                   return BindField(binder, BindExpr(binder, clause, *node.base), node.field,
                                    position);
                 },
                 [&](const ast::Alias& node) { return BindExpr(binder, clause, *node.expr); },
                 [&](const ast::Operator& node) {
                   return IsLogical(node) ? BindTruth(binder, clause, expr)
                                          : BindOperator(binder, clause, node, position);
                 },
                 [&](const ast::Call& node) {
                   return AsComputed(BindCall(binder, clause, node, position));
                 },
                 [&](const ast::Cast& node) { return BindCast(binder, clause, node, position); },
                 [&](const ast::Case& node) { return BindCase(binder, clause, node, position); },
                 [&](const ast::Subquery&) { return BindTruth(binder, clause, expr); },
                 [&](const ast::Parameter& node) { return BindParameter(binder, node, position); },
                 [&](const ast::NamedArgument&) { return misplaced("A named argument"); },
                 [&](const ast::Star&) { return misplaced("*"); },
                 [&](const ast::Lambda&) { return misplaced("A lambda"); }},
      expr.node);
}

bound::ExprPtr BindFixedInteger(Binder& binder, std::string_view clause_name,
                                const ast::Expr& expr) {
  const Scope nothing(nullptr);
  const bound::ExprPtr value = BindExpr(binder, {.name = clause_name, .scope = &nothing}, expr);
  if (!value->type.is_integral() || value->is_null() || value->has_volatile ||
      value->has_subquery) {
    Fail(ErrorCode::kInvalidArgument, expr.position, "{} needs a constant whole number.",
         clause_name);
  }
  if (value->is_constant()) return bound::Constant(TypeKind::kBigInt, value->value);
  return bound::Call(
      TypeKind::kBigInt,
      fmt::format("coalesce(CAST({{0}} AS BIGINT), error('{} cannot be NULL.'))", clause_name),
      {value});
}

}  // namespace tarn::sql::binder
