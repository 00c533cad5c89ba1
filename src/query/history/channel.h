#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "base/cancellation.h"
#include "query/history/query_stream.h"

namespace tarn::query {

/// Takes a streamed result from its worker to its consumer, in bounded memory. Thread-safe.
class Channel {
 public:
  using Batch = std::shared_ptr<arrow::RecordBatch>;

  /// `all_bytes` counts what all channels hold, and must outlive this.
  explicit Channel(std::atomic<int64_t>& all_bytes) : all_bytes_(all_bytes) {}
  ~Channel() { all_bytes_ -= bytes_; }

  // For the worker.

  /// Unless it is that of a read, the consumer gets it only after `End`.
  void Begin(Heading heading);
  /// For a read, then waits until there is room for more, and throws if `cancellation` comes first.
  void Push(Batch batch, const Cancellation& cancellation);
  /// An error overtakes the rows that are still here.
  void End(std::optional<Error> error);

  // For the consumer: see `QueryStream`.

  const Heading* Wait(std::chrono::milliseconds timeout);
  QueryStream::Fetched Next(std::chrono::milliseconds timeout);
  void Touch();

  // For the runner.

  /// Has `Push` look at its cancellation.
  void Wake();
  /// If a read has ended with rows still here, frees them, and gives the consumer `reason` instead.
  void Discard(const Error& reason);
  /// For how long the consumer has called nothing.
  std::chrono::steady_clock::duration absence() const;
  /// Whether the worker waits for the consumer.
  bool is_stalled() const;

 private:
  // All need the lock.
  template <typename Condition>
  void Await(std::unique_lock<std::mutex>& lock, std::chrono::milliseconds timeout,
             const Condition& condition);
  bool has_heading() const { return heading_ && (heading_->kind.is_read() || ended_); }
  void Abort(Error error);

  std::atomic<int64_t>& all_bytes_;
  mutable std::mutex mutex_;
  std::condition_variable filled_;
  std::condition_variable drained_;
  std::optional<Heading> heading_;
  /// Each with its size.
  std::deque<std::pair<Batch, int64_t>> batches_;
  int64_t bytes_ = 0;
  bool ended_ = false;
  std::optional<Error> error_;
  bool is_stalled_ = false;
  int waiting_consumers_ = 0;
  std::chrono::steady_clock::time_point seen_ = std::chrono::steady_clock::now();
};

}  // namespace tarn::query
