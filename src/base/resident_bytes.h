#pragma once

#include <unistd.h>

#include <cstddef>
#include <fstream>

namespace tarn {

/// The memory that this process holds. 0 if the system does not tell.
inline size_t ResidentBytes() {
  size_t pages = 0;
  size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> resident_pages;
  return resident_pages * static_cast<size_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace tarn
