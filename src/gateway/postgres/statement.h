#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gateway/postgres/command.h"
#include "query/statement_kind.h"
#include "sql/ast/statement.h"

namespace tarn::gateway::postgres {

/// One statement of a client, as far as its syntax tells. It is bound anew each time that it runs.
struct Statement {
  /// Empty if there is no statement at all.
  std::string text;
  /// If it is set, `kind` means nothing.
  std::optional<Command> command;
  query::StatementKind kind{query::StatementKind::Effect::kSession, ""};
  std::optional<sql::ast::TransactionControl> control;
  /// The rows of an INSERT with parameters, of which a batch can be one commit. Otherwise 0.
  size_t inserted_rows = 0;
  /// For each parameter that the text has: see `sql::ParameterTypes`.
  std::vector<sql::DataType> places;

  /// Whether it may give rows. Only describing or running an EXECUTE tells for sure.
  bool may_read() const { return kind.is_read() || kind.name == "EXECUTE"; }
};

/// Throws as `sql::Parse`, and so for more than one statement.
Statement ParseStatement(std::string text);

}  // namespace tarn::gateway::postgres
