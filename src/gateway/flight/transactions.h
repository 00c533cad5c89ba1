#pragma once

// Flight SQL's transactions, which are those of query/transactions.h, and so only read.

#include <atomic>
#include <memory>
#include <string>

#include "gateway/flight/call.h"

namespace tarn::gateway::flight {

struct ClientTransaction {
  std::string id;
  /// By the client. One that has only expired still holds its statements, which then fail.
  std::atomic<bool> was_ended = false;
};

/// Gives its id. It becomes the current one of the call's session, unless that is a shared one.
std::string OpenTransaction(Call& call);

/// Commit and rollback are the same, as there is nothing to keep or to undo. So it does not matter
/// if it has ended already. Another user's is left alone.
void CloseTransaction(Call& call, const std::string& id);
void CloseCurrentTransaction(Call& call);

/// Has the call's statements run in the transaction `id`, or in none if that is empty. Fails with
/// `kConflict` unless the user has it open.
void JoinTransaction(Call& call, const std::string& id);

/// Joins `preferred` unless that is null or was ended, and otherwise the session's current one, if
/// any. ADBC names no transaction for an ingest, and keeps prepared statements from one to the
/// next.
void JoinOrCurrent(Call& call, std::shared_ptr<ClientTransaction> preferred);

}  // namespace tarn::gateway::flight
