#pragma once

#include <map>
#include <string_view>

namespace tarn::gateway {

/// The console's files, by names like "assets/index-1a2b.js". A text is there a second time in
/// gzip, with ".gz" after its name. They last as long as the program.
const std::map<std::string_view, std::string_view>& ConsoleFiles();

}  // namespace tarn::gateway
