#include "query/history/runner.h"

#include <arrow/record_batch.h>
#include <sys/resource.h>

#include <algorithm>
#include <ranges>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/clock.h"
#include "base/current_error.h"
#include "base/log.h"
#include "query/history/executed_plan.h"
#include "query/parameters.h"
#include "sql/dialect.h"

namespace tarn::query {
namespace {

using std::chrono::steady_clock;

constexpr size_t kMaxQueuedBytes = size_t{256} << 20;

/// A query that has run for so long no longer keeps others out of the extra places.
constexpr std::chrono::milliseconds kLongQuery(1000);

/// Parsing and binding recurse. Unused stack takes no memory.
size_t StackBytes() {
  constexpr size_t kLeast = size_t{32} << 20;
  rlimit main_thread{};
  const bool is_known =
      ::getrlimit(RLIMIT_STACK, &main_thread) == 0 && main_thread.rlim_cur != RLIM_INFINITY;
  return is_known ? std::max<size_t>(main_thread.rlim_cur, kLeast) : kLeast;
}

Error CancelledError() { return {ErrorCode::kCancelled, "The statement was cancelled."}; }

/// Gives the number of rows.
int64_t Pump(const Result& result, const SessionState& session, Channel& channel,
             const Cancellation& cancellation) {
  channel.Begin({result.kind, result.columns, result.affected_rows, session});
  int64_t count = 0;
  while (auto batch = result.rows ? result.rows->Next() : nullptr) {
    count += batch->num_rows();
    if (batch->num_rows() > 0) channel.Push(std::move(batch), cancellation);
  }
  return count;
}

}  // namespace

class Runner::Stream final : public QueryStream {
 public:
  Stream(Runner& runner, History::Ticket ticket, std::shared_ptr<Channel> channel)
      : runner_(runner), ticket_(std::move(ticket)), channel_(std::move(channel)) {}

  ~Stream() override {
    const std::scoped_lock lock(runner_.mutex_);
    runner_.EndStream(id(), {ErrorCode::kCancelled, "The client went away, or closed the result."});
    runner_.channels_.erase(id());
  }

  const std::string& id() const override { return ticket_.id; }
  const Heading* Wait(std::chrono::milliseconds timeout) override {
    return Started().Wait(timeout);
  }
  Fetched Next(std::chrono::milliseconds timeout) override { return Started().Next(timeout); }
  QueryRecord record() const override {
    QueryRecord known = runner_.history_.Wait(ticket_, {});
    known.scanned.reset();
    known.plan.reset();
    return known;
  }
  void Touch() override { channel_->Touch(); }

  void Cancel() override {
    const std::scoped_lock lock(runner_.mutex_);
    runner_.EndStream(id(), CancelledError());
  }

 private:
  Channel& Started() {
    if (!is_started_.exchange(true)) runner_.Start(id());
    return *channel_;
  }

  Runner& runner_;
  const History::Ticket ticket_;
  const std::shared_ptr<Channel> channel_;
  std::atomic<bool> is_started_ = false;
};

Runner::Runner(History& history, ResultStore& results, const QueriesOptions& options,
               std::function<void()> tidy)
    : history_(history),
      results_(results),
      places_(static_cast<size_t>(options.max_running)),
      capacity_(places_ + static_cast<size_t>(options.max_queued)),
      idle_limit_(options.idle_seconds),
      tidy_(std::move(tidy)) {
  try {
    StartWorkers(options.max_running + (options.max_running / 2));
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
  return Add(caller, std::move(session), std::move(work), time_limit, nullptr);
}

std::unique_ptr<QueryStream> Runner::Open(const access::Principal& caller, Session session,
                                          Submission work, std::chrono::seconds time_limit) {
  auto channel = std::make_shared<Channel>(streamed_bytes_);
  History::Ticket ticket = Add(caller, std::move(session), std::move(work), time_limit, channel);
  return std::make_unique<Stream>(*this, std::move(ticket), std::move(channel));
}

History::Ticket Runner::Add(const access::Principal& caller, Session session, Submission work,
                            std::chrono::seconds time_limit,
                            const std::shared_ptr<Channel>& channel) {
  QueryRecord record{.user_id = caller.id,
                     .user = caller.name,
                     .sql = CutForHistory(work.sql),
                     .dialect = std::string(session.dialect().name),
                     .protocol = work.protocol,
                     .client = ClientLabel(work.client)};
  SavedSession before = channel ? SavedSession() : SaveSession(session.state());
  size_t bytes = work.sql.size() + BytesOf(work.parameters);
  for (const sql::ParameterValues& row : work.more_rows) bytes += BytesOf(row);
  // The session has its own copy.
  work.state.reset();
  auto job = std::make_unique<Job>(std::move(session), std::move(work), bytes, std::move(before),
                                   time_limit, steady_clock::now() + time_limit, channel);
  const std::scoped_lock lock(mutex_);
  if (stopping_) Fail(ErrorCode::kServerUnavailable, "The server is stopping.");
  size_t queued_bytes = 0;
  for (const auto& [id, other] : jobs_) queued_bytes += other->is_running ? 0 : other->bytes;
  if (jobs_.size() - extra_ >= capacity_ || queued_bytes >= kMaxQueuedBytes) {
    Fail(ErrorCode::kTooManyRequests,
         "The server has {} queries running or queued, and no room for more. Try again later.",
         jobs_.size());
  }
  History::Ticket ticket = history_.Add(std::move(record));
  job->id = ticket.id;
  job->user_id = caller.id;
  if (channel) {
    channels_[ticket.id] = channel;
  } else {
    queue_.push_back(job.get());
    wake_worker_.notify_one();
  }
  jobs_[ticket.id] = std::move(job);
  return ticket;
}

void Runner::Start(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) return;
  queue_.push_back(found->second.get());
  wake_worker_.notify_one();
}

bool Runner::Cancel(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = jobs_.find(id);
  if (found == jobs_.end()) return false;
  Interrupt(*found->second, CancelledError());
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
  counts.running = std::ssize(running_);
  counts.queued = std::ssize(jobs_) - counts.running;
  counts.result_bytes = results_.bytes();
  return counts;
}

Runner::Job* Runner::NextInLine(bool for_extra_place) const {
  std::map<std::string_view, std::pair<size_t, bool>> users;
  for (const Job* job : running_) {
    auto& [count, has_extra_place] = users[job->user_id];
    ++count;
    has_extra_place |= job->has_extra_place;
  }
  Job* next = nullptr;
  size_t fewest = SIZE_MAX;
  for (Job* job : queue_) {
    const auto [count, has_extra_place] = users[job->user_id];
    if (count >= fewest || (for_extra_place && has_extra_place)) continue;
    next = job;
    fewest = count;
  }
  return next;
}

Runner::Job* Runner::AwaitJob(std::unique_lock<std::mutex>& lock) {
  while (!stopping_) {
    // A thread is free only while a place is, so the extra ones need no count.
    const bool is_extra = running_.size() - extra_ == places_;
    Job* job = NextInLine(is_extra);
    if (job == nullptr) {
      wake_worker_.wait(lock);
      continue;
    }
    if (is_extra) {
      const auto latest_first = running_ | std::views::reverse;
      const Job* youngest = *std::ranges::find(latest_first, false, &Job::has_extra_place);
      if (const auto opens = youngest->started + kLongQuery; steady_clock::now() < opens) {
        wake_worker_.wait_until(lock, opens);
        continue;
      }
    }
    std::erase(queue_, job);
    job->is_running = true;
    job->has_extra_place = is_extra;
    job->started = steady_clock::now();
    running_.push_back(job);
    if (is_extra) ++extra_;
    if (!queue_.empty()) wake_worker_.notify_one();
    return job;
  }
  return nullptr;
}

void Runner::Work() {
  std::unique_lock lock(mutex_);
  while (Job* next = AwaitJob(lock)) {
    Job& job = *next;
    history_.Change(job.id, [](QueryRecord& record) {
      record.state = QueryState::kRunning;
      record.started = std::max(SystemClock().NowMicros(), record.submitted);
    });
    lock.unlock();
    QueryRecord outcome;
    try {
      outcome = Execute(job);
    } catch (const std::exception&) {
      outcome.error = CurrentError();
    }
    lock.lock();
    std::erase(running_, &job);
    if (job.has_extra_place) --extra_;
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
    EndIdleStreams();
    lock.unlock();
    tidy_();
    lock.lock();
    wake_timer_.wait_until(lock, wake, [&] { return stopping_; });
  }
}

QueryRecord Runner::Execute(Job& job) {
  // Only the statement looks at the cancellation, and a write does so only before its commit.
  const engine::Control control{
      .cancellation = &job.cancellation,
      .on_progress = [&](double share) { history_.SetProgress(job.id, share, job.profile); },
      .profile = &job.profile};
  // Its files are then removed outside the lock, and before the query counts as ended.
  const auto load = std::move(job.work.load);
  const Result result = load ? job.session.Load(*load, control, job.id)
                             : job.session.Execute(job.work.sql, control, job.id,
                                                   job.work.parameters, job.work.more_rows);
  job.kind = result.kind;
  QueryRecord outcome{.row_count = 0, .affected_rows = result.affected_rows};
  // Saving also keeps a session from growing without bound.
  if (!job.channel || result.kind.effect == StatementKind::Effect::kSession) {
    outcome.session = SaveSession(job.session.state());
  }
  for (const sql::Field& column : result.columns) {
    outcome.columns.push_back({column.name, job.session.dialect().type_text(column.type)});
  }
  if (job.channel) {
    outcome.row_count = Pump(result, job.session.state(), *job.channel, job.cancellation);
    return outcome;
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

void Runner::EndIdleStreams() {
  bool needs_place = !queue_.empty() && running_.size() - extra_ == places_;
  for (const auto& [id, channel] : channels_) {
    const bool is_in_the_way = needs_place && channel->is_stalled();
    const auto limit =
        is_in_the_way ? std::max(idle_limit_ / 5, std::chrono::seconds(1)) : idle_limit_;
    if (channel->absence() < limit) continue;
    if (is_in_the_way) needs_place = false;
    EndStream(id,
              {ErrorCode::kCancelled,
               fmt::format("The statement was cancelled, as its client fetched nothing for {} s{}.",
                           limit.count(), is_in_the_way ? " while other queries waited" : "")});
  }
}

void Runner::EndStream(const std::string& id, const Error& reason) {
  if (const auto found = jobs_.find(id); found != jobs_.end()) {
    Interrupt(*found->second, reason);
  } else {
    channels_.at(id)->Discard(reason);
  }
}

void Runner::Interrupt(Job& job, const Error& reason) {
  if (job.interruption) return;
  job.interruption = reason;
  job.cancellation.Cancel();
  if (job.channel) job.channel->Wake();
  if (job.is_running) return;
  std::erase(queue_, &job);
  Finish(job, {.error = reason});
}

void Runner::Finish(Job& job, QueryRecord outcome) {
  std::optional<Error>& error = outcome.error;
  if (error && error->code() == ErrorCode::kCancelled && job.interruption) error = job.interruption;
  const bool is_cancelled = error && error->code() == ErrorCode::kCancelled;
  const QueryState failure = is_cancelled ? QueryState::kCancelled : QueryState::kFailed;
  ++(!error ? ended_.succeeded : (is_cancelled ? ended_.cancelled : ended_.failed));
  if (std::vector<engine::PlanStep> plans = job.profile.TakePlans(); !plans.empty()) {
    const bool is_read = job.kind && job.kind->is_read();
    outcome.plan = std::make_shared<const engine::PlanStep>(
        JoinPlans(std::move(plans), job.kind, is_read ? outcome.row_count : outcome.affected_rows));
  }

  history_.Change(job.id, [&](QueryRecord& record) {
    record.state = error ? failure : QueryState::kSucceeded;
    record.finished =
        std::max(SystemClock().NowMicros(), record.started.value_or(record.submitted));
    record.scanned = job.profile.scanned();
    record.plan = std::move(outcome.plan);
    record.is_profile_for_admins = job.profile.is_for_admins();
    record.columns = std::move(outcome.columns);
    record.row_count = outcome.row_count;
    record.affected_rows = outcome.affected_rows;
    if (!job.channel)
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
  const std::shared_ptr<Channel> channel = job.channel;
  jobs_.erase(jobs_.find(job.id));
  if (channel) channel->End(std::move(error));
}

}  // namespace tarn::query
