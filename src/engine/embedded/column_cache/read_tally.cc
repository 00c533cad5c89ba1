#include "engine/embedded/column_cache/read_tally.h"

#include <duckdb/main/client_context.hpp>

#include <utility>

namespace tarn::engine {
namespace {

constexpr const char* kTallyKey = "tarn_read_tally";
constexpr size_t kUsualValueBytes = 4;

}  // namespace

void ReadTally::Offer(ColumnCache& cache, duckdb::ClientContext& context) {
  if (cache.capacity() == 0) return;
  context.registered_state->Insert(kTallyKey, duckdb::make_shared_ptr<ReadTally>(cache));
}

ReadTally* ReadTally::Of(duckdb::ClientContext& context) {
  return context.registered_state->Get<ReadTally>(kTallyKey).get();
}

void ReadTally::Add(const iceberg::Table* table, const std::vector<ColumnCache::Key>& keys,
                    size_t rows, const std::shared_ptr<const DecodableFile>& file) {
  const std::scoped_lock lock(mutex_);
  TableReads& reads = tables_[table];
  for (const ColumnCache::Key& key : keys) {
    if (reads.columns.try_emplace(key, file).second) reads.bytes += rows * kUsualValueBytes;
  }
  if (reads.bytes > cache_.capacity() / 2) reads.columns.clear();
}

void ReadTally::QueryEnd() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [table, reads] : std::exchange(tables_, {})) cache_.Count(reads.columns);
}

}  // namespace tarn::engine
