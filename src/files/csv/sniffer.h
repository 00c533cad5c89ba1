#pragma once

#include <string_view>

#include "files/csv/csv_options.h"

namespace tarn::files {

/// The dialect of `options`, with the delimiter and the quoting that fit `start` best, as far as
/// they are to be detected. `is_whole` says that the text ends there.
CsvDialect SniffDialect(std::string_view start, bool is_whole, const CsvOptions& options);

}  // namespace tarn::files
