#include <nlohmann/json.hpp>

#include "gateway/api/json.h"
#include "gateway/http/authentication.h"
#include "gateway/routes.h"
#include "service/platform.h"

namespace tarn::gateway {

void AddServerRoute(Router& router, service::Platform& platform, const OtherPorts& ports) {
  router.Add("GET", "/api/v1/server", [&platform, ports](const HttpRequest& request) {
    Authenticate(platform.identities(), request);
    const auto or_null = [](std::optional<int> port) {
      return port ? api::Json(*port) : api::Json();
    };
    return api::Reply({{"version", TARN_VERSION},
                       {"tls", request.is_tls},
                       {"flightPort", or_null(ports.flight)},
                       {"postgresPort", or_null(ports.postgres)}});
  });
}

}  // namespace tarn::gateway
