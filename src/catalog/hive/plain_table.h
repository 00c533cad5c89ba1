#pragma once

#include <memory>

#include "catalog/hive/service.h"
#include "catalog/outside/client.h"

namespace tarn::catalog::hive {

/// Gives `entry` the columns and files of a table that is not Iceberg's, or a refusal that says why
/// it cannot be read. Its partitions are listed through `service` when they are needed.
void DescribePlainTable(const std::shared_ptr<Service>& service, const ThriftValue& table,
                        OutsideEntry& entry);

}  // namespace tarn::catalog::hive
