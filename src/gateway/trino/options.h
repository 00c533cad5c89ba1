#pragma once

#include <chrono>

namespace tarn::gateway {

struct TrinoOptions {
  /// Lets a program on this machine in without credentials. Only for a listener on loopback.
  bool trust_loopback = false;
  /// After so long without a request, nothing is known of a statement. Keep it above the time after
  /// which its query is cancelled, so that a late client is told of that.
  std::chrono::seconds forget_after{600};
};

}  // namespace tarn::gateway
