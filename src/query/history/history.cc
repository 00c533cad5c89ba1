#include "query/history/history.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <set>
#include <utility>

#include "base/clock.h"
#include "base/current_error.h"
#include "base/log.h"
#include "base/random.h"
#include "query/history/executed_plan.h"

namespace tarn::query {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr int64_t kMicrosPerSecond = 1'000'000;
/// Lets a short query end, and others arrive, so that one transaction stores them all.
constexpr milliseconds kGatherTime(25);
constexpr milliseconds kPollTime(100);
constexpr size_t kMostPerWrite = 500;
constexpr size_t kMostPerSearch = 500;
constexpr size_t kMostUnstored = 10'000;
/// How long another server may take to store a new query.
constexpr int64_t kStoringMicros = 3 * kMicrosPerSecond;

int64_t Now() { return SystemClock().NowMicros(); }

metastore::QuerySearch ToSearch(const std::optional<std::string>& user_id,
                                const HistoryFilter& filter, const std::string& before) {
  return {.user_id = user_id,
          .before = before,
          .only_unfinished =
              filter.state == QueryState::kQueued || filter.state == QueryState::kRunning,
          .user = filter.user,
          .state = std::string(filter.state ? QueryStateName(*filter.state) : ""),
          .protocol = filter.protocol,
          .text = filter.text,
          .except_client = ClientLabel(filter.except_client)};
}

}  // namespace

struct History::Entry {
  QueryRecord record;
  /// How many changes it has had, and how many of them are stored.
  int changes = 1;
  int stored = 0;
};

History::History(metastore::ConnectionPool& pool, int64_t lease_seconds, int64_t retention_seconds)
    : store_(pool),
      lease_seconds_(lease_seconds),
      retention_seconds_(std::min(retention_seconds, Now() / kMicrosPerSecond)),
      server_(RandomId()) {}

void History::Start(std::function<void(const std::string&)> cancel) {
  writer_ = std::thread([this, cancel = std::move(cancel)] { KeepWriting(cancel); });
}

void History::Stop() {
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(stopping_, true)) return;
  }
  ended_.notify_all();
  wake_writer_.notify_all();
  if (writer_.joinable()) writer_.join();
}

History::Ticket History::Add(QueryRecord record) {
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= kMostUnstored) {
    Fail(ErrorCode::kMetastoreFailure,
         "The metastore has not taken the history of the last {} queries. Try again later.",
         entries_.size());
  }
  record.submitted = last_submitted_ = std::max(Now(), last_submitted_ + 1);
  const std::string id = record.id = MakeQueryId(record.submitted, server_);
  const auto& entry = entries_[id] = std::make_shared<Entry>(std::move(record));
  has_changes_ = true;
  wake_writer_.notify_one();
  return {id, entry};
}

QueryRecord History::Wait(const Ticket& ticket, Deadline deadline) {
  std::unique_lock lock(mutex_);
  ended_.wait_until(lock, deadline, [&] { return ticket.entry->record.finished.has_value(); });
  return ticket.entry->record;
}

void History::Change(const std::string& id, const std::function<void(QueryRecord&)>& change) {
  const std::scoped_lock lock(mutex_);
  Entry& entry = *entries_.at(id);
  change(entry.record);
  ++entry.changes;
  has_changes_ = true;
  wake_writer_.notify_one();
  if (entry.record.finished) ended_.notify_all();
}

void History::SetProgress(const std::string& id, double progress, const engine::Profile& profile) {
  const std::scoped_lock lock(mutex_);
  QueryRecord& record = entries_.at(id)->record;
  // A statement may run several plans, each of which starts at 0.
  record.progress = std::max(record.progress, progress);
  record.scanned = profile.scanned();
  record.is_profile_for_admins = profile.is_for_admins();
}

std::optional<QueryRecord> History::Find(const std::string& id, Deadline deadline) {
  const std::optional<int64_t> submitted = TimeOfQueryId(id);
  if (!submitted) return std::nullopt;
  std::unique_lock lock(mutex_);
  if (const auto own = entries_.find(id); own != entries_.end()) {
    const Ticket ticket{id, own->second};
    lock.unlock();
    return Wait(ticket, deadline);
  }
  while (true) {
    lock.unlock();
    const int64_t now = Now();
    std::optional<QueryRecord> record;
    if (const auto stored = store_.Find(id)) record = FromStored(*stored, now);
    const bool may_change = record ? !record->finished && steady_clock::now() < deadline
                                   : std::abs(now - *submitted) < kStoringMicros;
    lock.lock();
    if (!may_change || ended_.wait_for(lock, kPollTime, [&] { return stopping_; })) return record;
  }
}

std::string History::FindPlan(const std::string& id) {
  if (!TimeOfQueryId(id)) return "";
  std::unique_lock lock(mutex_);
  const auto own = entries_.find(id);
  const bool is_in_memory = own != entries_.end();
  const auto plan = is_in_memory ? own->second->record.plan : nullptr;
  lock.unlock();
  if (!is_in_memory) return store_.FindPlan(id);
  return plan ? PlanJson(*plan) : "";
}

std::vector<QueryRecord> History::List(const std::optional<std::string>& user_id,
                                       const HistoryFilter& filter, const std::string& before,
                                       size_t count) {
  // Memory is read first: what leaves it meanwhile is in the metastore by then.
  std::map<std::string, QueryRecord, std::greater<>> found;
  std::set<std::string> in_memory;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, entry] : entries_ | std::views::reverse) {
      if (found.size() == count) break;
      if ((!before.empty() && id >= before) || (user_id && entry->record.user_id != *user_id))
        continue;
      in_memory.insert(id);
      if (filter.Allows(entry->record))
        found.emplace(id, entry->record).first->second.session.reset();
    }
  }
  // The store may give more than the filter allows.
  metastore::QuerySearch search = ToSearch(user_id, filter, before);
  const int64_t now = Now();
  for (size_t allowed = 0, asked = count; allowed < count; asked = kMostPerSearch) {
    const std::vector<metastore::StoredQuery> page = store_.List(search, asked);
    for (const metastore::StoredQuery& stored : page) {
      if (!in_memory.contains(stored.id)) {
        QueryRecord record = FromStored(stored, now);
        if (filter.Allows(record)) found.emplace(stored.id, std::move(record));
      }
      if (found.contains(stored.id)) ++allowed;
    }
    if (page.size() < asked) break;
    search.before = page.back().id;
  }
  std::vector<QueryRecord> records;
  for (auto& entry : found | std::views::take(count)) records.push_back(std::move(entry.second));
  return records;
}

void History::KeepWriting(const std::function<void(const std::string&)>& cancel) {
  const milliseconds beat(std::min<int64_t>(lease_seconds_ * 250, 1000));
  steady_clock::time_point next_pruning;
  bool failing = false;
  std::unique_lock lock(mutex_);
  while (true) {
    wake_writer_.wait_for(lock, beat, [&] { return stopping_ || (has_changes_ && !failing); });
    wake_writer_.wait_for(lock, kGatherTime, [&] { return stopping_; });
    const bool is_last = stopping_;
    lock.unlock();
    try {
      for (const std::string& id : Write()) cancel(id);
      if (!is_last && steady_clock::now() >= next_pruning &&
          !store_.Prune(Now() - (retention_seconds_ * kMicrosPerSecond))) {
        next_pruning =
            steady_clock::now() + std::chrono::seconds(std::min<int64_t>(retention_seconds_, 60));
      }
      if (std::exchange(failing, false)) Log(LogLevel::kInfo, "query history is stored again");
    } catch (const std::exception&) {
      if (!std::exchange(failing, true) || is_last) {
        const Error error = CurrentError();
        Log(LogLevel::kWarning, "cannot store query history", {{"error", error.what()}});
      }
    }
    lock.lock();
    if (is_last && (failing || !has_changes_)) return;
  }
}

std::vector<std::string> History::Write() {
  std::vector<Entry> changed;
  std::vector<metastore::QueryProgress> unfinished;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, entry] : entries_) {
      if (!entry->record.finished) unfinished.push_back({id, entry->record.progress});
      if (entry->stored < entry->changes && changed.size() < kMostPerWrite) {
        changed.push_back(*entry);
      }
    }
    has_changes_ = changed.size() == kMostPerWrite;
  }
  if (changed.empty() && unfinished.empty()) return {};

  std::vector<metastore::StoredQuery> rows;
  rows.reserve(changed.size());
  for (const Entry& entry : changed) rows.push_back(ToStored(entry.record));
  std::vector<std::string> to_cancel =
      store_.Save(rows, unfinished, Now() + (lease_seconds_ * kMicrosPerSecond));

  const std::scoped_lock lock(mutex_);
  for (const Entry& entry : changed) {
    if (entry.record.finished) {
      entries_.erase(entry.record.id);
    } else {
      entries_.at(entry.record.id)->stored = entry.changes;
    }
  }
  return to_cancel;
}

}  // namespace tarn::query
