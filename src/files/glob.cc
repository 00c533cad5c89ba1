#include "files/glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/error.h"

namespace tarn::files {
namespace {

/// Each number of the pattern's parts that `names` can use up.
std::set<size_t> PartsMatched(const std::vector<std::string>& parts,
                              std::span<const std::string> names) {
  const auto reach = [&](size_t place, std::set<size_t>& places) {
    places.insert(place);
    while (place < parts.size() && parts[place] == "**") places.insert(++place);
  };
  std::set<size_t> places;
  reach(0, places);
  for (const std::string& name : names) {
    std::set<size_t> next;
    for (const size_t place : places) {
      if (place == parts.size()) continue;
      if (parts[place] == "**") {
        reach(place, next);
      } else if (::fnmatch(parts[place].c_str(), name.c_str(), 0) == 0) {
        reach(place + 1, next);
      }
    }
    places = std::move(next);
  }
  return places;
}

}  // namespace

std::vector<std::string> SplitPath(std::string_view path) {
  std::vector<std::string> names;
  while (!path.empty()) {
    const size_t length = std::min(path.find('/'), path.size());
    if (length > 0) names.emplace_back(path.substr(0, length));
    path.remove_prefix(std::min(length + 1, path.size()));
  }
  return names;
}

Glob::Glob(const std::string& pattern) {
  constexpr size_t kMaxLength = 4096;
  if (pattern.size() > kMaxLength) Fail(ErrorCode::kInvalidArgument, "The pattern is too long.");
  AddAlternatives(pattern);
}

void Glob::AddAlternatives(const std::string& pattern) {
  constexpr size_t kMaxAlternatives = 4096;
  // The last pair of braces to open holds no other.
  const size_t open = pattern.rfind('{', pattern.rfind('}'));
  const size_t close = pattern.find('}', open);
  if (close == std::string::npos) {
    if (alternatives_.size() == kMaxAlternatives) {
      Fail(ErrorCode::kInvalidArgument, "The braces of a pattern give more than {} alternatives.",
           kMaxAlternatives);
    }
    alternatives_.push_back(SplitPath(pattern));
    return;
  }
  for (size_t start = open + 1; start <= close;) {
    const size_t end = std::min(pattern.find(',', start), close);
    AddAlternatives(pattern.substr(0, open) + pattern.substr(start, end - start) +
                    pattern.substr(close + 1));
    start = end + 1;
  }
}

bool Glob::Matches(std::span<const std::string> names) const {
  return std::ranges::any_of(alternatives_, [&](const auto& parts) {
    return PartsMatched(parts, names).contains(parts.size());
  });
}

bool Glob::MatchesBelow(std::span<const std::string> names) const {
  return std::ranges::any_of(
      alternatives_, [&](const auto& parts) { return !PartsMatched(parts, names).empty(); });
}

}  // namespace tarn::files
