#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "sql/environment.h"
#include "sql/view.h"

namespace tarn::engine {
class Source;
}  // namespace tarn::engine

namespace tarn::query {

/// The name under which a statement reads `SessionState::supplied_rows`.
constexpr const char* kSuppliedRows = "supplied_rows";

/// What a session carries from one statement to the next.
struct SessionState {
  sql::Environment environment;
  /// Whether INSERT OVERWRITE replaces only the partitions that it writes to.
  bool dynamic_overwrite = false;
  /// By their folded names. They hide tables of the same name.
  std::map<std::string, sql::View> temporary_views;
  /// The text of each prepared statement, by its folded name. It is in Trino's dialect.
  std::map<std::string, std::string> prepared_statements;
  /// The id of the open transaction, or empty. All else about it stays in `Transactions`, which
  /// honours the id only for the user who started it.
  std::string transaction;
  /// Trino's query_max_run_time.
  std::optional<int64_t> time_limit_seconds;
  /// What SET TIME ZONE LOCAL means, if not the server's zone.
  std::string local_time_zone;
  /// Rows that came with the statement, as in a bulk ingest. They are not saved.
  std::shared_ptr<engine::Source> supplied_rows;
};

}  // namespace tarn::query
