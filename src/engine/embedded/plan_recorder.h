#pragma once

#include <duckdb/main/client_context.hpp>

#include <optional>
#include <vector>

#include "engine/profile.h"

namespace tarn::engine {

/// Adds the plan of one statement to a profile, in plain words. The profile and the context must
/// outlive it.
class PlanRecorder {
 public:
  /// Before the statement is prepared.
  PlanRecorder(duckdb::ClientContext& context, Profile& profile);

  /// Once it is prepared, and before it has ended.
  void Begin();
  /// At most once, however it ended. Counts and times are kept only if it `has_finished`.
  void End(bool has_finished);

  struct Outline {
    PlanStep step;
    duckdb::PhysicalOperatorType type{};
    /// Null for what stands for steps that are left out.
    const duckdb::ProfilingNode* node = nullptr;
    std::vector<Outline> children;
  };

 private:
  duckdb::ClientContext& context_;
  Profile& profile_;
  /// DuckDB's own plan is gone when the statement has ended.
  std::optional<Outline> outline_;
};

}  // namespace tarn::engine
