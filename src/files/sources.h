#pragma once

// Plain files as what a plan reads. A file's columns are found by name, in any case. Those that it
// lacks are null, and a stored type may only be widened (engine/widening.h). `key=value` folders
// give the columns that they name, and a scan opens no file of a partition that it rules out.
//
// A source is for one statement: it lists each folder once, and the next sees what has changed.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "catalog/file_table.h"
#include "engine/source.h"
#include "files/format.h"
#include "files/listing.h"

namespace tarn::files {

struct TableScanOptions {
  /// For text that names no zone in a column of instants.
  std::string time_zone = "UTC";
  /// For a reader from whom policies hide rows or values: errors then quote nothing from the files.
  bool hide_values = false;
};

/// `columns` end with the table's partition columns. Calls `list_partitions` now, and lists folders
/// only once a plan needs them. A folder that does not exist is empty.
std::shared_ptr<engine::Source> OpenTableSource(std::string name, std::vector<sql::Field> columns,
                                                const catalog::FileTable& table,
                                                const TableScanOptions& options = {});

/// The columns of all of `files`, and then those that only their folders name.
Inference InferColumns(FileFormat format, std::span<const ListedFile> files,
                       const ReadOptions& options);

/// The rows of `files` in these columns. Scans use their own cancellation, not that of `options`.
std::shared_ptr<engine::Source> OpenFileSource(std::string name, std::vector<sql::Field> columns,
                                               FileFormat format, std::vector<ListedFile> files,
                                               ReadOptions options);

/// The same in the columns that `InferColumns` gives.
std::shared_ptr<engine::Source> OpenFileSource(std::string name, FileFormat format,
                                               std::vector<ListedFile> files, ReadOptions options);

}  // namespace tarn::files
