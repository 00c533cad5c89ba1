#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "metastore/connection_pool.h"

namespace tarn::metastore {

/// What a query is searched by, and its plan. Older versions stored none.
struct QueryDetails {
  std::string user;
  std::string state;
  std::string protocol;
  std::string client;
  std::string text;
  /// JSON, or empty.
  std::string plan;
};

/// One entry of the history. Times are microseconds since 1970.
struct StoredQuery {
  /// Ids sort by time.
  std::string id;
  std::string user_id;
  bool finished = false;
  /// When it finished, or else when its lease runs out.
  int64_t ends = 0;
  double progress = 0;
  /// Both are JSON. The session may be empty.
  std::string document;
  std::string session;
  /// Written, but not read back.
  QueryDetails details;
};

/// What is empty allows all.
struct QuerySearch {
  std::optional<std::string> user_id;
  /// An id.
  std::string before;
  bool only_unfinished = false;

  // These only thin out the entries: one without details may pass, and an unfinished one passes for
  // any state.
  std::string user;
  std::string state;
  std::string protocol;
  /// A part of the text. Neither its case nor that of `user` matters.
  std::string text;
  std::string except_client;
};

struct QueryProgress {
  std::string id;
  double progress = 0;
};

/// The history of all servers' queries. Thread-safe. Each write may be repeated.
class QueryStore {
 public:
  explicit QueryStore(ConnectionPool& pool) : pool_(pool) {}

  /// Stores `changed`, except over entries that have finished, and extends the leases of
  /// `unfinished`. Gives the ids of those of them that have been asked to stop.
  std::vector<std::string> Save(const std::vector<StoredQuery>& changed,
                                const std::vector<QueryProgress>& unfinished, int64_t lease_end);
  void RequestCancel(const std::string& id);

  std::optional<StoredQuery> Find(const std::string& id);
  /// Empty if there is none.
  std::string FindPlan(const std::string& id);
  /// Newest first and without sessions.
  std::vector<StoredQuery> List(const QuerySearch& search, size_t count);

  /// Removes some of the entries that ended before `time`. True if more may remain.
  bool Prune(int64_t time);

 private:
  ConnectionPool& pool_;
};

}  // namespace tarn::metastore
