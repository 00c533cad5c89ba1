#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "engine/engine.h"

namespace tarn::engine {

struct EmbeddedOptions {
  /// 0 for one on each core.
  int threads = 0;
  /// In bytes, for all running statements and the caches together. 0 for 80% of the machine's.
  uint64_t memory_limit = 0;
  /// How much of that limit decoded columns may take, while no statement needs it.
  int column_cache_percent = 25;
  /// Where work that exceeds the memory limit goes; empty for the system's temporary folder. The
  /// engine makes a private folder inside it and removes that when it closes, along with any that
  /// killed processes left.
  std::string spill_folder;
  /// Where bytes of tables' files in S3 are kept, also for later processes. Empty for nowhere.
  std::string disk_cache_folder;
  uint64_t disk_cache_bytes = uint64_t{10} << 30;
  /// DuckDB keeps a kilobyte or two for every file that it has ever read. After about so many, the
  /// engine starts afresh, with empty caches.
  size_t max_remembered_files = 50'000;
};

/// The engine that runs plans inside this process, on DuckDB. It starts with its first plan.
std::unique_ptr<Engine> OpenEmbeddedEngine(EmbeddedOptions options = {});

}  // namespace tarn::engine
