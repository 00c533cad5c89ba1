#pragma once

#include <memory>

#include "iceberg/manifest/data_file.h"
#include "iceberg/manifest/manifest_list.h"
#include "iceberg/manifest/partition_tuple.h"
#include "iceberg/metadata/table_metadata.h"
#include "iceberg/scan/expression.h"

namespace tarn::iceberg {

/// Tells what a filter makes of a file's rows without reading them: from its column metrics, and
/// from its partition values under its own spec. Thread-safe and cheap to copy; keeps no reference
/// to its arguments.
class FileFilter {
 public:
  /// `filter` refers to `schema`, by default the current one of `table`. Throws kInternal if it
  /// names a field that the schema lacks or that is in a list or map, or holds a value that does
  /// not represent its field's type. Files of a spec that `table` lacks are judged by metrics
  /// alone.
  FileFilter(const TableMetadata& table, const Expression& filter, const Schema* schema = nullptr);

  /// False only if the filter is certainly true for no row of `file` or, if that is a delete file,
  /// for no row that it removes.
  bool MightMatch(const DataFile& file) const;

  /// False only if the same holds for every file in the manifest.
  bool MightMatch(const ManifestFile& manifest) const;

  /// False only if the same holds for every file in the partition.
  bool MightMatch(SpecId spec_id, const PartitionTuple& partition) const;

  /// Whether the filter tests a column that the spec partitions by.
  bool TestsPartitionsOf(SpecId spec_id) const;

  /// True only if the filter is certainly true, and not null, for every row of `file` or, if that
  /// is a delete file, for every row that it removes.
  bool AllMatch(const DataFile& file) const;

 private:
  struct Tests;
  std::shared_ptr<const Tests> tests_;
};

}  // namespace tarn::iceberg
