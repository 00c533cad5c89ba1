#pragma once

// How the files of a Hive table are to be read. What Tarn cannot read as Hive or Spark would fails
// with `kNotSupported` and the end of a sentence, such as "it uses the SerDe x".

#include <string>

#include "catalog/file_table.h"
#include "catalog/hive/thrift_value.h"

namespace tarn::catalog::hive {

/// From the StorageDescriptor of a table or a partition, and the table's parameters.
FileFolder SerdeFolder(const ThriftValue& descriptor, const iceberg::Properties& parameters);

/// Whether its SerDe gives every column as text, whatever the table declares.
bool ReadsOnlyText(const ThriftValue& descriptor);

/// From the StorageDescriptor of a table that Spark made with `USING provider`.
FileFolder DataSourceFolder(const ThriftValue& descriptor, const std::string& provider);

}  // namespace tarn::catalog::hive
