#pragma once

// The `iceberg::Table` that stands for a Hive-style table in its `NamedTable`.

#include <string>
#include <string_view>
#include <vector>

#include "catalog/file_table.h"
#include "iceberg/table.h"

namespace tarn::catalog {

/// Has `columns`, numbered afresh, and an identity field for each of `files`' partition columns.
iceberg::TableMetadata FileTableMetadata(const FileTable& files,
                                         std::vector<iceberg::Field> columns,
                                         iceberg::Properties properties);

/// A table that reaches no file and takes no commit. `name` is for messages.
iceberg::Table SchemaOnlyTable(std::string name, iceberg::TableMetadata metadata);

/// Fails with `kNotSupported`. `what` is like "read its metadata tables".
[[noreturn]] void FailOnFileTable(std::string_view name, std::string_view what);

}  // namespace tarn::catalog
