#pragma once

#include "gateway/api/json.h"
#include "query/history/query_record.h"

namespace tarn::gateway::api {

/// The schema `Query`.
Json QueryObject(const query::QueryRecord& record);

}  // namespace tarn::gateway::api
