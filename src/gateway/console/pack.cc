// Reads what console/scripts/pack.ts writes.

#include "gateway/console/pack.h"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

#include "base/error.h"

// Defined in pack.c.in.
extern "C" const char kTarnConsolePack[];
extern "C" const size_t kTarnConsolePackSize;

namespace tarn::gateway {
namespace {

std::string_view Pack() {
  const char* path = std::getenv("TARN_TEST_CONSOLE_PACK");
  if (path == nullptr) return {kTarnConsolePack, kTarnConsolePackSize};
  std::ifstream file(path, std::ios::binary);
  if (!file) Fail(ErrorCode::kInvalidArgument, "TARN_TEST_CONSOLE_PACK names no readable file.");
  static const std::string bytes(std::istreambuf_iterator<char>(file), {});
  return bytes;
}

std::string_view TakeLine(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest = rest.substr(line.size() + 1);
  return line;
}

}  // namespace

const std::map<std::string_view, std::string_view>& ConsoleFiles() {
  static const auto files = [] {
    std::map<std::string_view, std::string_view> found;
    for (std::string_view rest = Pack(); !rest.empty();) {
      const std::string_view name = TakeLine(rest);
      const size_t size = std::stoul(std::string(TakeLine(rest)));
      found.emplace(name, rest.substr(0, size));
      rest = rest.substr(size);
    }
    return found;
  }();
  return files;
}

}  // namespace tarn::gateway
