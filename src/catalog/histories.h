#pragma once

#include <map>
#include <string>

#include "catalog/name_history.h"
#include "iceberg/schema/schema.h"
#include "metastore/metastore.h"

namespace tarn::catalog {

NameHistory ToHistory(const metastore::FormerNames& names);

/// For a table whose metadata has `schema`, which may not be the one that was last recorded.
NameHistory ToHistory(const metastore::FormerNames& names, const iceberg::Schema& schema);

std::map<std::string, NameHistory> ToHistories(
    const std::map<std::string, metastore::FormerNames>& tables);

}  // namespace tarn::catalog
