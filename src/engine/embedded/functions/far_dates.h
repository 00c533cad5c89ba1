#pragma once

namespace duckdb {
class ExtensionLoader;
}

namespace tarn::engine {

/// Makes DuckDB's `year`, `hour` and their kin right at the ends of the range of dates and
/// timestamps, which it takes for infinity. Other values keep its speed and its statistics.
void MendFieldsOfFarDates(duckdb::ExtensionLoader& loader);

}  // namespace tarn::engine
