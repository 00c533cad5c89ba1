#pragma once

// Catalogs of the type hive-metastore, versions 2.3 to 4.

#include <memory>
#include <string>
#include <string_view>

namespace tarn::catalog {

class OutsideClient;
struct Settings;

/// Contacts nothing. `settings.outside` must be set.
std::shared_ptr<OutsideClient> OpenHiveMetastore(const std::string& catalog_name,
                                                 const Settings& settings);

/// Fails with `kInvalidArgument` unless it is `thrift://host:port`, or a list of such.
void CheckHiveUri(std::string_view uri);

}  // namespace tarn::catalog
