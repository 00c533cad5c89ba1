#pragma once

#include <vector>

#include "query/statement_kind.h"
#include "sql/data_type.h"

namespace tarn::query {

/// What can be told of a statement without running it.
struct Description {
  StatementKind kind;
  /// Empty unless it is a read, even if running it gives a row, as a write does in Trino's dialect.
  std::vector<sql::Field> columns;
  /// For each parameter by position: the type of the value that was given for it, or else the type
  /// that its place asks for, as in `id = ?`, `LIMIT ?` or `INSERT INTO t VALUES (?)`. That of NULL
  /// if nothing tells.
  std::vector<sql::DataType> parameters;
};

}  // namespace tarn::query
