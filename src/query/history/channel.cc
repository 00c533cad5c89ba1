#include "query/history/channel.h"

#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>

namespace tarn::query {
namespace {

constexpr int64_t kChannelBytes = int64_t{4} << 20;
/// Beyond this, a query keeps its place among the running until it has no rows left here.
constexpr int64_t kAllChannelsBytes = int64_t{256} << 20;
/// What a batch takes besides its buffers, for each column.
constexpr int64_t kColumnOverheadBytes = 256;

}  // namespace

void Channel::Begin(Heading heading) {
  const std::scoped_lock lock(mutex_);
  heading_ = std::move(heading);
  filled_.notify_all();
}

void Channel::Push(Batch batch, const Cancellation& cancellation) {
  const int64_t bytes =
      arrow::util::TotalBufferSize(*batch) + (kColumnOverheadBytes * batch->num_columns());
  std::unique_lock lock(mutex_);
  batches_.emplace_back(std::move(batch), bytes);
  bytes_ += bytes;
  all_bytes_ += bytes;
  filled_.notify_all();
  if (!has_heading()) return;
  is_stalled_ = true;
  drained_.wait(lock, [&] {
    return bytes_ == 0 || (bytes_ < kChannelBytes && all_bytes_ < kAllChannelsBytes) ||
           cancellation.cancelled();
  });
  is_stalled_ = false;
  cancellation.ThrowIfCancelled();
}

void Channel::End(std::optional<Error> error) {
  const std::scoped_lock lock(mutex_);
  ended_ = true;
  if (error) Abort(*std::move(error));
  filled_.notify_all();
}

template <typename Condition>
void Channel::Await(std::unique_lock<std::mutex>& lock, std::chrono::milliseconds timeout,
                    const Condition& condition) {
  ++waiting_consumers_;
  // A year is as good as for ever, and overflows no clock.
  filled_.wait_for(lock, std::min<std::chrono::milliseconds>(timeout, std::chrono::years(1)),
                   [&] { return ended_ || condition(); });
  --waiting_consumers_;
  seen_ = std::chrono::steady_clock::now();
  if (error_) throw Error(*error_);
}

const Heading* Channel::Wait(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  Await(lock, timeout, [&] { return has_heading(); });
  return heading_ && has_heading() ? &*heading_ : nullptr;
}

QueryStream::Fetched Channel::Next(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  const auto has_batch = [&] { return has_heading() && !batches_.empty(); };
  Await(lock, timeout, has_batch);
  if (!has_batch()) return {.ended = ended_};
  auto [batch, bytes] = std::move(batches_.front());
  batches_.pop_front();
  bytes_ -= bytes;
  all_bytes_ -= bytes;
  drained_.notify_all();
  return {std::move(batch)};
}

void Channel::Touch() {
  const std::scoped_lock lock(mutex_);
  seen_ = std::chrono::steady_clock::now();
}

void Channel::Wake() {
  const std::scoped_lock lock(mutex_);
  drained_.notify_all();
}

void Channel::Discard(const Error& reason) {
  const std::scoped_lock lock(mutex_);
  if (ended_ && !batches_.empty() && heading_ && heading_->kind.is_read()) Abort(reason);
}

std::chrono::steady_clock::duration Channel::absence() const {
  const std::scoped_lock lock(mutex_);
  if (waiting_consumers_ > 0) return {};
  return std::chrono::steady_clock::now() - seen_;
}

bool Channel::is_stalled() const {
  const std::scoped_lock lock(mutex_);
  return is_stalled_;
}

void Channel::Abort(Error error) {
  error_ = std::move(error);
  batches_.clear();
  all_bytes_ -= std::exchange(bytes_, 0);
}

}  // namespace tarn::query
