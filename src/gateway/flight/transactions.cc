#include "gateway/flight/transactions.h"

#include <utility>

#include "gateway/flight/execution.h"
#include "sql/dialect.h"

namespace tarn::gateway::flight {
namespace {

std::shared_ptr<ClientTransaction> CurrentTransaction(Call& call) {
  ClientSession& session = call.session();
  const std::scoped_lock lock(session.mutex);
  return session.transaction && !session.transaction->was_ended ? session.transaction : nullptr;
}

}  // namespace

std::string OpenTransaction(Call& call) {
  const auto transaction = std::make_shared<ClientTransaction>();
  // With no id yet, this keeps the statement apart from the session's own transaction.
  call.set_transaction(transaction);
  query::Submission statement = InSession(call, "START TRANSACTION");
  statement.dialect = sql::SparkDialect().name;
  transaction->id = Start(call, std::move(statement), Text::kOurs).heading.session.transaction;
  call.shared().transactions.Add(transaction->id, call.user().id, transaction);
  ClientSession& session = call.session();
  const std::scoped_lock lock(session.mutex);
  if (!session.is_shared) session.transaction = transaction;
  return transaction->id;
}

void CloseTransaction(Call& call, const std::string& id) {
  if (id.empty()) Fail(ErrorCode::kInvalidArgument, "The id of the transaction to end is missing.");
  auto transaction = call.shared().transactions.Take(id, call.user().id);
  // It may have made room for newer ones.
  if (!transaction) transaction = CurrentTransaction(call);
  if (!transaction || transaction->id != id) return;
  transaction->was_ended = true;
  call.shared().queries.Abandon(call.user(), {.transaction = id});
}

void CloseCurrentTransaction(Call& call) {
  if (const auto current = CurrentTransaction(call)) CloseTransaction(call, current->id);
}

void JoinTransaction(Call& call, const std::string& id) {
  if (id.empty()) return;
  auto transaction = call.shared().transactions.Find(id, call.user().id);
  if (!transaction) {
    Fail(ErrorCode::kConflict,
         "There is no such transaction: it has ended, was idle for too long, or is on another "
         "server. Roll back, and begin a new one.");
  }
  call.set_transaction(std::move(transaction));
}

void JoinOrCurrent(Call& call, std::shared_ptr<ClientTransaction> preferred) {
  if (!preferred || preferred->was_ended) preferred = CurrentTransaction(call);
  if (preferred) JoinTransaction(call, preferred->id);
}

}  // namespace tarn::gateway::flight
