#include "engine/fetch/fetch_pool.h"

#include <chrono>
#include <deque>
#include <system_error>
#include <utility>

#include "base/error.h"

namespace tarn::engine {
namespace {

/// They mostly wait. Half of an S3 store's connections stay free for other work.
constexpr size_t kMaxFetchThreads = 32;
constexpr size_t kMaxQueuedFetches = 4096;

}  // namespace

Fetch::Fetch(ByteRange range, Reader read, std::shared_ptr<std::atomic<uint64_t>> bytes_in_use)
    : range_(range), read_(std::move(read)), bytes_in_use_(std::move(bytes_in_use)) {
  *bytes_in_use_ += range_.size();
}

Fetch::~Fetch() { *bytes_in_use_ -= range_.size(); }

const char* Fetch::Await(const std::atomic<bool>& interrupted) {
  try {
    if (const std::exception_ptr failure = Run()) std::rethrow_exception(failure);
  } catch (const Error& error) {
    // The damage may be in a part that the caller does not need.
    if (error.code() != ErrorCode::kCorruptFile) throw;
  }
  std::unique_lock lock(mutex_);
  while (!ended_.wait_for(lock, std::chrono::milliseconds(20), [&] { return has_ended_; })) {
    if (interrupted) Fail(ErrorCode::kCancelled, "The statement was cancelled.");
  }
  return bytes_.get();
}

std::exception_ptr Fetch::Run() {
  if (has_begun_.exchange(true)) return nullptr;
  std::exception_ptr failure;
  try {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    auto bytes = std::make_unique_for_overwrite<char[]>(range_.size());
    std::exchange(read_, nullptr)({bytes.get(), range_.size()});
    bytes_ = std::move(bytes);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
  ended_.notify_all();
  return failure;
}

struct FetchPool::Shared {
  void Work() {
    std::unique_lock lock(mutex);
    while (true) {
      has_work.wait(lock, [&] { return is_closed || !queue.empty(); });
      if (is_closed) return;
      const std::weak_ptr<Fetch> next = std::move(queue.front());
      queue.pop_front();
      ++busy;
      lock.unlock();
      if (const auto fetch = next.lock()) fetch->Run();
      lock.lock();
      if (--busy == 0) is_idle.notify_all();
    }
  }

  std::mutex mutex;
  std::condition_variable has_work;
  std::condition_variable is_idle;
  std::deque<std::weak_ptr<Fetch>> queue;
  size_t busy = 0;
  bool is_closed = false;
};

FetchPool::FetchPool(uint64_t max_bytes)
    : max_bytes_(max_bytes),
      bytes_in_use_(std::make_shared<std::atomic<uint64_t>>(0)),
      shared_(std::make_shared<Shared>()) {}

FetchPool::~FetchPool() {
  std::unique_lock lock(shared_->mutex);
  shared_->is_closed = true;
  shared_->has_work.notify_all();
  const bool is_idle =
      shared_->is_idle.wait_for(lock, std::chrono::seconds(2), [&] { return shared_->busy == 0; });
  lock.unlock();
  for (std::thread& thread : threads_) is_idle ? thread.join() : thread.detach();
}

std::shared_ptr<Fetch> FetchPool::Start(ByteRange range, Fetch::Reader read) {
  const std::scoped_lock lock(shared_->mutex);
  if (*bytes_in_use_ + range.size() > max_bytes_) return nullptr;
  if (shared_->queue.size() >= kMaxQueuedFetches) return nullptr;
  if (shared_->busy + shared_->queue.size() >= threads_.size() &&
      threads_.size() < kMaxFetchThreads) {
    try {
      threads_.emplace_back([shared = shared_] { shared->Work(); });
    } catch (const std::system_error&) {
      return nullptr;
    }
  }
  auto fetch = std::make_shared<Fetch>(range, std::move(read), bytes_in_use_);
  shared_->queue.push_back(fetch);
  shared_->has_work.notify_one();
  return fetch;
}

}  // namespace tarn::engine
