#pragma once

// One INSERT for many rows of parameters, as drivers send a batch.

#include <span>
#include <string_view>

#include "sql/ast/statement.h"
#include "sql/parameter_values.h"

namespace tarn::sql {
struct Dialect;
}  // namespace tarn::sql

namespace tarn::query {

/// Whether it is an `INSERT INTO t [(columns)] VALUES …` that reads no table. Throws as
/// `sql::Parse`.
bool TakesManyRows(std::string_view statement, const sql::Dialect& dialect,
                   const sql::ParameterValues& values = {});

/// `statement`, with its rows once for `first` and once for each of `more`. Fails with
/// `kNotSupported` unless it `TakesManyRows`.
sql::ast::Statement ParseManyRows(std::string_view statement, const sql::Dialect& dialect,
                                  const sql::ParameterValues& first,
                                  std::span<const sql::ParameterValues> more);

}  // namespace tarn::query
