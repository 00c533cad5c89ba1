#pragma once

// Transactions, which only read. A session has just the id of its own: the rest stays here, where
// no client can change it.

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "query/context.h"
#include "sql/ast/statement.h"

namespace tarn::query {

/// Thread-safe.
class Transaction {
 public:
  /// The table that is now `current`, as it was when the transaction first read it. Fails with
  /// `kConflict` if that state is gone, or `name` was then another table's.
  iceberg::Table Fix(const std::vector<std::string>& name, const iceberg::Table& current);
  /// For rows that have no snapshots. Fails if repeatable reads were asked for.
  void AdmitFiles(std::string_view name) const;

  void SetIsolation(sql::ast::TransactionControl::Isolation isolation);
  void AddSavepoint(const std::string& name);
  /// Drops the savepoints after the latest of that name, and with `itself` that one too.
  void DropSavepoints(const std::string& name, bool itself);

 private:
  mutable std::mutex mutex_;
  bool is_repeatable_ = false;
  /// The uuid that each folded name had, and the metadata file that each uuid had.
  std::map<std::vector<std::string>, std::string> uuids_;
  std::map<std::string, std::string> metadata_files_;
  /// Each with its number of repeats: some drivers set the same one before every statement.
  std::vector<std::pair<std::string, size_t>> savepoints_;
};

/// The open transactions of one process. Thread-safe.
class Transactions {
 public:
  /// One that has had no statement for `idle_limit` ends.
  explicit Transactions(std::optional<std::chrono::seconds> idle_limit = {})
      : idle_limit_(idle_limit) {}

  /// Gives its id. If the user has too many, the one that has gone unused for longest ends.
  std::string Add(const std::string& user_id, std::shared_ptr<Transaction> transaction);
  /// Null if it has ended, or is another user's.
  std::shared_ptr<Transaction> Find(const std::string& user_id, const std::string& id);
  void End(const std::string& user_id, const std::string& id);
  /// Frees those that have been idle for too long.
  void Expire();

 private:
  struct Open {
    std::shared_ptr<Transaction> transaction;
    std::chrono::steady_clock::time_point used;
  };

  bool HasExpired(const Open& open) const;

  const std::optional<std::chrono::seconds> idle_limit_;
  std::mutex mutex_;
  /// By the user's id and their own.
  std::map<std::pair<std::string, std::string>, Open> open_;
};

/// Fails unless a statement of this kind may run, given the session's transaction.
void CheckTransactionAllows(const Context& context, const StatementKind& kind);

Result Run(const Context& context, Transactions& transactions,
           const sql::ast::TransactionControl& control);

}  // namespace tarn::query
