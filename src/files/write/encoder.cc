#include "files/write/encoder.h"

#include <algorithm>

#include "base/text.h"

namespace tarn::files {

std::string ChooseCompression(const FormatOptions& options, const std::vector<std::string>& known) {
  const auto option = options.find("compression");
  if (option == options.end()) return known[0];
  std::string name = AsciiLower(option->second);
  if (name == "uncompressed") name = "none";
  if (std::ranges::find(known, name) == known.end()) {
    Fail(ErrorCode::kInvalidArgument,
         "These files cannot be written with the compression '{}'. Choose one of {}.",
         option->second, Join(known, ", "));
  }
  return name;
}

}  // namespace tarn::files
