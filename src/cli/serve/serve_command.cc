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
#include "gateway/flight/server.h"
#include "gateway/postgres/server.h"
#include "gateway/routes.h"
#include "service/names/search.h"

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

/// The code is in the fragment, which a browser sends to no server or proxy.
void ShowSignInLink(access::Identities& identities, const std::string& url) {
  Print(fmt::format(
      "Open this link to sign in as {}. It works once, within {} minutes. For a new one, start "
      "the server again.\n  {}/#/sign-in?code={}\n",
      access::kAdminName, access::kSignInCodeSeconds / 60, url,
      identities.MakeSignInCode().Reveal()));
}

/// `url` ends in it.
int PortOfUrl(const std::string& url) { return std::stoi(url.substr(url.rfind(':') + 1)); }

void Announce(std::string_view protocol, const std::string& url) {
  Log(LogLevel::kInfo, "Listening", {{"url", url}});
  Print(fmt::format("{} listens at {}\n", protocol, url));
}

std::unique_ptr<gateway::PostgresServer> ListenForPostgres(const ServerConfig& config) {
  if (!config.postgres_port) return nullptr;
  return std::make_unique<gateway::PostgresServer>(
      gateway::PostgresOptions{.host = config.http.host,
                               .port = *config.postgres_port,
                               .tls = config.http.tls,
                               .connections = config.postgres_connections,
                               .message_bytes = config.http.limits.body_bytes,
                               .client_timeout = config.http.limits.client_timeout});
}

/// Everything that requests need.
struct Services {
  /// `postgres` may be null.
  Services(ServerConfig config, const gateway::PostgresServer* postgres)
      : platform(config.platform),
        uploads(platform.data_dir() + "/uploads", config.uploads),
        engine(OpenEngine(std::move(config.engine))),
        queries({platform.authority(), platform.identities(), platform.metastore(), *engine},
                WithFolder(std::move(config.queries))) {
    gateway::AddConsoleRoutes(router);
    gateway::AddStatusRoutes(router, platform, metrics);
    gateway::AddIcebergRoutes(router, platform);
    gateway::AddTrinoRoutes(router, platform, queries, config.trino);
    gateway::AddQueryMetrics(metrics, queries);
    if (config.flight_port) {
      flight.emplace(config.http, *config.flight_port, config.flight_transactions,
                     platform.identities(), queries, uploads);
    }
    gateway::OtherPorts ports;
    if (flight) ports.flight = PortOfUrl(flight->url());
    if (postgres != nullptr) ports.postgres = PortOfUrl(postgres->url());
    gateway::AddApiRoutes(router, platform, queries, uploads, searches, ports);
  }

  std::unique_ptr<engine::Engine> OpenEngine(engine::EmbeddedOptions options) const {
    options.spill_folder = platform.data_dir() + "/spill";
    if (options.disk_cache_folder.empty())
      options.disk_cache_folder = platform.data_dir() + "/cache";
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
  service::Searches searches{platform.authority()};
  gateway::Metrics metrics;
  gateway::Router router;
  std::optional<gateway::FlightServer> flight;
};

/// `postgres` may be null.
void Stop(gateway::HttpServer& server, gateway::PostgresServer* postgres, Services& services,
          std::chrono::seconds timeout) {
  using Time = std::chrono::steady_clock;
  Log(LogLevel::kInfo, "Stopping");
  const auto deadline = Time::now() + timeout + std::chrono::seconds(2);
  server.BeginStop();
  if (postgres != nullptr) postgres->BeginStop();
  services.searches.Stop();
  // This also ends the requests that wait for a query.
  auto queries_ended = std::async(std::launch::async, [&] {
    services.queries.Stop();
    if (services.flight) services.flight->Stop();
  });
  const bool ended = server.AwaitStop(timeout) &&
                     (postgres == nullptr || postgres->AwaitStop(deadline)) &&
                     queries_ended.wait_until(deadline) == std::future_status::ready;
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
  // They only read, and nobody wants their answers any more.
  if (!services.searches.AwaitThreads(std::chrono::seconds(1))) std::_Exit(0);
}

}  // namespace

int RunServe(const ServeOptions& options) {
  const ServerConfig config = LoadConfig(options);
  SetLogLevel(config.log_level);
  // Declared first so that it outlives the servers, but made only once their ports are ours.
  std::optional<Services> services;
  gateway::HttpServer server(config.http);
  const auto postgres = ListenForPostgres(config);
  services.emplace(config, postgres.get());
  services->platform.audit().Serve(config.audit_retention_seconds);

  CatchStopSignal();
  // The credentials are made only once, so first see that they can be shown.
  Print(fmt::format("Tarn keeps its files in {}\n", services->platform.data_dir()));
  ShowFirstCredentials(services->platform.identities());
  server.Start(services->router, services->metrics);
  if (!config.http.tls && !server.is_loopback()) {
    Log(LogLevel::kWarning, "Without TLS, passwords, tokens and data cross the network readable");
  }
  if (config.trino.trust_loopback) {
    Log(LogLevel::kWarning, "Any program on this machine can run SQL as admin, as a Trino client");
  }
  if (services->flight) Announce("Flight SQL", services->flight->url());
  if (postgres) {
    postgres->Start(services->queries, services->platform.identities());
    Announce("PostgreSQL's protocol", postgres->url());
  }
  Log(LogLevel::kInfo, "Listening", {{"url", server.url()}});
  if (options.sign_in_link) ShowSignInLink(services->platform.identities(), server.url());
  Print(fmt::format("Tarn is ready at {}\n", server.url()));

  AwaitStopSignal();
  Stop(server, postgres.get(), *services, config.stop_timeout);
  return 0;
}

}  // namespace tarn::cli
