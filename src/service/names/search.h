#pragma once

// Searching the names and comments of tables and columns. There is no index: each search lists the
// catalogs, and reads each table's current metadata file, as a rule from the cache.

#include <chrono>
#include <cstddef>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "service/names/search_run.h"

namespace tarn::service {

struct SearchRequest {
  std::string text;
  /// Empty for all that the caller sees, but `system`.
  std::vector<std::string> catalogs;
  size_t limit = 0;
  std::chrono::seconds time_limit{};
  /// For the log.
  std::string id;
};

/// The searches of a server. Each catalog is searched on threads of its own, so that one that does
/// not answer holds up neither the others nor the reply. Thread-safe.
class Searches {
 public:
  /// What `authority` refers to must outlive this. Destroying this waits for its threads.
  explicit Searches(const access::Authority& authority) : authority_(authority) {}

  /// Finds only what `Names` would show. What cannot be read is among the results' problems. If the
  /// caller has too many searches under way, the oldest is cut short.
  SearchResults Search(const access::Principal& caller, const SearchRequest& request);

  /// Cuts all searches short. `Search` fails with `kServerUnavailable` from then on.
  void Stop();
  /// After `Stop`. False if a thread still waits for a catalog, which may take that one's timeout.
  [[nodiscard]] bool AwaitThreads(std::chrono::seconds patience);

 private:
  struct Walker {
    std::shared_ptr<SearchRun> run;
    std::string catalog;
    size_t threads = 0;
    std::future<void> done;
  };

  void Start(const std::shared_ptr<SearchRun>& run, const std::vector<std::string>& catalogs,
             const std::vector<std::string>& visible);
  /// Both fail if no further walk is to start now.
  void RequireAnswers(const std::string& catalog) const;
  size_t ThreadsForWalk() const;

  const access::Authority authority_;
  std::mutex mutex_;
  bool stopped_ = false;
  /// The oldest first.
  std::list<Walker> walkers_;
};

}  // namespace tarn::service
