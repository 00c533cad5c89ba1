#pragma once

#include <arrow/flight/server.h>
#include <arrow/flight/server_middleware.h>

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "access/identities.h"
#include "gateway/flight/handles.h"
#include "query/history/queries.h"

namespace tarn::service {
class Uploads;
}  // namespace tarn::service

namespace tarn::gateway::flight {

struct ClientTransaction;
struct PendingRows;
struct PreparedStatement;

using Options = std::map<std::string, std::string>;

/// What a client's statements run in. Its calls may overlap.
struct ClientSession {
  /// Its key among the sessions.
  std::string handle;
  /// What it was opened with.
  access::Login login;
  /// By all calls that name no session, and so perhaps by several programs.
  bool is_shared = false;

  /// Guards all below.
  std::mutex mutex;
  std::string dialect = "spark";
  /// Whether `GetSqlInfo` tells of transactions.
  bool offers_transactions = false;
  query::SessionState state;
  /// The latest that `BeginTransaction` opened. That of START TRANSACTION is in `state`.
  std::shared_ptr<ClientTransaction> transaction;
  /// The options in the headers of its latest call, which have been applied.
  Options header_options;
};

/// What all calls share.
struct Shared {
  Shared(access::Identities& all_identities, query::Queries& all_queries,
         service::Uploads& all_uploads, std::chrono::seconds ticket_lifetime,
         bool with_transactions);

  access::Identities& identities;
  query::Queries& queries;
  service::Uploads& uploads;
  /// What a session starts with.
  const bool offers_transactions;
  // These are owned by users' ids.
  Handles<ClientSession> sessions;
  Handles<PreparedStatement> statements;
  Handles<ClientTransaction> transactions;
  /// The queries whose rows no call has asked for yet, by their ids.
  Handles<PendingRows> tickets;
  std::jthread sweeper;
};

/// One call from a client whose credentials are good. For the call's own thread.
class Call final : public arrow::flight::ServerMiddleware {
 public:
  static constexpr const char* kName = "tarn";

  /// Fails with `kUnauthenticated`. A handshake opens a session.
  Call(Shared& shared, const arrow::flight::ServerCallContext& context,
       arrow::flight::FlightMethod method);

  static Call& Of(const arrow::flight::ServerCallContext& context);

  Shared& shared() const { return shared_; }
  const access::Principal& user() const { return login_.principal; }

  /// The session that the call names, or else the one that all calls share which have the same
  /// credentials and the same options in their headers.
  ClientSession& session();
  /// Unless the call names a session, opens one and offers it as the bearer token for later calls.
  void OfferSession();
  void CloseSession();

  const Options& header_options() const { return header_options_; }

  /// If not null, its statements run in this, and not in the one of the session's state.
  const std::shared_ptr<ClientTransaction>& transaction() const { return transaction_; }
  void set_transaction(std::shared_ptr<ClientTransaction> joined) {
    transaction_ = std::move(joined);
  }

  /// Fails with `kCancelled` if the client has gone, and with `kUnauthenticated` if its credentials
  /// have been revoked. Those are looked up at most once a second.
  void CheckClient();

  std::string name() const override { return kName; }
  void SendingHeaders(arrow::flight::AddCallHeaders* /*headers*/) override {}
  void CallCompleted(const arrow::Status& status) override;

 private:
  void Identify();
  /// Gives the secret by which later calls name it.
  std::string OpenSession();
  void AddSession(std::string handle, bool is_shared);
  std::string SharedSessionHandle() const;

  Shared& shared_;
  const arrow::flight::ServerCallContext& context_;
  const arrow::flight::FlightMethod method_;
  const std::string peer_;
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point checked_ = started_;
  access::Login login_;
  Options header_options_;
  std::shared_ptr<ClientSession> session_;
  std::shared_ptr<ClientTransaction> transaction_;
};

/// Makes a `Call` for each call, before anything else looks at it, or refuses it.
std::shared_ptr<arrow::flight::ServerMiddlewareFactory> MakeDoorkeeper(Shared& shared);

}  // namespace tarn::gateway::flight
