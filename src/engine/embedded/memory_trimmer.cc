#include "engine/embedded/memory_trimmer.h"

#include <duckdb/common/allocator.hpp>
#include <unistd.h>

#include <fstream>

namespace tarn::engine {
namespace {

/// 0 if the system does not tell.
size_t ResidentBytes() {
  size_t pages = 0;
  size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  return resident_pages * static_cast<size_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace

void MemoryTrimmer::Check() {
  constexpr std::chrono::milliseconds kInterval(200);
  const auto now = std::chrono::steady_clock::now();
  auto due = next_look_.load();
  if (now < due || !next_look_.compare_exchange_strong(due, now + kInterval)) return;
  if (ResidentBytes() > limit_bytes_) duckdb::Allocator::FlushAll();
}

}  // namespace tarn::engine
