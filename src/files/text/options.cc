#include "files/text/options.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/text.h"

namespace tarn::files {

void CheckTextOptions(const FormatOptions& options, std::string_view format_name,
                      std::span<const std::string_view> own) {
  std::vector<std::string> known = {"charset",         "dateformat",         "decimal", "encoding",
                                    "timestampformat", "timestampntzformat", "timezone"};
  known.insert(known.end(), own.begin(), own.end());
  for (const auto& [key, value] : options) {
    if (std::ranges::find(known, key) != known.end()) continue;
    std::string hint = DidYouMean(key, known);
    std::ranges::sort(known);
    if (hint.empty()) hint = fmt::format(" There are: {}.", Join(known, ", "));
    Fail(ErrorCode::kInvalidArgument, "{} has no option {}.{}", format_name, key, hint);
  }
}

std::optional<std::string> TextOption(const FormatOptions& options,
                                      std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const auto found = options.find(std::string(key)); found != options.end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

std::optional<bool> FlagOption(const FormatOptions& options, std::string_view key) {
  const std::optional<std::string> text = TextOption(options, {key});
  if (!text) return std::nullopt;
  const std::string word = AsciiLower(*text);
  if (word != "true" && word != "false") {
    Fail(ErrorCode::kInvalidArgument, "The option {} must be true or false, not '{}'.", key, *text);
  }
  return word == "true";
}

std::optional<size_t> CountOption(const FormatOptions& options, std::string_view key) {
  const std::optional<std::string> text = TextOption(options, {key});
  if (!text) return std::nullopt;
  uint32_t count = 0;
  const char* end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, count);
  if (error != std::errc() || stop != end) {
    Fail(ErrorCode::kInvalidArgument, "The option {} must be a whole number from 0, not '{}'.", key,
         *text);
  }
  return count;
}

}  // namespace tarn::files
