#pragma once

// What a Parquet footer proves about one primitive column, in the terms of an Iceberg field.

#include <cstdint>
#include <optional>

#include "iceberg/manifest/data_file.h"
#include "iceberg/metadata/properties.h"

namespace parquet {
class ColumnDescriptor;
class FileMetaData;
}  // namespace parquet

namespace tarn::files {

/// Whether Iceberg's readers take the column's values for those of `type`.
bool IsAdoptableAs(const parquet::ColumnDescriptor& column, const iceberg::Type& type);

/// Of all row groups. Whatever is empty is unknown.
struct StoredColumn {
  /// The column at `index` must be adoptable as `type`.
  StoredColumn(const parquet::FileMetaData& file, int index, const iceberg::Type& type);

  iceberg::ColumnMetrics Metrics(const iceberg::Field& field, iceberg::MetricsMode mode) const;

  int64_t size_in_bytes = 0;
  int64_t value_count = 0;
  std::optional<int64_t> null_count = 0;
  /// Both or neither. They leave out NaN, which a footer does not count.
  std::optional<iceberg::Literal> lower;
  std::optional<iceberg::Literal> upper;
};

}  // namespace tarn::files
