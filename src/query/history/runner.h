#pragma once

#include <pthread.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/cancellation.h"
#include "query/history/history.h"
#include "query/history/queries.h"
#include "query/history/result_store.h"
#include "query/session.h"

namespace tarn::query {

/// Runs this server's queries in the order of their submission, some at a time, and tells the
/// history and the result store what comes of them. Thread-safe.
class Runner {
 public:
  /// The first two must outlive this.
  Runner(History& history, ResultStore& results, int max_running, int max_queued);
  ~Runner() { Stop(); }

  History::Ticket Submit(const access::Principal& caller, Session session, Submission work,
                         std::chrono::seconds time_limit);
  /// False unless the query is queued or running here.
  bool Cancel(const std::string& id);
  /// Ends all queries, and waits for that.
  void Stop();

  QueryCounts counts() const;

 private:
  struct Job {
    Session session;
    Submission work;
    /// Of its text and its parameters.
    size_t bytes = 0;
    /// A query that fails leaves the session as it was.
    SavedSession session_before;
    std::chrono::seconds time_limit;
    std::chrono::steady_clock::time_point deadline;
    std::string id;
    Cancellation cancellation;
    /// Why it was first asked to stop. Under the lock.
    std::optional<Error> interruption;
  };

  void StartWorkers(int count);
  void Work();
  void KeepTime();
  /// Gives those fields of the record that say how the query ended.
  QueryRecord Execute(Job& job);

  // Both need the lock, and may remove the job from `jobs_`.
  void Interrupt(Job& job, const Error& reason);
  void Finish(Job& job, QueryRecord outcome);

  History& history_;
  ResultStore& results_;
  const size_t capacity_;

  mutable std::mutex mutex_;
  std::condition_variable wake_worker_;
  std::condition_variable wake_timer_;
  /// Those that are queued or running.
  std::map<std::string, std::unique_ptr<Job>> jobs_;
  std::deque<Job*> queue_;
  QueryCounts ended_;
  bool stopping_ = false;
  std::vector<pthread_t> workers_;
  std::thread timer_;
};

}  // namespace tarn::query
