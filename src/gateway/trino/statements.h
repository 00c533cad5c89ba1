#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "gateway/trino/statement.h"

namespace tarn::gateway::trino {

/// The statements that clients may still ask about, within bounds. Thread-safe.
class Statements {
 public:
  explicit Statements(std::chrono::seconds forget_after) : forget_after_(forget_after) {}

  /// Call before `Add`. Fails with `kTooManyRequests` if the user has too many results waiting.
  void MakeRoom(const std::string& user_id);
  void Add(std::shared_ptr<Statement> statement);
  /// Null unless there is one with this id and this key.
  std::shared_ptr<Statement> Find(const std::string& id, std::string_view key);

 private:
  using Instant = std::chrono::steady_clock::time_point;

  struct Entry {
    std::shared_ptr<Statement> statement;
    Instant used;
  };

  struct Closed {
    std::string id;
    size_t bytes = 0;
  };

  /// Needs the lock.
  void Sweep(Instant now);

  const std::chrono::seconds forget_after_;
  std::mutex mutex_;
  std::map<std::string, Entry> open_;
  /// Kept only in case a last page has to be sent again. The oldest give way.
  std::map<std::string, Entry> closed_;
  std::deque<Closed> closing_order_;
  size_t closed_bytes_ = 0;
};

}  // namespace tarn::gateway::trino
