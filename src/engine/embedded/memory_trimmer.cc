#include "engine/embedded/memory_trimmer.h"

#include <duckdb/common/allocator.hpp>

#include "base/resident_bytes.h"

namespace tarn::engine {

void MemoryTrimmer::Check() {
  constexpr std::chrono::milliseconds kInterval(200);
  const auto now = std::chrono::steady_clock::now();
  auto due = next_look_.load();
  if (now < due || !next_look_.compare_exchange_strong(due, now + kInterval)) return;
  if (ResidentBytes() > limit_bytes_) duckdb::Allocator::FlushAll();
}

}  // namespace tarn::engine
