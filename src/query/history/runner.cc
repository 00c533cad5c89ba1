#include "query/history/runner.h"

#include <sys/resource.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/clock.h"
#include "base/current_error.h"
#include "base/log.h"
#include "query/parameters.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

using std::chrono::steady_clock;

constexpr size_t kMaxQueuedBytes = size_t{256} << 20;

/// Parsing and binding recurse. Unused stack takes no memory.
size_t StackBytes() {
  constexpr size_t kLeast = size_t{32} << 20;
  rlimit main_thread{};
  const bool is_known =
      ::getrlimit(RLIMIT_STACK, &main_thread) == 0 && main_thread.rlim_cur != RLIM_INFINITY;
  return is_known ? std::max<size_t>(main_thread.rlim_cur, kLeast) : kLeast;
}

}  // namespace

Runner::Runner(History& history, ResultStore& results, int max_running, int max_queued)
    : history_(history),
      results_(results),
      capacity_(static_cast<size_t>(max_running) + static_cast<size_t>(max_queued)) {
  try {
    StartWorkers(max_running);
    timer_ = std::thread([this] { KeepTime(); });
  } catch (...) {
    Stop();
    throw;
  }
}

void Runner::StartWorkers(int count) {
  const auto work = [](void* runner) -> void* {
    static_cast<Runner*>(runner)->Work();
    return nullptr;
  };
  workers_.reserve(count);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  int failure = pthread_attr_setstacksize(&attributes, StackBytes());
  for (int i = 0; i < count && failure == 0; ++i) {
    pthread_t worker{};
    failure = pthread_create(&worker, &attributes, work, this);
    if (failure == 0) workers_.push_back(worker);
  }
  pthread_attr_destroy(&attributes);
  if (failure != 0) {
    Fail(ErrorCode::kOutOfMemory, "Cannot start threads for {} queries at once: {}.", count,
         std::generic_category().message(failure));
  }
}

History::Ticket Runner::Submit(const access::Principal& caller, Session session, Submission work,
                               std::chrono::seconds time_limit) {
  QueryRecord record{.user_id = caller.id,
                     .user = caller.name,
                     .sql = CutForHistory(work.sql),
                     .dialect = std::string(session.dialect().name)};
  SavedSession before = SaveSession(session.state());
  const size_t bytes = work.sql.size() + BytesOf(work.parameters);
  auto job = std::make_unique<Job>(std::move(session), std::move(work), bytes, std::move(before),
                                   time_limit, steady_clock::now() + time_limit);
  const std::scoped_lock lock(mutex_);
  if (stopping_) Fail(ErrorCode::kServerUnavailable, "The server is stopping.");
  size_t queued_bytes = 0;
  for (const Job* waiting : queue_) queued_bytes += waiting->bytes;
  if (jobs_.size() >= capacity_ || queued_bytes >= kMaxQueuedBytes) {
    Fail(ErrorCode::kTooManyRequests,
         "The server has {} queries running or queued, and no room for more. Try again later.",
         jobs_.size());
  }
  History::Ticket ticket = history_.Add(std::move(record));
  job->id = ticket.id;
  queue_.push_back(job.get());
  jobs_[ticket.id] = std::move(job);
  wake_worker_.notify_one();
  return ticket;
}

bool Runner::Cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) return false;
  Interrupt(*found->second, Error(ErrorCode::kCancelled, "The statement was cancelled."));
  return true;
}

void Runner::Stop() {
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(stopping_, true)) return;
    const Error reason(ErrorCode::kServerUnavailable,
                       "The server was stopped, and ended the statement. Nothing was changed.");
    for (auto next = jobs_.begin(); next != jobs_.end();) Interrupt(*(next++)->second, reason);
  }
  wake_worker_.notify_all();
  wake_timer_.notify_all();
  for (const pthread_t worker : workers_) pthread_join(worker, nullptr);
  if (timer_.joinable()) timer_.join();
}

QueryCounts Runner::counts() const {
  const std::scoped_lock lock(mutex_);
  QueryCounts counts = ended_;
  counts.queued = std::ssize(queue_);
  counts.running = std::ssize(jobs_) - counts.queued;
  counts.result_bytes = results_.bytes();
  return counts;
}

void Runner::Work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_worker_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
    if (stopping_) return;
    Job& job = *queue_.front();
    queue_.pop_front();
    history_.Change(job.id, [](QueryRecord& record) { record.state = QueryState::kRunning; });
    lock.unlock();
    QueryRecord outcome;
    try {
      outcome = Execute(job);
    } catch (const std::exception&) {
      outcome.error = CurrentError();
    }
    lock.lock();
    Finish(job, std::move(outcome));
  }
}

void Runner::KeepTime() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    // No time limit is shorter, so a new job need not wake this thread.
    auto wake = steady_clock::now() + std::chrono::seconds(1);
    for (auto next = jobs_.begin(); next != jobs_.end();) {
      Job& job = *(next++)->second;
      if (job.deadline > steady_clock::now()) {
        wake = std::min(wake, job.deadline);
        continue;
      }
      Interrupt(job, Error(ErrorCode::kTimeLimit,
                           fmt::format("The statement did not end within its time limit of {} s. "
                                       "Nothing was changed.",
                                       job.time_limit.count())));
    }
    lock.unlock();
    results_.Expire();
    lock.lock();
    wake_timer_.wait_until(lock, wake, [&] { return stopping_; });
  }
}

QueryRecord Runner::Execute(Job& job) {
  // Only the statement looks at the cancellation, and a write does so only before its commit.
  const engine::Control control{
      .cancellation = &job.cancellation,
      .on_progress = [&](double share) { history_.SetProgress(job.id, share); }};
  // Its files are then removed outside the lock, and before the query counts as ended.
  const auto load = std::move(job.work.load);
  const Result result =
      load ? job.session.Load(*load, control, job.id)
           : job.session.Execute(job.work.sql, control, job.id, job.work.parameters);
  QueryRecord outcome{.row_count = 0,
                      .affected_rows = result.affected_rows,
                      .session = SaveSession(job.session.state())};
  for (const sql::Field& column : result.columns) {
    outcome.columns.push_back({column.name, job.session.dialect().type_text(column.type)});
  }
  try {
    if (result.rows) {
      outcome.row_count =
          results_.Write(job.id, result.columns, *result.rows, job.session.user().admin);
    }
  } catch (const std::exception&) {
    if (result.is_query) throw;
    // To report a failure would invite the client to make the change again.
    outcome.row_count.reset();
    Log(LogLevel::kWarning, "cannot keep the result of a statement that succeeded",
        {{"queryId", job.id}, {"code", ErrorCodeName(CurrentError().code())}});
  }
  return outcome;
}

void Runner::Interrupt(Job& job, const Error& reason) {
  if (job.interruption) return;
  job.interruption = reason;
  job.cancellation.Cancel();
  if (std::erase(queue_, &job) > 0) Finish(job, {.error = reason});
}

void Runner::Finish(Job& job, QueryRecord outcome) {
  std::optional<Error>& error = outcome.error;
  if (error && error->code() == ErrorCode::kCancelled && job.interruption) error = job.interruption;
  const bool is_cancelled = error && error->code() == ErrorCode::kCancelled;
  const QueryState failure = is_cancelled ? QueryState::kCancelled : QueryState::kFailed;
  ++(!error ? ended_.succeeded : (is_cancelled ? ended_.cancelled : ended_.failed));

  history_.Change(job.id, [&](QueryRecord& record) {
    record.state = error ? failure : QueryState::kSucceeded;
    record.finished = std::max(SystemClock().NowMicros(), record.submitted);
    record.columns = std::move(outcome.columns);
    record.row_count = outcome.row_count;
    record.affected_rows = outcome.affected_rows;
    record.session = error ? std::move(job.session_before) : std::move(outcome.session);
    if (error) {
      record.error = Error(error->code(), CutForHistory(error->what()), error->position());
    } else {
      record.progress = 1;
    }
    Log(LogLevel::kInfo, "query ended",
        {{"queryId", record.id},
         {"user", record.user},
         {"state", QueryStateName(record.state)},
         {"code", error ? ErrorCodeName(error->code()) : ""},
         {"seconds", static_cast<double>(*record.finished - record.submitted) / 1e6}});
  });
  jobs_.erase(jobs_.find(job.id));
}

}  // namespace tarn::query
