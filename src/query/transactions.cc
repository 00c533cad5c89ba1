#include "query/transactions.h"

#include <algorithm>
#include <ranges>

#include "base/random.h"
#include "base/text.h"

namespace tarn::query {
namespace {

constexpr size_t kMaxFixedTables = 1000;
constexpr size_t kMaxSavepoints = 1000;
constexpr size_t kMaxSavepointBytes = 255;
constexpr std::ptrdiff_t kMaxTransactionsOfUser = 256;
constexpr size_t kMaxTransactions = 20'000;

[[noreturn]] void FailOnLostState(const std::vector<std::string>& name, std::string_view what) {
  Fail(ErrorCode::kConflict,
       "Table {} {} since this transaction first read it. End the transaction, and try again.",
       Join(name, "."), what);
}

[[noreturn]] void FailOnEndedTransaction() {
  Fail(ErrorCode::kConflict,
       "The session's transaction is no longer open: it has ended, was idle for too long, or is "
       "on another server. Run ROLLBACK, and start a new one.");
}

}  // namespace

iceberg::Table Transaction::Fix(const std::vector<std::string>& name,
                                const iceberg::Table& current) {
  const iceberg::TableMetadata& now = current.metadata();
  if (!current.metadata_location()) {
    Fail(ErrorCode::kNotSupported,
         "Table {} cannot be read in a transaction: its catalog names no metadata file.",
         Join(name, "."));
  }
  std::vector<std::string> folded;
  std::ranges::transform(name, std::back_inserter(folded), FoldName);
  std::string file;
  {
    const std::scoped_lock lock(mutex_);
    if (!uuids_.contains(folded) && uuids_.size() >= kMaxFixedTables) {
      Fail(ErrorCode::kLimitExceeded, "A transaction may read at most {} tables.", kMaxFixedTables);
    }
    if (uuids_.try_emplace(std::move(folded), now.uuid).first->second != now.uuid) {
      FailOnLostState(name, "has been replaced by another");
    }
    file = metadata_files_.try_emplace(now.uuid, *current.metadata_location()).first->second;
  }
  if (file == current.metadata_location()) return current;

  constexpr std::string_view kExpired = "has lost the snapshot that it had, which has expired";
  std::optional<iceberg::Table> fixed;
  try {
    fixed = iceberg::Table::Load(current.access(), std::move(file));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kFileNotFound) throw;
    FailOnLostState(name, kExpired);
  }
  const iceberg::TableMetadata& then = fixed->metadata();
  const iceberg::Snapshot* snapshot = then.current_snapshot();
  if (snapshot != nullptr && now.FindSnapshot(snapshot->id) == nullptr) {
    FailOnLostState(name, kExpired);
  }
  // Policies follow a column through the schemas that the table has now.
  if (now.FindSchema(then.current_schema_id) == nullptr) FailOnLostState(name, kExpired);
  return *std::move(fixed);
}

void Transaction::AdmitFiles(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  if (!is_repeatable_) return;
  Fail(ErrorCode::kNotSupported,
       "{} cannot be read with REPEATABLE READ, as plain files have no snapshots. Use READ "
       "COMMITTED, or no transaction.",
       name);
}

void Transaction::SetIsolation(sql::ast::TransactionControl::Isolation isolation) {
  using enum sql::ast::TransactionControl::Isolation;
  if (isolation == kSerializable) {
    Fail(ErrorCode::kNotSupported,
         "The isolation level SERIALIZABLE is not supported: each table is fixed when it is first "
         "read, and not all at once. Use REPEATABLE READ.");
  }
  const std::scoped_lock lock(mutex_);
  if (isolation != kUnsaid) is_repeatable_ = isolation == kRepeatableRead;
}

void Transaction::AddSavepoint(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (!savepoints_.empty() && SameName(savepoints_.back().first, name)) {
    ++savepoints_.back().second;
    return;
  }
  if (savepoints_.size() >= kMaxSavepoints || name.size() > kMaxSavepointBytes) {
    Fail(ErrorCode::kLimitExceeded,
         "A transaction may have {} savepoints, with names of up to {} bytes.", kMaxSavepoints,
         kMaxSavepointBytes);
  }
  savepoints_.emplace_back(name, 1);
}

void Transaction::DropSavepoints(const std::string& name, bool itself) {
  const std::scoped_lock lock(mutex_);
  size_t kept = savepoints_.size();
  while (kept > 0 && !SameName(savepoints_[kept - 1].first, name)) --kept;
  if (kept == 0) Fail(ErrorCode::kResourceNotFound, "There is no savepoint {}.", name);
  savepoints_.resize(kept);
  if (itself && --savepoints_.back().second == 0) savepoints_.pop_back();
}

std::string Transactions::Add(const std::string& user_id,
                              std::shared_ptr<Transaction> transaction) {
  std::string id = RandomUuid();
  const std::scoped_lock lock(mutex_);
  const std::ranges::subrange own(open_.lower_bound({user_id, ""}),
                                  open_.lower_bound({user_id + '\0', ""}));
  if (std::ranges::distance(own) >= kMaxTransactionsOfUser) {
    open_.erase(
        std::ranges::min_element(own, {}, [](const auto& each) { return each.second.used; }));
  }
  if (open_.size() >= kMaxTransactions) {
    Fail(ErrorCode::kTooManyRequests,
         "The server has {} open transactions, and no room for more. Try again later.",
         open_.size());
  }
  open_[{user_id, id}] = {std::move(transaction), std::chrono::steady_clock::now()};
  return id;
}

std::shared_ptr<Transaction> Transactions::Find(const std::string& user_id, const std::string& id) {
  if (id.empty()) return nullptr;
  const std::scoped_lock lock(mutex_);
  const auto found = open_.find({user_id, id});
  if (found == open_.end() || HasExpired(found->second)) return nullptr;
  found->second.used = std::chrono::steady_clock::now();
  return found->second.transaction;
}

void Transactions::End(const std::string& user_id, const std::string& id) {
  const std::scoped_lock lock(mutex_);
  open_.erase({user_id, id});
}

void Transactions::Expire() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(open_, [&](const auto& each) { return HasExpired(each.second); });
}

bool Transactions::HasExpired(const Open& open) const {
  return idle_limit_ && std::chrono::steady_clock::now() - open.used >= *idle_limit_;
}

void CheckTransactionAllows(const Context& context, const StatementKind& kind) {
  if (context.state.transaction.empty()) return;
  if (context.transaction == nullptr) FailOnEndedTransaction();
  if (kind.effect != StatementKind::Effect::kWrite) return;
  Fail(ErrorCode::kNotSupported,
       "{} is not supported inside a transaction, and has changed nothing. A transaction only "
       "reads: each write commits by itself. End the transaction, and turn autocommit on, as with "
       "setAutoCommit(true) in JDBC or autocommit=True in Python.",
       kind.name);
}

Result Run(const Context& context, Transactions& transactions,
           const sql::ast::TransactionControl& control) {
  using enum sql::ast::TransactionControl::Action;
  const std::string& user_id = context.catalogs.principal().id;
  std::string& id = context.state.transaction;
  if (control.action == kStart) {
    if (context.transaction != nullptr) {
      Fail(ErrorCode::kInvalidArgument, "A transaction is open already, and they do not nest.");
    }
    auto started = std::make_shared<Transaction>();
    started->SetIsolation(control.isolation);
    id = transactions.Add(user_id, std::move(started));
    return {};
  }
  if (id.empty()) {
    Fail(ErrorCode::kInvalidArgument,
         "No transaction is open. Each statement so far has committed by itself.");
  }
  if (control.action == kCommit || control.action == kRollback) {
    // It has nothing to keep or to undo, so it does not matter whether it had ended already.
    transactions.End(user_id, std::exchange(id, ""));
  } else if (context.transaction == nullptr) {
    FailOnEndedTransaction();
  } else if (control.action == kSetModes) {
    context.transaction->SetIsolation(control.isolation);
  } else if (control.action == kSavepoint) {
    context.transaction->AddSavepoint(control.savepoint);
  } else {
    context.transaction->DropSavepoints(control.savepoint, /*itself=*/control.action == kRelease);
  }
  return {};
}

}  // namespace tarn::query
