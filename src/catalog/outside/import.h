#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tarn::catalog {

class Catalog;

struct ImportOptions {
  /// With those below them. Empty for all.
  std::vector<std::string> databases;
  /// Brings up to date the tables that have changed in the source alone since they were imported.
  bool update = false;
  /// Tells what would be tried, and changes nothing.
  bool dry_run = false;
};

struct ImportedTable {
  /// Without its catalog.
  std::string name;
  /// "imported", "updated", "unchanged", "skipped" for what is not Iceberg, or "failed".
  std::string outcome;
  /// In whole sentences. May be empty.
  std::string detail;
};

constexpr std::string_view kImportFailed = "failed";

/// Registers the Iceberg tables and views of an outside catalog in a managed one, under the same
/// names. It copies no file, changes nothing in `source`, and never replaces another table, so it
/// can be repeated. A table that fails does not stop the others.
std::vector<ImportedTable> ImportTables(Catalog& source, Catalog& target,
                                        const ImportOptions& options);

}  // namespace tarn::catalog
