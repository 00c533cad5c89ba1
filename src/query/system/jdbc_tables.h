#pragma once

#include <vector>

#include "query/system/listed_table.h"

namespace tarn::query {

/// Those of `system.jdbc`, with Trino's columns. Its JDBC driver reads them for `DatabaseMetaData`.
const std::vector<ListedTable>& JdbcTables();

}  // namespace tarn::query
