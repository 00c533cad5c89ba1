#include "catalog/hive/table_lock.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <mutex>

#include "base/clock.h"
#include "base/error.h"
#include "base/log.h"
#include "base/random.h"
#include "base/text.h"
#include "catalog/hive/api.h"

namespace tarn::catalog::hive {
namespace {

constexpr int64_t kLockAcquired = 1;
constexpr int64_t kLockWaiting = 2;
constexpr int kTimeoutsToWaitForLock = 6;
/// A metastore expires a lock after five minutes of silence, by default.
constexpr std::chrono::milliseconds kSlowestHeartbeat{30'000};

std::string OwnHostName() {
  std::array<char, 128> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// The request of the calls check_lock, heartbeat and unlock.
ThriftValue AboutLock(int64_t id) {
  return ThriftValue::Struct({{1, ThriftValue::Number(ThriftType::kI64, id)}});
}

ThriftValue LockRequest(const std::string& database, const std::string& table,
                        const std::string& agent) {
  const ThriftValue exclusive = ThriftValue::Number(ThriftType::kI32, 3);
  const ThriftValue whole_table = ThriftValue::Number(ThriftType::kI32, 2);
  const ThriftValue outside_transaction = ThriftValue::Number(ThriftType::kI32, 6);
  const ThriftValue component = ThriftValue::Struct({{1, exclusive},
                                                     {2, whole_table},
                                                     {3, ThriftValue::Text(database)},
                                                     {4, ThriftValue::Text(table)},
                                                     {6, outside_transaction}});
  return ThriftValue::Struct({{1, ThriftValue::List(ThriftType::kStruct, {component})},
                              {3, ThriftValue::Text(kHiveUser)},
                              {4, ThriftValue::Text(OwnHostName())},
                              {5, ThriftValue::Text(agent)}});
}

}  // namespace

TableLock::TableLock(Service& service, const std::string& database, const std::string& table)
    : service_(service),
      database_(AsciiLower(database)),
      table_(AsciiLower(table)),
      agent_("Tarn-" + RandomUuid()) {
  try {
    Acquire();
    heart_ = std::jthread([this](const std::stop_token& stop) { KeepAlive(stop); });
  } catch (...) {
    Release();
    throw;
  }
}

TableLock::~TableLock() { Release(); }

void TableLock::Acquire() {
  const auto patience = service_.timeout() * kTimeoutsToWaitForLock;
  const auto deadline = std::chrono::steady_clock::now() + patience;
  ThriftValue response;
  try {
    response = service_.Tell("lock", {{1, LockRequest(database_, table_, agent_)}}).Result();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCommitUnknown) throw;
    reply_was_lost_ = true;
    Fail(ErrorCode::kCatalogUnavailable,
         "The Hive Metastore of catalog {} did not answer when asked to lock {}.{}. Nothing was "
         "changed.",
         service_.catalog(), database_, table_);
  }
  id_ = response[1].number;
  // Each check also counts as a heartbeat.
  for (int attempt = 0; response[2].number != kLockAcquired; ++attempt) {
    if (response[2].number != kLockWaiting || std::chrono::steady_clock::now() > deadline) {
      Fail(
          ErrorCode::kConflict,
          "The Hive Metastore's lock on table {}.{}.{} was not free within {} seconds. Nothing was "
          "changed. SHOW LOCKS in Hive tells who holds it.",
          service_.catalog(), database_, table_, patience.count());
    }
    SystemClock().SleepMillis(BackoffMillis(attempt, 20, 500));
    response = service_.Ask("check_lock", {{1, AboutLock(id_)}}).Result();
  }
}

bool TableLock::Heartbeat() {
  constexpr int16_t kNoSuchLock = 1;
  const Reply reply = service_.Ask("heartbeat", {{1, AboutLock(id_)}});
  if (reply.Threw(kNoSuchLock)) return false;
  reply.Check();
  return true;
}

void TableLock::KeepAlive(const std::stop_token& stop) {
  const auto interval =
      std::min(std::chrono::milliseconds(service_.timeout()) / 3, kSlowestHeartbeat);
  std::mutex mutex;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex);
  while (!stopped.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) {
    try {
      if (!Heartbeat()) return;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // The next may arrive, and the holder asks for itself whether it still has the lock.
    }
  }
}

void TableLock::Release() {
  heart_ = {};
  try {
    if (reply_was_lost_) {
      constexpr int16_t kAgent = 13;
      const ThriftValue request =
          ThriftValue::Struct({{1, ThriftValue::Text(database_)}, {2, ThriftValue::Text(table_)}});
      const ThriftValue locks = service_.Ask("show_locks", {{1, request}}).Result();
      for (const ThriftValue& lock : locks[1].items) {
        if (lock[kAgent].text == agent_) id_ = lock[1].number;
      }
    }
    if (id_ != 0) service_.Ask("unlock", {{1, AboutLock(id_)}}).Check();
  } catch (const std::exception& error) {
    Log(LogLevel::kWarning, "A Hive Metastore's lock was not given back",
        {{"database", database_}, {"table", table_}, {"cause", error.what()}});
  }
}

}  // namespace tarn::catalog::hive
