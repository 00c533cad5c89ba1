#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tarn::storage {
class ObjectStore;
}  // namespace tarn::storage

namespace tarn::catalog {

enum class FileFormat { kParquet, kOrc, kCsv, kJson, kXlsx };

/// How files are written, such as a CSV file's `delimiter`. Keys are in lower case.
using FormatOptions = std::map<std::string, std::string>;

/// A folder of files of one format.
struct FileFolder {
  std::string location;
  FileFormat format = FileFormat::kParquet;
  FormatOptions options;
};

struct FilePartition : FileFolder {
  /// As text, one for each partition column. Empty where it is null.
  std::vector<std::optional<std::string>> values;
};

/// Where the rows of a Hive-style table lie.
struct FileTable : FileFolder {
  /// So many of the table's last columns are given by partitions, and not by the files.
  size_t partition_columns = 0;
  /// Null if the partitions are the `key=value` folders under `location`.
  std::function<std::vector<FilePartition>()> list_partitions;
  /// Reaches what the table may read and write, and nothing else.
  std::shared_ptr<storage::ObjectStore> store;
  /// Whether a user chose `location`. Then it takes their own right to write there.
  bool external = true;
  /// False if they were no admin. Then it takes a reader's own right to read there, too.
  bool lends_access = true;
  /// Limits another store as `store` is limited. Null if the table cannot be written to.
  std::function<std::shared_ptr<storage::ObjectStore>(std::shared_ptr<storage::ObjectStore>)>
      confine;
};

}  // namespace tarn::catalog
