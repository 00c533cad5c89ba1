#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "access/identities.h"
#include "base/cancellation.h"
#include "gateway/postgres/channel.h"
#include "gateway/postgres/errors.h"
#include "query/history/queries.h"

namespace tarn::gateway::postgres {

/// A signed-in client's way to the queries. While it waits for one, it cancels it if `cancellation`
/// or the timeout says so, and throws `Disconnected` if the client vanishes. Once the credentials
/// cease to hold, its waits and those of `channel` end in `FatalError`.
class Caller {
 public:
  /// All must outlive it.
  Caller(query::Queries& queries, access::Identities& identities, access::Login login,
         Channel& channel, Cancellation& cancellation);
  ~Caller();
  Caller(const Caller&) = delete;
  Caller& operator=(const Caller&) = delete;

  const access::Principal& user() const { return user_; }

  /// Call for each statement, and each fetch from a portal. Throws `FatalError` if the client's
  /// credentials have ceased to hold. A `timeout` of 0 is none.
  void Begin(std::chrono::milliseconds timeout);
  /// A request to cancel that came while nothing ran is for nothing.
  void ForgetCancellation() { cancellation_.Reset(); }

  /// Returns once the stream has its heading.
  std::unique_ptr<query::QueryStream> Run(query::Submission statement);
  /// Null after the last.
  std::shared_ptr<arrow::RecordBatch> Next(query::QueryStream& stream);
  query::Description Describe(query::Submission statement);
  /// Ends the session's transaction, if it has one.
  void Abandon(const query::SessionState& session);

 private:
  /// Why the credentials no longer hold. Nothing if they do, or if that cannot be found out now.
  std::optional<FatalError> FindRevocation();
  template <typename Attempt>
  void Await(query::QueryStream& stream, const Attempt& attempt);

  query::Queries& queries_;
  access::Identities& identities_;
  access::Login login_;
  access::Principal user_;
  Channel& channel_;
  Cancellation& cancellation_;
  std::chrono::milliseconds timeout_{0};
  Instant began_;
  Instant checked_;
  /// Found while a query ran, which was then cancelled.
  std::optional<FatalError> revocation_;
};

}  // namespace tarn::gateway::postgres
