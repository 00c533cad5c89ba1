#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gateway/postgres/answer.h"
#include "gateway/postgres/caller.h"
#include "gateway/postgres/errors.h"
#include "gateway/postgres/prepared.h"
#include "gateway/postgres/settings.h"
#include "gateway/postgres/statement.h"

namespace tarn::gateway::postgres {

/// What a connection's statements do, with PostgreSQL's rules for transactions and settings.
///
/// A request is one Query message, or all messages up to a Sync. PostgreSQL makes one transaction
/// of it, whereas here each write commits by itself. So a run of the same INSERT is held back and
/// committed as one, other batches are refused unless the client has asked for them, and an error
/// after any commit in the request says what has not been undone.
class Session {
 public:
  /// The references must outlive it. Warnings are appended to `output`.
  Session(Caller& caller, Prepared& prepared, std::string& output, std::string catalog,
          Settings settings);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  const Settings& settings() const { return now_.settings; }
  /// As ReadyForQuery has it.
  char status() const;

  /// Fails if an error has left the transaction good only for rolling back, and this does not.
  void RequireUsable(const Statement& statement) const;

  /// Call when a statement follows a write that has not committed yet. Fails unless the client has
  /// accepted that they commit apart.
  void RequireSeparateCommits() const;
  /// Sees through EXECUTE.
  query::StatementKind KindOf(const Statement& statement, const sql::ParameterValues& values);

  /// A value is null where its type is open.
  query::Description Describe(const Statement& statement, sql::ParameterValues values);
  Answer Run(const Statement& statement, sql::ParameterValues values = {});

  /// Outside a transaction, holds back a statement with `inserted_rows`, and gives its tag. `bytes`
  /// is the size of `values`.
  std::string Hold(const Statement& statement, sql::ParameterValues values, size_t bytes);
  /// Commits what is held back. Running any other statement does so first, or is refused.
  void CommitHeld();

  /// Undoes what an error undoes, and adds to `error` what stays done.
  void Abort(Report& error);
  /// After `CommitHeld` or `Abort`.
  void EndRequest();

 private:
  /// What a rollback restores.
  struct Restorable {
    std::string catalog;
    Settings settings;

    bool operator==(const Restorable&) const = default;
  };

  struct Savepoint {
    std::string name;
    Restorable state;
    /// How often it was set in a row. Some drivers set one before each statement.
    size_t count = 1;
  };

  bool in_transaction() const { return !state_.transaction.empty(); }
  query::Submission SubmissionOf(const std::string& text, sql::ParameterValues values) const;
  Answer Submit(query::Submission statement);
  void RequireWritable(const query::StatementKind& kind) const;
  void NoteCommit(const std::string& tag, size_t statements);
  void Warn(std::string_view state, std::string message);

  /// In SQL's words.
  std::string Isolation() const;
  /// Call before `now_` is changed.
  void Remember();
  Answer RunCommand(const Command& command);
  Answer RunControl(const Statement& statement);
  void BeginTransaction(const Statement& statement);
  void EndTransaction(bool commits);
  void RunSavepoint(const Statement& statement);

  Caller& caller_;
  Prepared& prepared_;
  std::string& output_;
  const std::string first_catalog_;
  const std::string first_zone_;
  /// But for its catalog, database and time zone, which `now_` has.
  query::SessionState state_;
  Restorable now_;
  /// As of the start of the transaction or request, if anything has changed since.
  std::optional<Restorable> before_;
  std::vector<Savepoint> savepoints_;
  bool has_failed_ = false;

  std::optional<query::Submission> held_;
  size_t held_bytes_ = 0;
  /// The writes that have committed, but which the client may think that it can still undo.
  size_t committed_ = 0;
  std::string last_commit_;
};

}  // namespace tarn::gateway::postgres
