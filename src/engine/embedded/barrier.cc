#include "engine/embedded/barrier.h"

#include <duckdb/execution/expression_executor.hpp>
#include <duckdb/main/config.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/optimizer/cte_inlining.hpp>
#include <duckdb/optimizer/optimizer_extension.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "engine/embedded/enclosure.h"
#include "engine/embedded/errors.h"
#include "sql/printer/duckdb_printer.h"

namespace tarn::engine {
namespace {

using duckdb::ExpressionClass;
using duckdb::LogicalOperator;
using duckdb::LogicalOperatorType;
using ExpressionPtr = duckdb::unique_ptr<duckdb::Expression>;
using OperatorPtr = duckdb::unique_ptr<LogicalOperator>;

template <typename Visit>
void ForEachOperator(LogicalOperator& op, const Visit& visit) {
  visit(op);
  for (const OperatorPtr& child : op.children) ForEachOperator(*child, visit);
}

bool HasBarrier(const LogicalOperator& op) {
  return IsBarrier(op) ||
         std::ranges::any_of(op.children, [](const auto& child) { return HasBarrier(*child); });
}

struct GuardState final : duckdb::FunctionLocalState {
  GuardState(duckdb::ClientContext& context, const duckdb::Expression& expression)
      : executor(context, expression) {}
  duckdb::ExpressionExecutor executor;
};

void RunGuarded(duckdb::DataChunk& input, duckdb::ExpressionState& state, duckdb::Vector& result) {
  try {
    duckdb::ExecuteFunctionState::GetFunctionState(state)
        ->Cast<GuardState>()
        .executor.ExecuteExpression(input, result);
  } catch (const std::exception& exception) {
    const ErrorCode code = ToError(duckdb::ErrorData(exception)).code();
    if (code == ErrorCode::kCancelled || code == ErrorCode::kOutOfMemory) throw;
    ThrowThroughDuckDb(
        {ErrorCode::kPermissionDenied,
         fmt::format("A mask or row filter failed with {} on a stored value, which is not shown. "
                     "An admin has to correct the policy.",
                     ErrorCodeName(code))});
  }
}

duckdb::unique_ptr<duckdb::FunctionLocalState> StartGuarded(
    duckdb::ExpressionState& state, const duckdb::BoundFunctionExpression& /*call*/,
    duckdb::FunctionData* data) {
  return duckdb::make_uniq<GuardState>(state.GetContext(), *data->Cast<Enclosure>().body);
}

/// Makes the errors of `expression` quote no value.
void Guard(ExpressionPtr& expression) {
  switch (expression->GetExpressionClass()) {
    case ExpressionClass::BOUND_COLUMN_REF:
    case ExpressionClass::BOUND_REF:
    case ExpressionClass::BOUND_CONSTANT:
      return;
    case ExpressionClass::BOUND_AGGREGATE:
    case ExpressionClass::BOUND_BETWEEN:
    case ExpressionClass::BOUND_COMPARISON:
    case ExpressionClass::BOUND_CONJUNCTION:
    case ExpressionClass::BOUND_UNNEST:
    case ExpressionClass::BOUND_WINDOW:
      duckdb::ExpressionIterator::EnumerateChildren(*expression, Guard);
      return;
    default:
      break;
  }
  if (expression->IsScalar()) return;
  auto call = Enclose(duckdb::make_uniq<Enclosure>(std::move(expression)), "tarn_guard", RunGuarded,
                      StartGuarded);
  call->function.SetVolatile();
  expression = std::move(call);
}

/// The operators behind barriers, with those that the optimiser has moved from there into CTEs.
std::set<LogicalOperator*> PolicyOperators(LogicalOperator& plan) {
  std::map<duckdb::idx_t, LogicalOperator*> ctes;
  std::vector<LogicalOperator*> roots;
  ForEachOperator(plan, [&](LogicalOperator& op) {
    if (IsBarrier(op)) roots.push_back(&op);
    if (op.type != LogicalOperatorType::LOGICAL_MATERIALIZED_CTE) return;
    ctes[op.Cast<duckdb::LogicalMaterializedCTE>().table_index] = op.children[0].get();
  });
  std::set<LogicalOperator*> found;
  while (!roots.empty()) {
    LogicalOperator& root = *roots.back();
    roots.pop_back();
    ForEachOperator(root, [&](LogicalOperator& op) {
      if (!found.insert(&op).second || op.type != LogicalOperatorType::LOGICAL_CTE_REF) return;
      roots.push_back(ctes.at(op.Cast<duckdb::LogicalCTERef>().cte_index));
    });
  }
  return found;
}

/// Whether it fails on no value, and no value makes it slow or its result much longer.
bool IsHarmless(std::string_view function) {
  static const std::set<std::string_view> built_in = {"contains", "ltrim",  "md5",    "prefix",
                                                      "rtrim",    "sha256", "suffix", "trim"};
  static const std::set<std::string_view> kernels = {
      "fold_name",       "initcap",         "left",  "length",       "lower",        "mask_integer",
      "mask_text",       "reverse",         "right", "simple_lower", "simple_upper", "substring",
      "substring_index", "trino_substring", "upper"};
  constexpr std::string_view kPrefix = "tarn_";
  return function.starts_with(kPrefix) ? kernels.contains(function.substr(kPrefix.size()))
                                       : built_in.contains(function);
}

/// DuckDB runs a function that it believes cannot fail on a whole dictionary, which also holds the
/// values of hidden rows. It believes so of several that can.
void MarkHarmfulAsFallible(duckdb::Expression& expression) {
  if (expression.GetExpressionClass() == ExpressionClass::BOUND_FUNCTION) {
    auto& function = expression.Cast<duckdb::BoundFunctionExpression>().function;
    if (!IsHarmless(function.name)) function.SetFallible();
  }
  ForEachPart(expression, [](ExpressionPtr& part) { MarkHarmfulAsFallible(*part); });
}

void RemoveBarriers(OperatorPtr& op) {
  for (OperatorPtr& child : op->children) RemoveBarriers(child);
  if (IsBarrier(*op)) op = OperatorPtr(std::move(op->children[0]));
}

void PrepareBarriers(duckdb::OptimizerExtensionInput& input, OperatorPtr& plan) {
  if (!HasBarrier(*plan)) return;
  plan = duckdb::CTEInlining(input.optimizer).Optimize(std::move(plan));
  CopySafeFilters(input.context, *plan);
}

void RemoveBarriers(duckdb::OptimizerExtensionInput& /*input*/, OperatorPtr& plan) {
  if (!HasBarrier(*plan)) return;
  const std::set<LogicalOperator*> of_policies = PolicyOperators(*plan);
  ForEachOperator(*plan, [&](LogicalOperator& op) {
    duckdb::LogicalOperatorVisitor::EnumerateExpressions(op, [&](ExpressionPtr* expression) {
      MarkHarmfulAsFallible(**expression);
      if (of_policies.contains(&op)) Guard(*expression);
    });
  });
  RemoveBarriers(plan);
}

/// A filter leaves the elements of the rows that it drops in their vectors, and casts run on all.
duckdb::ScalarFunction CompactFunction() {
  const auto run = [](duckdb::DataChunk& input, duckdb::ExpressionState& /*state*/,
                      duckdb::Vector& result) {
    duckdb::VectorOperations::Copy(input.data[0], result, input.size(), 0, 0);
    if (input.AllConstant()) result.SetVectorType(duckdb::VectorType::CONSTANT_VECTOR);
  };
  const auto bind = [](duckdb::ClientContext& /*context*/, duckdb::ScalarFunction& function,
                       duckdb::vector<ExpressionPtr>& arguments) {
    function.SetReturnType(arguments[0]->return_type);
    return duckdb::unique_ptr<duckdb::FunctionData>();
  };
  duckdb::ScalarFunction function(sql::kCompactFunction, {duckdb::LogicalTypeId::ANY},
                                  duckdb::LogicalTypeId::ANY, run, bind);
  function.SetNullHandling(duckdb::FunctionNullHandling::SPECIAL_HANDLING);
  return function;
}

}  // namespace

bool IsBarrier(const LogicalOperator& op) {
  if (op.type != LogicalOperatorType::LOGICAL_LIMIT) return false;
  const auto& limit = op.Cast<duckdb::LogicalLimit>();
  return limit.limit_val.Type() == duckdb::LimitNodeType::CONSTANT_VALUE &&
         limit.limit_val.GetConstantValue() == sql::kBarrierLimit &&
         limit.offset_val.Type() == duckdb::LimitNodeType::UNSET;
}

void RegisterBarriers(duckdb::DatabaseInstance& database) {
  duckdb::ExtensionLoader(database, "tarn").RegisterFunction(CompactFunction());
  duckdb::OptimizerExtension extension;
  extension.pre_optimize_function = PrepareBarriers;
  extension.optimize_function = RemoveBarriers;
  duckdb::OptimizerExtension::Register(duckdb::DBConfig::GetConfig(database), std::move(extension));
}

}  // namespace tarn::engine
