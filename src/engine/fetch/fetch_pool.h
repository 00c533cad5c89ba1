#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include "engine/fetch/byte_range.h"

namespace tarn::engine {

/// Bytes that are read before they are needed. Dropping it never waits, and spares the read if that
/// has not begun. Thread-safe.
class Fetch {
 public:
  /// Fills its argument. It must own all that it uses.
  using Reader = std::function<void(std::span<char>)>;

  /// Its size counts in `bytes_in_use` for as long as it lives.
  Fetch(ByteRange range, Reader read, std::shared_ptr<std::atomic<uint64_t>> bytes_in_use);
  ~Fetch();

  ByteRange range() const { return range_; }

  /// The bytes, or null if the read has failed. If that has not begun, it happens on this thread,
  /// and a failure of the store is thrown. Throws kCancelled once `interrupted` is set.
  const char* Await(const std::atomic<bool>& interrupted);

  /// Reads, unless that has begun. Returns what it failed with, if anything.
  std::exception_ptr Run();

 private:
  const ByteRange range_;
  Reader read_;
  const std::shared_ptr<std::atomic<uint64_t>> bytes_in_use_;
  std::atomic<bool> has_begun_ = false;

  std::mutex mutex_;
  std::condition_variable ended_;
  bool has_ended_ = false;
  std::unique_ptr<char[]> bytes_;  // NOLINT(modernize-avoid-c-arrays): need not be zeroed.
};

/// Runs fetches in the order of their coming, on a bounded number of threads. Thread-safe.
class FetchPool {
 public:
  explicit FetchPool(uint64_t max_bytes);
  /// Waits a moment for reads under way, and then leaves them to themselves.
  ~FetchPool();

  /// Null if the fetches that live would hold more than `max_bytes`.
  std::shared_ptr<Fetch> Start(ByteRange range, Fetch::Reader read);

 private:
  struct Shared;

  const uint64_t max_bytes_;
  const std::shared_ptr<std::atomic<uint64_t>> bytes_in_use_;
  const std::shared_ptr<Shared> shared_;
  std::vector<std::thread> threads_;
};

}  // namespace tarn::engine
