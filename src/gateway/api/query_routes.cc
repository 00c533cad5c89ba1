#include "gateway/api/query_routes.h"

#include <nlohmann/json.hpp>

#include <utility>

#include "gateway/api/query_json.h"
#include "gateway/api/submission.h"
#include "gateway/http/authentication.h"
#include "gateway/http/worker_pool.h"
#include "gateway/routes.h"
#include "service/platform.h"

namespace tarn::gateway {
namespace {

using access::Principal;
using query::Queries;

HttpResponse Submit(Queries& queries, const Principal& caller, const HttpRequest& request) {
  const api::Json body = api::ReadObject(request, {"sql", "dialect", "session", "parameters",
                                                   "timeLimitSeconds", "waitSeconds", "client"});
  query::Submission submission = api::ReadSubmission(body, api::RequiredText(body, "sql"));
  return api::SubmitQuery(queries, caller, std::move(submission), api::ReadWait(body));
}

HttpResponse GetQuery(Queries& queries, const Principal& caller, const HttpRequest& request) {
  const auto wait = api::ReadWait(request);
  const WorkerPool::Waiting waiting;
  return api::Reply(api::QueryObject(queries.Get(caller, request.segment("id"), wait)));
}

HttpResponse Cancel(Queries& queries, const Principal& caller, const HttpRequest& request) {
  api::ReadObject(request, {});
  const WorkerPool::Waiting waiting;
  return api::Reply(api::QueryObject(queries.Cancel(caller, request.segment("id"))));
}

}  // namespace

void AddQueryRoutes(Router& router, service::Platform& platform, query::Queries& queries) {
  const auto add = [&](const char* method, const std::string& path, api::QueryHandler* handle) {
    router.Add(method, "/api/v1" + path, [&platform, &queries, handle](const HttpRequest& request) {
      return handle(queries, Authenticate(platform.identities(), request), request);
    });
  };
  add("POST", "/queries", Submit);
  add("GET", "/queries", api::ListQueries);
  add("GET", "/queries/{id}", GetQuery);
  add("GET", "/queries/{id}/results", api::GetResults);
  add("GET", "/queries/{id}/download", api::DownloadResults);
  add("GET", "/queries/{id}/plan", api::GetPlan);
  add("POST", "/queries/{id}/cancel", Cancel);
  add("POST", "/complete", api::CompleteName);
  add("POST", "/split", api::SplitScript);
  add("GET", "/functions", api::ListFunctions);
}

}  // namespace tarn::gateway
