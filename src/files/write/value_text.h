#pragma once

#include <cstdint>
#include <string>

#include "sql/data_type.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace tarn::files {

/// Appends a value that is neither null nor nested, as text files and folders' names spell it:
/// floats as Java does, binary in Base64, times by ISO 8601, instants in UTC with a Z. Throws
/// kInvalidArgument, naming `column`, for a year that has not four digits.
void AppendValueText(const arrow::Array& values, int64_t row, const sql::DataType& type,
                     const std::string& column, std::string& out);

}  // namespace tarn::files
