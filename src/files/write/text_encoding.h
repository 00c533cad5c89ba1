#pragma once

// What the formats share that write a line of text for each row.

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "files/write/encoder.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace tarn::files {

/// Appends one row, without the end of its line.
using RowSpeller = std::function<void(const std::vector<std::shared_ptr<arrow::Array>>& columns,
                                      int64_t row, std::string& out)>;

/// Each file starts with `heading`, and is compressed as `options` say. Throws kInvalidArgument for
/// any other option but those in `followed`.
Encoding TextEncoding(std::string_view extension, const FormatOptions& options,
                      std::initializer_list<std::string_view> followed, std::string heading,
                      RowSpeller spell);

}  // namespace tarn::files
