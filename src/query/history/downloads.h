#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "access/principal.h"
#include "query/history/result_store.h"

namespace tarn::query {

/// Reads stored results from end to end. Each reader holds memory for as long as its client takes,
/// so there are only so many. Thread-safe; must outlive them.
class Downloads {
 public:
  explicit Downloads(ResultStore& results) : results_(results) {}

  /// Fails with `kTooManyRequests`. The stream fails if the result is dropped meanwhile.
  std::unique_ptr<engine::BatchStream> Open(const access::Principal& caller, std::string id,
                                            int64_t row_count);

 private:
  class Reader;

  ResultStore& results_;
  std::mutex mutex_;
  /// An entry for each reader, by its user's id.
  std::multiset<std::string> readers_;
};

}  // namespace tarn::query
