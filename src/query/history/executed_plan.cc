#include "query/history/executed_plan.h"

#include <fmt/format.h>

#include <utility>

#include "base/display.h"

namespace tarn::query {
namespace {

void AppendStepJson(const engine::PlanStep& step, std::string& out) {
  out += R"({"name":)";
  AppendJsonString(step.name, out);
  out += R"(,"detail":)";
  if (step.detail.empty()) {
    out += "null";
  } else {
    AppendJsonString(step.detail, out);
  }
  out += fmt::format(R"(,"rows":{},"seconds":{},"children":[)",
                     step.rows ? fmt::to_string(*step.rows) : "null",
                     step.seconds ? fmt::format("{:.6f}", *step.seconds) : "null");
  for (const engine::PlanStep& child : step.children) {
    if (!out.ends_with('[')) out += ',';
    AppendStepJson(child, out);
  }
  out += "]}";
}

}  // namespace

engine::PlanStep JoinPlans(std::vector<engine::PlanStep> plans,
                           const std::optional<StatementKind>& kind, std::optional<int64_t> rows) {
  const bool is_write = kind && kind->effect == StatementKind::Effect::kWrite;
  if (!is_write && plans.size() == 1) return std::move(plans[0]);
  return {.name = is_write ? "Write" : "Statement",
          .detail = std::string(kind ? kind->name : ""),
          .rows = rows,
          .children = std::move(plans)};
}

std::string PlanJson(const engine::PlanStep& plan) {
  std::string out;
  AppendStepJson(plan, out);
  return out;
}

}  // namespace tarn::query
