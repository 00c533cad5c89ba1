#pragma once

// The handlers that `AddQueryRoutes` adds, apart from those that run a query.

#include "access/principal.h"
#include "gateway/http/message.h"

namespace tarn::query {
class Queries;
}  // namespace tarn::query

namespace tarn::gateway::api {

using QueryHandler = HttpResponse(query::Queries&, const access::Principal& caller,
                                  const HttpRequest&);

// In result_routes.cc.
QueryHandler GetResults;
QueryHandler DownloadResults;

// In history_routes.cc.
QueryHandler ListQueries;
QueryHandler GetPlan;

// In editor_routes.cc.
QueryHandler CompleteName;
QueryHandler SplitScript;
QueryHandler ListFunctions;

}  // namespace tarn::gateway::api
