#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "access/principal.h"
#include "engine/engine.h"
#include "query/backend.h"
#include "query/description.h"
#include "query/format/page.h"
#include "query/history/history_filter.h"
#include "query/history/query_record.h"
#include "query/history/query_stream.h"
#include "query/load/load_request.h"
#include "query/saved_session.h"
#include "sql/parameter_values.h"

namespace tarn::query {

/// All numbers are above 0, but `max_queued` may be 0.
struct QueriesOptions {
  /// Where results are kept, in a private folder of this process. Created if it is missing.
  std::string results_folder;
  int max_running = 8;
  int max_queued = 200;
  /// Counted from submission. A default above the maximum is the maximum.
  int64_t default_time_limit_seconds = 3600;
  int64_t max_time_limit_seconds = 86'400;
  /// Counted from when the query ended, or a page was last fetched.
  int64_t result_retention_seconds = 3600;
  /// For all results together. Those unused for longest make room for new ones.
  uint64_t max_result_bytes = uint64_t{10} << 30;
  int64_t history_retention_seconds = int64_t{30} * 86'400;
  /// A query counts as lost once its server has given no sign of life for so long.
  int64_t lease_seconds = 15;
  /// How long the consumer of a stream may stay away. Only a fifth of that, if the query waits for
  /// it while others wait for their turn.
  int64_t idle_seconds = 300;
  /// A transaction ends once it has had no statement for so long.
  int64_t transaction_idle_seconds = 3600;
};

struct Submission {
  std::string sql;
  std::string dialect = "spark";
  SavedSession session;
  std::optional<int64_t> time_limit_seconds;
  /// They are left out of the history.
  sql::ParameterValues parameters;
  /// If set, this is run, and `sql` is only what the history shows.
  std::shared_ptr<const LoadRequest> load;
  /// If set, it takes the place of `session`. Its time zone must be one that `TimeZone` gave.
  std::optional<SessionState> state;
  /// For further rows of an INSERT, in the same commit: see query/many_rows.h.
  std::vector<sql::ParameterValues> more_rows;
  /// If set, it runs with this user's rights, and stays the caller's query. Nothing checks that the
  /// caller may do so.
  std::optional<access::Principal> as_user;
  /// For the history: how it came, and what its client calls itself, if anything.
  std::string protocol = "api";
  std::string client;
};

/// Of this server.
struct QueryCounts {
  /// Now.
  int64_t queued = 0;
  int64_t running = 0;
  uint64_t result_bytes = 0;
  /// Since the start.
  int64_t succeeded = 0;
  int64_t failed = 0;
  int64_t cancelled = 0;
};

struct ResultPage {
  Page page;
  /// That of the query.
  std::string dialect;
  /// Where the next page starts, unless this is the last.
  std::optional<int64_t> next_row;
  /// That of the query's session.
  std::string time_zone;
};

struct WholeResult {
  std::vector<sql::Field> columns;
  /// That of the query's session.
  std::string time_zone;
  /// Fails if the result is dropped meanwhile. Must not outlive its `Queries`.
  std::unique_ptr<engine::BatchStream> rows;
};

struct HistoryPage {
  /// Newest first, and without their sessions.
  std::vector<QueryRecord> queries;
  bool has_more = false;
};

/// Runs statements in the background, keeps their results for a while, and their history in the
/// metastore, where the queries of other servers are found too. Thread-safe.
///
/// A query is seen by its owner and by admins. For others it fails with `kQueryNotFound`. Only
/// admins get its counts and plan if policies restricted it, or if it ran with an admin's rights.
class Queries {
 public:
  Queries(const Backend& backend, QueriesOptions options);
  ~Queries();

  /// Gives the query once it has ended, or after `wait`. What is wrong with the statement fails the
  /// query and not this call. Fails with `kTooManyRequests` if the queue is full.
  QueryRecord Submit(const access::Principal& caller, Submission submission,
                     std::chrono::milliseconds wait = {});
  /// Like `Submit`, but the rows are pulled from the stream, and are not kept.
  std::unique_ptr<QueryStream> Open(const access::Principal& caller, Submission submission);
  QueryRecord Get(const access::Principal& caller, const std::string& id,
                  std::chrono::milliseconds wait = {});

  /// Asks the query to stop, and waits a moment for that. A write that has committed succeeds.
  QueryRecord Cancel(const access::Principal& caller, const std::string& id);

  /// Up to `max_rows` rows, and fewer if they are large. Only for the owner. Fails with `kConflict`
  /// unless the query has succeeded, and with `kResourceNotFound` if this server lacks the result.
  ResultPage Fetch(const access::Principal& caller, const std::string& id, int64_t first_row,
                   int64_t max_rows);
  /// Fails as `Fetch`, also with `kConflict` if there are no columns, and with `kTooManyRequests`
  /// while many such results are open.
  WholeResult Download(const access::Principal& caller, const std::string& id);

  /// As query/history/executed_plan.h spells it. Empty if there is none, or none for the caller.
  std::string GetPlan(const access::Principal& caller, const std::string& id);

  /// The queries before the one with the id `before`, or the latest if that is empty.
  HistoryPage List(const access::Principal& caller, const std::string& before, size_t count,
                   const HistoryFilter& filter = {});

  /// See `Session::Complete`.
  std::vector<std::string> Complete(const access::Principal& caller, const Submission& statement,
                                    std::string_view prefix);

  /// See `Session::Describe`. It runs on the calling thread, and is left out of the history.
  Description Describe(const access::Principal& caller, const Submission& statement);

  /// Ends the transaction of a client that has gone, if it has one. Never throws.
  void Abandon(const access::Principal& caller, const SessionState& session);

  QueryCounts counts() const;

  /// Ends all queries and all waiting, and writes the history. `Submit` fails with
  /// `kServerUnavailable` from then on. May be called again.
  void Stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tarn::query
