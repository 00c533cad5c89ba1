#pragma once

#include "gateway/postgres/clients.h"
#include "gateway/postgres/server.h"

namespace tarn::gateway::postgres {

/// What all connections share.
struct Site {
  const PostgresOptions& options;
  /// Null without TLS.
  ssl_ctx_st* tls;
  /// Becomes readable when the server stops.
  int stop;
  Clients& clients;
  query::Queries& queries;
  access::Identities& identities;
};

/// From the first byte to the last.
void Serve(const Site& site, Client& client);

}  // namespace tarn::gateway::postgres
