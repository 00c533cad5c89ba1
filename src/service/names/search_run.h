#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "service/names/ranking.h"

namespace tarn::service {

struct SearchProblem {
  std::string catalog;
  /// Nothing if it is the whole catalog's.
  std::optional<ListedName> table;
  Error error;
};

struct SearchResults {
  static constexpr size_t kMostProblems = 100;

  std::vector<SearchHit> hits;
  size_t hit_count = 0;
  /// The tables whose names were searched, and those whose comments and columns were too.
  size_t table_count = 0;
  size_t tables_read = 0;
  bool cut_short = false;
  /// Those of catalogs come first.
  std::vector<SearchProblem> problems;
  size_t problem_count = 0;
};

/// One search, and what it has found so far. Thread-safe.
class SearchRun {
 public:
  SearchRun(const access::Authority& authority, access::Principal caller, std::string request_id,
            SearchWords words, const std::vector<std::string>& catalogs, size_t limit);

  const access::Principal& caller() const { return caller_; }

  /// Searches one of the catalogs, by its index, with up to `readers` threads. Never throws. Once
  /// the search has ended, it returns as soon as the catalog lets it.
  void Walk(size_t catalog, size_t readers);
  /// In place of `Walk`.
  void GiveUp(size_t catalog, const Error& error);

  /// Waits for all catalogs, the time limit or `End`, and ends the search. Call it once.
  SearchResults Await(std::chrono::seconds time_limit);
  void End();
  bool has_ended() const;

 private:
  struct Table {
    ListedName name;
    bool is_read = false;
  };

  struct Progress {
    std::string catalog;
    std::vector<Table> tables;
    /// The index of the table to read next.
    size_t next = 0;
    bool is_listed = false;
    bool is_done = false;
    std::optional<Error> error;
  };

  void List(Progress& progress);
  void ReadTables(Progress& progress);
  /// Null if none is left.
  Table* NextTable(Progress& progress);

  const access::Authority authority_;
  const access::Principal caller_;
  const std::string request_id_;
  const SearchWords words_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  bool ended_ = false;
  std::vector<Progress> catalogs_;
  BestHits hits_;
  std::vector<SearchProblem> table_problems_;
  size_t unreadable_ = 0;
};

}  // namespace tarn::service
