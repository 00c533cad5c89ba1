#pragma once

#include <optional>
#include <string>
#include <vector>

#include "iceberg/metadata/properties.h"
#include "iceberg/schema/schema.h"

namespace tarn::iceberg {

/// Adds the fields and names that `to` has and `from` lacks to the table's name mapping, if it has
/// one. A name that is mapped stays with its field, even a dropped one: a column that takes over
/// the name must not show that field's values.
void UpdateNameMapping(Properties& properties, const Schema& from, const Schema& to);

/// A column of a data file that has no field id, at any depth.
struct StoredName {
  std::string name;
  /// The field that it is to be read as. Empty if it is not to be read.
  std::optional<FieldId> id;
  std::vector<StoredName> children;

  bool operator==(const StoredName&) const = default;
};

/// Makes the table's name mapping, which it creates if there is none, read these columns so. Throws
/// kInvalidArgument if it has given one of the names to another field.
void MapStoredNames(Properties& properties, const Schema& schema,
                    const std::vector<StoredName>& columns);

}  // namespace tarn::iceberg
