#pragma once

#include <duckdb/main/client_context_state.hpp>

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/embedded/column_cache/column_cache.h"

namespace tarn::iceberg {
class Table;
}  // namespace tarn::iceberg

namespace tarn::engine {

/// What one statement reads, which counts in the column cache when it ends. A table of which it
/// reads more than would fill half the cache does not count: decoded, that would be pushed out
/// before it had paid. Thread-safe.
class ReadTally final : public duckdb::ClientContextState {
 public:
  /// Lets the scans of `context` use `cache`, which must outlive it.
  static void Offer(ColumnCache& cache, duckdb::ClientContext& context);
  /// Null if there is no cache.
  static ReadTally* Of(duckdb::ClientContext& context);

  explicit ReadTally(ColumnCache& cache) : cache_(cache) {}

  ColumnCache& cache() const { return cache_; }

  /// `keys` are of one row group of `file`, which has about so many rows.
  void Add(const iceberg::Table* table, const std::vector<ColumnCache::Key>& keys, size_t rows,
           const std::shared_ptr<const DecodableFile>& file);

  using ClientContextState::QueryEnd;
  void QueryEnd() override;

 private:
  struct TableReads {
    size_t bytes = 0;
    ColumnCache::Reading columns;
  };

  ColumnCache& cache_;
  std::mutex mutex_;
  std::map<const iceberg::Table*, TableReads> tables_;
};

}  // namespace tarn::engine
