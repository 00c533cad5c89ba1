#include "engine/embedded/kept_errors.h"

#include <duckdb/main/config.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/optimizer/optimizer_extension.hpp>
#include <duckdb/planner/expression/list.hpp>
#include <duckdb/planner/expression_iterator.hpp>

#include <algorithm>
#include <utility>

namespace tarn::engine {
namespace {

using duckdb::Expression;
using duckdb::ExpressionClass;
using duckdb::ExpressionType;
using ExpressionPtr = duckdb::unique_ptr<Expression>;

constexpr const char* kVeil = "tarn_veil";

/// The second argument is a column, without which the call would be folded along with the first.
duckdb::ScalarFunction VeilFunction() {
  using duckdb::LogicalTypeId;
  const auto run = [](duckdb::DataChunk& input, duckdb::ExpressionState& /*state*/,
                      duckdb::Vector& result) { result.Reference(input.data[0]); };
  const auto bind = [](duckdb::ClientContext& /*context*/, duckdb::ScalarFunction& function,
                       duckdb::vector<ExpressionPtr>& arguments) {
    function.SetReturnType(arguments[0]->return_type);
    return duckdb::unique_ptr<duckdb::FunctionData>();
  };
  duckdb::ScalarFunction function(kVeil, {LogicalTypeId::ANY, LogicalTypeId::ANY},
                                  LogicalTypeId::ANY, run, bind);
  function.SetNullHandling(duckdb::FunctionNullHandling::SPECIAL_HANDLING);
  return function;
}

const Expression* FirstColumnIn(const Expression& expression) {
  if (expression.GetExpressionClass() == ExpressionClass::BOUND_COLUMN_REF) return &expression;
  const Expression* found = nullptr;
  duckdb::ExpressionIterator::EnumerateChildren(expression, [&](const Expression& operand) {
    if (found == nullptr) found = FirstColumnIn(operand);
  });
  return found;
}

void Veil(ExpressionPtr& expression) {
  const Expression* column = FirstColumnIn(*expression);
  if (column == nullptr) return;
  const duckdb::LogicalType type = expression->return_type;
  duckdb::ScalarFunction function = VeilFunction();
  function.SetReturnType(type);
  duckdb::vector<ExpressionPtr> arguments;
  arguments.push_back(std::move(expression));
  arguments.push_back(column->Copy());
  expression = duckdb::make_uniq<duckdb::BoundFunctionExpression>(type, std::move(function),
                                                                  std::move(arguments), nullptr);
}

bool MayJoin(const Expression& condition) {
  if (condition.GetExpressionType() != ExpressionType::COMPARE_EQUAL) return false;
  const auto& equality = condition.Cast<duckdb::BoundComparisonExpression>();
  return !equality.left->IsFoldable() && !equality.right->IsFoldable();
}

/// Leaves alone the ANDs in an OR, from which DuckDB draws the conditions that they share.
void VeilLaterOperands(duckdb::BoundConjunctionExpression& connective) {
  bool follows_fallible = false;
  for (ExpressionPtr& operand : connective.children) {
    const bool is_and = operand->GetExpressionType() == ExpressionType::CONJUNCTION_AND;
    if (follows_fallible && !is_and && !MayJoin(*operand)) Veil(operand);
    follows_fallible = follows_fallible || operand->CanThrow();
  }
}

/// Where `filters`, one operand of an AND may remove a row before the others see it.
void VeilWithin(ExpressionPtr& expression, bool filters) {
  const bool connects = expression->GetExpressionClass() == ExpressionClass::BOUND_CONJUNCTION;
  duckdb::ExpressionIterator::EnumerateChildren(
      *expression, [&](ExpressionPtr& operand) { VeilWithin(operand, filters && connects); });
  switch (expression->GetExpressionType()) {
    case ExpressionType::CONJUNCTION_AND:
      if (filters) break;
      [[fallthrough]];
    case ExpressionType::CONJUNCTION_OR:
      VeilLaterOperands(expression->Cast<duckdb::BoundConjunctionExpression>());
      break;
    case ExpressionType::CASE_EXPR:
      // Its statistics are those of its results alone.
      if (std::ranges::any_of(expression->Cast<duckdb::BoundCaseExpression>().case_checks,
                              [](const auto& check) { return check.when_expr->CanThrow(); })) {
        Veil(expression);
      }
      break;
    case ExpressionType::OPERATOR_IS_NULL:
    case ExpressionType::OPERATOR_IS_NOT_NULL:
    case ExpressionType::BOUND_AGGREGATE:
      // A new array or struct is known not to be NULL, whatever goes into it.
      duckdb::ExpressionIterator::EnumerateChildren(*expression, [](ExpressionPtr& operand) {
        if (operand->return_type.IsNested() && operand->CanThrow()) Veil(operand);
      });
      break;
    default:
      break;
  }
}

void VeilPlan(duckdb::OptimizerExtensionInput& input,
              duckdb::unique_ptr<duckdb::LogicalOperator>& op) {
  for (auto& child : op->children) VeilPlan(input, child);
  const bool filters = op->type == duckdb::LogicalOperatorType::LOGICAL_FILTER ||
                       op->type == duckdb::LogicalOperatorType::LOGICAL_ANY_JOIN;
  duckdb::LogicalOperatorVisitor::EnumerateExpressions(
      *op, [&](ExpressionPtr* expression) { VeilWithin(*expression, filters); });
}

}  // namespace

void KeepErrorsFromStatistics(duckdb::DatabaseInstance& database) {
  duckdb::ExtensionLoader(database, "tarn").RegisterFunction(VeilFunction());
  duckdb::OptimizerExtension extension;
  extension.pre_optimize_function = VeilPlan;
  duckdb::OptimizerExtension::Register(duckdb::DBConfig::GetConfig(database), std::move(extension));
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): expressions belong to their plan.
const Expression& Unveiled(const Expression& expression) {
  if (expression.GetExpressionClass() != ExpressionClass::BOUND_FUNCTION) return expression;
  const auto& call = expression.Cast<duckdb::BoundFunctionExpression>();
  return call.function.name == kVeil ? *call.children[0] : expression;
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

}  // namespace tarn::engine
