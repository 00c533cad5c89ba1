// Binds AND, OR and NOT, and the subqueries under them, whose answers depend on where they stand.
//
// Spark pushes NOT down to `x IN (SELECT …)`, and then gives false for both IN and NOT IN where the
// standard gives NULL. It may also push NOT through a column that holds such a value, if it happens
// to merge the two queries. A statement that might do so is bound again, to refuse those rows.

#include <algorithm>
#include <utility>

#include "sql/binder/binder_internal.h"
#include "sql/functions/coercion.h"
#include "sql/functions/refusal.h"

namespace tarn::sql::binder {
namespace {

struct TruthPlace {
  enum class Use : uint8_t { kValue, kItem, kFilter, kEitherWay };

  Use use = Use::kValue;
  bool is_negated = false;
};

const bool* TruthLiteral(const ast::ExprPtr& expr) {
  const auto* literal = std::get_if<ast::Literal>(&expr->node);
  return literal != nullptr ? std::get_if<bool>(&literal->value) : nullptr;
}

/// The TRUE or FALSE that `node` compares with, if it does.
const bool* ComparedTruth(const ast::Operator& node) {
  if (node.operands.size() != 2 || (node.name != "=" && node.name != "<>" && node.name != "in")) {
    return nullptr;
  }
  const bool* left = TruthLiteral(node.operands[0]);
  return left != nullptr ? left : TruthLiteral(node.operands[1]);
}

TruthPlace PlaceOfOperands(const Binder& binder, const ast::Operator& node, TruthPlace place) {
  // Only what is joined by AND can become a join in Trino.
  if (binder.dialect.syntax == Syntax::kTrino) return node.name == "and" ? place : TruthPlace();
  const bool* truth = ComparedTruth(node);
  if (node.name == "not" || (truth != nullptr && *truth == (node.name == "<>"))) {
    place.is_negated = !place.is_negated;
  }
  return place;
}

/// Spark may push NOT through a cast that changes nothing, and into the results of CASE and `if`.
void CollectResults(const ast::Expr& expr, std::vector<const ast::Subquery*>& results) {
  if (const auto* subquery = std::get_if<ast::Subquery>(&expr.node)) {
    results.push_back(subquery);
  } else if (const auto* cast = std::get_if<ast::Cast>(&expr.node)) {
    if (cast->type.is(TypeKind::kBoolean)) CollectResults(*cast->operand, results);
  } else if (const auto* choice = std::get_if<ast::Case>(&expr.node)) {
    for (const ast::When& when : choice->whens) CollectResults(*when.result, results);
    if (choice->otherwise) CollectResults(*choice->otherwise, results);
  } else if (const auto* call = std::get_if<ast::Call>(&expr.node)) {
    if (call->name != "if" && call->name != "nvl2" && call->name != "boolean") return;
    for (size_t i = call->name == "boolean" ? 0 : 1; i < call->arguments.size(); ++i) {
      CollectResults(*call->arguments[i], results);
    }
  } else if (const auto* op = std::get_if<ast::Operator>(&expr.node); op && IsLogical(*op)) {
    for (const ast::ExprPtr& operand : op->operands) CollectResults(*operand, results);
  }
}

bound::ExprPtr BindSubqueryAt(Binder& binder, const Clause& clause, const ast::Subquery& node,
                              Position position, TruthPlace place) {
  using enum TruthPlace::Use;
  bound::ExprPtr value =
      BindSubquery(binder, clause, node, position, place.use == kFilter && !place.is_negated);
  // A filter keeps the same rows either way, and a constant NULL gives the standard's answer.
  if (binder.dialect.syntax != Syntax::kSpark || node.kind != ast::SubqueryKind::kIn ||
      place.use == kFilter || (node.operands.size() == 1 && value->operands[0]->is_null())) {
    return value;
  }
  if (place.use == kEitherWay) {
    return RefuseNull(value,
                      "CASE of an IN with a subquery that meets NULL is not supported with WHEN "
                      "false. Use ELSE.");
  }
  InFlags& flags = *binder.in_flags;
  if (std::ranges::count(flags.negated_results, &node) > 0) {
    return RefuseNull(value,
                      "IN with a subquery that meets NULL is not supported as the result of a "
                      "negated CAST or CASE. Write coalesce(… IN (…), false).");
  }
  if (place.use == kItem && flags.refuses_unknown) {
    return RefuseNull(value,
                      "IN with a subquery that meets NULL is not supported as a column that may "
                      "later be negated. Write coalesce(… IN (…), false).");
  }
  if (place.use == kItem && !flags.first_column) flags.first_column = binder.NewColumn();
  return bound::Call(TypeKind::kBoolean, "coalesce({0}, {1})",
                     {std::move(value), bound::Boolean(place.is_negated)});
}

bound::ExprPtr BindTruthAt(Binder& binder, const Clause& clause, const ast::Expr& expr,
                           TruthPlace place) {
  if (const auto* subquery = std::get_if<ast::Subquery>(&expr.node)) {
    return BindSubqueryAt(binder, clause, *subquery, expr.position, place);
  }
  if (const auto* op = std::get_if<ast::Operator>(&expr.node); op != nullptr && IsLogical(*op)) {
    const TruthPlace inner = PlaceOfOperands(binder, *op, place);
    std::vector<bound::ExprPtr> operands;
    operands.reserve(op->operands.size());
    for (const ast::ExprPtr& operand : op->operands) {
      operands.push_back(BindTruthAt(binder, clause, *operand, inner));
    }
    return Apply(binder, op->name, std::move(operands), expr.position);
  }
  InFlags& flags = *binder.in_flags;
  const size_t outer_results = flags.negated_results.size();
  if (place.is_negated) CollectResults(expr, flags.negated_results);
  bound::ExprPtr value = BindExpr(binder, clause, expr);
  flags.negated_results.resize(outer_results);
  if (place.is_negated && value->kind == bound::ExprKind::kColumn && flags.first_column &&
      value->columns[0] >= *flags.first_column) {
    flags.may_be_negated = true;
  }
  return value;
}

}  // namespace

bool IsLogical(const ast::Operator& node) {
  return node.name == "and" || node.name == "or" || node.name == "not" ||
         ComparedTruth(node) != nullptr;
}

bound::ExprPtr BindTruth(Binder& binder, const Clause& clause, const ast::Expr& expr) {
  return BindTruthAt(binder, clause, expr, {});
}

bound::ExprPtr BindSelected(Binder& binder, const Clause& clause, const ast::Expr& expr) {
  return BindTruthAt(binder, clause, expr, {.use = TruthPlace::Use::kItem});
}

bound::ExprPtr BindCaseOperand(Binder& binder, const Clause& clause, const ast::Case& node) {
  using enum TruthPlace::Use;
  const bool is_negated = std::ranges::any_of(node.whens, [](const auto& when) {
    const bool* truth = TruthLiteral(when.condition);
    return truth != nullptr && !*truth;
  });
  return BindTruthAt(binder, clause, *node.operand, {is_negated ? kEitherWay : kValue, is_negated});
}

bound::ExprPtr BindCondition(Binder& binder, const Clause& clause, const ast::Expr& expr) {
  return Coerce(binder.At(expr.position),
                BindTruthAt(binder, clause, expr, {.use = TruthPlace::Use::kFilter}),
                TypeKind::kBoolean, clause.name);
}

bound::Query BindStatement(const BindOptions& options,
                           const std::function<bound::Query(Binder&)>& bind) {
  Binder first(options);
  bound::Query query = bind(first);
  if (!first.in_flags->may_be_negated) return query;
  Binder second(options);
  second.in_flags->refuses_unknown = true;
  return bind(second);
}

}  // namespace tarn::sql::binder
