#include "engine/embedded/column_cache/column_cache.h"

#include <duckdb/common/types/hash.hpp>
#include <duckdb/main/client_context.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/embedded/column_cache/row_group_decoder.h"

namespace tarn::engine {
namespace {

constexpr size_t kReadCounters = size_t{1} << 20;
/// Far fewer than the counters, so that few columns that were read only once share one.
constexpr size_t kReadsBetweenHalvings = kReadCounters / 8;
constexpr size_t kMaxRequests = 16'384;
constexpr size_t kMaxColumnBytes = size_t{256} << 20;

}  // namespace

ColumnCache::ColumnCache(duckdb::DatabaseInstance& database, size_t capacity)
    : connection_(database), capacity_(capacity) {
  if (const char* bytes = std::getenv("TARN_TEST_COLUMN_CACHE")) {
    capacity_ = std::strtoull(bytes, nullptr, 10);
    is_eager_ = true;
  }
}

ColumnCache::~ColumnCache() { connection_.Interrupt(); }

size_t ColumnCache::FileNumber(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  return file_numbers_.try_emplace(path, file_numbers_.size()).first->second;
}

std::optional<std::vector<PinnedColumn>> ColumnCache::Pin(const std::vector<Key>& keys) {
  duckdb::BufferManager& memory = duckdb::BufferManager::GetBufferManager(*connection_.context);
  std::vector<PinnedColumn> columns;
  const std::scoped_lock lock(mutex_);
  for (const Key& key : keys) {
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) continue;
    if (auto pinned = PinnedColumn::Pin(memory, found->second->column)) {
      columns.push_back(*std::move(pinned));
    } else {
      // Queries needed the memory, and may again. So it has to earn its place anew.
      Remove(key);
      Reads(key) = 0;
    }
  }
  if (columns.size() < keys.size()) return std::nullopt;
  return columns;
}

void ColumnCache::Count(const Reading& columns) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [key, file] : columns) {
    if (++reads_since_halving_ == kReadsBetweenHalvings) {
      for (uint8_t& count : reads_) count /= 2;
      reads_since_halving_ = 0;
      refused_.clear();
    }
    if (uint8_t& count = Reads(key); count < UINT8_MAX) ++count;
    if (const auto found = by_key_.find(key); found != by_key_.end()) {
      entries_.splice(entries_.begin(), entries_, found->second);
    } else if (IsWorthDecoding(key) && requests_.size() < kMaxRequests &&
               requested_.insert(key).second) {
      requests_.push_back({key, file});
      if (!worker_.joinable()) worker_ = std::jthread([this](const auto& stop) { Work(stop); });
      has_request_.notify_one();
    }
  }
}

void ColumnCache::Decode(duckdb::ClientContext& context, const Key& key,
                         const DecodableFile& file) {
  if (const std::scoped_lock lock(mutex_); by_key_.contains(key)) return;
  std::shared_ptr<const DecodedColumn> column;
  try {
    column = DecodeColumn(context, file, key.row_group, key.place,
                          std::min(capacity_ / 4, kMaxColumnBytes));
  } catch (const std::exception&) {
    // The fault may pass. If not, the scans that read the column from its file report it.
    const std::scoped_lock lock(mutex_);
    Reads(key) = 0;
    return;
  }
  const std::scoped_lock lock(mutex_);
  if (!column || column->bytes > capacity_) {
    refused_.insert(key);
  } else if (!by_key_.contains(key)) {
    while (bytes_ + column->bytes > capacity_) Remove(Key(entries_.back().key));
    usual_bytes_ = column->bytes;
    bytes_ += column->bytes;
    by_key_[key] = entries_.insert(entries_.begin(), {key, std::move(column)});
  }
}

void ColumnCache::Work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (has_request_.wait(lock, stop, [&] { return !requests_.empty(); }) &&
         !stop.stop_requested()) {
    const Request request = std::move(requests_.front());
    requests_.pop_front();
    if (IsWorthDecoding(request.key)) {
      lock.unlock();
      Decode(*connection_.context, request.key, *request.file);
      lock.lock();
    }
    requested_.erase(request.key);
  }
}

uint8_t& ColumnCache::Reads(const Key& key) {
  reads_.resize(kReadCounters);
  using duckdb::MurmurHash64;
  return reads_[MurmurHash64(MurmurHash64(MurmurHash64(key.file + 1) + key.row_group) + key.place) %
                kReadCounters];
}

bool ColumnCache::IsWorthDecoding(const Key& key) {
  if (Reads(key) < 2 || refused_.contains(key)) return false;
  if (entries_.empty() || bytes_ + usual_bytes_ <= capacity_) return true;
  // If more is read in turn than fits, each column would else be gone before its next reading.
  return Reads(key) > (2 * Reads(entries_.back().key)) + 1;
}

void ColumnCache::Remove(const Key& key) {
  const auto entry = by_key_.extract(key).mapped();
  bytes_ -= entry->column->bytes;
  entries_.erase(entry);
}

}  // namespace tarn::engine
