#pragma once

#include <atomic>
#include <cstdint>

#include "base/calendar.h"
#include "base/clock.h"

namespace tarn::test {

/// Moves only when it is told to, or slept on.
class ManualClock final : public Clock {
 public:
  int64_t NowMicros() const override { return now_; }
  void SleepMillis(int64_t millis) override { now_ += millis * 1000; }
  void Pass(int64_t seconds) { SleepMillis(seconds * 1000); }

 private:
  std::atomic<int64_t> now_ = 20'000 * kMicrosPerDay;
};

}  // namespace tarn::test
