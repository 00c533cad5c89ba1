#pragma once

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/cancellation.h"
#include "query/history/channel.h"
#include "query/history/history.h"
#include "query/history/queries.h"
#include "query/history/result_store.h"
#include "query/session.h"

namespace tarn::query {

/// Runs this server's queries, some at a time, and tells the history, and the result store or their
/// consumers, what comes of them. Thread-safe.
///
/// A free place goes to the earliest query of the users who have the fewest running. While long
/// queries take all places, there are half as many extra ones, of which a user gets at most one.
class Runner {
 public:
  /// The first two must outlive this. `tidy` is called about once a second, on another thread.
  Runner(History& history, ResultStore& results, const QueriesOptions& options,
         std::function<void()> tidy);
  ~Runner() { Stop(); }

  History::Ticket Submit(const access::Principal& caller, Session session, Submission work,
                         std::chrono::seconds time_limit);
  std::unique_ptr<QueryStream> Open(const access::Principal& caller, Session session,
                                    Submission work, std::chrono::seconds time_limit);
  /// False unless the query is queued or running here.
  bool Cancel(const std::string& id);
  /// Ends all queries, and waits for that.
  void Stop();

  QueryCounts counts() const;

 private:
  class Stream;

  struct Job {
    Session session;
    Submission work;
    /// Of its text and its parameters.
    size_t bytes = 0;
    /// A query that fails leaves the session as it was.
    SavedSession session_before;
    std::chrono::seconds time_limit;
    std::chrono::steady_clock::time_point deadline;
    /// Null if its result goes to the store.
    std::shared_ptr<Channel> channel;
    std::string id;
    std::string user_id;
    /// These three are under the lock.
    bool is_running = false;
    bool has_extra_place = false;
    std::chrono::steady_clock::time_point started;
    Cancellation cancellation;
    /// Why it was first asked to stop. Under the lock.
    std::optional<Error> interruption;
    engine::Profile profile;
    /// Set once the statement has given its result.
    std::optional<StatementKind> kind;
  };

  /// With a `channel`, the job waits for `Start`.
  History::Ticket Add(const access::Principal& caller, Session session, Submission work,
                      std::chrono::seconds time_limit, const std::shared_ptr<Channel>& channel);
  void Start(const std::string& id);
  void StartWorkers(int count);
  void Work();
  void KeepTime();
  /// Gives those fields of the record that say how the query ended.
  QueryRecord Execute(Job& job);

  /// Takes the next job off the queue, once it may run. Null if the runner stops.
  Job* AwaitJob(std::unique_lock<std::mutex>& lock);
  /// Needs the lock. Null if no job may have such a place.
  Job* NextInLine(bool for_extra_place) const;

  // All need the lock, and may remove jobs from `jobs_`.
  void EndIdleStreams();
  /// Whether it is running or has ended with rows unfetched.
  void EndStream(const std::string& id, const Error& reason);
  void Interrupt(Job& job, const Error& reason);
  void Finish(Job& job, QueryRecord outcome);

  History& history_;
  ResultStore& results_;
  const size_t places_;
  const size_t capacity_;
  const std::chrono::seconds idle_limit_;
  const std::function<void()> tidy_;
  /// What all channels hold.
  std::atomic<int64_t> streamed_bytes_ = 0;

  mutable std::mutex mutex_;
  std::condition_variable wake_worker_;
  std::condition_variable wake_timer_;
  /// Those that are queued or running.
  std::map<std::string, std::unique_ptr<Job>> jobs_;
  std::deque<Job*> queue_;
  /// In the order of their start.
  std::vector<Job*> running_;
  /// How many of them have an extra place.
  size_t extra_ = 0;
  /// Of all streams that their consumers still hold, by their queries' ids.
  std::map<std::string, std::shared_ptr<Channel>> channels_;
  QueryCounts ended_;
  bool stopping_ = false;
  std::vector<pthread_t> workers_;
  std::thread timer_;
};

}  // namespace tarn::query
