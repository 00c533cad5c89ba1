#pragma once

// What a plan reads: a `BatchSource`, a `FileSource` such as that of table_source.h, or the
// `StreamSource` of stream_source.h.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/cancellation.h"
#include "iceberg/scan/expression.h"
#include "sql/data_type.h"

namespace arrow {
class Array;
class RecordBatch;
}  // namespace arrow

namespace roaring {
class Roaring64Map;
}  // namespace roaring

namespace tarn::iceberg {
class Table;
struct FileScanTask;
struct Schema;
}  // namespace tarn::iceberg

namespace tarn::storage {
class ObjectStore;
}  // namespace tarn::storage

namespace tarn::engine {

/// Rows that a plan may scan, any number of times. Thread-safe.
class Source {
 public:
  virtual ~Source() = default;

  /// For plans and messages.
  const std::string& name() const { return name_; }
  const std::vector<sql::Field>& columns() const { return columns_; }

 protected:
  Source(std::string name, std::vector<sql::Field> columns)
      : name_(std::move(name)), columns_(std::move(columns)) {}

 private:
  std::string name_;
  std::vector<sql::Field> columns_;
};

/// A few rows in memory. The batch has `ToArrowSchema(columns)`; see `MakeBatch` in rows.h.
class BatchSource final : public Source {
 public:
  BatchSource(std::string name, std::vector<sql::Field> columns,
              std::shared_ptr<arrow::RecordBatch> batch)
      : Source(std::move(name), std::move(columns)), batch_(std::move(batch)) {}

  const arrow::RecordBatch& batch() const { return *batch_; }

 private:
  std::shared_ptr<arrow::RecordBatch> batch_;
};

/// What some columns hold in all rows of a part of a source: by the column's index, an array of its
/// type with that one value.
using Partition = std::map<size_t, std::shared_ptr<arrow::Array>>;

/// False if a scan needs no row of the partition. For one thread at a time.
using PartitionFilter = std::function<bool(const Partition&)>;

/// One Parquet file of a `FileSource`, which owns it.
struct SourceFile {
  /// What `FileSource::file` finds it by.
  int64_t index = 0;
  storage::ObjectStore* store = nullptr;
  std::string location;
  /// Tells apart the contents that the location has had. Empty if it has only ever one.
  std::string version;
  uint64_t size = 0;
  /// Of a plain file, an estimate.
  int64_t row_count = 0;
  /// Both are null for a plain file.
  const iceberg::Table* table = nullptr;
  const iceberg::FileScanTask* task = nullptr;
  /// The positions of rows that are not to be read, besides the task's deletes. May be null.
  std::shared_ptr<const roaring::Roaring64Map> left_out;
  /// Of a plain file. May be null. It comes before what the file itself holds.
  const Partition* partition = nullptr;
};

/// Rows in Parquet files. The methods here are for engines.
class FileSource : public Source {
 public:
  /// The field ids by which columns are found in the files, and which filters refer to. Null if
  /// columns are found by name. Columns beyond its fields are the file's index, then the row's
  /// position.
  virtual const iceberg::Schema* schema() const = 0;

  /// The files that might hold rows for which `filter` is true.
  virtual std::vector<const SourceFile*> SelectFiles(const iceberg::Expression& filter,
                                                     const Cancellation* cancellation) = 0;

  /// The same without a schema: the files of at least the partitions that `filter` accepts.
  virtual std::vector<const SourceFile*> SelectPartitions(const PartitionFilter& /*filter*/,
                                                          const Cancellation* cancellation) {
    return SelectFiles({}, cancellation);
  }

  /// Takes those out of `files` that hold no row for which `filter` is true, where that is known.
  virtual void NarrowFiles(const iceberg::Expression& /*filter*/,
                           std::vector<const SourceFile*>& /*files*/) const {}

  /// A file that `SelectFiles` gave.
  virtual const SourceFile& file(int64_t index) const = 0;

  /// Called for each scan of this source that is put into a plan.
  virtual void OnScan() {}

  /// Called at most once for a scan, if the statement's text makes it need only such rows.
  virtual void OnStaticFilter(const iceberg::Expression& /*filter*/) {}

 protected:
  using Source::Source;
};

}  // namespace tarn::engine
