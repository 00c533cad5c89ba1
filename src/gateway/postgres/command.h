#pragma once

// PostgreSQL's statements about the connection itself, which never reach the query layer.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sql/data_type.h"

namespace tarn::gateway::postgres {

struct Command {
  enum class Action {
    kSet,
    kReset,
    kShow,
    kDeallocate,
    kCloseAll,
    kDiscardAll,
    kDiscardTemporary,
    /// Discards what Tarn never has, such as plans.
    kNothing,
  };

  struct Assignment {
    std::string name;
    /// Missing for the default.
    std::optional<std::string> value;
  };

  Action action = Action::kNothing;
  /// For CommandComplete.
  std::string_view tag;
  /// The setting or the prepared statement. Empty for ALL.
  std::string name;
  std::vector<Assignment> assignments;
  bool is_local = false;
};

/// Nothing if `text` is no such statement, as SHOW TABLES is not. Fails with `kNotSupported` for
/// those of them that Tarn lacks, such as LISTEN.
std::optional<Command> ParseCommand(std::string_view text);

/// Empty unless it is a SHOW.
std::vector<sql::Field> ColumnsOf(const Command& command);

}  // namespace tarn::gateway::postgres
