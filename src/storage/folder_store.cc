#include "storage/folder_store.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/file_descriptor.h"
#include "base/random.h"
#include "storage/failures.h"
#include "storage/location.h"

namespace tarn::storage {
namespace {

constexpr std::string_view kUnfinishedPrefix = ".tarn-unfinished-";
constexpr size_t kWriteBufferSize = size_t{64} << 10;

bool IsMissing(int error) { return error == ENOENT || error == ENOTDIR; }

/// Fails with the cause in `errno`.
[[noreturn]] void FailTo(std::string_view action, std::string_view location) {
  const int error = errno;
  ErrorCode code = ErrorCode::kStorageFailure;
  std::string_view advice;
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) {
    code = ErrorCode::kDiskFull;
    advice = " Free some space or raise the limit, then try again.";
  } else if (error == EACCES || error == EPERM || error == EROFS) {
    code = ErrorCode::kStorageDenied;
    advice = " Check the permissions of the file and its folders.";
  } else if (action == "read" && IsMissing(error)) {
    Fail(ErrorCode::kFileNotFound, "Cannot read {}: the file does not exist.", location);
  }
  Fail(code, "Cannot {} {}: {}.{}", action, location, std::generic_category().message(error),
       advice);
}

std::string PathOf(std::string_view location) {
  Location parsed = ParseLocation(location);
  if (parsed.scheme != Scheme::kFile) {
    Fail(ErrorCode::kInvalidArgument, "{} is not a local path, and this store holds local files.",
         location);
  }
  return std::move(parsed.path);
}

std::string ParentOf(const std::string& path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string::npos) return ".";
  return path.substr(0, slash == 0 ? 1 : slash);
}

bool SyncFolder(const std::string& path) {
  const FileDescriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // Some file systems cannot sync a folder, and say so with EINVAL.
  return folder && (::fsync(folder.get()) == 0 || errno == EINVAL);
}

bool MakeFolders(const std::string& path) {
  if (::access(path.c_str(), F_OK) == 0) return true;
  const std::string parent = ParentOf(path);
  if (errno != ENOENT || parent == path || !MakeFolders(parent)) return false;
  return (::mkdir(path.c_str(), 0777) == 0 || errno == EEXIST) && SyncFolder(parent);
}

ObjectInfo Describe(std::string location, const struct stat& status) {
  return {.location = std::move(location),
          .size = static_cast<uint64_t>(status.st_size),
          .modified_millis = (status.st_mtim.tv_sec * 1000) + (status.st_mtim.tv_nsec / 1'000'000),
          // Unlike the time of modification, that of the last change cannot be set back.
          .etag = fmt::format("{:x}-{:x}-{:x}.{:x}", status.st_ino, status.st_size,
                              status.st_ctim.tv_sec, status.st_ctim.tv_nsec)};
}

class FileReader {
 public:
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  explicit FileReader(std::string_view location)
      : location_(location),
        file_(::open(PathOf(location).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status{};
    if (!file_ || ::fstat(file_.get(), &status) != 0) FailTo("read", location);
    if (!S_ISREG(status.st_mode)) {
      Fail(ErrorCode::kFileNotFound, "Cannot read {}: it is not a regular file.", location);
    }
    size_ = static_cast<uint64_t>(status.st_size);
  }

  uint64_t size() const { return size_; }

  void Fill(uint64_t offset, std::span<char> buffer) const {
    if (offset > size_) FailShortRead(location_, offset, buffer.size());
    for (size_t done = 0; done < buffer.size();) {
      const ssize_t count = ::pread(file_.get(), buffer.data() + done, buffer.size() - done,
                                    static_cast<off_t>(offset + done));
      if (count == 0) FailShortRead(location_, offset, buffer.size());
      if (count < 0 && errno != EINTR) FailTo("read", location_);
      if (count > 0) done += static_cast<size_t>(count);
    }
  }

 private:
  std::string_view location_;
  FileDescriptor file_;
  uint64_t size_ = 0;
};

class FileWriter final : public ObjectWriter {
 public:
  explicit FileWriter(std::string_view location)
      : location_(location),
        path_(PathOf(location)),
        unfinished_path_(fmt::format("{}/{}{}", ParentOf(path_), kUnfinishedPrefix, RandomUuid())) {
    if (!MakeFolders(ParentOf(path_))) FailTo("write", location_);
    file_ = FileDescriptor(
        ::open(unfinished_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_) FailTo("write", location_);
  }

  ~FileWriter() override { Discard(); }

  void Write(std::string_view bytes) override {
    if (!file_) FailClosedWriter(location_);
    if (buffer_.size() + bytes.size() <= kWriteBufferSize) {
      buffer_ += bytes;
    } else {
      Check(WriteAll(file_.get(), buffer_) && WriteAll(file_.get(), bytes));
      buffer_.clear();
    }
    size_ += bytes.size();
  }

  void Finish() override {
    if (!file_) FailClosedWriter(location_);
    Check(WriteAll(file_.get(), buffer_) && ::fsync(file_.get()) == 0 &&
          ::rename(unfinished_path_.c_str(), path_.c_str()) == 0);
    file_ = {};
    Check(SyncFolder(ParentOf(path_)));
  }

  uint64_t size() const override { return size_; }

 private:
  void Check(bool succeeded) {
    if (succeeded) return;
    const int error = errno;
    Discard();
    errno = error;
    FailTo("write", location_);
  }

  void Discard() {
    if (file_) ::unlink(unfinished_path_.c_str());
    file_ = {};
  }

  std::string location_;
  std::string path_;
  std::string unfinished_path_;
  FileDescriptor file_;
  std::string buffer_;
  uint64_t size_ = 0;
};

/// The names in a folder, without those of unfinished writes.
std::vector<std::string> NamesIn(std::string_view location) {
  const auto close = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> folder(::opendir(PathOf(location).c_str()), close);
  std::vector<std::string> names;
  if (!folder) {
    if (IsMissing(errno)) return names;
    FailTo("list", location);
  }
  while (true) {
    errno = 0;
    const dirent* entry = ::readdir(folder.get());
    if (entry == nullptr) break;
    const std::string_view name = entry->d_name;
    if (name != "." && name != ".." && !name.starts_with(kUnfinishedPrefix)) {
      names.emplace_back(name);
    }
  }
  if (errno != 0) FailTo("list", location);
  return names;
}

class FolderStore final : public ObjectStore {
 public:
  std::string Read(std::string_view location) override {
    const FileReader file(location);
    std::string bytes(file.size(), '\0');
    file.Fill(0, bytes);
    return bytes;
  }

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    if (!buffer.empty()) FileReader(location).Fill(offset, buffer);
  }

  std::optional<ObjectInfo> Stat(std::string_view location) override {
    struct stat status{};
    if (::stat(PathOf(location).c_str(), &status) != 0) {
      if (IsMissing(errno)) return std::nullopt;
      FailTo("read", location);
    }
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return Describe(std::string(location), status);
  }

  std::unique_ptr<ObjectWriter> Create(std::string_view location) override {
    return std::make_unique<FileWriter>(location);
  }

  void Walk(std::string_view folder, const Visitor& visit) override {
    WalkSome(folder, [](std::string_view) { return true; }, visit);
  }

  void WalkSome(std::string_view folder, const std::function<bool(std::string_view)>& wanted,
                const Visitor& visit) override {
    for (const std::string& name : NamesIn(folder)) {
      const std::string location = JoinLocation(folder, name);
      struct stat status{};
      if (::lstat(PathOf(location).c_str(), &status) == 0 && S_ISDIR(status.st_mode)) {
        if (wanted(location)) WalkSome(location, wanted, visit);
      } else if (auto object = Stat(location)) {
        visit(std::move(*object));
      }
    }
  }

  std::vector<DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<DeleteFailure> failures;
    for (const std::string& location : locations) {
      try {
        if (::unlink(PathOf(location).c_str()) != 0 && !IsMissing(errno)) {
          FailTo("delete", location);
        }
      } catch (const Error& error) {
        failures.push_back({location, error.code(), error.what()});
      }
    }
    return failures;
  }

  std::string identity() const override { return "file"; }
};

}  // namespace

std::shared_ptr<ObjectStore> OpenFolderStore() { return std::make_shared<FolderStore>(); }

}  // namespace tarn::storage
