#pragma once

// What SHOW, DESCRIBE and information_schema may tell of a table.

#include <optional>
#include <string>
#include <vector>

#include "access/policy/rights.h"
#include "catalog/file_table.h"
#include "iceberg/table.h"

namespace tarn::query {

struct Outline {
  /// Only the format, the location, the properties, the id of the current snapshot, and the current
  /// schema, spec and sort order.
  iceberg::TableMetadata metadata;
  /// Empty if something in the table is hidden.
  std::string metadata_location;
  /// Of a Hive-style table. The location is empty unless a user chose it.
  std::optional<catalog::FileFolder> files;
};

/// Whether the column exists for the user, who may read or write it.
bool IsKnown(const access::ColumnRights& column);

Outline OutlineOf(const iceberg::Table& table);

/// For a user from whom something is hidden. Leaves only the `known` columns, and no statistics or
/// property that mentions one of the `unknown` ones.
void Narrow(Outline& outline, std::vector<iceberg::Field> known,
            const std::vector<iceberg::Field>& unknown);

}  // namespace tarn::query
