#pragma once

// Between ORC's vectors and Arrow's arrays.

#include <memory>
#include <string>
#include <vector>

#include "sql/data_type.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace orc {
struct ColumnVectorBatch;
}  // namespace orc

namespace tarn::files {

/// How a file counts the days before `kFirstGregorianDay`.
enum class OldDays { kGregorian, kJulian };

/// `type` is what `FromOrcType` gives as stored. Throws std::range_error for a value that it cannot
/// hold.
std::shared_ptr<arrow::Array> FromOrcVector(const orc::ColumnVectorBatch& vector,
                                            const sql::DataType& type, OldDays old_days);

/// `vector` is of `type` in `ToOrcSchema`, and refers to `array` or to what `kept` is given. Throws
/// kInvalidArgument, naming `column`, for a value that readers would not agree on.
void ToOrcVector(const std::shared_ptr<arrow::Array>& array, const sql::DataType& type,
                 const std::string& column, orc::ColumnVectorBatch& vector,
                 std::vector<std::shared_ptr<arrow::Array>>& kept);

}  // namespace tarn::files
