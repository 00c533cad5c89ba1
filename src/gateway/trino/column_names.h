#pragma once

#include <string_view>
#include <vector>

#include "query/session_state.h"
#include "sql/data_type.h"

namespace tarn::gateway::trino {

/// The columns of a query's result, as Trino would name them. It keeps stored names in lower case,
/// so a name has capitals only if the statement spells it so. dbt's snapshots rely on that.
std::vector<sql::Field> WithTrinoNames(std::vector<sql::Field> columns, std::string_view statement,
                                       const query::SessionState& session);

}  // namespace tarn::gateway::trino
