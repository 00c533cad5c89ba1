#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/profile.h"
#include "query/statement_kind.h"

namespace tarn::query {

/// One tree for all the plans of a statement, of which there must be some. `kind` and `rows` are
/// what came of the statement, if it got so far.
engine::PlanStep JoinPlans(std::vector<engine::PlanStep> plans,
                           const std::optional<StatementKind>& kind, std::optional<int64_t> rows);

/// `{"name", "detail", "rows", "seconds", "children"}`, with null for what is missing.
std::string PlanJson(const engine::PlanStep& plan);

}  // namespace tarn::query
