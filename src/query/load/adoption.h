#pragma once

// Makes Parquet files part of an Iceberg table where they lie. For admins only, since the table
// goes on reading them whatever becomes of its users' rights. `source` names a Hive-style table, or
// is like parquet.`path`.

#include <cstdint>
#include <string>

#include "query/context.h"

namespace tarn::query {

struct Adopted {
  int64_t files = 0;
  int64_t partitions = 0;
};

/// Fails with kAlreadyExists if the table has one of the files.
Adopted AddFiles(const Context& context, const TableName& name, const std::string& source);

/// Creates the table, with the source's columns and partitioning. `location` may be empty.
Adopted SnapshotFiles(const Context& context, const TableName& name, const std::string& source,
                      const std::string& location);

}  // namespace tarn::query
