#include "service/names/ranking.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/text.h"

namespace tarn::service {
namespace {

constexpr size_t kLongestSearchCharacters = 256;

/// Zero if `name` lacks the word.
int ScoreInName(std::string_view name, std::string_view word) {
  if (name == word) return 8;
  if (name.starts_with(word)) return 4;
  int score = 0;
  for (size_t at = name.find(word); at != std::string_view::npos; at = name.find(word, at + 1)) {
    if (std::string_view("_- ").find(name[at - 1]) != std::string_view::npos) return 3;
    score = 2;
  }
  return score;
}

bool RanksBefore(const SearchHit& a, const SearchHit& b) {
  const auto key = [](const SearchHit& hit) {
    const std::string& name = hit.column ? hit.column->name : hit.table.name;
    return std::tuple<int, size_t, std::string_view, std::string_view, std::string_view,
                      std::string_view>(-hit.score, name.size(), hit.catalog, hit.table.database,
                                        hit.table.name, name);
  };
  return key(a) < key(b);
}

}  // namespace

SearchWords::SearchWords(std::string_view text) {
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (FindInvalidUtf8(text) != std::string_view::npos ||
      std::cmp_greater(std::ranges::count_if(text, starts_character), kLongestSearchCharacters)) {
    Fail(ErrorCode::kInvalidArgument,
         "The text to search for must be UTF-8, of at most {} characters.",
         kLongestSearchCharacters);
  }
  const std::string folded = FoldName(text);
  for (size_t start = 0; start < folded.size();) {
    const size_t end = std::min(folded.find_first_of(" \t\r\n.", start), folded.size());
    if (end > start) words_.push_back(folded.substr(start, end - start));
    start = end + 1;
  }
  if (words_.empty()) Fail(ErrorCode::kInvalidArgument, "Give a word to search for.");
}

int SearchWords::Score(std::string_view above, std::string_view name, std::string_view comment,
                       bool is_column) const {
  // More than the words of the longest text can add up to.
  constexpr int kTier = 10'000;
  const std::string folded_name = FoldName(name);
  const std::string folded_comment = FoldName(comment);
  int score = 0;
  bool is_own = false;
  bool needs_comment = false;
  for (const std::string& word : words_) {
    if (const int in_name = ScoreInName(folded_name, word); in_name > 0) {
      score += in_name;
      is_own = true;
    } else if (above.find(word) != std::string_view::npos) {
      is_own = is_own || folded_comment.find(word) != std::string::npos;
    } else if (folded_comment.find(word) != std::string::npos) {
      is_own = needs_comment = true;
    } else {
      return 0;
    }
  }
  if (!is_own) return 0;
  const bool by_name = score > 0 && !needs_comment;
  return score + (kTier * ((by_name ? 3 : 1) + (is_column ? 0 : 1)));
}

std::vector<SearchHit> SearchWords::Match(const std::string& catalog, const ListedName& table,
                                          const query::RelationFacts& facts) const {
  std::vector<SearchHit> hits;
  std::string above = FoldName(catalog + "." + table.database);
  if (const int score = Score(above, table.name, facts.comment, /*is_column=*/false); score > 0) {
    hits.push_back({catalog, table, std::nullopt, facts.comment, score});
  }
  above += "." + FoldName(table.name);
  for (const sql::Field& column : facts.columns) {
    const int score = Score(above, column.name, column.comment, /*is_column=*/true);
    if (score > 0) hits.push_back({catalog, table, column, column.comment, score});
  }
  return hits;
}

void BestHits::Add(std::vector<SearchHit> hits) {
  count_ += hits.size();
  std::ranges::move(hits, std::back_inserter(hits_));
  if (hits_.size() > 2 * limit_) Trim();
}

std::vector<SearchHit> BestHits::Sorted() {
  Trim();
  return hits_;
}

void BestHits::Trim() {
  std::ranges::sort(hits_, RanksBefore);
  if (hits_.size() > limit_) hits_.resize(limit_);
}

}  // namespace tarn::service
