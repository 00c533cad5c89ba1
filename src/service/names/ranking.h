#pragma once

// What a search's text matches, and in which order.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "service/names/names.h"

namespace tarn::service {

struct SearchHit {
  std::string catalog;
  ListedName table;
  /// Nothing if the table itself matches.
  std::optional<sql::Field> column;
  /// The column's, or else the table's.
  std::string comment;
  /// More is better.
  int score = 0;
};

/// The words of a text, which lie between blanks and dots. Thread-safe.
class SearchWords {
 public:
  /// Fails with `kInvalidArgument` if there is none, or too much text.
  explicit SearchWords(std::string_view text);

  /// Those of the table and of its columns. Each word must be in the name, in the comment or in a
  /// name above, and one in the first two. With empty `facts`, only the table's name can match.
  std::vector<SearchHit> Match(const std::string& catalog, const ListedName& table,
                               const query::RelationFacts& facts) const;

 private:
  /// Zero for no match. `above` is folded.
  int Score(std::string_view above, std::string_view name, std::string_view comment,
            bool is_column) const;

  std::vector<std::string> words_;
};

/// Keeps the best `limit` of any number of hits.
class BestHits {
 public:
  explicit BestHits(size_t limit) : limit_(limit) {}

  void Add(std::vector<SearchHit> hits);
  /// Of all that were added.
  size_t count() const { return count_; }
  /// The best first, in an order that does not depend on when they were added.
  std::vector<SearchHit> Sorted();

 private:
  void Trim();

  size_t limit_;
  size_t count_ = 0;
  std::vector<SearchHit> hits_;
};

}  // namespace tarn::service
