#include "engine/embedded/seeded_calls.h"

#include <duckdb/execution/expression_executor.hpp>
#include <duckdb/execution/physical_plan_generator.hpp>
#include <duckdb/main/config.hpp>
#include <duckdb/optimizer/optimizer_extension.hpp>
#include <duckdb/planner/operator/logical_extension_operator.hpp>
#include <duckdb/planner/operator/logical_limit.hpp>

#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/embedded/enclosure.h"

namespace tarn::engine {
namespace {

using ExpressionPtr = duckdb::unique_ptr<duckdb::Expression>;
using OperatorPtr = duckdb::unique_ptr<duckdb::LogicalOperator>;

constexpr int64_t kAllRows = int64_t{1} << 61;

/// Hands rows on. As it does not say that it is parallel, nothing in its pipeline is.
class PhysicalSingleFile final : public duckdb::PhysicalOperator {
 public:
  PhysicalSingleFile(duckdb::PhysicalPlan& plan, PhysicalOperator& input)
      : PhysicalOperator(plan, duckdb::PhysicalOperatorType::EXTENSION, input.types,
                         input.estimated_cardinality) {
    children.push_back(input);
  }

  std::string GetName() const override { return "ONE_THREAD"; }

  /// This makes the branches of a union take turns.
  duckdb::OrderPreservationType OperatorOrder() const override {
    return duckdb::OrderPreservationType::FIXED_ORDER;
  }

  duckdb::OperatorResultType Execute(duckdb::ExecutionContext& /*context*/,
                                     duckdb::DataChunk& input, duckdb::DataChunk& output,
                                     duckdb::GlobalOperatorState& /*global*/,
                                     duckdb::OperatorState& /*local*/) const override {
    output.Reference(input);
    return duckdb::OperatorResultType::NEED_MORE_INPUT;
  }
};

class SingleFile final : public duckdb::LogicalExtensionOperator {
 public:
  explicit SingleFile(OperatorPtr input) { children.push_back(std::move(input)); }

  duckdb::vector<duckdb::ColumnBinding> GetColumnBindings() override {
    return children[0]->GetColumnBindings();
  }

  duckdb::PhysicalOperator& CreatePlan(duckdb::ClientContext& /*context*/,
                                       duckdb::PhysicalPlanGenerator& planner) override {
    return planner.Make<PhysicalSingleFile>(planner.CreatePlan(*children[0]));
  }

 protected:
  void ResolveTypes() override { types = children[0]->types; }
};

/// Lasts as long as the plan, so that each branch of a union draws on where the last left off.
struct SharedCall final : Enclosure {
  using Enclosure::Enclosure;

  duckdb::unique_ptr<FunctionData> Copy() const override {
    return duckdb::make_uniq<SharedCall>(body->Copy());
  }

  std::mutex mutex;
  std::optional<duckdb::ExpressionExecutor> executor;
};

void RunShared(duckdb::DataChunk& input, duckdb::ExpressionState& state, duckdb::Vector& result) {
  auto& call = state.expr.Cast<duckdb::BoundFunctionExpression>().bind_info->Cast<SharedCall>();
  const std::scoped_lock lock(call.mutex);
  if (!call.executor) call.executor.emplace(state.GetContext(), *call.body);
  call.executor->ExecuteExpression(input, result);
}

void FindSeededCalls(ExpressionPtr& expression, std::vector<ExpressionPtr*>& calls) {
  if (expression->GetExpressionClass() == duckdb::ExpressionClass::BOUND_FUNCTION &&
      expression->Cast<duckdb::BoundFunctionExpression>().function.name.starts_with(
          "tarn_seeded_")) {
    calls.push_back(&expression);
    return;
  }
  ForEachPart(*expression, [&](ExpressionPtr& part) { FindSeededCalls(part, calls); });
}

std::vector<ExpressionPtr*> SeededCalls(duckdb::LogicalOperator& op) {
  std::vector<ExpressionPtr*> calls;
  duckdb::LogicalOperatorVisitor::EnumerateExpressions(
      op, [&](ExpressionPtr* expression) { FindSeededCalls(*expression, calls); });
  return calls;
}

/// A filter or an offset that moved below a call would give its rows other numbers. Neither moves
/// past a limit.
void PrepareSeededCalls(duckdb::OptimizerExtensionInput& input, OperatorPtr& op) {
  for (OperatorPtr& child : op->children) PrepareSeededCalls(input, child);
  using enum duckdb::LogicalOperatorType;
  if ((op->type != LOGICAL_PROJECTION && op->type != LOGICAL_FILTER) || SeededCalls(*op).empty()) {
    return;
  }
  auto fence = duckdb::make_uniq<duckdb::LogicalLimit>(
      duckdb::BoundLimitNode::ConstantValue(kAllRows), duckdb::BoundLimitNode());
  fence->AddChild(std::move(op));
  op = std::move(fence);
}

void EncloseSeededCalls(duckdb::OptimizerExtensionInput& input, OperatorPtr& op) {
  const std::vector<ExpressionPtr*> calls = SeededCalls(*op);
  for (ExpressionPtr* call : calls) {
    *call = Enclose(duckdb::make_uniq<SharedCall>(std::move(*call)), "seeded", RunShared);
  }
  for (OperatorPtr& child : op->children) {
    EncloseSeededCalls(input, child);
    if (!calls.empty()) child = duckdb::make_uniq<SingleFile>(std::move(child));
  }
}

}  // namespace

void RunSeededCallsInOrder(duckdb::DatabaseInstance& database) {
  duckdb::OptimizerExtension extension;
  extension.pre_optimize_function = PrepareSeededCalls;
  extension.optimize_function = EncloseSeededCalls;
  duckdb::OptimizerExtension::Register(duckdb::DBConfig::GetConfig(database), std::move(extension));
}

}  // namespace tarn::engine
