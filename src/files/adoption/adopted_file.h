#pragma once

#include <string>
#include <vector>

#include "files/listing.h"
#include "iceberg/evolution/mapping_update.h"
#include "iceberg/manifest/data_file.h"
#include "iceberg/metadata/table_metadata.h"

namespace tarn::files {

struct AdoptionOptions {
  /// Whether the file may have columns that the table lacks.
  bool allows_other_columns = false;
  /// For a folder's value that names no zone in a column of instants.
  std::string time_zone = "UTC";
};

struct AdoptedFile {
  iceberg::DataFile file;
  /// What the table's name mapping must know before the file can be read.
  std::vector<iceberg::StoredName> names;
};

/// Describes a Parquet file, from its footer, as a data file of the current schema and spec of
/// `table`. Columns match by name, in any case. The partition comes from the file's `key=value`
/// folders, or else from its bounds.
///
/// Fails, naming the file, unless the footer proves that the table would read it as it is: with the
/// same values, all in one partition, and without a null where none may be.
AdoptedFile DescribeForAdoption(const ListedFile& file, const iceberg::TableMetadata& table,
                                const AdoptionOptions& options);

}  // namespace tarn::files
