#pragma once

namespace duckdb {
class ExtensionLoader;
}

namespace tarn::engine {

/// Adds the aggregate `tarn_tally(x)`: a map from each value but NULL to its count, in the order in
/// which the values first came, or NULL if there are none.
void RegisterTally(duckdb::ExtensionLoader& loader);

}  // namespace tarn::engine
