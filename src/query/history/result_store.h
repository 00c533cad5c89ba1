#pragma once

#include <chrono>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/embedded/spill_folder.h"
#include "engine/engine.h"
#include "query/format/page.h"

namespace tarn::query {

/// Keeps results in files that only this user can read, and that end with the process. Thread-safe.
class ResultStore {
 public:
  ResultStore(const std::string& folder, uint64_t max_bytes, std::chrono::seconds retention);
  ~ResultStore();

  /// Keeps all of `rows` and counts them, or throws and keeps none. Drops the results that have
  /// gone unused for longest to make room, and fails with `kLimitExceeded` if that is not enough.
  /// `as_admin` says that no policy applied to them.
  int64_t Write(const std::string& id, const std::vector<sql::Field>& columns,
                engine::BatchStream& rows, bool as_admin);

  /// Up to `max_rows` rows, and at least one if there is one. No batch is added once they have
  /// `enough_bytes`. Nothing if the result is not kept. Fails with `kPermissionDenied` if it was
  /// written `as_admin`, and is not read so.
  std::optional<Page> Read(const std::string& id, int64_t first_row, int64_t max_rows,
                           bool as_admin, size_t enough_bytes = size_t{8} << 20);

  /// Drops the results that have gone unused for longer than the retention.
  void Expire();

  uint64_t bytes() const;

 private:
  struct Kept;
  using Order = std::list<std::shared_ptr<Kept>>;

  void Append(Kept& result, const arrow::RecordBatch& batch, int file);
  void Reserve(Kept& result, uint64_t bytes);
  /// Needs the lock. The file goes once the last reader lets go of what this gives.
  std::shared_ptr<Kept> DropOldest();

  const engine::SpillFolder folder_;
  const uint64_t max_bytes_;
  const std::chrono::seconds retention_;

  mutable std::mutex mutex_;
  /// Also of those being written.
  uint64_t bytes_ = 0;
  /// The one that was used last comes last.
  Order order_;
  std::map<std::string, Order::iterator> by_id_;
};

}  // namespace tarn::query
