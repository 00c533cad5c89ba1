#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "catalog/file_table.h"
#include "iceberg/write/write_options.h"
#include "sql/data_type.h"

namespace arrow {
class RecordBatch;
}  // namespace arrow

namespace tarn::files {

struct WriteOptions : iceberg::WriteOptions {
  /// Whether the location names the one file to write, which replaces any that is there.
  bool single_file = false;
  /// Whether an unpartitioned write of no rows leaves a file, with just the columns.
  bool write_empty_file = false;
  /// About where one file ends and the next begins.
  uint64_t target_file_bytes = uint64_t{512} << 20;
};

struct WrittenFile {
  std::string location;
  uint64_t size = 0;
  int64_t row_count = 0;
};

/// Adds files of Parquet, ORC, CSV or JSON Lines to a folder, under names that no other write has,
/// in bounded memory. For one thread at a time.
///
/// Up to 64 small files or 4 large ones stay invisible until `Finish`; more show sooner. Destroying
/// the writer before `Finish` has returned removes all that it wrote. After an error, that is all
/// that may be done with it.
class FolderWriter {
 public:
  /// The last `target.partition_columns` of `columns` become `key=value` folders. Throws, before
  /// anything is written, kInvalidArgument for an option that the format lacks or two columns of
  /// one name, and kNotSupported for a type that it cannot hold or a table with `list_partitions`.
  FolderWriter(const catalog::FileTable& target, std::vector<sql::Field> columns,
               WriteOptions options = {});
  ~FolderWriter();
  FolderWriter(const FolderWriter&) = delete;
  FolderWriter& operator=(const FolderWriter&) = delete;

  /// `batch` has the `engine::ToArrowType` of each column; names are ignored. A value that would
  /// not read back the same is kInvalidArgument, which may come from a later call.
  void Write(const arrow::RecordBatch& batch);

  /// Makes the files durable and visible.
  std::vector<WrittenFile> Finish();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace tarn::files
