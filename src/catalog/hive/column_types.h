#pragma once

// Types as Hive and Spark spell them in a metastore. Reading one that Tarn lacks fails with
// `kNotSupported` and the end of a sentence, such as "its column c has the type uniontype<int>".

#include <string>
#include <string_view>
#include <vector>

#include "iceberg/schema/type.h"

namespace tarn::catalog::hive {

/// `type` is like "array<decimal(9,2)>". Hive's timestamp has no zone.
iceberg::Field ParseHiveColumn(const std::string& name, std::string_view type);

/// The columns of a Spark StructType in JSON.
std::vector<iceberg::Field> ParseSparkSchema(std::string_view json);

/// The nearest that every metastore takes, chosen as Iceberg's Java library does.
std::string HiveTypeName(const iceberg::Type& type);

}  // namespace tarn::catalog::hive
