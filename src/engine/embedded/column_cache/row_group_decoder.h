#pragma once

#include <duckdb/common/multi_file/multi_file_function.hpp>

#include <cstddef>
#include <memory>
#include <vector>

#include "engine/embedded/column_cache/decoded_column.h"
#include "engine/source.h"

namespace tarn::engine {

/// A Parquet file, in a form that outlasts the statement that read it.
struct DecodableFile {
  std::shared_ptr<storage::ObjectStore> store;
  /// Without its table and its task.
  SourceFile file;
  duckdb::unique_ptr<duckdb::MultiFileReaderInterface> format;
};

/// All of one column of a row group, by its place among those that the file stores. Null if it has
/// no rows, or takes more than `max_bytes`. Throws what a scan would.
std::shared_ptr<const DecodedColumn> DecodeColumn(duckdb::ClientContext& context,
                                                  const DecodableFile& file, size_t row_group,
                                                  size_t place, size_t max_bytes);

}  // namespace tarn::engine
