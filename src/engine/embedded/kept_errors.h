#pragma once

#include <duckdb/main/database.hpp>
#include <duckdb/planner/expression.hpp>

namespace tarn::engine {

/// Where statistics decide an expression, DuckDB drops all of it: `1 / n > 5 OR id > 0` is true if
/// every id is positive, and never divides by zero. This hides the statistics that would drop a
/// part which may fail, behind a call that gives its argument.
void KeepErrorsFromStatistics(duckdb::DatabaseInstance& database);

/// The argument of such a call, or else `expression` itself.
const duckdb::Expression& Unveiled(const duckdb::Expression& expression);

}  // namespace tarn::engine
