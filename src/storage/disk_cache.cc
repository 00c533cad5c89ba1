#include "storage/disk_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "base/file_descriptor.h"
#include "base/log.h"

// A file holds the digest of the bytes, the key, and the bytes. It is written in place and never
// synced: one that is unfinished, or that a crash has torn, fails the check like any other damage.

namespace tarn::storage {
namespace {

constexpr uint64_t kMaxWaitingBytes = uint64_t{128} << 20;
/// Bounds the time and the memory that it takes to measure the folder.
constexpr uint64_t kMaxCacheFiles = 250'000;
constexpr uint64_t kDiskBlockBytes = 4096;
/// The folder is measured whenever about this part of it has been written.
constexpr uint64_t kCacheParts = 16;
constexpr size_t kDigestLength = 32;
constexpr std::string_view kCacheSuffix = ".bytes";

std::string CacheDigest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string CacheHeader(std::string_view key, std::string_view bytes) {
  return CacheDigest(bytes).append(key);
}

bool ReadWhole(int descriptor, std::span<char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::read(descriptor, bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) bytes = bytes.subspan(static_cast<size_t>(count));
  }
  return true;
}

[[noreturn]] void ThrowCacheFailure(int number) {
  throw std::system_error(number, std::generic_category());
}

}  // namespace

DiskCache::DiskCache(const std::string& folder, uint64_t capacity)
    : folder_(folder + "/objects"),
      capacity_(capacity),
      writer_([this](const std::stop_token& stop) { Work(stop); }) {}

bool DiskCache::Find(std::string_view key, std::span<char> bytes) const {
  const FileDescriptor file(
      ::open(PathOf(key).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status{};
  if (!file || ::fstat(file.get(), &status) != 0) return false;
  std::string header(kDigestLength + key.size(), '\0');
  const bool is_intact = S_ISREG(status.st_mode) && status.st_uid == ::geteuid() &&
                         std::cmp_equal(status.st_size, header.size() + bytes.size()) &&
                         ReadWhole(file.get(), header) && ReadWhole(file.get(), bytes) &&
                         header == CacheHeader(key, {bytes.data(), bytes.size()});
  if (is_intact) ::futimens(file.get(), nullptr);
  return is_intact;
}

void DiskCache::Put(std::string key, std::string_view bytes) {
  const uint64_t charge = Charge(kDigestLength + key.size() + bytes.size());
  if (charge > capacity_ / 4) return;
  const std::scoped_lock lock(mutex_);
  const uint64_t memory = key.size() + bytes.size();
  if (waiting_bytes_ + memory > kMaxWaitingBytes) return;
  waiting_.push_back({std::move(key), std::string(bytes)});
  waiting_bytes_ += memory;
  has_entry_.notify_one();
}

std::string DiskCache::PathOf(std::string_view key) const {
  return fmt::format("{}/{}{}", folder_, CacheDigest(key), kCacheSuffix);
}

uint64_t DiskCache::Charge(uint64_t file_size) const {
  return std::max(file_size + kDiskBlockBytes, capacity_ / kMaxCacheFiles);
}

void DiskCache::Work(const std::stop_token& stop) {
  bool has_warned = false;
  std::unique_lock lock(mutex_);
  while (has_entry_.wait(lock, stop, [&] { return !waiting_.empty(); })) {
    const Entry entry = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    try {
      Write(entry);
    } catch (const std::exception& failure) {
      if (!std::exchange(has_warned, true)) {
        Log(LogLevel::kWarning, "Cannot write to the disk cache",
            {{"folder", folder_}, {"cause", failure.what()}});
      }
    }
    lock.lock();
    waiting_bytes_ -= entry.key.size() + entry.bytes.size();
  }
}

void DiskCache::Write(const Entry& entry) {
  const std::string header = CacheHeader(entry.key, entry.bytes);
  const uint64_t charge = Charge(header.size() + entry.bytes.size());
  MakeFolder();
  if (charge > room_) MakeRoom(charge);
  room_ -= charge;

  const std::string path = PathOf(entry.key);
  static_cast<void>(std::remove(path.c_str()));
  const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  // Another process is writing the same.
  if (!file && errno == EEXIST) return;
  if (!file || !WriteAll(file.get(), header) || !WriteAll(file.get(), entry.bytes)) {
    const int failure = errno;
    ::unlink(path.c_str());
    ThrowCacheFailure(failure);
  }
}

void DiskCache::MakeFolder() const {
  struct stat status{};
  if (::lstat(folder_.c_str(), &status) != 0) {
    std::filesystem::create_directories(std::filesystem::path(folder_).parent_path());
    if (::mkdir(folder_.c_str(), 0700) != 0 && errno != EEXIST) ThrowCacheFailure(errno);
    if (::lstat(folder_.c_str(), &status) != 0) ThrowCacheFailure(errno);
  }
  if (!S_ISDIR(status.st_mode)) ThrowCacheFailure(ENOTDIR);
  if (status.st_uid != ::geteuid()) ThrowCacheFailure(EPERM);
  if ((status.st_mode & 0777) != 0700 && ::chmod(folder_.c_str(), 0700) != 0) {
    ThrowCacheFailure(errno);
  }
}

void DiskCache::MakeRoom(uint64_t needed) {
  struct Found {
    std::pair<int64_t, int64_t> last_use;
    uint64_t charge = 0;
    std::string path;
  };
  std::vector<Found> files;
  uint64_t used = 0;
  for (const auto& item : std::filesystem::directory_iterator(folder_)) {
    struct stat status{};
    if (!item.path().native().ends_with(kCacheSuffix)) continue;
    if (::lstat(item.path().c_str(), &status) != 0) continue;
    files.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec},
                     Charge(static_cast<uint64_t>(status.st_size)),
                     item.path().native()});
    used += files.back().charge;
  }
  // The metastore, results and spills may need the same disk, and cannot do without it.
  const uint64_t limit =
      std::min(capacity_, (used + std::filesystem::space(folder_).available) / 2);
  const uint64_t wanted = std::min(limit, std::max(needed, limit / kCacheParts));
  std::ranges::sort(files, {}, &Found::last_use);
  for (const Found& file : files) {
    if (used + wanted <= limit) break;
    if (::unlink(file.path.c_str()) == 0 || errno == ENOENT) used -= file.charge;
  }
  room_ = used + wanted <= limit ? wanted : 0;
  if (room_ < needed) ThrowCacheFailure(ENOSPC);
}

}  // namespace tarn::storage
