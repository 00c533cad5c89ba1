#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

#include "sql/data_type.h"
#include "storage/object_store.h"

namespace tarn::engine {

struct ParquetFooter {
  /// With the types that Spark would give them, all nullable.
  std::vector<sql::Field> columns;
  int64_t row_count = 0;
};

/// Throws kCorruptFile or kNotSupported, naming the file.
ParquetFooter ReadParquetFooter(storage::ObjectStore& store, const storage::ObjectInfo& file);

/// The timestamps that are stored in nanoseconds, by their places among the leaves of the file's
/// schema. Throws likewise.
std::set<size_t> ReadNanosecondLeaves(storage::ObjectStore& store, const storage::ObjectInfo& file);

}  // namespace tarn::engine
