#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "base/cancellation.h"

namespace tarn::iceberg {

/// Lines up this process's commits to one table, in the order of their arrival. Of those that race
/// all but one write their metadata in vain. It only saves work: the swap alone keeps commits
/// apart.
class CommitTurn {
 public:
  static constexpr std::chrono::milliseconds kPatience{5000};

  /// Waits until all earlier turns for `table` have ended, but for none that has lasted longer than
  /// `patience`, and not at all if this thread has the turn. Throws kCancelled; `cancellation` may
  /// be null.
  CommitTurn(std::string table, const Cancellation* cancellation,
             std::chrono::milliseconds patience = kPatience);
  ~CommitTurn();
  CommitTurn(const CommitTurn&) = delete;
  CommitTurn& operator=(const CommitTurn&) = delete;

 private:
  class Place;
  std::unique_ptr<Place> place_;
};

}  // namespace tarn::iceberg
