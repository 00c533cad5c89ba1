#pragma once

// The names under which the tables of outside catalogs have been seen. Others rename those tables
// and their columns, so a name counts as given up when Tarn first sees that it has been.
// `Metastore::FindFormerNames` gives the history, with the present name at the highest revision.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metastore/metastore.h"

namespace tarn::metastore {

struct Sighting {
  ResourceId catalog;
  std::string uuid;
  std::string database;
  std::string name;
  /// As in a `PointerWrite`.
  std::optional<std::vector<ColumnName>> columns;
  std::vector<ColumnName> earlier_columns;
};

/// One read, and a write only if anything is new.
void RecordSighting(Metastore& metastore, const Sighting& sighting);

/// Like `Metastore::ListFormerNames`, for the tables that were last seen in `database`.
std::map<std::string, FormerNames> ListSightedNames(Metastore& metastore, const ResourceId& catalog,
                                                    std::string_view database);

}  // namespace tarn::metastore
