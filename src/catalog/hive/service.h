#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "catalog/hive/thrift_connection.h"

namespace tarn::catalog::hive {

/// What a metastore answered.
class Reply {
 public:
  Reply(std::string catalog, std::string method, ThriftValue fields);

  /// Whether it threw the exception that the method declares under this number.
  bool Threw(int16_t exception) const { return static_cast<bool>(fields_[exception]); }
  /// The message of whatever it threw.
  std::optional<std::string> Complaint() const;
  /// Fails with `kMetastoreFailure` if it threw.
  void Check() const;
  /// After `Check`, what the method returned.
  ThriftValue Result() const;

 private:
  std::string catalog_;
  std::string method_;
  ThriftValue fields_;
};

/// Makes calls to a Hive Metastore, at the first of its addresses that takes a connection.
/// Thread-safe. Making one contacts nothing.
class Service {
 public:
  Service(std::string catalog, const std::string& uris, std::chrono::seconds timeout);

  const std::string& catalog() const { return catalog_; }
  std::chrono::seconds timeout() const { return timeout_; }

  /// For a call that may be repeated. Fails with `kCatalogUnavailable` if there is no answer.
  Reply Ask(const std::string& method, ThriftValue::Fields arguments);

  /// Sends it at most once. Fails with `kCatalogUnavailable` if it was not sent, and with
  /// `kCommitUnknown` if it may have arrived but there is no answer.
  Reply Tell(const std::string& method, ThriftValue::Fields arguments);

 private:
  struct Idle {
    std::unique_ptr<ThriftConnection> connection;
    std::chrono::steady_clock::time_point since;
  };

  std::unique_ptr<ThriftConnection> Connect();
  Reply Exchange(const std::string& method, ThriftValue::Fields arguments);

  const std::string catalog_;
  const std::vector<ThriftAddress> addresses_;
  const std::chrono::seconds timeout_;
  std::mutex mutex_;
  std::vector<Idle> idle_;
  /// The address to try first.
  size_t preferred_ = 0;
};

}  // namespace tarn::catalog::hive
