#include "engine/embedded/object_file_system.h"

#include <duckdb/common/file_opener.hpp>

#include <mutex>
#include <string>
#include <unordered_set>

#include "base/error.h"
#include "base/text.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/read_ahead.h"
#include "storage/object_store.h"

namespace tarn::engine {
namespace {

using duckdb::FileHandle;

constexpr const char* kFileOption = "tarn_file";

class ObjectHandle final : public FileHandle {
 public:
  ObjectHandle(duckdb::FileSystem& owner, const duckdb::OpenFileInfo& info,
               duckdb::FileOpenFlags open_flags, std::unique_ptr<HandleReader> reads)
      : FileHandle(owner, info.path, open_flags),
        file(ToSourceFile(info)),
        reader(std::move(reads)) {}

  void Close() override {}

  const SourceFile& file;
  const std::unique_ptr<HandleReader> reader;
};

const SourceFile& FileOf(FileHandle& handle) { return handle.Cast<ObjectHandle>().file; }

class ObjectFileSystem final : public duckdb::FileSystem {
 public:
  ObjectFileSystem(StoredFiles& files, std::atomic<size_t>& file_count)
      : files_(files), file_count_(file_count) {}

  std::string GetName() const override { return "ObjectFileSystem"; }

  bool CanHandleFile(const std::string& path) override {
    return path.starts_with(kObjectPathPrefix);
  }

  std::string CanonicalizePath(const std::string& path,
                               duckdb::optional_ptr<duckdb::FileOpener> /*opener*/) override {
    return path;
  }

  using FileSystem::Read;
  void Read(FileHandle& handle, void* buffer, int64_t size, duckdb::idx_t offset) override {
    const SourceFile& file = FileOf(handle);
    CarryErrors([&] {
      const auto length = static_cast<uint64_t>(size);
      if (offset > file.size || length > file.size - offset) {
        Fail(ErrorCode::kCorruptFile, "The Parquet file {} is damaged: it points past its end.",
             file.location);
      }
      if (length == 0) return;
      handle.Cast<ObjectHandle>().reader->Read(offset, {static_cast<char*>(buffer), length});
    });
  }

  int64_t GetFileSize(FileHandle& handle) override {
    return static_cast<int64_t>(FileOf(handle).size);
  }

  duckdb::timestamp_t GetLastModifiedTime(FileHandle& /*handle*/) override {
    return duckdb::timestamp_t(0);
  }

  bool CanSeek() override { return true; }

  // DuckDB reads a file on disk page by page, and leaves caching to the operating system. Others it
  // reads in few, large ranges, which it keeps until their memory is needed.
  bool OnDiskFile(FileHandle& handle) override { return !IsRemote(FileOf(handle)); }

 protected:
  bool SupportsOpenFileExtended() const override { return true; }

  duckdb::unique_ptr<FileHandle> OpenFileExtended(
      const duckdb::OpenFileInfo& info, duckdb::FileOpenFlags flags,
      duckdb::optional_ptr<duckdb::FileOpener> opener) override {
    Count(info.path);
    duckdb::ClientContext* context = duckdb::FileOpener::TryGetClientContext(opener).get();
    return CarryErrors([&] {
      return duckdb::make_uniq<ObjectHandle>(*this, info, flags,
                                             HandleReader::Make(context, info, files_));
    });
  }

 private:
  void Count(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    if (opened_.insert(std::hash<std::string>()(path)).second) ++file_count_;
  }

  StoredFiles& files_;
  std::atomic<size_t>& file_count_;
  std::mutex mutex_;
  /// The hashes of the paths.
  std::unordered_set<size_t> opened_;
};

}  // namespace

duckdb::unique_ptr<duckdb::FileSystem> MakeObjectFileSystem(StoredFiles& files,
                                                            std::atomic<size_t>& file_count) {
  return duckdb::make_uniq<ObjectFileSystem>(files, file_count);
}

duckdb::OpenFileInfo ToOpenFileInfo(const SourceFile& file) {
  // In digits, so that DuckDB finds no pattern, partition or extension in a user's names.
  duckdb::OpenFileInfo info(fmt::format("{}{}/{}/{}/{}", kObjectPathPrefix,
                                        Hex(file.store->identity()), Hex(file.location),
                                        Hex(file.version), file.size));
  info.extended_info = duckdb::make_shared_ptr<duckdb::ExtendedOpenFileInfo>();
  info.extended_info->options = {
      {kFileOption, duckdb::Value::POINTER(reinterpret_cast<uintptr_t>(&file))},
      {"validate_external_file_cache", duckdb::Value::BOOLEAN(false)},
  };
  return info;
}

const SourceFile& ToSourceFile(const duckdb::OpenFileInfo& info) {
  if (!info.extended_info || !info.extended_info->options.contains(kFileOption)) {
    Fail(ErrorCode::kStorageDenied, "A statement can read only the files of its sources.");
  }
  const uintptr_t address = info.extended_info->options.at(kFileOption).GetPointer();
  return *duckdb::cast_uint64_to_pointer<const SourceFile>(address);
}

}  // namespace tarn::engine
