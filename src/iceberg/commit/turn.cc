#include "iceberg/commit/turn.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace tarn::iceberg {

class CommitTurn::Place {
 public:
  explicit Place(std::string table) : table_(std::move(table)) {}
  Place(const Place&) = delete;
  Place& operator=(const Place&) = delete;

  ~Place() {
    const std::scoped_lock lock(lines_.mutex);
    Leave();
  }

  void Wait(const Cancellation* cancellation, std::chrono::milliseconds patience) {
    constexpr std::chrono::milliseconds kCancellationPoll(100);
    std::unique_lock lock(lines_.mutex);
    std::deque<Place*>& line = lines_.by_table[table_];
    if (!line.empty() && line.front()->thread_ == thread_) return;
    line.push_back(this);
    is_in_line_ = true;
    if (line.size() == 1) first_since_ = std::chrono::steady_clock::now();
    // Only a first place is ever put out, so `line` lasts while this one is further back.
    while (!first_since_) {
      if (cancellation != nullptr) cancellation->ThrowIfCancelled();
      if (std::chrono::steady_clock::now() - *line.front()->first_since_ >= patience) {
        line.front()->Leave();
      } else {
        wake_.wait_for(lock, std::min(patience, kCancellationPoll));
      }
    }
  }

 private:
  struct Lines {
    std::mutex mutex;
    std::map<std::string, std::deque<Place*>> by_table;
  };

  static Lines& AllLines() {
    static Lines lines;
    return lines;
  }

  /// Needs the lock.
  void Leave() {
    if (!std::exchange(is_in_line_, false)) return;
    const auto found = lines_.by_table.find(table_);
    std::deque<Place*>& line = found->second;
    std::erase(line, this);
    if (line.empty()) {
      lines_.by_table.erase(found);
    } else if (!line.front()->first_since_) {
      line.front()->first_since_ = std::chrono::steady_clock::now();
      line.front()->wake_.notify_one();
    }
  }

  Lines& lines_ = AllLines();
  const std::string table_;
  const std::thread::id thread_ = std::this_thread::get_id();
  std::condition_variable wake_;
  bool is_in_line_ = false;
  std::optional<std::chrono::steady_clock::time_point> first_since_;
};

CommitTurn::CommitTurn(std::string table, const Cancellation* cancellation,
                       std::chrono::milliseconds patience)
    : place_(std::make_unique<Place>(std::move(table))) {
  place_->Wait(cancellation, patience);
}

CommitTurn::~CommitTurn() = default;

}  // namespace tarn::iceberg
