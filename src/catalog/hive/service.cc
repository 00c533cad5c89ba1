#include "catalog/hive/service.h"

#include <utility>

#include "base/error.h"

namespace tarn::catalog::hive {
namespace {

constexpr size_t kMostIdleSockets = 4;
/// Firewalls forget quiet connections without a word.
constexpr std::chrono::seconds kLongestIdle{30};

}  // namespace

Reply::Reply(std::string catalog, std::string method, ThriftValue fields)
    : catalog_(std::move(catalog)), method_(std::move(method)), fields_(std::move(fields)) {}

std::optional<std::string> Reply::Complaint() const {
  for (const ThriftValue& field : fields_.items) {
    // A stack trace may follow the first line.
    if (field.id != 0) return field[1].text.substr(0, field[1].text.find("\n\tat "));
  }
  return std::nullopt;
}

void Reply::Check() const {
  if (const std::optional<std::string> complaint = Complaint()) {
    Fail(ErrorCode::kMetastoreFailure, "The Hive Metastore of catalog {} refused the call {}: {}",
         catalog_, method_, *complaint);
  }
}

ThriftValue Reply::Result() const {
  Check();
  if (!fields_[0]) {
    Fail(ErrorCode::kMetastoreFailure,
         "The Hive Metastore of catalog {} gave no result for the call {}.", catalog_, method_);
  }
  return fields_[0];
}

Service::Service(std::string catalog, const std::string& uris, std::chrono::seconds timeout)
    : catalog_(std::move(catalog)), addresses_(ParseThriftUris(uris)), timeout_(timeout) {}

std::unique_ptr<ThriftConnection> Service::Connect() {
  size_t first = 0;
  {
    const std::scoped_lock lock(mutex_);
    while (!idle_.empty()) {
      Idle idle = std::move(idle_.back());
      idle_.pop_back();
      const bool recent = std::chrono::steady_clock::now() - idle.since < kLongestIdle;
      if (recent && idle.connection->IsOpen()) return std::move(idle.connection);
    }
    first = preferred_;
  }
  std::string cause;
  for (size_t i = 0; i < addresses_.size(); ++i) {
    const size_t index = (first + i) % addresses_.size();
    try {
      auto connection = std::make_unique<ThriftConnection>(addresses_[index], timeout_);
      const std::scoped_lock lock(mutex_);
      preferred_ = index;
      return connection;
    } catch (const ThriftFailure& failure) {
      cause = failure.what();
    }
  }
  Fail(ErrorCode::kCatalogUnavailable,
       "Cannot reach the Hive Metastore of catalog {} ({}). Check that it runs, and the catalog's "
       "uri.",
       catalog_, cause);
}

Reply Service::Exchange(const std::string& method, ThriftValue::Fields arguments) {
  std::unique_ptr<ThriftConnection> connection = Connect();
  try {
    Reply reply(catalog_, method, connection->Call(method, ThriftValue::Struct(arguments)));
    const std::scoped_lock lock(mutex_);
    if (idle_.size() < kMostIdleSockets) {
      idle_.push_back({std::move(connection), std::chrono::steady_clock::now()});
    }
    return reply;
  } catch (const ThriftFailure&) {
    // One that takes connections and hangs must not be the first choice for ever.
    const std::scoped_lock lock(mutex_);
    idle_.clear();
    preferred_ = (preferred_ + 1) % addresses_.size();
    throw;
  }
}

Reply Service::Ask(const std::string& method, ThriftValue::Fields arguments) {
  for (size_t tries = 1;; ++tries) {
    try {
      return Exchange(method, arguments);
    } catch (const ThriftFailure& failure) {
      if (tries < addresses_.size()) continue;
      Fail(ErrorCode::kCatalogUnavailable, "The Hive Metastore of catalog {} is unavailable: {}.",
           catalog_, failure.what());
    }
  }
}

Reply Service::Tell(const std::string& method, ThriftValue::Fields arguments) {
  try {
    return Exchange(method, arguments);
  } catch (const ThriftFailure& failure) {
    Fail(ErrorCode::kCommitUnknown,
         "The Hive Metastore of catalog {} did not say whether it made the change: {}. Look before "
         "trying again.",
         catalog_, failure.what());
  }
}

}  // namespace tarn::catalog::hive
