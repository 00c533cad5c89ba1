#include "cli/serve/serve_command.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <future>

#include "access/audit/audit.h"
#include "access/identities.h"
#include "base/file_descriptor.h"
#include "cli/serve/config.h"
#include "cli/serve/stop_signal.h"
#include "cli/system_error.h"
#include "gateway/routes.h"

namespace tarn::cli {
namespace {

void Print(std::string_view text) {
  if (!WriteAll(STDOUT_FILENO, text)) FailSystemCall("write to", "standard output");
}

void ShowFirstCredentials(access::Identities& identities) {
  const auto credentials = identities.MakeFirstCredentials();
  if (!credentials) return;
  Print(
      fmt::format("These are the admin's credentials. Keep them: they are shown only this once.\n"
                  "  User: {}\n  Password: {}\n  Token: {}\n",
                  access::kAdminName, credentials->password.Reveal(), credentials->token.Reveal()));
}

/// Everything that requests need.
struct Services {
  explicit Services(ServerConfig config)
      : platform(config.platform),
        uploads(platform.data_dir() + "/uploads", config.uploads),
        engine(OpenEngine(std::move(config.engine))),
        queries({platform.authority(), platform.identities(), platform.metastore(), *engine},
                WithFolder(std::move(config.queries))) {
    gateway::AddStatusRoutes(router, platform, metrics);
    gateway::AddApiRoutes(router, platform, queries, uploads);
    gateway::AddIcebergRoutes(router, platform);
    gateway::AddQueryMetrics(metrics, queries);
  }

  std::unique_ptr<engine::Engine> OpenEngine(engine::EmbeddedOptions options) const {
    options.spill_folder = platform.data_dir() + "/spill";
    return engine::OpenEmbeddedEngine(std::move(options));
  }

  query::QueriesOptions WithFolder(query::QueriesOptions options) const {
    options.results_folder = platform.data_dir() + "/results";
    return options;
  }

  service::Platform platform;
  service::Uploads uploads;
  std::unique_ptr<engine::Engine> engine;
  query::Queries queries;
  gateway::Metrics metrics;
  gateway::Router router;
};

void Stop(gateway::HttpServer& server, Services& services, std::chrono::seconds timeout) {
  using Time = std::chrono::steady_clock;
  Log(LogLevel::kInfo, "Stopping");
  const auto deadline = Time::now() + timeout + std::chrono::seconds(2);
  server.BeginStop();
  // This also ends the requests that wait for a query.
  auto queries_ended = std::async(std::launch::async, [&] { services.queries.Stop(); });
  const bool ended =
      server.AwaitStop(timeout) && queries_ended.wait_until(deadline) == std::future_status::ready;
  auto audit_closed = std::async(std::launch::async, [&] { services.platform.audit().Close(); });
  const auto last_moment = std::max(deadline, Time::now() + std::chrono::seconds(1));
  const bool audited = audit_closed.wait_until(last_moment) == std::future_status::ready;
  if (!audited) Log(LogLevel::kError, "Audit events were lost: the metastore did not answer");
  if (!ended || !audited) {
    // A commit is one atomic step, so leaving loses nothing that was acknowledged.
    Log(LogLevel::kError, "Stopped with work that did not end in time");
    std::_Exit(1);
  }
  queries_ended.get();
  Log(LogLevel::kInfo, "Stopped");
}

}  // namespace

int RunServe(const ServeOptions& options) {
  const ServerConfig config = LoadConfig(options);
  SetLogLevel(config.log_level);
  // Declared first so that it outlives the server, but made only once the port is ours.
  std::optional<Services> services;
  gateway::HttpServer server(config.http);
  services.emplace(config);
  services->platform.audit().Serve(config.audit_retention_seconds);

  CatchStopSignal();
  // The credentials are made only once, so first see that they can be shown.
  Print(fmt::format("Tarn keeps its files in {}\n", services->platform.data_dir()));
  ShowFirstCredentials(services->platform.identities());
  server.Start(services->router, services->metrics);
  if (!config.http.tls && !server.is_loopback()) {
    Log(LogLevel::kWarning, "Without TLS, passwords, tokens and data cross the network readable");
  }
  Log(LogLevel::kInfo, "Listening", {{"url", server.url()}});
  Print(fmt::format("Tarn is ready at {}\n", server.url()));

  AwaitStopSignal();
  Stop(server, *services, config.stop_timeout);
  return 0;
}

}  // namespace tarn::cli
