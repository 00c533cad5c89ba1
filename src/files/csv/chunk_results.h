#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <thread>
#include <utility>

#include "files/csv/csv_file.h"

namespace tarn::files {

/// Works on a few chunks of a file at once, and gives the results in the file's order. Destroying
/// it waits for the work that has begun.
template <typename Result>
class ChunkResults {
 public:
  ChunkResults(CsvFile& file, std::function<Result(CsvChunk&)> work)
      : file_(file), work_(std::move(work)) {}

  /// Nothing after the last. Throws what the work threw.
  std::optional<Result> Next() {
    static const size_t ahead = std::clamp(std::thread::hardware_concurrency(), 1U, 8U) + 1;
    while (running_.size() < ahead) {
      std::optional<CsvChunk> chunk = file_.NextChunk();
      if (!chunk) break;
      const bool alone = chunk->is_last && running_.empty();
      running_.push_back(std::async(
          alone ? std::launch::deferred : std::launch::async,
          [this](CsvChunk own) { return work_(own); }, std::move(*chunk)));
    }
    if (running_.empty()) return std::nullopt;
    std::future<Result> first = std::move(running_.front());
    running_.pop_front();
    return first.get();
  }

 private:
  CsvFile& file_;
  std::function<Result(CsvChunk&)> work_;
  std::deque<std::future<Result>> running_;
};

}  // namespace tarn::files
