#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <set>

#include "base/text.h"
#include "engine/embedded/embedded_engine.h"
#include "gateway/routes.h"
#include "query/history/queries.h"
#include "service/names/search.h"
#include "service/platform.h"
#include "service/uploads.h"
#include "support/temp_dir.h"

namespace tarn::gateway {
namespace {

// tests/e2e/test_openapi.py checks what each operation takes and gives.
TEST(OpenApi, HasTheSameOperationsAsTheRouter) {
  const test::TempDir folder;
  service::Platform platform({.data_dir = folder.path()});
  const auto engine = engine::OpenEmbeddedEngine();
  query::Queries queries(
      {platform.authority(), platform.identities(), platform.metastore(), *engine},
      {.results_folder = folder.path() + "/results"});
  service::Uploads uploads(folder.path() + "/uploads", {});
  service::Searches searches(platform.authority());
  Router router;
  AddApiRoutes(router, platform, queries, uploads, searches);

  std::set<std::string> routed;
  for (const Router::Route& route : router.routes()) {
    routed.insert(route.method + " " + route.pattern);
  }

  HttpRequest request = {.method = "GET", .path = "/api/v1/openapi.json"};
  const auto document = nlohmann::json::parse(router.Handle(request).response.body);
  std::set<std::string> described;
  for (const auto& [path, item] : document.at("paths").items()) {
    for (const auto& [method, operation] : item.items()) {
      if (method != "parameters") described.insert(AsciiUpper(method) + " /api/v1" + path);
    }
  }
  EXPECT_EQ(routed, described);
}

}  // namespace
}  // namespace tarn::gateway
