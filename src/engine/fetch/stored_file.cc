#include "engine/fetch/stored_file.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "iceberg/table.h"
#include "storage/disk_cache.h"
#include "storage/location.h"
#include "storage/object_store.h"

namespace tarn::engine {
namespace {

constexpr uint64_t kSmallFileBytes = uint64_t{256} << 10;
constexpr uint64_t kLeastEndBytes = uint64_t{64} << 10;

/// A table's file, in a form that outlasts the statement.
struct KeptFile {
  explicit KeptFile(const SourceFile& original)
      : store(original.table->store()),
        file{.store = store.get(), .location = original.location, .size = original.size} {}

  std::shared_ptr<storage::ObjectStore> store;
  SourceFile file;
};

}  // namespace

bool IsRemote(const SourceFile& file) {
  return storage::ParseLocation(file.location).scheme != storage::Scheme::kFile;
}

ByteRange EndOf(const SourceFile& file) {
  if (file.size <= kSmallFileBytes) return {0, file.size};
  // No less than DuckDB guesses, which is a thousandth.
  const uint64_t guess = std::bit_ceil(file.size / 500);
  return {file.size - std::clamp(guess, kLeastEndBytes, kSmallFileBytes), file.size};
}

void StoredFile::Read(const SourceFile& file, uint64_t offset, std::span<char> bytes) {
  ByteRange missing{offset, offset + bytes.size()};
  const auto part = [&](ByteRange range) {
    return bytes.subspan(range.start - offset, range.size());
  };
  const auto key = [&](ByteRange range) {
    return fmt::format("{} {}-{}", DiskKey(file), range.start, range.end);
  };
  std::vector<ByteRange> all_pieces;
  if (missing.end < file.size && SuitsDisk(file) && !DiskKey(file).empty()) {
    all_pieces = Pieces(missing);
  }
  // Only from both ends, so that one request gets the rest.
  std::span<const ByteRange> pieces = all_pieces;
  while (!pieces.empty() && disk_->Find(key(pieces.front()), part(pieces.front()))) {
    missing.start = pieces.front().end;
    pieces = pieces.subspan(1);
  }
  while (pieces.size() > 1 && disk_->Find(key(pieces.back()), part(pieces.back()))) {
    missing.end = pieces.back().start;
    pieces = pieces.first(pieces.size() - 1);
  }
  if (missing.size() > 0) file.store->ReadRange(file.location, missing.start, part(missing));
  checksums_.Check(file, offset, {bytes.data(), bytes.size()});
  for (const ByteRange& piece : pieces) disk_->Put(key(piece), {part(piece).data(), piece.size()});
}

std::shared_ptr<Fetch> StoredFile::StartRead(FetchPool& pool, const SourceFile& file,
                                             ByteRange range) {
  return pool.Start(range, [self = shared_from_this(), kept = KeptFile(file), range](auto bytes) {
    self->Read(kept.file, range.start, bytes);
  });
}

std::shared_ptr<Fetch> StoredFile::StartIdentifying(FetchPool& pool, const SourceFile& file) {
  if (!SuitsDisk(file)) return nullptr;
  return pool.Start({}, [self = shared_from_this(), kept = KeptFile(file)](auto /*bytes*/) {
    self->DiskKey(kept.file);
  });
}

std::shared_ptr<Fetch> StoredFile::StartReadingEnd(FetchPool& pool, const SourceFile& file) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Fetch> fetch = fetched_end_.lock();
  if (!fetch) fetch = StartRead(pool, file, EndOf(file));
  fetched_end_ = fetch;
  return fetch;
}

std::shared_ptr<Fetch> StoredFile::fetched_end() const {
  const std::scoped_lock lock(mutex_);
  return fetched_end_.lock();
}

bool StoredFile::SuitsDisk(const SourceFile& file) const {
  return disk_ && file.version.empty() && file.size > kSmallFileBytes && IsRemote(file);
}

// Iceberg's files are not meant to change, but people do repair and rewrite them in place. With the
// ETag in the key, a restart gets rid of the old bytes as it does without a disk cache.
const std::string& StoredFile::DiskKey(const SourceFile& file) {
  std::call_once(identified_, [&] {
    std::optional<storage::ObjectInfo> object;
    try {
      object = file.store->Stat(file.location);
    } catch (const std::exception&) {
      return;  // The reads report what is wrong with the store.
    }
    if (!object || object->etag.empty() || object->size != file.size) return;
    disk_key_ = fmt::format("{:?} {:?} {:?} {} {}", file.store->identity(), file.location,
                            object->etag, object->modified_millis, file.size);
  });
  return disk_key_;
}

std::vector<ByteRange> StoredFile::Pieces(ByteRange range) const {
  std::vector<ByteRange> pieces;
  const auto cut_at = [&](uint64_t offset) {
    if (offset <= range.start || offset >= range.end) return;
    pieces.push_back({range.start, offset});
    range.start = offset;
  };
  for (const PageChecksums::Chunk& chunk : checksums_.ChunksIn(range.start, range.end)) {
    cut_at(chunk.start);
    cut_at(chunk.end);
  }
  pieces.push_back(range);
  return pieces;
}

std::shared_ptr<StoredFile> StoredFiles::Find(const std::string& path, const SourceFile& file) {
  auto found = std::const_pointer_cast<StoredFile>(
      std::static_pointer_cast<const StoredFile>(files_.Find(path)));
  if (!found) {
    found = std::make_shared<StoredFile>(disk_);
    // Enough for a column chunk in every 48 KiB of the file.
    files_.Insert(path, found, 2048 + (file.size / 1024));
  }
  return found;
}

}  // namespace tarn::engine
