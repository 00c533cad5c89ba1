#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>

namespace tarn::engine {

/// Allocators keep what was freed, for use again. Where caches and queries take turns at the same
/// memory, that can double the size of the process. Thread-safe.
class MemoryTrimmer {
 public:
  explicit MemoryTrimmer(size_t limit_bytes) : limit_bytes_(limit_bytes) {}

  /// Has them give it back to the system if more than the limit is resident. It looks only a few
  /// times a second, so it may be called often.
  void Check();

 private:
  const size_t limit_bytes_;
  std::atomic<std::chrono::steady_clock::time_point> next_look_;
};

}  // namespace tarn::engine
