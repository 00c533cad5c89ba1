#pragma once

// Finding and changing the tables of a metastore. Each function promises what the one of
// `OutsideClient` with a similar name does.

#include <optional>
#include <string>

#include "catalog/hive/service.h"
#include "catalog/outside/client.h"

namespace tarn::catalog::hive {

/// False for a name that the metastore would take for another: it trims spaces, and from version 3
/// reads `@a#b` as database b of its own catalog a. Policies would be asked about the wrong name.
bool IsLiteralName(const std::string& name);

/// Fails with `kInvalidArgument` unless every metastore takes it as the name of a new `what`.
void CheckNewName(std::string_view what, const std::string& name);

/// Absent if either the database or the table is missing.
ThriftValue FetchTable(Service& service, const std::string& database, const std::string& name);

struct PointerMove {
  std::string database;
  std::string table;
  /// Empty and null to create the table.
  std::optional<std::string> seen;
  const iceberg::TableMetadata* base = nullptr;
  std::string next;
  const iceberg::TableMetadata* metadata = nullptr;
};

[[nodiscard]] iceberg::SwapOutcome SwapTable(Service& service, const PointerMove& move);

// These refuse all but Iceberg tables.

void RenameTable(Service& service, const OutsideEntry& entry, const std::string& new_database,
                 const std::string& new_name);
void DropTable(Service& service, const OutsideEntry& entry);

}  // namespace tarn::catalog::hive
