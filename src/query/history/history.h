#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "metastore/query_store.h"
#include "query/history/history_filter.h"
#include "query/history/query_record.h"

namespace tarn::query {

/// The records of all servers' queries. Those of this server stay in memory until they have ended
/// and a background thread has stored them, however long the metastore is away. Thread-safe.
class History {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  History(metastore::ConnectionPool& pool, int64_t lease_seconds, int64_t retention_seconds);
  ~History() { Stop(); }

  /// Starts the thread, which calls `cancel` with the id of each query of this server that another
  /// server has been asked to cancel.
  void Start(std::function<void(const std::string&)> cancel);
  /// Tries once more to store what is left, and ends all waiting.
  void Stop();

  // For this server's queries. None of these waits for the metastore.

  struct Entry;
  /// Lets `Wait` follow a query even after its record has left memory.
  struct Ticket {
    std::string id;
    std::shared_ptr<const Entry> entry;
  };

  /// Gives the record its id and its time of submission.
  Ticket Add(QueryRecord record);
  /// Once the query has ended, or at `deadline`.
  QueryRecord Wait(const Ticket& ticket, Deadline deadline);
  /// Only until a change has set `finished`.
  void Change(const std::string& id, const std::function<void(QueryRecord&)>& change);
  void SetProgress(const std::string& id, double progress, const engine::Profile& profile);

  // For any server's.

  /// Once the query has ended, or at `deadline`.
  std::optional<QueryRecord> Find(const std::string& id, Deadline deadline = {});
  /// As `PlanJson` gives it, whoever may see it. Empty if there is none.
  std::string FindPlan(const std::string& id);
  /// Newest first and without sessions, before the id `before` unless that is empty.
  std::vector<QueryRecord> List(const std::optional<std::string>& user_id,
                                const HistoryFilter& filter, const std::string& before,
                                size_t count);
  void RequestCancel(const std::string& id) { store_.RequestCancel(id); }

 private:
  void KeepWriting(const std::function<void(const std::string&)>& cancel);
  /// Stores some of the changes and renews all leases. Gives the ids of the queries to cancel.
  std::vector<std::string> Write();

  metastore::QueryStore store_;
  const int64_t lease_seconds_;
  const int64_t retention_seconds_;
  const int64_t server_;

  std::mutex mutex_;
  std::condition_variable ended_;
  std::condition_variable wake_writer_;
  std::map<std::string, std::shared_ptr<Entry>> entries_;
  int64_t last_submitted_ = 0;
  bool has_changes_ = false;
  bool stopping_ = false;
  std::thread writer_;
};

}  // namespace tarn::query
