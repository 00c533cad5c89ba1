#pragma once

// ORC is read and written with its own library. Arrow's adapter holds every timestamp in
// nanoseconds, and so fails on those after 2262, such as the common 9999-12-31.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sql/data_type.h"

namespace orc {
class Type;
}  // namespace orc

namespace tarn::files {

/// 1582-10-15. Before it, Spark's files count days in the Julian calendar.
constexpr int64_t kFirstGregorianDay = -141'427;

/// What an ORC `timestamp` that Spark wrote is taken for. It holds a wall-clock reading in the zone
/// of the writer, which Spark meant as an instant.
enum class SparkTimestamps { kAsStored, kAsMeant };

/// Throws kNotSupported, naming the column and the file.
sql::DataType FromOrcType(const orc::Type& type, SparkTimestamps timestamps,
                          const std::string& column, const std::string& file);

/// Throws kNotSupported, naming the column.
std::unique_ptr<orc::Type> ToOrcSchema(const std::vector<sql::Field>& columns);

}  // namespace tarn::files
