#pragma once

// Hive's `key=value` folders.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/time_zone.h"
#include "sql/data_type.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace tarn::files {

struct FolderValue {
  std::string key;
  /// Empty where it is null.
  std::optional<std::string> value;

  bool operator==(const FolderValue&) const = default;
};

/// Undoes `%XX`. Empty unless `name` is like `key=value`.
std::optional<FolderValue> ParseFolderName(std::string_view name);
/// The reverse. Throws kInvalidArgument for a value that readers would take for null.
std::string FolderName(const FolderValue& folder);

/// Whether a folder's name can hold values of `type`.
bool IsPartitionType(const sql::DataType& type);

/// An array of the one value, or null if `text` is not of `type`. `zone` is for an instant that
/// names none.
std::shared_ptr<arrow::Array> ParsePartitionValue(const std::optional<std::string>& text,
                                                  const sql::DataType& type, const TimeZone& zone);

/// The first of int, bigint, date and string that gives back each of `values` as it is spelt.
sql::DataType InferPartitionType(std::span<const std::string> values);

}  // namespace tarn::files
