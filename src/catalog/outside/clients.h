#pragma once

// The kinds of outside catalog.

#include <memory>
#include <string>

#include "catalog/outside/client.h"
#include "catalog/settings.h"

namespace tarn::catalog {

/// For the catalog called `name`, whose settings are those of an outside one. Contacts nothing.
std::shared_ptr<OutsideClient> OpenClient(const std::string& name, const Settings& settings);

/// Fails with `kInvalidArgument` if an address is malformed, and does not quote it.
void CheckOutsideUri(const OutsideSettings& settings);

}  // namespace tarn::catalog
