#include "gateway/routes.h"

#include "base/log.h"
#include "gateway/api/json.h"
#include "gateway/http/metrics.h"
#include "service/health.h"

namespace tarn::gateway {
namespace {

HttpResponse Health(service::Platform& platform) {
  try {
    service::CheckHealth(platform);
    return {.body = R"({"status":"ok"})"};
  } catch (const Error& error) {
    // Anyone may ask, so only the log says where the metastore is.
    Log(LogLevel::kWarning, "The metastore does not answer", {{"cause", error.what()}});
    return {.status = 503, .body = R"({"status":"metastore unavailable"})"};
  }
}

}  // namespace

void AddApiRoutes(Router& router, service::Platform& platform, query::Queries& queries,
                  service::Uploads& uploads, service::Searches& searches, const OtherPorts& ports) {
  router.SetErrorWriter("", api::WriteError);
  AddIdentityRoutes(router, platform);
  AddResourceRoutes(router, platform);
  AddAccessRoutes(router, platform, queries);
  AddWorksheetRoutes(router, platform);
  AddServerRoute(router, platform, ports);
  AddNameRoutes(router, platform, searches);
  AddQueryRoutes(router, platform, queries);
  AddLoadRoutes(router, platform, queries, uploads);
  AddOpenApiRoute(router);
}

void AddStatusRoutes(Router& router, service::Platform& platform, const Metrics& metrics) {
  router.Add("GET", "/healthz", [&platform](const HttpRequest&) { return Health(platform); });
  router.Add("GET", "/metrics", [&metrics](const HttpRequest&) {
    return HttpResponse{.content_type = "text/plain; version=0.0.4; charset=utf-8",
                        .body = metrics.Text()};
  });
}

}  // namespace tarn::gateway
