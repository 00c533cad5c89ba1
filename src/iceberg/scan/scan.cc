#include "iceberg/scan/scan.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "base/error.h"
#include "iceberg/parallel.h"
#include "iceberg/scan/file_filter.h"
#include "iceberg/table_files.h"

namespace tarn::iceberg {
namespace {

/// Fetching manifests is mostly waiting, so it takes more threads than there may be cores. A few
/// manifests are not worth a thread.
constexpr size_t kMaxThreads = 16;
constexpr size_t kManifestsPerThread = 4;

void CheckReadable(const DataFile& file) {
  const std::string_view kind = file.content == FileContent::kData ? "data" : "delete";
  if (file.format != "PARQUET" && !file.is_deletion_vector()) {
    Fail(ErrorCode::kNotSupported, "The {} file {} is {}. Only Parquet is supported.", kind,
         file.path, file.format);
  }
  if (file.key_metadata && !file.key_metadata->empty()) {
    Fail(ErrorCode::kNotSupported, "The {} file {} is encrypted, which is not supported.", kind,
         file.path);
  }
}

/// The live entries. Data files must match. Delete files need not: whoever rewrites a data file
/// reads the rows that do not.
Manifest MatchingEntries(const Table& table, const ManifestFile& manifest,
                         const FileFilter& filter) {
  const bool is_data = manifest.content == ManifestContent::kData;
  const auto matches = [&](const ManifestEntry& entry) {
    return entry.is_live() && (!is_data || filter.MightMatch(*entry.file));
  };
  Manifest entries;
  if (is_data && filter.TestsPartitionsOf(manifest.spec_id)) {
    entries = ReadPartitions(table, manifest, [&](const PartitionTuple& partition) {
      return filter.MightMatch(manifest.spec_id, partition);
    });
    std::erase_if(entries, std::not_fn(matches));
  } else {
    const auto all = ReadManifest(table, manifest);
    std::ranges::copy_if(*all, std::back_inserter(entries), matches);
  }
  return entries;
}

/// The matching entries of those manifests that have this content and might match.
Manifest FindEntries(const Table& table, const ManifestList& list, ManifestContent content,
                     const FileFilter& filter, const Cancellation* cancellation) {
  std::vector<const ManifestFile*> manifests;
  for (const ManifestFile& manifest : list) {
    if (manifest.content == content && manifest.has_live_files() && filter.MightMatch(manifest)) {
      manifests.push_back(&manifest);
    }
  }
  std::vector<Manifest> found(manifests.size());
  const size_t threads = std::min(kMaxThreads, manifests.size() / kManifestsPerThread);
  ParallelFor(manifests.size(), threads, [&](size_t i) {
    if (cancellation != nullptr) cancellation->ThrowIfCancelled();
    found[i] = MatchingEntries(table, *manifests[i], filter);
  });
  Manifest entries;
  for (Manifest& some : found) std::ranges::move(some, std::back_inserter(entries));
  return entries;
}

}  // namespace

std::vector<FileScanTask> PlanScan(const Table& table, const Snapshot* snapshot,
                                   const Expression& filter, const Cancellation* cancellation,
                                   const Schema* schema) {
  // Partitions and equality deletes may depend on columns that have been dropped.
  for (const Schema& any : table.metadata().schemas) {
    for (const Field& column : any.fields) CheckNotForeign(column.type);
  }
  const FileFilter file_filter(table.metadata(), filter, schema);
  const auto list = ReadManifestList(table, snapshot);
  Manifest data = FindEntries(table, *list, ManifestContent::kData, file_filter, cancellation);
  if (data.empty()) return {};
  const DeleteIndex index(table.metadata(), FindEntries(table, *list, ManifestContent::kDeletes,
                                                        file_filter, cancellation));
  std::vector<FileScanTask> tasks;
  tasks.reserve(data.size());
  for (ManifestEntry& entry : data) {
    CheckReadable(*entry.file);
    DeleteFiles deletes = index.For(*entry.file, *entry.sequence_number);
    for (const auto& file : deletes) CheckReadable(*file);
    tasks.push_back({std::move(entry.file), *entry.sequence_number, std::move(deletes)});
  }
  std::ranges::stable_sort(tasks, {}, &FileScanTask::data_sequence_number);
  return tasks;
}

}  // namespace tarn::iceberg
