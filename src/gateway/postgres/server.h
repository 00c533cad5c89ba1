#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "gateway/http/tls.h"

namespace tarn::access {
class Identities;
}  // namespace tarn::access

namespace tarn::query {
class Queries;
}  // namespace tarn::query

namespace tarn::gateway {

struct PostgresOptions {
  /// A name or an address.
  std::string host;
  /// 0 for any that is free.
  int port = 0;
  /// With these, clients must use TLS.
  std::optional<TlsFiles> tls;
  /// Of clients that have signed in.
  size_t connections = 0;
  size_t message_bytes = 0;
  /// For signing in, and for any pause inside a message.
  std::chrono::seconds client_timeout{};
};

/// Serves PostgreSQL's protocol, with a thread for each connection.
class PostgresServer {
 public:
  /// Takes the port, where clients then wait until `Start`. Fails with `kInvalidArgument` if the
  /// address or the TLS files cannot be used.
  explicit PostgresServer(PostgresOptions options);
  /// Drops the clients that are left, and waits for their threads.
  ~PostgresServer();

  /// Like "postgresql://127.0.0.1:15432".
  std::string url() const;

  /// Both must last until `AwaitStop` has returned true, or this is destroyed.
  void Start(query::Queries& queries, access::Identities& identities);

  /// Gives up the port. Each connection ends once its statement has.
  void BeginStop();
  /// Waits for those until `deadline`. False if one is left.
  [[nodiscard]] bool AwaitStop(std::chrono::steady_clock::time_point deadline);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace tarn::gateway
