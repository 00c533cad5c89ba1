#pragma once

// The numbers of the fields that Tarn uses in the structs of Hive's hive_metastore.thrift. They are
// the same from version 2.3 to 4.

#include <cstdint>

namespace tarn::catalog::hive {

namespace database_field {
constexpr int16_t kName = 1;
constexpr int16_t kDescription = 2;
constexpr int16_t kLocation = 3;
constexpr int16_t kParameters = 4;
constexpr int16_t kOwner = 6;
constexpr int16_t kOwnerType = 7;
}  // namespace database_field

namespace table_field {
constexpr int16_t kName = 1;
constexpr int16_t kDatabase = 2;
constexpr int16_t kOwner = 3;
constexpr int16_t kStorage = 7;
constexpr int16_t kPartitionKeys = 8;
constexpr int16_t kParameters = 9;
constexpr int16_t kType = 12;
}  // namespace table_field

namespace partition_field {
constexpr int16_t kValues = 1;
constexpr int16_t kStorage = 6;
}  // namespace partition_field

/// Of a StorageDescriptor.
namespace storage_field {
constexpr int16_t kColumns = 1;
constexpr int16_t kLocation = 2;
constexpr int16_t kInputFormat = 3;
constexpr int16_t kOutputFormat = 4;
constexpr int16_t kSerde = 7;
constexpr int16_t kInSubfolders = 12;
}  // namespace storage_field

namespace serde_field {
constexpr int16_t kLibrary = 2;
constexpr int16_t kParameters = 3;
}  // namespace serde_field

/// Of a FieldSchema.
namespace column_field {
constexpr int16_t kName = 1;
constexpr int16_t kType = 2;
constexpr int16_t kComment = 3;
}  // namespace column_field

/// As whom Tarn owns and locks things.
constexpr const char* kHiveUser = "tarn";

}  // namespace tarn::catalog::hive
