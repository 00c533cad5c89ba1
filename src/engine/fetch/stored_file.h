#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "engine/fetch/fetch_pool.h"
#include "engine/page_checksums.h"
#include "engine/source.h"
#include "iceberg/metadata_cache.h"

namespace tarn::storage {
class DiskCache;
}  // namespace tarn::storage

namespace tarn::engine {

bool IsRemote(const SourceFile& file);

/// What to read first: enough for most footers, or all of a small file.
ByteRange EndOf(const SourceFile& file);

/// One content of a Parquet file, and what reading it has shown. Every `file` given to it must be
/// that one. Thread-safe.
class StoredFile : public std::enable_shared_from_this<StoredFile> {
 public:
  /// `disk` may be null.
  explicit StoredFile(std::shared_ptr<storage::DiskCache> disk) : disk_(std::move(disk)) {}

  /// From the disk cache or the store, with the pages' checksums checked. The range must be in the
  /// file. Throws what the store does, and kCorruptFile.
  void Read(const SourceFile& file, uint64_t offset, std::span<char> bytes);

  /// The same on `pool`, for a file of a table. Null if the pool is full.
  std::shared_ptr<Fetch> StartRead(FetchPool& pool, const SourceFile& file, ByteRange range);

  /// Has `pool` find out what the disk cache must know of a table's file. May be null.
  std::shared_ptr<Fetch> StartIdentifying(FetchPool& pool, const SourceFile& file);

  /// Starts to read `EndOf(file)`, which `fetched_end` gives for as long as the result is kept.
  std::shared_ptr<Fetch> StartReadingEnd(FetchPool& pool, const SourceFile& file);
  std::shared_ptr<Fetch> fetched_end() const;

  const PageChecksums& layout() const { return checksums_; }

 private:
  bool SuitsDisk(const SourceFile& file) const;
  /// Empty if the store does not tell which content the file has.
  const std::string& DiskKey(const SourceFile& file);
  /// `range`, cut wherever a column chunk starts or ends.
  std::vector<ByteRange> Pieces(ByteRange range) const;

  const std::shared_ptr<storage::DiskCache> disk_;
  PageChecksums checksums_;
  std::once_flag identified_;
  std::string disk_key_;
  mutable std::mutex mutex_;
  std::weak_ptr<Fetch> fetched_end_;
};

/// The files that an engine has read lately, and its means to read more. Thread-safe.
class StoredFiles {
 public:
  /// `disk` may be null.
  StoredFiles(std::shared_ptr<storage::DiskCache> disk, uint64_t max_fetched_bytes)
      : disk_(std::move(disk)), pool_(max_fetched_bytes) {}

  /// `path` names the content of `file` for good.
  std::shared_ptr<StoredFile> Find(const std::string& path, const SourceFile& file);

  FetchPool& pool() { return pool_; }

 private:
  const std::shared_ptr<storage::DiskCache> disk_;
  iceberg::MetadataCache files_{size_t{64} << 20};
  FetchPool pool_;
};

}  // namespace tarn::engine
