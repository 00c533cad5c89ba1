#pragma once

// The parts of what the HTTP port serves. Each argument must outlive the router.

#include <optional>

#include "gateway/http/router.h"

namespace tarn::query {
class Queries;
}  // namespace tarn::query

namespace tarn::service {
class Platform;
class Searches;
class Uploads;
}  // namespace tarn::service

namespace tarn::gateway {

class Metrics;
struct TrinoOptions;

/// Where the server listens besides the HTTP port. Unset for what is off.
struct OtherPorts {
  std::optional<int> flight;
  std::optional<int> postgres;
};

/// The web console: its page at /, and its files under /assets. They need no credentials.
void AddConsoleRoutes(Router& router);

/// /healthz and /metrics, which need no credentials.
void AddStatusRoutes(Router& router, service::Platform& platform, const Metrics& metrics);
void AddQueryMetrics(Metrics& metrics, const query::Queries& queries);

/// All under /api/v1: the next ones. Its form of errors is also that of paths that nothing serves.
void AddApiRoutes(Router& router, service::Platform& platform, query::Queries& queries,
                  service::Uploads& uploads, service::Searches& searches,
                  const OtherPorts& ports = {});
void AddIdentityRoutes(Router& router, service::Platform& platform);
void AddResourceRoutes(Router& router, service::Platform& platform);
void AddAccessRoutes(Router& router, service::Platform& platform, query::Queries& queries);
void AddWorksheetRoutes(Router& router, service::Platform& platform);
void AddServerRoute(Router& router, service::Platform& platform, const OtherPorts& ports);
void AddNameRoutes(Router& router, service::Platform& platform, service::Searches& searches);
void AddQueryRoutes(Router& router, service::Platform& platform, query::Queries& queries);
void AddLoadRoutes(Router& router, service::Platform& platform, query::Queries& queries,
                   service::Uploads& uploads);
/// /api/v1/openapi.json.
void AddOpenApiRoute(Router& router);

/// All under /iceberg, with its own form of errors.
void AddIcebergRoutes(Router& router, service::Platform& platform);

/// Trino's client protocol, under /v1. The router then holds queries, and must not outlive
/// `queries`.
void AddTrinoRoutes(Router& router, service::Platform& platform, query::Queries& queries,
                    const TrinoOptions& options);

}  // namespace tarn::gateway
