#include "engine/embedded/checked_arithmetic.h"

#include <duckdb/catalog/catalog_entry/scalar_function_catalog_entry.hpp>
#include <duckdb/main/config.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/optimizer/expression_rewriter.hpp>
#include <duckdb/optimizer/optimizer_extension.hpp>
#include <duckdb/optimizer/rule/comparison_simplification.hpp>
#include <duckdb/optimizer/rule/move_constants.hpp>
#include <duckdb/optimizer/statistics_propagator.hpp>
#include <duckdb/planner/expression/list.hpp>
#include <duckdb/planner/expression_iterator.hpp>
#include <duckdb/planner/operator/logical_filter.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace tarn::engine {
namespace {

using duckdb::BoundFunctionExpression;
using duckdb::Expression;
using duckdb::ExpressionClass;
using ExpressionPtr = duckdb::unique_ptr<Expression>;
using StatisticsPtr = duckdb::unique_ptr<duckdb::BaseStatistics>;

/// What a renamed operator keeps of DuckDB's own.
struct Renamed final : duckdb::ScalarFunctionInfo {
  std::string name;
  duckdb::function_statistics_t statistics = nullptr;
  bool regroups = false;
};

const Renamed* AsRenamed(const Expression& expression) {
  if (expression.GetExpressionClass() != ExpressionClass::BOUND_FUNCTION) return nullptr;
  return dynamic_cast<const Renamed*>(
      expression.Cast<BoundFunctionExpression>().function.function_info.get());
}

/// Null unless overflow is ruled out. Told only that the result is never NULL, DuckDB would answer
/// `IS NULL` and `count` without computing it.
StatisticsPtr StatisticsIfSafe(duckdb::ClientContext& context,
                               duckdb::FunctionStatisticsInput& input) {
  StatisticsPtr result = AsRenamed(input.expr)->statistics(context, input);
  return result && duckdb::NumericStats::HasMinMax(*result) ? std::move(result) : nullptr;
}

void RegisterRenamed(duckdb::ExtensionLoader& loader, const std::string& own_name, size_t arity,
                     const std::string& name, bool regroups = false) {
  duckdb::ScalarFunctionSet overloads(name);
  for (duckdb::ScalarFunction function : loader.GetFunction(own_name).functions.functions) {
    const duckdb::LogicalType type = function.GetReturnType();
    if (!type.IsIntegral() || !type.IsSigned() || !function.HasStatisticsCallback() ||
        std::cmp_not_equal(std::ranges::count(function.arguments, type), arity)) {
      continue;
    }
    auto renamed = duckdb::make_shared_ptr<Renamed>();
    renamed->name = own_name;
    renamed->statistics = function.GetStatisticsCallback();
    renamed->regroups = regroups;
    function.name = name;
    function.function_info = std::move(renamed);
    function.SetStatisticsCallback(StatisticsIfSafe);
    function.SetFallible();
    overloads.AddFunction(std::move(function));
  }
  loader.RegisterFunction(std::move(overloads));
}

/// The operands of a chain of calls to one function.
struct Chain {
  void Collect(ExpressionPtr& expression) {
    if (expression->IsFoldable()) {
      constants.push_back(&expression);
    } else if (AsRenamed(*expression) == function.function_info.get()) {
      for (ExpressionPtr& operand : expression->Cast<BoundFunctionExpression>().children) {
        Collect(operand);
      }
    } else {
      others.push_back(&expression);
    }
  }

  /// Takes the operands, and applies the function to them from left to right.
  ExpressionPtr Link(const std::vector<ExpressionPtr*>& operands) const {
    ExpressionPtr result = std::move(*operands[0]);
    for (size_t i = 1; i < operands.size(); ++i) {
      duckdb::vector<ExpressionPtr> pair;
      pair.push_back(std::move(result));
      pair.push_back(std::move(*operands[i]));
      result = duckdb::make_uniq<BoundFunctionExpression>(function.GetReturnType(), function,
                                                          std::move(pair), nullptr);
    }
    return result;
  }

  const duckdb::ScalarFunction& function;
  std::vector<ExpressionPtr*> constants;
  std::vector<ExpressionPtr*> others;
};

void RegroupConstants(ExpressionPtr& expression) {
  const Renamed* renamed = AsRenamed(*expression);
  if (renamed == nullptr || !renamed->regroups) {
    duckdb::ExpressionIterator::EnumerateChildren(*expression, RegroupConstants);
    return;
  }
  Chain chain{.function = expression->Cast<BoundFunctionExpression>().function};
  chain.Collect(expression);
  for (ExpressionPtr* operand : chain.others) RegroupConstants(*operand);
  if (chain.constants.size() < 2) return;
  ExpressionPtr constant = chain.Link(chain.constants);
  chain.others.push_back(&constant);
  expression = chain.Link(chain.others);
}

bool HasRenamed(const Expression& expression) {
  bool found = AsRenamed(expression) != nullptr;
  duckdb::ExpressionIterator::EnumerateChildren(
      expression, [&](const Expression& operand) { found = found || HasRenamed(operand); });
  return found;
}

bool OnlyRefinesScan(const duckdb::LogicalOperator& op) {
  using enum duckdb::LogicalOperatorType;
  if (op.type == LOGICAL_GET) return true;
  return (op.type == LOGICAL_PROJECTION || op.type == LOGICAL_FILTER) &&
         std::ranges::none_of(op.expressions, [](const auto& x) { return x->IsVolatile(); }) &&
         OnlyRefinesScan(*op.children[0]);
}

/// DuckDB moves no filter that may fail below a projection, so in a view it would never reach the
/// scan whose statistics may clear it. It sees the same rows there.
void SinkTowardsScan(duckdb::unique_ptr<duckdb::LogicalOperator>& filter) {
  duckdb::LogicalOperator& projection = *filter->children[0];
  if (projection.type != duckdb::LogicalOperatorType::LOGICAL_PROJECTION) return;

  std::vector<std::pair<duckdb::ColumnBinding*, duckdb::ColumnBinding>> moves;
  bool reads_plain_columns = true;
  for (ExpressionPtr& condition : filter->expressions) {
    duckdb::ExpressionIterator::EnumerateExpression(condition, [&](Expression& part) {
      if (part.GetExpressionClass() != ExpressionClass::BOUND_COLUMN_REF) return;
      duckdb::ColumnBinding& binding = part.Cast<duckdb::BoundColumnRefExpression>().binding;
      const Expression& source = *projection.expressions[binding.column_index];
      if (source.GetExpressionClass() == ExpressionClass::BOUND_COLUMN_REF) {
        moves.emplace_back(&binding, source.Cast<duckdb::BoundColumnRefExpression>().binding);
      } else {
        reads_plain_columns = false;
      }
    });
  }
  if (!reads_plain_columns) return;
  for (const auto& [binding, source] : moves) *binding = source;
  auto top = std::move(filter->children[0]);
  filter->children[0] = std::move(top->children[0]);
  top->children[0] = std::move(filter);
  filter = std::move(top);
  SinkTowardsScan(filter->children[0]);
}

void PrepareArithmetic(duckdb::OptimizerExtensionInput& input,
                       duckdb::unique_ptr<duckdb::LogicalOperator>& op) {
  for (auto& child : op->children) PrepareArithmetic(input, child);
  duckdb::LogicalOperatorVisitor::EnumerateExpressions(
      *op, [](ExpressionPtr* expression) { RegroupConstants(*expression); });
  if (op->type == duckdb::LogicalOperatorType::LOGICAL_FILTER && OnlyRefinesScan(*op) &&
      std::ranges::any_of(op->expressions, [](const auto& x) { return HasRenamed(*x); })) {
    SinkTowardsScan(op);
  }
}

/// Gives back their own names to the operators that cannot overflow.
struct SafetyProof {
  void Visit(ExpressionPtr& expression) {
    if (AsRenamed(*expression) != nullptr) {
      BoundsOf(expression);
    } else {
      duckdb::ExpressionIterator::EnumerateChildren(*expression,
                                                    [&](ExpressionPtr& part) { Visit(part); });
    }
  }

  StatisticsPtr BoundsOf(ExpressionPtr& expression) {
    if (!expression->return_type.IsIntegral()) return nullptr;
    switch (expression->GetExpressionClass()) {
      case ExpressionClass::BOUND_COLUMN_REF:
        return of_column(expression->Cast<duckdb::BoundColumnRefExpression>().binding.column_index);
      case ExpressionClass::BOUND_CONSTANT:
        return duckdb::BaseStatistics::FromConstant(
                   expression->Cast<duckdb::BoundConstantExpression>().value)
            .ToUnique();
      case ExpressionClass::BOUND_CAST: {
        auto& cast = expression->Cast<duckdb::BoundCastExpression>();
        const StatisticsPtr bounds = BoundsOf(cast.child);
        if (!bounds) return nullptr;
        return duckdb::StatisticsPropagator::TryPropagateCast(*bounds, cast.child->return_type,
                                                              cast.return_type);
      }
      default:
        return AsRenamed(*expression) != nullptr ? BoundsOfCall(expression) : nullptr;
    }
  }

  StatisticsPtr BoundsOfCall(ExpressionPtr& expression) {
    auto& call = expression->Cast<BoundFunctionExpression>();
    if (call.children.size() != 2) return nullptr;
    duckdb::vector<duckdb::BaseStatistics> operands;
    for (ExpressionPtr& operand : call.children) {
      const StatisticsPtr bounds = BoundsOf(operand);
      if (!bounds) return nullptr;
      operands.push_back(bounds->Copy());
    }
    duckdb::FunctionStatisticsInput input(call, nullptr, operands, &expression);
    StatisticsPtr bounds = StatisticsIfSafe(context, input);
    if (bounds) {
      call.function.name = AsRenamed(call)->name;
      call.is_operator = true;
      found = true;
    }
    return bounds;
  }

  duckdb::ClientContext& context;
  const StatisticsOfColumn& of_column;
  bool found = false;
};

}  // namespace

void RegisterCheckedArithmetic(duckdb::DatabaseInstance& database) {
  duckdb::ExtensionLoader loader(database, "tarn");
  RegisterRenamed(loader, "+", 2, "tarn_checked_add");
  RegisterRenamed(loader, "-", 2, "tarn_checked_subtract");
  RegisterRenamed(loader, "*", 2, "tarn_checked_multiply");
  RegisterRenamed(loader, "abs", 1, "tarn_checked_abs");
  RegisterRenamed(loader, "+", 2, "tarn_regrouped_add", /*regroups=*/true);
  RegisterRenamed(loader, "*", 2, "tarn_regrouped_multiply", /*regroups=*/true);
  duckdb::OptimizerExtension extension;
  extension.pre_optimize_function = PrepareArithmetic;
  duckdb::OptimizerExtension::Register(duckdb::DBConfig::GetConfig(database), std::move(extension));
}

bool SimplifySafeArithmetic(duckdb::ClientContext& context, duckdb::vector<ExpressionPtr>& filters,
                            const StatisticsOfColumn& statistics) {
  SafetyProof proof{.context = context, .of_column = statistics};
  for (ExpressionPtr& filter : filters) proof.Visit(filter);
  if (!proof.found) return false;

  duckdb::ExpressionRewriter rewriter(context);
  rewriter.rules.push_back(duckdb::make_uniq<duckdb::MoveConstantsRule>(rewriter));
  rewriter.rules.push_back(duckdb::make_uniq<duckdb::ComparisonSimplificationRule>(rewriter));
  duckdb::LogicalFilter holder;
  holder.expressions = std::move(filters);
  rewriter.VisitOperator(holder);
  filters = std::move(holder.expressions);
  return true;
}

}  // namespace tarn::engine
