#pragma once

#include <duckdb/main/connection.hpp>

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "engine/embedded/column_cache/decoded_column.h"

namespace tarn::engine {

struct DecodableFile;

/// The columns of row groups that are read again and again, decoded by a thread of its own. It
/// holds what files store: deletes, conversions and policies all apply above it. Thread-safe.
class ColumnCache {
 public:
  struct Key {
    auto operator<=>(const Key&) const = default;

    /// From `FileNumber`.
    size_t file = 0;
    size_t row_group = 0;
    /// Among the columns that the file stores.
    size_t place = 0;
  };

  /// `database` must outlive it. It takes at most `capacity` bytes of that one's memory.
  ColumnCache(duckdb::DatabaseInstance& database, size_t capacity);
  ~ColumnCache();

  size_t capacity() const { return capacity_; }

  /// `path` names one content for good.
  size_t FileNumber(const std::string& path);

  /// All of these, or none.
  std::optional<std::vector<PinnedColumn>> Pin(const std::vector<Key>& keys);

  /// Columns, with their files.
  using Reading = std::map<Key, std::shared_ptr<const DecodableFile>>;

  /// Counts a reading of each, from here or from its file, and has those decoded that are worth it.
  void Count(const Reading& columns);

  /// For tests: if true, scans call `Decode` for all that they are about to read.
  bool is_eager() const { return is_eager_; }
  /// On this thread. A failure only leaves the column out.
  void Decode(duckdb::ClientContext& context, const Key& key, const DecodableFile& file);

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const DecodedColumn> column;
  };
  struct Request {
    Key key;
    std::shared_ptr<const DecodableFile> file;
  };

  void Work(const std::stop_token& stop);

  // These need the lock.
  uint8_t& Reads(const Key& key);
  bool IsWorthDecoding(const Key& key);
  void Remove(const Key& key);

  duckdb::Connection connection_;
  size_t capacity_;
  bool is_eager_ = false;

  std::mutex mutex_;
  std::unordered_map<std::string, size_t> file_numbers_;
  /// The most recently read comes first.
  std::list<Entry> entries_;
  std::map<Key, std::list<Entry>::iterator> by_key_;
  size_t bytes_ = 0;
  /// The size of the last column that was decoded, as a guess at the next one's.
  size_t usual_bytes_ = 0;
  /// How often columns were read lately, by a hash of their keys. Halved now and then.
  std::vector<uint8_t> reads_;
  size_t reads_since_halving_ = 0;
  /// Those that are too large, and are not tried again until the next halving.
  std::set<Key> refused_;

  std::deque<Request> requests_;
  std::set<Key> requested_;
  std::condition_variable_any has_request_;
  /// Starts with the first request.
  std::jthread worker_;
};

}  // namespace tarn::engine
