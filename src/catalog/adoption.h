#pragma once

#include <string_view>

namespace tarn::catalog {

/// Marks a table that has adopted files. That a purge leaves its outside files is then no failure.
constexpr std::string_view kAdoptsProperty = "tarn.adopts-files";

}  // namespace tarn::catalog
