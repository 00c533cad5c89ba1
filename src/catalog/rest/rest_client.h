#pragma once

// A client of Iceberg's REST protocol.

#include <memory>
#include <string>

#include "catalog/outside/client.h"
#include "catalog/settings.h"

namespace tarn::catalog {

std::shared_ptr<OutsideClient> OpenRestCatalog(const std::string& name, const Settings& settings);

/// As `CheckOutsideUri`.
void CheckRestUris(const OutsideSettings& settings);

}  // namespace tarn::catalog
