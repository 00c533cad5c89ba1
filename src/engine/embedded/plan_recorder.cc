#include "engine/embedded/plan_recorder.h"

#include <duckdb/execution/operator/join/physical_join.hpp>
#include <duckdb/main/query_profiler.hpp>

#include <unordered_map>
#include <utility>

#include "base/display.h"
#include "engine/embedded/explain.h"
#include "engine/source.h"

namespace tarn::engine {
namespace {

using StepType = duckdb::PhysicalOperatorType;
using Outline = PlanRecorder::Outline;

const char* PlainStepName(StepType type) {
  switch (type) {
    case StepType::TABLE_SCAN:
      return "Generate";
    case StepType::DUMMY_SCAN:
      return "One row";
    case StepType::EMPTY_RESULT:
      return "No rows";
    case StepType::EXPRESSION_SCAN:
      return "Values";
    case StepType::COLUMN_DATA_SCAN:
    case StepType::CHUNK_SCAN:
      return "Rows in memory";
    case StepType::FILTER:
      return "Filter";
    case StepType::PROJECTION:
    case StepType::EXTENSION:
      return "Project";
    case StepType::UNGROUPED_AGGREGATE:
    case StepType::HASH_GROUP_BY:
    case StepType::PERFECT_HASH_GROUP_BY:
    case StepType::PARTITIONED_AGGREGATE:
      return "Aggregate";
    case StepType::WINDOW:
    case StepType::STREAMING_WINDOW:
      return "Window";
    case StepType::ORDER_BY:
      return "Sort";
    case StepType::TOP_N:
      return "Sort and limit";
    case StepType::LIMIT:
    case StepType::STREAMING_LIMIT:
    case StepType::LIMIT_PERCENT:
      return "Limit";
    case StepType::RESERVOIR_SAMPLE:
    case StepType::STREAMING_SAMPLE:
      return "Sample";
    case StepType::UNNEST:
    case StepType::INOUT_FUNCTION:
      return "Unnest";
    case StepType::HASH_JOIN:
      return "Hash join";
    case StepType::NESTED_LOOP_JOIN:
    case StepType::BLOCKWISE_NL_JOIN:
      return "Nested loop join";
    case StepType::PIECEWISE_MERGE_JOIN:
    case StepType::IE_JOIN:
      return "Range join";
    case StepType::CROSS_PRODUCT:
      return "Cross join";
    case StepType::LEFT_DELIM_JOIN:
    case StepType::RIGHT_DELIM_JOIN:
      return "Correlated subquery";
    case StepType::DELIM_SCAN:
      return "Outer values";
    case StepType::UNION:
      return "Union";
    case StepType::CTE:
      return "With";
    case StepType::RECURSIVE_CTE:
    case StepType::RECURSIVE_KEY_CTE:
      return "With recursive";
    case StepType::CTE_SCAN:
    case StepType::RECURSIVE_CTE_SCAN:
    case StepType::RECURSIVE_RECURRING_CTE_SCAN:
      return "Shared rows";
    default:
      return "Step";
  }
}

const char* PlainJoinKind(const duckdb::PhysicalOperator& step) {
  using enum duckdb::JoinType;
  const auto* join = dynamic_cast<const duckdb::PhysicalJoin*>(&step);
  switch (join != nullptr ? join->join_type : INVALID) {
    case INNER:
      return "inner";
    case LEFT:
    case SINGLE:
      return "left";
    case RIGHT:
      return "right";
    case OUTER:
      return "full";
    case SEMI:
    case RIGHT_SEMI:
      return "semi";
    case ANTI:
    case RIGHT_ANTI:
      return "anti";
    case MARK:
      return "exists";
    default:
      return "";
  }
}

PlanStep NameStep(const duckdb::PhysicalOperator& step) {
  const Source* source = SourceOfStep(step);
  if (source == nullptr) return {PlainStepName(step.type), PlainJoinKind(step)};
  const std::string& name = source->name();
  size_t end = 256;
  if (name.size() <= end) return {"Scan", name};
  while (end > 0 && ContinuesCharacter(name[end])) --end;
  return {"Scan", name.substr(0, end) + "…"};
}

class Outliner {
 public:
  explicit Outliner(const duckdb::QueryProfiler& profiler) {
    for (const auto& [step, node] : profiler.GetTreeMap()) steps_[&node.get()] = &step.get();
  }

  Outline Walk(const duckdb::ProfilingNode& node, int depth) {
    constexpr int kMaxStepDepth = 100;
    const duckdb::PhysicalOperator& step = *steps_.at(&node);
    Outline outline{NameStep(step), step.type, &node};
    --room_;
    for (const auto& child : node.children) {
      if (room_ <= 0 || depth >= kMaxStepDepth) {
        outline.children.push_back({{"More steps", "not kept"}});
        break;
      }
      outline.children.push_back(Walk(*child, depth + 1));
    }
    return outline;
  }

 private:
  std::unordered_map<const duckdb::ProfilingNode*, const duckdb::PhysicalOperator*> steps_;
  int room_ = Profile::kMaxSteps;
};

/// DuckDB counts no rows for the steps that only hold others together.
std::optional<int64_t> RowsOfStep(const Outline& outline, const std::vector<PlanStep>& children) {
  switch (outline.type) {
    case StepType::CTE:
    case StepType::LEFT_DELIM_JOIN:
    case StepType::RIGHT_DELIM_JOIN:
      return children.size() > 1 ? children[1].rows : std::nullopt;
    case StepType::UNION: {
      int64_t sum = 0;
      for (const PlanStep& child : children) {
        if (!child.rows) return std::nullopt;
        sum += *child.rows;
      }
      return sum;
    }
    default:
      return outline.node->GetProfilingInfo().GetMetricValue<int64_t>(
          duckdb::MetricType::OPERATOR_CARDINALITY);
  }
}

PlanStep FillIn(Outline outline, bool has_finished) {
  PlanStep step = std::move(outline.step);
  for (Outline& child : outline.children) {
    step.children.push_back(FillIn(std::move(child), has_finished));
  }
  if (has_finished && outline.node != nullptr) {
    step.rows = RowsOfStep(outline, step.children);
    step.seconds = outline.node->GetProfilingInfo().GetMetricValue<double>(
        duckdb::MetricType::OPERATOR_TIMING);
  }
  // The optimiser makes chains of these, which tell the reader nothing.
  if (step.name == "Project" && step.children.size() == 1 && step.children[0].name == step.name) {
    PlanStep inner = std::move(step.children[0]);
    if (step.seconds) *step.seconds += inner.seconds.value_or(0);
    step.children = std::move(inner.children);
  }
  return step;
}

}  // namespace

PlanRecorder::PlanRecorder(duckdb::ClientContext& context, Profile& profile)
    : context_(context), profile_(profile) {
  using enum duckdb::MetricType;
  context.config.enable_profiler = true;
  context.config.emit_profiler_output = false;
  context.config.profiling_coverage = duckdb::ProfilingCoverage::ALL;
  context.config.profiler_settings = {OPERATOR_TYPE, OPERATOR_CARDINALITY, OPERATOR_TIMING};
}

void PlanRecorder::Begin() {
  duckdb::QueryProfiler& profiler = duckdb::QueryProfiler::Get(context_);
  // The root only collects the result.
  const auto root = profiler.GetRoot();
  if (root && root->children.size() == 1) outline_ = Outliner(profiler).Walk(*root->children[0], 1);
}

void PlanRecorder::End(bool has_finished) {
  if (outline_) profile_.AddPlan(FillIn(*std::exchange(outline_, std::nullopt), has_finished));
}

}  // namespace tarn::engine
