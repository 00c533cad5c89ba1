#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "query/history/query_record.h"
#include "query/session_state.h"
#include "query/statement_kind.h"
#include "sql/data_type.h"

namespace arrow {
class RecordBatch;
}  // namespace arrow

namespace tarn::query {

/// What is known of a result before its rows. Any statement but a read has by then had its whole
/// effect, and has succeeded.
struct Heading {
  StatementKind kind;
  /// Empty if there are no rows to fetch. Some statements that are not reads have a row too.
  std::vector<sql::Field> columns;
  /// How many rows a write inserted, changed or removed.
  std::optional<int64_t> affected_rows;
  /// What the next statement should run in. One that fails leaves the session as it was.
  SessionState session;
};

/// A query whose rows go straight to one consumer. It is computed only a few MiB ahead of what has
/// been fetched, and counts as running until its last row is that near. Thread-safe; must not
/// outlive its `Queries`.
///
/// It has its id and its place among the queued at once, but starts only at the first `Wait` or
/// `Next`. A consumer that calls nothing for `QueriesOptions::idle_seconds` loses it.
class QueryStream {
 public:
  struct Fetched {
    /// Has rows, and `engine::ToArrowSchema(columns)`. Null at the end, and if the time ran out.
    std::shared_ptr<arrow::RecordBatch> batch;
    /// All rows have been given, and the query has succeeded.
    bool ended = false;
  };

  /// Cancels the query and frees its rows, without waiting.
  virtual ~QueryStream() = default;

  virtual const std::string& id() const = 0;

  // Both wait for at most `timeout`. Once the query has failed or was cancelled, they throw its
  // `Error`, at every call. Its position is an offset into the statement.

  /// Null if the time ran out. The heading lives as long as this, and does not change.
  virtual const Heading* Wait(std::chrono::milliseconds timeout) = 0;
  virtual Fetched Next(std::chrono::milliseconds timeout) = 0;

  /// Its state and progress, from memory, without a session or a profile. "Succeeded" may come
  /// before the last rows are fetched.
  virtual QueryRecord record() const = 0;

  /// Says that the consumer is still there.
  virtual void Touch() = 0;

  /// Does not wait: `Wait` and `Next` tell what came of it. A write that has committed succeeds.
  virtual void Cancel() = 0;
};

}  // namespace tarn::query
