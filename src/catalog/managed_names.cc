// The part of managed_catalog.h that is about former names.

#include "catalog/histories.h"
#include "catalog/managed_catalog.h"

namespace tarn::catalog {

NameHistory ManagedCatalog::HistoryOf(const NamedTable& table) {
  return ToHistory(metastore_.FindFormerNames(parts_.id, table.uuid),
                   table.table.metadata().schema());
}

NameHistory ManagedCatalog::HistoryOf(const std::string& uuid) {
  return ToHistory(metastore_.FindFormerNames(parts_.id, uuid));
}

std::map<std::string, NameHistory> ManagedCatalog::HistoriesIn(std::string_view database) {
  return ToHistories(metastore_.ListFormerNames(parts_.id, database));
}

}  // namespace tarn::catalog
