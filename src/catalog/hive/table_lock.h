#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <thread>

#include "catalog/hive/service.h"

namespace tarn::catalog::hive {

/// The metastore's exclusive lock on a table's name, which Iceberg's writers take to commit. A
/// thread sends heartbeats while it is held.
class TableLock {
 public:
  /// Waits for it, and fails with `kConflict` after six times the service's timeout. Never fails
  /// with `kCommitUnknown`.
  TableLock(Service& service, const std::string& database, const std::string& table);
  /// One that cannot be given back is left for the metastore to expire.
  ~TableLock();
  TableLock(const TableLock&) = delete;
  TableLock& operator=(const TableLock&) = delete;

  /// Keeps the metastore from expiring it. False if it has already.
  [[nodiscard]] bool Heartbeat();

 private:
  void Acquire();
  void KeepAlive(const std::stop_token& stop);
  void Release();

  Service& service_;
  const std::string database_;
  const std::string table_;
  /// By which to find it if its id never arrives.
  const std::string agent_;
  int64_t id_ = 0;
  bool reply_was_lost_ = false;
  std::jthread heart_;
};

}  // namespace tarn::catalog::hive
