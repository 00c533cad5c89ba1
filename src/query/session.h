#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "access/principal.h"
#include "engine/engine.h"
#include "query/backend.h"
#include "query/description.h"
#include "query/load/load_request.h"
#include "query/session_state.h"
#include "sql/data_type.h"
#include "sql/parameter_values.h"

namespace tarn::sql {
struct Dialect;
}  // namespace tarn::sql

namespace tarn::query {

/// What a statement gave back.
struct Result {
  /// Empty, with `rows` null, if the statement has no result.
  std::vector<sql::Field> columns;
  /// A query may still fail while its rows are fetched.
  std::unique_ptr<engine::BatchStream> rows;
  /// How many rows a write inserted, changed or removed.
  std::optional<int64_t> affected_rows;
  /// If false, the statement has had its whole effect, whatever becomes of `rows`.
  bool is_query = false;
  StatementKind kind;
};

/// One user's run of statements, with its current database and time zone. Not thread-safe.
class Session {
 public:
  /// `dialect` must outlive the session and its results. A catalog or database that `state` leaves
  /// empty is the default.
  Session(const Backend& backend, const sql::Dialect& dialect, access::Principal caller,
          SessionState state = {});

  /// Runs one statement. A write has either committed whole or left its table as it was, unless
  /// the error is `kCommitUnknown`. An error's position is an offset into `statement`.
  ///
  /// It runs under the policies, and with the user's groups, as they are now. `query_id` is for the
  /// audit and the log. `values` are for its parameters: see query/parameters.h, and for
  /// `more_rows` query/many_rows.h.
  Result Execute(std::string_view statement, const engine::Control& control = {},
                 const std::string& query_id = "", const sql::ParameterValues& values = {},
                 std::span<const sql::ParameterValues> more_rows = {});

  /// Changes nothing. What has columns or parameters to tell of is bound and authorised, and fails
  /// as running it would. `values` may be too few, and may hold null pointers, for the parameters
  /// whose types are to be found out. A NULL of some type will do for the others.
  Description Describe(std::string_view statement, const sql::ParameterValues& values = {});

  /// Loads files in one commit, with the promises of `Execute`. The result has one row: table,
  /// created, dryRun, files, rows, columns (each a name and a type) and notes.
  Result Load(const LoadRequest& request, const engine::Control& control = {},
              const std::string& query_id = "");

  /// The full spellings that the partly typed, possibly dotted name `prefix` could have: catalogs,
  /// databases, tables, functions, and the columns of the tables that `statement` mentions.
  std::vector<std::string> Complete(std::string_view statement, std::string_view prefix);

  const sql::Dialect& dialect() const { return dialect_; }
  /// As of the latest statement.
  const access::Principal& user() const { return caller_; }
  const SessionState& state() const { return state_; }
  const std::string& current_catalog() const { return state_.environment.catalog; }
  const std::string& current_database() const { return state_.environment.database; }
  const std::string& time_zone() const { return state_.environment.time_zone; }

 private:
  /// Brings the user and the environment up to date.
  const access::Principal& Refresh();

  /// Unless the backend has them.
  std::shared_ptr<Transactions> own_transactions_;
  Backend backend_;
  access::Principal caller_;
  const sql::Dialect& dialect_;
  SessionState state_;
};

}  // namespace tarn::query
