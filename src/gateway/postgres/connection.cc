#include "gateway/postgres/connection.h"

#include "base/log.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "gateway/http/caller_errors.h"
#include "gateway/postgres/conversation.h"
#include "sql/dialect.h"

namespace tarn::gateway::postgres {
namespace {

/// Only describing something in it takes no place in the queue or the history.
void RequireCatalog(Caller& caller, const std::string& catalog) {
  try {
    caller.Describe({.sql = fmt::format("SELECT 1 FROM {}.information_schema.schemata",
                                        sql::PostgresDialect().QuoteName(catalog))});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCatalogNotFound) throw;
    Fail(error.code(), "{} The database to connect to is a catalog, such as {}.", error.what(),
         catalog::kDefaultCatalog);
  }
}

access::Login LogIn(const Site& site, const Client& client, const Startup& startup) {
  try {
    return site.identities.LogIn(startup.user, startup.password, client.peer);
  } catch (...) {
    const Error error = ErrorForCaller(/*is_caller_known=*/false);
    throw FatalError(StateOf(error.code()), error.what());
  }
}

/// Sets `user` once it is known.
void Converse(const Site& site, Client& client, Channel& channel, std::string& user) {
  channel.set_deadline(client.arrived + site.options.client_timeout);
  const auto first = ReadStartup(channel, site.tls);
  if (const auto* key = std::get_if<CancelKey>(&first)) return site.clients.Cancel(*key);
  const auto& startup = std::get<Startup>(first);

  Caller caller(site.queries, site.identities, LogIn(site, client, startup), channel,
                client.cancellation);
  user = caller.user().name;
  site.clients.Admit(client);
  channel.set_deadline(std::nullopt);
  Settings settings(user, caller.user().admin);
  for (const auto& [name, value] : startup.settings) settings.Set(name, value);
  settings.KeepAsDefaults();
  std::string catalog =
      startup.database.empty() ? std::string(catalog::kDefaultCatalog) : startup.database;
  RequireCatalog(caller, catalog);

  AppendWelcome(client.key, channel.output());
  Conversation(channel, caller, std::move(catalog), std::move(settings))
      .Run(site.options.message_bytes);
}

}  // namespace

void Serve(const Site& site, Client& client) {
  Channel channel(client.socket.get(), site.stop, site.options.client_timeout);
  std::string user;
  std::string_view ending = "closed";
  try {
    Converse(site, client, channel, user);
  } catch (const Disconnected&) {
    ending = "vanished";
  } catch (const std::exception&) {
    Report error = ReportCurrentError();
    error.severity = "FATAL";
    ending = error.state;
    AppendReport(error, channel.output());
  }
  channel.Finish();
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - client.arrived;
  // A probe of the port and a request to cancel are not worth a line.
  const bool is_notable = !user.empty() || (ending != "closed" && ending != "vanished");
  Log(is_notable ? LogLevel::kInfo : LogLevel::kDebug, "connection ended",
      {{"protocol", "postgres"},
       {"user", user},
       {"peer", client.peer},
       {"ending", ending},
       {"seconds", time.count()}});
}

}  // namespace tarn::gateway::postgres
