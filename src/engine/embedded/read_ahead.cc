#include "engine/embedded/read_ahead.h"

#include <duckdb/function/partition_stats.hpp>
#include <duckdb/main/client_context.hpp>
#include <duckdb/main/client_context_state.hpp>
#include <duckdb/parallel/task_scheduler.hpp>
#include <duckdb/storage/buffer/block_handle.hpp>
#include <duckdb/storage/buffer_manager.hpp>
#include <duckdb/storage/caching_file_system.hpp>
#include <duckdb/storage/external_file_cache.hpp>

#include <algorithm>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "engine/embedded/column_cache/read_tally.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/file_list.h"
#include "engine/embedded/object_file_system.h"
#include "engine/embedded/scan_function.h"
#include "engine/fetch/group_ranges.h"

namespace tarn::engine {
namespace {

constexpr const char* kStoredFilesKey = "tarn_stored_files";
constexpr const char* kFileAheadOption = "tarn_read_ahead";

// A scan may stop at any moment, as under LIMIT. So it earns its distance by what it has read.
constexpr uint64_t kFirstBytesAhead = uint64_t{4} << 20;
constexpr uint64_t kBytesAheadPerByteRead = 4;
constexpr uint64_t kMaxBytesAhead = uint64_t{64} << 20;
constexpr size_t kMaxGroupsAhead = 16;
constexpr size_t kMaxFilesAhead = 32;

using Fetches = std::vector<std::shared_ptr<Fetch>>;
using HeldRange = duckdb::shared_ptr<duckdb::ExternalFileCache::CachedFileRange>;

struct OfferedFiles final : duckdb::ClientContextState {
  explicit OfferedFiles(StoredFiles& offered) : files(offered) {}
  StoredFiles& files;
};

StoredFiles* StoredFilesOf(duckdb::ClientContext& context) {
  const auto offered = context.registered_state->Get<OfferedFiles>(kStoredFilesKey);
  return offered ? &offered->files : nullptr;
}

/// A plain file's store does not outlast its statement, as a read that is given up may.
bool CanFetchAhead(const SourceFile& file) { return file.table != nullptr && IsRemote(file); }

/// The ranges in DuckDB's cache that may overlap `range`.
std::vector<HeldRange> HeldRanges(duckdb::ClientContext& context, const std::string& path,
                                  ByteRange range) {
  auto& file = duckdb::ExternalFileCache::Get(context).GetOrCreateCachedFile(path);
  const auto guard = file.lock.GetSharedLock();
  const auto& all = file.Ranges(guard);
  auto next = all.lower_bound(range.start);
  if (next != all.begin()) --next;
  std::vector<HeldRange> held;
  for (; next != all.end() && next->first < range.end; ++next) {
    if (!next->second->block_handle->GetMemory().IsUnloaded()) held.push_back(next->second);
  }
  return held;
}

ByteRange RangeOfHeld(const HeldRange& held) {
  return {held->location, held->location + held->nr_bytes};
}

uint64_t TotalSize(const Fetches& fetches) {
  uint64_t size = 0;
  for (const auto& fetch : fetches) size += fetch->range().size();
  return size;
}

/// How much of a row group has been seen to.
enum class Coverage : uint8_t { kNothing, kTestedColumns, kAllColumns };

class ScanAhead;

/// A file in a scan.
struct FileAhead {
  struct Group {
    Coverage coverage = Coverage::kNothing;
    bool has_begun = false;
  };

  ScanAhead& scan;
  size_t index = 0;
  duckdb::weak_ptr<duckdb::BaseFileReader> reader;
  // These are filled when the store is first read.
  ScannedColumns columns;
  std::vector<Group> groups;
};

/// The row group that a file handle is in.
struct GroupCursor {
  std::optional<size_t> group;
  bool has_passed_filters = false;
  Fetches fetches;
};

ScannedColumns ColumnsScannedBy(duckdb::BaseFileReader& reader) {
  ScannedColumns columns{.has_filters = reader.filters != nullptr};
  for (size_t slot = 0; slot < reader.column_indexes.size(); ++slot) {
    // Of a struct, only some fields may be read.
    if (reader.column_indexes[slot].HasChildren()) continue;
    const size_t place = reader.column_ids[duckdb::MultiFileLocalIndex(slot)];
    columns.all.insert(place);
    if (reader.filters && reader.filters->filters.contains(slot) &&
        reader.filters->filters.at(slot)->filter_type != duckdb::TableFilterType::OPTIONAL_FILTER) {
      columns.tested.insert(place);
    }
  }
  return columns;
}

/// Tells which row groups of a file a reader will not read from it.
class SparedGroups {
 public:
  SparedGroups(duckdb::ClientContext& context, duckdb::shared_ptr<duckdb::BaseFileReader> reader)
      : context_(context), reader_(std::move(reader)) {}

  bool Contains(const PageChecksums& layout, size_t group, const ScannedColumns& columns) {
    std::set<size_t> places;
    for (const PageChecksums::Chunk* chunk : layout.ChunksOf(group)) {
      if (columns.all.contains(chunk->place)) places.insert(chunk->place);
    }
    try {
      return IsDecoded(group, places) || IsRuledOut(group, places);
    } catch (const std::exception&) {
      return true;  // The reader will report what is wrong with its bounds.
    }
  }

 private:
  bool IsDecoded(size_t group, const std::set<size_t>& places) {
    const ReadTally* tally = ReadTally::Of(context_);
    if (tally == nullptr) return false;
    const size_t file = tally->cache().FileNumber(reader_->file.path);
    std::vector<ColumnCache::Key> keys;
    keys.reserve(places.size());
    for (const size_t place : places) keys.push_back({file, group, place});
    return tally->cache().Pin(keys).has_value();
  }

  bool IsRuledOut(size_t group, const std::set<size_t>& places) {
    if (!reader_->filters) return false;
    if (bounds_.empty()) bounds_ = RowGroupBounds(context_, reader_);
    return std::ranges::any_of(reader_->filters->filters, [&](const auto& entry) {
      const size_t place = reader_->column_ids[duckdb::MultiFileLocalIndex(entry.first)];
      if (!places.contains(place) || reader_->expression_map.contains(place)) return false;
      const auto bounds =
          bounds_.at(group).partition_row_group->GetColumnStatistics(duckdb::StorageIndex(place));
      return bounds && entry.second->CheckStatistics(*bounds) ==
                           duckdb::FilterPropagateResult::FILTER_ALWAYS_FALSE;
    });
  }

  duckdb::ClientContext& context_;
  const duckdb::shared_ptr<duckdb::BaseFileReader> reader_;
  std::vector<duckdb::PartitionStatistics> bounds_;
};

class ScanAhead final : public duckdb::MultiFileReaderGlobalState {
 public:
  ScanAhead(duckdb::ClientContext& context, const FileList& list, StoredFiles& stored)
      : MultiFileReaderGlobalState({}, &list),
        context_(context),
        list_(list),
        stored_(stored),
        threads_(duckdb::TaskScheduler::GetScheduler(context).NumberOfThreads()) {}

  FileAhead& Add(const duckdb::shared_ptr<duckdb::BaseFileReader>& reader) {
    const std::scoped_lock lock(mutex_);
    const size_t index = reader->file_list_idx.GetIndex();
    FetchEndsAfter(index);
    return files_.emplace_back(FileAhead{.scan = *this, .index = index, .reader = reader});
  }

  /// The reader needs `range` from the store. Moves `cursor` there, and starts what will follow.
  void OnRead(FileAhead& file, StoredFile& stored, ByteRange range, GroupCursor& cursor) {
    const auto chunks = stored.layout().ChunksIn(range.start, range.end);
    const auto reader = file.reader.lock();
    if (chunks.empty() || !reader) return;
    const std::scoped_lock lock(mutex_);
    if (file.groups.empty()) {
      file.columns = ColumnsScannedBy(*reader);
      file.groups.resize(stored.layout().row_group_count());
    }
    const PageChecksums::Chunk& first = chunks.front();
    // Such as a Bloom filter, of a row group that may not be read at all.
    if (first.start > range.start || first.row_group >= file.groups.size()) return;
    if (cursor.group != first.row_group) Enter(file, first.row_group, cursor);
    if (groups_begun_ > threads_) bytes_read_ += range.size();
    if (!cursor.has_passed_filters && !file.columns.tested.contains(first.place)) {
      cursor.has_passed_filters = true;
      ++groups_passed_;
    }

    // Where few row groups have a row that passes, most need only the columns that are tested.
    const Coverage usual =
        2 * groups_passed_ >= groups_begun_ ? Coverage::kAllColumns : Coverage::kTestedColumns;
    const Target target{file, stored, *reader};
    Cover(target, first.row_group, cursor.has_passed_filters ? Coverage::kAllColumns : usual,
          UINT64_MAX, cursor.fetches);
    SparedGroups spared(context_, reader);
    CoverGroupsAfter(target, first.row_group, usual, spared);
  }

 private:
  struct Target {
    FileAhead& file;
    StoredFile& stored;
    const duckdb::BaseFileReader& reader;
  };
  struct Waiting {
    Fetches fetches;
    /// How many later row groups have begun.
    size_t times_overtaken = 0;
  };

  void FetchEndsAfter(size_t index) {
    ends_.erase(index);
    // Those of files that were opened and then skipped.
    if (index > kMaxFilesAhead)
      ends_.erase(ends_.begin(), ends_.lower_bound(index - kMaxFilesAhead));
    const FileList::Selection& all = list_.files();
    const size_t distance = std::min(kMaxFilesAhead, 2 * (index + 1));
    next_end_ = std::max(next_end_, index + 1);
    for (; next_end_ < all.size() && next_end_ <= index + distance; ++next_end_) {
      const SourceFile& file = *all[next_end_];
      if (!CanFetchAhead(file) || file.size == 0) continue;
      const auto stored = stored_.Find(ToOpenFileInfo(file).path, file);
      if (stored->layout().is_known()) continue;
      ends_[next_end_] = {stored->StartReadingEnd(stored_.pool(), file),
                          stored->StartIdentifying(stored_.pool(), file)};
    }
  }

  void Enter(FileAhead& file, size_t group, GroupCursor& cursor) {
    const std::pair place(file.index, group);
    cursor = {.group = group};
    if (auto own = waiting_.extract(place)) cursor.fetches = std::move(own.mapped().fetches);
    file.groups[group].has_begun = true;
    ++groups_begun_;
    // Row groups are handed out in order, so one that stays behind has been skipped.
    for (auto other = waiting_.begin(); other != waiting_.end() && other->first < place;) {
      other = ++other->second.times_overtaken > 2 * threads_ ? waiting_.erase(other) : ++other;
    }
  }

  void CoverGroupsAfter(const Target& target, size_t current, Coverage wanted,
                        SparedGroups& spared) {
    uint64_t room =
        std::min(kMaxBytesAhead, kFirstBytesAhead + (kBytesAheadPerByteRead * bytes_read_));
    for (const auto& [place, group] : waiting_) room -= std::min(room, TotalSize(group.fetches));
    FileAhead& file = target.file;
    const size_t end = std::min(file.groups.size(), current + threads_ + kMaxGroupsAhead);
    for (size_t group = current + 1; group < end && room > 0; ++group) {
      if (file.groups[group].has_begun || file.groups[group].coverage >= wanted) continue;
      if (spared.Contains(target.stored.layout(), group, file.columns)) continue;
      Fetches& fetches = waiting_[{file.index, group}].fetches;
      const uint64_t before = TotalSize(fetches);
      if (!Cover(target, group, wanted, room, fetches)) return;
      room -= TotalSize(fetches) - before;
    }
  }

  /// Adds to `fetches` what a row group lacks. False if that takes more than `room`, or than the
  /// pool has.
  bool Cover(const Target& target, size_t group, Coverage wanted, uint64_t room, Fetches& fetches) {
    Coverage& coverage = target.file.groups[group].coverage;
    if (coverage >= wanted) return true;
    const PageChecksums& layout = target.stored.layout();
    const auto chunks = layout.ChunksOf(group);
    if (chunks.empty()) return true;
    const uint64_t start = chunks.front()->start;
    const uint64_t end = chunks.back()->end;
    std::vector<ByteRange> at_hand;
    // DuckDB's cache may extend a read up to a range that it holds after the row group.
    for (const HeldRange& held :
         HeldRanges(context_, target.reader.file.path, {start, end + (end - start)})) {
      at_hand.push_back(RangeOfHeld(held));
    }
    for (const auto& fetch : fetches) at_hand.push_back(fetch->range());
    const auto ranges = ForecastRanges(layout, group, target.file.columns,
                                       wanted == Coverage::kTestedColumns, at_hand);
    uint64_t size = 0;
    for (const ByteRange& range : ranges) size += range.size();
    if (size > room) return false;
    for (const ByteRange& range : ranges) {
      auto fetch = target.stored.StartRead(stored_.pool(), ToSourceFile(target.reader.file), range);
      if (!fetch) return false;
      fetches.push_back(std::move(fetch));
    }
    coverage = wanted;
    return true;
  }

  duckdb::ClientContext& context_;
  const FileList& list_;
  StoredFiles& stored_;
  const size_t threads_;

  std::mutex mutex_;
  std::deque<FileAhead> files_;
  /// By the file's place in the list.
  std::map<size_t, Fetches> ends_;
  size_t next_end_ = 0;
  /// The row groups that have not begun, by the file's place in the list and their own in the file.
  std::map<std::pair<size_t, size_t>, Waiting> waiting_;
  size_t groups_begun_ = 0;
  size_t groups_passed_ = 0;
  /// Without each thread's first row group.
  uint64_t bytes_read_ = 0;
};

class FetchingReader final : public HandleReader {
 public:
  FetchingReader(duckdb::ClientContext* context, const duckdb::OpenFileInfo& info,
                 StoredFiles& files)
      : context_(context),
        path_(info.path),
        file_(ToSourceFile(info)),
        stored_(files.Find(info.path, file_)) {
    const auto& options = info.extended_info->options;
    if (const auto found = options.find(kFileAheadOption); found != options.end()) {
      ahead_ = duckdb::cast_uint64_to_pointer<FileAhead>(found->second.GetPointer());
    }
  }

  void Read(uint64_t offset, std::span<char> bytes) override {
    const ByteRange range{offset, offset + bytes.size()};
    if (context_ == nullptr) return stored_->Read(file_, offset, bytes);
    std::vector<ByteRange> done;
    const auto lacks = [&](ByteRange other) {
      const ByteRange common{std::max(range.start, other.start), std::min(range.end, other.end)};
      return Subtract(common, done);
    };
    const auto take = [&](ByteRange other, const void* source) {
      for (const ByteRange& part : lacks(other)) {
        std::memcpy(&bytes[part.start - offset],
                    static_cast<const char*>(source) + (part.start - other.start), part.size());
        done.push_back(part);
      }
    };
    const auto take_fetched = [&](const std::shared_ptr<Fetch>& fetch) {
      if (!fetch || lacks(fetch->range()).empty()) return;
      if (const char* fetched = fetch->Await(context_->interrupted)) take(fetch->range(), fetched);
    };

    if (ahead_ == nullptr) {
      take_fetched(stored_->fetched_end());
    } else {
      ahead_->scan.OnRead(*ahead_, *stored_, range, cursor_);
      std::ranges::for_each(cursor_.fetches, take_fetched);
      // Rather than make two requests around what it holds, DuckDB's cache asks for that again.
      for (const HeldRange& held : HeldRanges(*context_, path_, range)) {
        if (lacks(RangeOfHeld(held)).empty()) continue;
        const auto pin = duckdb::BufferManager::GetBufferManager(*context_).Pin(held->block_handle);
        if (pin.IsValid()) take(RangeOfHeld(held), pin.Ptr());
      }
    }
    const std::vector<ByteRange> left = Subtract(range, done);
    if (left.empty()) return;
    const ByteRange rest{left.front().start, left.back().end};
    stored_->Read(file_, rest.start, bytes.subspan(rest.start - offset, rest.size()));
  }

 private:
  duckdb::ClientContext* context_;
  const std::string path_;
  const SourceFile& file_;
  const std::shared_ptr<StoredFile> stored_;
  FileAhead* ahead_ = nullptr;
  GroupCursor cursor_;
};

}  // namespace

void OfferReadAhead(duckdb::ClientContext& context, StoredFiles& files) {
  context.registered_state->Insert(kStoredFilesKey, duckdb::make_shared_ptr<OfferedFiles>(files));
}

duckdb::unique_ptr<duckdb::MultiFileReaderGlobalState> StartReadAhead(
    duckdb::ClientContext& context, const duckdb::MultiFileList& list) {
  StoredFiles* files = StoredFilesOf(context);
  if (files == nullptr) return nullptr;
  return duckdb::make_uniq<ScanAhead>(context, list.Cast<FileList>(), *files);
}

void ReadFileEnd(duckdb::ClientContext& context, const duckdb::OpenFileInfo& file) {
  StoredFiles* files = StoredFilesOf(context);
  const SourceFile& source = ToSourceFile(file);
  if (files == nullptr || source.size == 0) return;
  if (!CarryErrors([&] { return IsRemote(source); })) return;
  const auto stored = files->Find(file.path, source);
  const bool is_fetched = stored->fetched_end() != nullptr;
  if (stored->layout().is_known() && !is_fetched) return;
  const auto identifying = source.table != nullptr && !is_fetched
                               ? stored->StartIdentifying(files->pool(), source)
                               : nullptr;
  auto cache = duckdb::CachingFileSystem::Get(context);
  const ByteRange end = EndOf(source);
  duckdb::data_ptr_t bytes = nullptr;
  cache.OpenFile(context, file, duckdb::FileFlags::FILE_FLAGS_READ)
      ->Read(bytes, end.size(), end.start);
}

void ReadAheadFor(const duckdb::shared_ptr<duckdb::BaseFileReader>& reader,
                  duckdb::MultiFileGlobalState& scan) {
  CarryErrors([&] {
    if (!scan.multi_file_reader_state || !CanFetchAhead(ToSourceFile(reader->file))) return;
    FileAhead& file = scan.multi_file_reader_state->Cast<ScanAhead>().Add(reader);
    reader->file.extended_info->options[kFileAheadOption] =
        duckdb::Value::POINTER(reinterpret_cast<uintptr_t>(&file));
  });
}

std::unique_ptr<HandleReader> HandleReader::Make(duckdb::ClientContext* context,
                                                 const duckdb::OpenFileInfo& info,
                                                 StoredFiles& files) {
  return std::make_unique<FetchingReader>(context, info, files);
}

}  // namespace tarn::engine
