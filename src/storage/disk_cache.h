#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <thread>

namespace tarn::storage {

/// Keeps byte strings in files, across restarts, and drops those that were used longest ago. What
/// goes wrong with the disk or a file only makes a miss. Thread-safe, and processes may share a
/// folder.
class DiskCache {
 public:
  /// Uses a private subfolder of `folder`, made with the first write. It takes at most `capacity`
  /// bytes, and at most half of the room that the disk would have without it.
  DiskCache(const std::string& folder, uint64_t capacity);
  /// Finishes the writes.
  ~DiskCache() = default;

  /// Fills `bytes` with exactly what was put under `key`, or returns false and leaves anything in
  /// them.
  bool Find(std::string_view key, std::span<char> bytes) const;

  /// A key must stand for one content for good. Another thread writes, unless it is too far behind.
  void Put(std::string key, std::string_view bytes);

 private:
  struct Entry {
    std::string key;
    std::string bytes;
  };

  std::string PathOf(std::string_view key) const;
  uint64_t Charge(uint64_t file_size) const;

  // These run on the writer's thread.
  void Work(const std::stop_token& stop);
  void Write(const Entry& entry);
  void MakeFolder() const;
  void MakeRoom(uint64_t needed);

  const std::string folder_;
  const uint64_t capacity_;
  /// What may be written before the folder is measured again.
  uint64_t room_ = 0;

  std::mutex mutex_;
  std::condition_variable_any has_entry_;
  std::deque<Entry> waiting_;
  uint64_t waiting_bytes_ = 0;
  std::jthread writer_;
};

}  // namespace tarn::storage
