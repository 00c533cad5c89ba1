#include "iceberg/reachable_files.h"

#include <functional>
#include <mutex>
#include <vector>

#include "base/error.h"
#include "iceberg/parallel.h"
#include "iceberg/table_files.h"

namespace tarn::iceberg {
namespace {

void ReadInParallel(size_t count, const std::function<void(size_t)>& read) {
  constexpr size_t kThreads = 8;
  ParallelFor(count, kThreads, [&](size_t i) {
    try {
      read(i);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kStorageFailure) throw;
    }
  });
}

}  // namespace

std::set<std::string> ListReachableFiles(const Table& table) {
  const TableMetadata& metadata = table.metadata();
  std::set<std::string> files;
  for (const auto& entry : metadata.metadata_log) files.insert(entry.metadata_file);
  for (const auto& file : metadata.statistics) files.insert(file.path);
  for (const auto& file : metadata.partition_statistics) files.insert(file.path);
  for (const Snapshot& snapshot : metadata.snapshots) {
    if (!snapshot.manifest_list.empty()) files.insert(snapshot.manifest_list);
  }

  std::mutex mutex;
  std::vector<ManifestFile> manifests;
  ReadInParallel(metadata.snapshots.size(), [&](size_t i) {
    const auto list = ReadManifestList(table, &metadata.snapshots[i]);
    const std::scoped_lock lock(mutex);
    for (const ManifestFile& manifest : *list) {
      if (files.insert(manifest.path).second) manifests.push_back(manifest);
    }
  });
  ReadInParallel(manifests.size(), [&](size_t i) {
    const auto entries = ReadManifest(table, manifests[i]);
    const std::scoped_lock lock(mutex);
    for (const ManifestEntry& entry : *entries) files.insert(entry.file->path);
  });
  return files;
}

}  // namespace tarn::iceberg
