#include <nlohmann/json.hpp>

#include <utility>

#include "gateway/api/query_json.h"
#include "gateway/api/query_routes.h"
#include "query/history/queries.h"

namespace tarn::gateway::api {
namespace {

query::HistoryFilter ReadHistoryFilter(const HttpRequest& request) {
  const auto text = [&](const char* name) {
    constexpr size_t kMaxFilterBytes = 4096;
    const std::string_view value = request.parameter(name).value_or("");
    if (value.size() > kMaxFilterBytes) {
      Fail(ErrorCode::kInvalidArgument, "{} may have at most {} bytes.", name, kMaxFilterBytes);
    }
    return std::string(value);
  };
  query::HistoryFilter filter{.user = text("user"),
                              .state = query::FindQueryState(text("state")),
                              .protocol = text("protocol"),
                              .text = text("text"),
                              .except_client = text("exceptClient")};
  if (!filter.state && !text("state").empty()) {
    Fail(ErrorCode::kInvalidArgument,
         "state must be queued, running, succeeded, failed or cancelled.");
  }
  for (const char* known : {"", "api", "trino", "flight", "postgres"}) {
    if (filter.protocol == known) return filter;
  }
  Fail(ErrorCode::kInvalidArgument, "protocol must be api, trino, flight or postgres.");
}

}  // namespace

HttpResponse ListQueries(query::Queries& queries, const access::Principal& caller,
                         const HttpRequest& request) {
  const query::HistoryPage page = queries.List(
      caller, std::string(request.parameter("pageToken").value_or("")),
      IntegerParameter(request, "pageSize", 1, 1000).value_or(100), ReadHistoryFilter(request));
  Json items = Json::array();
  for (const query::QueryRecord& record : page.queries) items.push_back(QueryObject(record));
  return Reply({{"items", std::move(items)},
                {"nextPageToken", page.has_more ? Json(page.queries.back().id) : Json()}});
}

HttpResponse GetPlan(query::Queries& queries, const access::Principal& caller,
                     const HttpRequest& request) {
  const std::string plan = queries.GetPlan(caller, request.segment("id"));
  return {.body = fmt::format(R"({{"plan":{}}})", plan.empty() ? "null" : plan)};
}

}  // namespace tarn::gateway::api
