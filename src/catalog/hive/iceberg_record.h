#pragma once

// How a metastore's Table struct stands for an Iceberg table.

#include <string>

#include "catalog/hive/thrift_value.h"
#include "iceberg/metadata/table_metadata.h"

namespace tarn::catalog::hive {

/// The location of its current metadata file. Empty unless it is an Iceberg table.
std::string MetadataLocationOf(const ThriftValue& table);

/// An external table that points at nothing yet.
ThriftValue NewIcebergRecord(const std::string& database, const std::string& name);

/// Points `table` at `location`, which holds `metadata`, and copies what Hive's tools show of that:
/// columns, properties and statistics. `base` is what it pointed at before, if anything.
void PointRecordAt(ThriftValue& table, const std::string& location,
                   const iceberg::TableMetadata& metadata, const iceberg::TableMetadata* base);

/// `location` as Hadoop knows it: `s3a://` for `s3://`, and `file:` before a plain path.
std::string HadoopLocation(const std::string& location);

}  // namespace tarn::catalog::hive
