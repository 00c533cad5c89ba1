#include "catalog/outside/clients.h"

#include "catalog/hive/hive_catalog.h"
#include "catalog/rest/rest_client.h"

namespace tarn::catalog {

std::shared_ptr<OutsideClient> OpenClient(const std::string& name, const Settings& settings) {
  if (settings.outside.value().type == OutsideType::kIcebergRest) {
    return OpenRestCatalog(name, settings);
  }
  return OpenHiveMetastore(name, settings);
}

void CheckOutsideUri(const OutsideSettings& settings) {
  if (settings.type == OutsideType::kIcebergRest) {
    CheckRestUris(settings);
  } else {
    CheckHiveUri(settings.uri);
  }
}

}  // namespace tarn::catalog
