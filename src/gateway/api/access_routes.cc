#include "gateway/api/access_routes.h"

#include <nlohmann/json.hpp>

#include "gateway/http/authentication.h"
#include "gateway/http/worker_pool.h"
#include "gateway/routes.h"
#include "query/access/explain.h"
#include "query/access/preview.h"
#include "service/platform.h"

namespace tarn::gateway {
namespace {

using api::Json;

Json OrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json PermissionsObject(const std::vector<query::ExplainedPermission>& permissions) {
  Json object = Json::object();
  for (const query::ExplainedPermission& each : permissions) {
    object[access::PermissionName(each.permission)] = {
        {"allowed", each.allowed},
        {"policy", OrNull(each.policy)},
        {"reason", each.reason},
        {"throughFormerName", each.through_former_name}};
  }
  return object;
}

Json RestrictionObject(const query::ExplainedRestriction& restriction) {
  Json object = {{"policy", restriction.policy},
                 {"expression", OrNull(restriction.expression)},
                 {"throughFormerName", restriction.through_former_name},
                 {"problem", OrNull(restriction.problem)}};
  if (!restriction.type.empty()) object["type"] = restriction.type;
  return object;
}

HttpResponse Explain(service::Platform& platform, const HttpRequest& request) {
  const access::Principal caller = Authenticate(platform.identities(), request);
  for (const auto& [name, value] : request.parameters) {
    // A misspelt user must not give the answer for the caller.
    if (name == "table" || (name == "user" && !value.empty())) continue;
    Fail(ErrorCode::kInvalidArgument,
         "The parameters here are table and user, and neither may be empty.");
  }
  const std::string_view table = request.parameter("table").value_or("");
  if (table.empty()) Fail(ErrorCode::kInvalidArgument, "The parameter table is missing.");
  return api::Reply(api::ExplanationObject(
      query::ExplainAccess(platform.authority(), platform.identities(), caller,
                           request.parameter("user").value_or(""), table)));
}

HttpResponse PreviewAsUser(service::Platform& platform, query::Queries& queries,
                           const HttpRequest& request) {
  const access::Principal caller = Authenticate(platform.identities(), request);
  const Json body = api::ReadObject(request, {"user", "table"});
  const std::string user = api::RequiredText(body, "user");
  const WorkerPool::Waiting waiting;
  const query::AccessPreview preview =
      query::PreviewAccess(platform.authority(), platform.identities(), queries, caller, user,
                           api::RequiredText(body, "table"));
  Json columns = Json::array();
  for (const auto& [name, type] : preview.columns) {
    columns.push_back({{"name", name}, {"type", type}});
  }
  Json rows = Json::array();
  for (const auto& cells : preview.rows) {
    Json row = Json::array();
    for (const auto& cell : cells) row.push_back(cell ? Json(*cell) : Json());
    rows.push_back(std::move(row));
  }
  return api::Reply({{"columns", std::move(columns)}, {"rows", std::move(rows)}});
}

}  // namespace

Json api::ExplanationObject(const query::AccessExplanation& explanation) {
  Json columns = Json::array();
  for (const query::ExplainedColumn& column : explanation.columns) {
    columns.push_back({{"name", column.name},
                       {"permissions", PermissionsObject(column.permissions)},
                       {"mask", column.mask ? RestrictionObject(*column.mask) : Json()}});
  }
  Json filters = Json::array();
  for (const auto& filter : explanation.filters) filters.push_back(RestrictionObject(filter));
  const std::string& refusal = explanation.outside_refusal;
  return {{"user", explanation.user},
          {"admin", explanation.admin},
          {"catalog", explanation.catalog},
          {"database", explanation.database},
          {"table", explanation.table},
          {"kind", explanation.is_view ? "view" : "table"},
          {"domains", explanation.domains},
          {"visible", explanation.visible},
          {"permissions", PermissionsObject(explanation.permissions)},
          {"columns", std::move(columns)},
          {"rowFilters", std::move(filters)},
          {"outsideEngines", {{"allowed", refusal.empty()}, {"reason", OrNull(refusal)}}},
          {"warnings", explanation.warnings}};
}

void AddAccessRoutes(Router& router, service::Platform& platform, query::Queries& queries) {
  router.Add("POST", "/api/v1/access/preview", [&platform, &queries](const HttpRequest& request) {
    return PreviewAsUser(platform, queries, request);
  });
  router.Add("GET", "/api/v1/access/explain",
             [&platform](const HttpRequest& request) { return Explain(platform, request); });
}

}  // namespace tarn::gateway
