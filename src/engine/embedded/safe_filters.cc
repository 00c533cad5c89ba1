// Lets harmless filters through barriers.

#include <duckdb/execution/expression_executor.hpp>
#include <duckdb/planner/expression/list.hpp>
#include <duckdb/planner/expression_iterator.hpp>
#include <duckdb/planner/operator/list.hpp>

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/embedded/barrier.h"

namespace tarn::engine {
namespace {

using duckdb::ColumnBinding;
using duckdb::Expression;
using duckdb::ExpressionClass;
using duckdb::ExpressionType;
using duckdb::JoinType;
using duckdb::LogicalOperator;
using duckdb::LogicalOperatorType;
using ExpressionPtr = duckdb::unique_ptr<Expression>;

bool IsWideningCast(const duckdb::LogicalType& from, const duckdb::LogicalType& to) {
  if (from == to || (from.IsNumeric() && to.id() == duckdb::LogicalTypeId::DOUBLE)) return true;
  return from.IsIntegral() && from.IsSigned() && to.IsIntegral() && to.IsSigned() &&
         GetTypeIdSize(from.InternalType()) <= GetTypeIdSize(to.InternalType());
}

/// Whether this step itself can fail on no value. DuckDB's `CanThrow` is too hopeful to ask.
bool IsSafeStep(const Expression& expression) {
  switch (expression.GetExpressionClass()) {
    case ExpressionClass::BOUND_COLUMN_REF:
      return !expression.return_type.IsNested();
    case ExpressionClass::BOUND_BETWEEN:
    case ExpressionClass::BOUND_COMPARISON:
    case ExpressionClass::BOUND_CONJUNCTION:
      return true;
    case ExpressionClass::BOUND_CAST:
      return IsWideningCast(expression.Cast<duckdb::BoundCastExpression>().child->return_type,
                            expression.return_type);
    case ExpressionClass::BOUND_FUNCTION: {
      const std::string& name = expression.Cast<duckdb::BoundFunctionExpression>().function.name;
      return name == "~~" || name == "starts_with" || name == "prefix";
    }
    default:
      const ExpressionType type = expression.GetExpressionType();
      return type == ExpressionType::COMPARE_IN || type == ExpressionType::COMPARE_NOT_IN ||
             type == ExpressionType::OPERATOR_IS_NULL ||
             type == ExpressionType::OPERATOR_IS_NOT_NULL || type == ExpressionType::OPERATOR_NOT;
  }
}

bool IsSafe(duckdb::ClientContext& context, const Expression& expression) {
  if (expression.IsFoldable()) {
    duckdb::Value value;
    return duckdb::ExpressionExecutor::TryEvaluateScalar(context, expression, value);
  }
  bool safe = IsSafeStep(expression);
  duckdb::ExpressionIterator::EnumerateChildren(
      expression, [&](const Expression& child) { safe = safe && IsSafe(context, child); });
  return safe;
}

/// A copy of `filter` that reads `inputs[i]` in the place of `outputs[i]`. Null if it reads a
/// column that is not among `outputs`, or whose input is invalid.
ExpressionPtr Rebound(const Expression& filter, const duckdb::vector<ColumnBinding>& outputs,
                      const duckdb::vector<ColumnBinding>& inputs) {
  ExpressionPtr copy = filter.Copy();
  bool is_whole = true;
  duckdb::ExpressionIterator::EnumerateExpression(copy, [&](Expression& part) {
    if (part.GetExpressionClass() != ExpressionClass::BOUND_COLUMN_REF) return;
    ColumnBinding& binding = part.Cast<duckdb::BoundColumnRefExpression>().binding;
    const auto found = std::ranges::find(outputs, binding);
    binding = found == outputs.end() ? ColumnBinding() : inputs[found - outputs.begin()];
    is_whole = is_whole && binding != ColumnBinding();
  });
  return is_whole ? std::move(copy) : nullptr;
}

/// Null unless the projection hands on unchanged all that `filter` reads. A masked column is not.
ExpressionPtr BeforeProjection(const Expression& filter, LogicalOperator& projection) {
  duckdb::vector<ColumnBinding> inputs;
  for (const ExpressionPtr& output : projection.expressions) {
    const bool is_column = output->GetExpressionClass() == ExpressionClass::BOUND_COLUMN_REF;
    inputs.push_back(is_column ? output->Cast<duckdb::BoundColumnRefExpression>().binding
                               : ColumnBinding());
  }
  return Rebound(filter, projection.GetColumnBindings(), inputs);
}

/// Whether each row that `op` gives has the values of a row of this child, never NULLs for them.
bool KeepsRowsOf(const LogicalOperator& op, size_t child) {
  switch (op.type) {
    case LogicalOperatorType::LOGICAL_FILTER:
    case LogicalOperatorType::LOGICAL_ORDER_BY:
    case LogicalOperatorType::LOGICAL_CROSS_PRODUCT:
      return true;
    case LogicalOperatorType::LOGICAL_MATERIALIZED_CTE:
      return child == 1;
    case LogicalOperatorType::LOGICAL_ANY_JOIN:
    case LogicalOperatorType::LOGICAL_COMPARISON_JOIN:
    case LogicalOperatorType::LOGICAL_DELIM_JOIN:
      break;
    default:
      return false;
  }
  const JoinType join = op.Cast<duckdb::LogicalJoin>().join_type;
  if (child == 1) return join == JoinType::INNER || join == JoinType::RIGHT;
  return join == JoinType::INNER || join == JoinType::LEFT || join == JoinType::SEMI ||
         join == JoinType::ANTI || join == JoinType::MARK || join == JoinType::SINGLE;
}

/// Only rows of `op` for which `filter` is true are needed. It may be null.
void Offer(LogicalOperator& op, const ExpressionPtr& filter) {
  if (!filter) return;
  if (IsBarrier(op) && op.children[0]->type == LogicalOperatorType::LOGICAL_PROJECTION) {
    LogicalOperator& projection = *op.children[0];
    ExpressionPtr inside = BeforeProjection(*filter, projection);
    if (!inside) return;
    auto& input = projection.children[0];
    if (input->type != LogicalOperatorType::LOGICAL_FILTER) {
      auto added = duckdb::make_uniq<duckdb::LogicalFilter>();
      added->AddChild(std::move(input));
      input = std::move(added);
    }
    input->expressions.push_back(std::move(inside));
  } else if (op.type == LogicalOperatorType::LOGICAL_PROJECTION) {
    Offer(*op.children[0], BeforeProjection(*filter, op));
  } else {
    const bool is_union = op.type == LogicalOperatorType::LOGICAL_UNION;
    for (size_t i = 0; i < op.children.size(); ++i) {
      if (!is_union && !KeepsRowsOf(op, i)) continue;
      const auto inputs = op.children[i]->GetColumnBindings();
      Offer(*op.children[i], Rebound(*filter, is_union ? op.GetColumnBindings() : inputs, inputs));
    }
  }
}

}  // namespace

void CopySafeFilters(duckdb::ClientContext& context, LogicalOperator& plan) {
  if (plan.type == LogicalOperatorType::LOGICAL_FILTER) {
    plan.Cast<duckdb::LogicalFilter>().SplitPredicates();
    for (const ExpressionPtr& filter : plan.expressions) {
      if (!filter->IsFoldable() && IsSafe(context, *filter)) Offer(*plan.children[0], filter);
    }
  }
  for (const auto& child : plan.children) CopySafeFilters(context, *child);
}

}  // namespace tarn::engine
