#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "catalog/outside/client.h"

namespace tarn::catalog {

/// The client of an outside catalog, which all statements share. Thread-safe.
class OutsideLink {
 public:
  explicit OutsideLink(std::shared_ptr<OutsideClient> client) : client_(std::move(client)) {}

  OutsideClient& client() const { return *client_; }

  /// Runs `call`. Once the catalog has been found to be down, only one call at a time waits for it,
  /// and the others fail at once, so that it cannot hold all the threads of a server.
  void Call(const std::function<void()>& call);

  /// Moves with every change that this process tries to make.
  uint64_t changes() const { return changes_; }
  void CountChange() { ++changes_; }

 private:
  const std::shared_ptr<OutsideClient> client_;
  std::atomic<uint64_t> changes_ = 0;
  std::mutex mutex_;
  std::optional<Error> outage_;
  bool is_probed_ = false;
};

}  // namespace tarn::catalog
