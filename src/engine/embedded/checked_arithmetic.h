#pragma once

// DuckDB's optimiser takes integers for unbounded: it turns `n + 1 > 5` into `n > 4`, and
// `sum(n + 1)` into `sum(n) + count(n)`. It knows the operators by name, so here they have others.

#include <duckdb/main/database.hpp>
#include <duckdb/planner/expression.hpp>
#include <duckdb/storage/statistics/base_statistics.hpp>

#include <functional>

namespace tarn::engine {

/// Adds `tarn_checked_add`, `_subtract`, `_multiply` and `_abs` of integers, which are evaluated as
/// they are written. In a chain of `tarn_regrouped_add` or `tarn_regrouped_multiply`, several
/// constants are first combined and put last, as in Spark.
void RegisterCheckedArithmetic(duckdb::DatabaseInstance& database);

/// Null where nothing is known of the column.
using StatisticsOfColumn = std::function<duckdb::unique_ptr<duckdb::BaseStatistics>(duckdb::idx_t)>;

/// Moves constants across the comparisons in a scan's filters, where the statistics show that no
/// overflow is lost by it. Returns whether the filters may have changed.
bool SimplifySafeArithmetic(duckdb::ClientContext& context,
                            duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& filters,
                            const StatisticsOfColumn& statistics);

}  // namespace tarn::engine
