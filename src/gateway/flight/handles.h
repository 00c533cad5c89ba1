#pragma once

#include <chrono>
#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace tarn::gateway::flight {

/// What the server keeps for clients between their calls, which need not tell it when they leave.
/// Each item has an owner, whose least recently used items make room for new ones. Thread-safe.
template <typename Item>
class Handles {
 public:
  using Time = std::chrono::steady_clock;

  /// For each owner.
  struct Limits {
    size_t count = 0;
    size_t bytes = 0;
    std::chrono::seconds idle{};
  };

  explicit Handles(Limits limits) : limits_(limits) {}

  /// `handle` must be new.
  void Add(const std::string& handle, const std::string& owner, std::shared_ptr<Item> item,
           size_t bytes = 0) {
    Entries dropped;
    const std::scoped_lock lock(mutex_);
    Shelf& shelf = shelves_[owner];
    shelf.entries.push_back({handle, owner, std::move(item), bytes, Time::now()});
    shelf.bytes += bytes;
    index_[handle] = std::prev(shelf.entries.end());
    MakeRoom(shelf, dropped);
  }

  /// For a handle that is itself the proof of ownership. Null if there is none.
  std::shared_ptr<Item> Find(const std::string& handle) {
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(handle);
    return found == index_.end() ? nullptr : Use(found->second).item;
  }

  /// Null also if it is another's.
  std::shared_ptr<Item> Find(const std::string& handle, const std::string& owner) {
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(handle);
    if (found == index_.end() || found->second->owner != owner) return nullptr;
    return Use(found->second).item;
  }

  /// Like `Find`, and nobody finds it again.
  std::shared_ptr<Item> Take(const std::string& handle, const std::string& owner) {
    Entries dropped;
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(handle);
    if (found == index_.end() || found->second->owner != owner) return nullptr;
    Drop(found->second, dropped);
    return dropped.front().item;
  }

  /// Says how much memory an item takes now, if it is still there.
  void Resize(const std::string& handle, size_t bytes) {
    Entries dropped;
    const std::scoped_lock lock(mutex_);
    const auto found = index_.find(handle);
    if (found == index_.end()) return;
    Entry& entry = Use(found->second);
    Shelf& shelf = shelves_[entry.owner];
    shelf.bytes = shelf.bytes - std::exchange(entry.bytes, bytes) + bytes;
    MakeRoom(shelf, dropped);
  }

  /// Drops the items that have been idle for too long.
  void Expire() {
    Entries dropped;
    const std::scoped_lock lock(mutex_);
    const Time::time_point oldest = Time::now() - limits_.idle;
    for (auto& [owner, shelf] : shelves_) {
      while (!shelf.entries.empty() && shelf.entries.front().used < oldest) {
        Drop(shelf.entries.begin(), dropped);
      }
    }
    std::erase_if(shelves_, [](const auto& owned) { return owned.second.entries.empty(); });
  }

 private:
  struct Entry {
    std::string handle;
    std::string owner;
    std::shared_ptr<Item> item;
    size_t bytes = 0;
    Time::time_point used;
  };
  using Entries = std::list<Entry>;

  /// In the order of their last use.
  struct Shelf {
    Entries entries;
    size_t bytes = 0;
  };

  Entry& Use(Entries::iterator entry) {
    Entries& entries = shelves_[entry->owner].entries;
    entries.splice(entries.end(), entries, entry);
    entry->used = Time::now();
    return *entry;
  }

  /// Into `dropped`, so that the item is destroyed outside the lock.
  void Drop(Entries::iterator entry, Entries& dropped) {
    Shelf& shelf = shelves_[entry->owner];
    shelf.bytes -= entry->bytes;
    index_.erase(entry->handle);
    dropped.splice(dropped.end(), shelf.entries, entry);
  }

  void MakeRoom(Shelf& shelf, Entries& dropped) {
    while (shelf.entries.size() > 1 &&
           (shelf.entries.size() > limits_.count || shelf.bytes > limits_.bytes)) {
      Drop(shelf.entries.begin(), dropped);
    }
  }

  const Limits limits_;
  std::mutex mutex_;
  std::map<std::string, Shelf> shelves_;
  std::map<std::string, typename Entries::iterator> index_;
};

}  // namespace tarn::gateway::flight
