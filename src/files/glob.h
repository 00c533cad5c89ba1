#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tarn::files {

constexpr std::string_view kWildcards = "*?[{";

/// The names between the slashes of `path`, without empty ones.
std::vector<std::string> SplitPath(std::string_view path);

/// A pattern for relative paths, with `*`, `?`, `[a-z]`, `{a,b}`, and `**` for any number of names.
class Glob {
 public:
  /// Throws kInvalidArgument if its braces give too many alternatives.
  explicit Glob(const std::string& pattern);

  bool Matches(std::span<const std::string> names) const;

  /// Whether a path that starts with `names` may match.
  bool MatchesBelow(std::span<const std::string> names) const;

 private:
  void AddAlternatives(const std::string& pattern);

  std::vector<std::vector<std::string>> alternatives_;
};

}  // namespace tarn::files
