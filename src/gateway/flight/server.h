#pragma once

// The only header of this folder for use outside it. The others include Arrow.

#include <memory>
#include <string>

#include "gateway/http/server.h"

namespace tarn::access {
class Identities;
}  // namespace tarn::access

namespace tarn::query {
class Queries;
}  // namespace tarn::query

namespace tarn::service {
class Uploads;
}  // namespace tarn::service

namespace tarn::gateway {

/// Serves Arrow Flight SQL. Each call has a thread for as long as it lasts.
class FlightServer {
 public:
  /// Serves at once, with the host, the TLS files and the limits of `http`. Port 0 is any that is
  /// free. Fails with `kInvalidArgument` if the address cannot be used. The services must outlive
  /// this. Sessions start with `offers_transactions` as their option `transactions`.
  FlightServer(const HttpOptions& http, int port, bool offers_transactions,
               access::Identities& identities, query::Queries& queries, service::Uploads& uploads);
  ~FlightServer();

  /// Like "grpc://127.0.0.1:32010".
  std::string url() const;

  /// Gives up the port, leaves calls a second to send what they have, and waits for their threads.
  /// Stop the queries first. May be called again.
  void Stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tarn::gateway
