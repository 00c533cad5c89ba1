#pragma once

#include <duckdb/common/multi_file/multi_file_function.hpp>

#include <cstddef>
#include <optional>
#include <vector>

namespace tarn::engine {

/// One of the columns that a file's reader is set up to give.
struct ReaderColumn {
  /// Among those that the file stores. Empty for the rows' positions.
  std::optional<size_t> place;
  /// False if only a filter needs it.
  bool is_output = true;
};

/// Puts a reader in place of that of `data`, which is set up to give `read`. It takes each row
/// group from the column cache if all those columns are there, and otherwise from the file. Does
/// nothing for a file or a column that the cache does not take.
void ReadThroughCache(duckdb::ClientContext& context, const duckdb::MultiFileBindData& bind_data,
                      const std::vector<ReaderColumn>& read, duckdb::MultiFileReaderData& data);

}  // namespace tarn::engine
