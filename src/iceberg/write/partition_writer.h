#pragma once

#include <cstdint>
#include <future>
#include <optional>
#include <vector>

#include "iceberg/write/batches.h"
#include "iceberg/write/new_files.h"
#include "iceberg/write/parquet_file.h"
#include "iceberg/write/write_options.h"

namespace tarn::iceberg {

/// What the partitions of one write have in common.
struct WriteTarget {
  Table table;
  WriteOptions options;
  WriteProperties properties;
  std::vector<LeafColumn> columns;
  NewFiles files;
};

/// Cuts the rows of one partition into row groups and files, in the order in which they come. The
/// writers of different partitions may run at the same time. A full row group is encoded and sent
/// on another thread while the next one fills, so its error comes from a later call.
class PartitionWriter {
 public:
  /// `target` must outlive it.
  PartitionWriter(WriteTarget& target, PartitionTuple partition);
  PartitionWriter(const PartitionWriter&) = delete;
  PartitionWriter& operator=(const PartitionWriter&) = delete;

  /// `batch` must have rows.
  void Write(const arrow::RecordBatch& batch);

  /// At most this much is in memory: the rows that wait for their row group to fill, and what
  /// storage holds of the open file.
  int64_t held_bytes() const { return group_bytes_ + passed_bytes_; }

  /// Writes the rows that wait, if there are any, and holds none afterwards.
  void EndRowGroup();

  std::vector<DataFile> Finish();

 private:
  /// Starts writing the rows that wait, once those before them are written.
  void PassOn(bool in_background);
  void AwaitPassed();
  void WriteRowGroup(const std::vector<Batch>& group);
  void EndFile();

  WriteTarget* target_;
  PartitionTuple partition_;
  /// These three belong to `passed_` while it runs.
  std::vector<Batch> passed_group_;
  std::vector<DataFile> finished_;
  std::optional<ParquetFile> file_;
  std::vector<Batch> group_;
  int64_t group_rows_ = 0;
  int64_t group_bytes_ = 0;
  /// The open file, and the row group on its way there.
  int64_t passed_bytes_ = 0;
  /// Last, as its destructor waits for the work that uses the others.
  std::future<void> passed_;
};

}  // namespace tarn::iceberg
