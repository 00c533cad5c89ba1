#pragma once

// Adding rows to a Hive-style table.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "query/planner.h"

namespace tarn::query {

/// `table` with a store that writes only where both it and the user may. Fails if the user may not
/// write to its location, or nobody can. `name` is for messages.
catalog::FileTable ForWriting(const Context& context, const catalog::FileTable& table,
                              std::string_view name);

struct AppendedFiles {
  int64_t rows = 0;
  std::vector<std::string> locations;
};

/// Runs `plan` into new files of `target`, or fails and removes them. `order` tells which of the
/// plan's columns each of `columns` is, and is empty if they are in order.
AppendedFiles AppendFiles(const Context& context, engine::Plan plan,
                          const catalog::FileTable& target, std::vector<sql::Field> columns,
                          const std::vector<int>& order = {});

/// For a planner whose target is a Hive-style table.
Result InsertFiles(const Context& context, Planner& planner, const sql::ast::Insert& insert,
                   const sql::ResolvedTable& target);

}  // namespace tarn::query
