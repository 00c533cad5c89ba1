#pragma once

#include <map>
#include <string_view>

namespace tarn::gateway {

/// The console's files, by names like "assets/index-1a2b.js". A text is also there compressed,
/// with ".br" and ".gzip" after its name. They last as long as the program.
const std::map<std::string_view, std::string_view>& ConsoleFiles();

}  // namespace tarn::gateway
