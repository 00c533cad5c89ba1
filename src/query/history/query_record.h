#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "engine/profile.h"
#include "query/saved_session.h"

namespace tarn::metastore {
struct StoredQuery;
}  // namespace tarn::metastore

namespace tarn::query {

enum class QueryState { kQueued, kRunning, kSucceeded, kFailed, kCancelled };

/// Like "queued".
std::string_view QueryStateName(QueryState state);
std::optional<QueryState> FindQueryState(std::string_view name);

struct ResultColumn {
  std::string name;
  /// As the query's dialect spells it.
  std::string type;
};

/// What is known of a query. Times are microseconds since 1970.
struct QueryRecord {
  std::string id;
  std::string user_id;
  std::string user;
  /// As `CutForHistory` leaves it.
  std::string sql;
  std::string dialect;
  /// Both as in `Submission`, and empty in what older versions stored.
  std::string protocol;
  std::string client;
  QueryState state = QueryState::kQueued;
  /// From 0 to 1.
  double progress = 0;
  int64_t submitted = 0;
  /// Set once it has left the queue to run.
  std::optional<int64_t> started;
  /// Set once the state is final.
  std::optional<int64_t> finished;

  /// While it runs, only its own server has the counts so far.
  std::optional<engine::ScanCounts> scanned;
  /// May be null. Only from its end until it is stored: see `History::FindPlan`.
  std::shared_ptr<const engine::PlanStep> plan;
  /// Whether those two could reveal what policies hide.
  bool is_profile_for_admins = false;

  // Set if it has succeeded.
  std::vector<ResultColumn> columns;
  std::optional<int64_t> row_count;
  std::optional<int64_t> affected_rows;

  /// Set if it has failed or was cancelled.
  std::optional<Error> error;
  /// What the next statement should run in. Only for the owner, once the query has ended.
  std::optional<SavedSession> session;
};

/// `text`, or its first 64 KiB and "…".
std::string CutForHistory(std::string_view text);

/// `text` made printable, and cut after 128 bytes.
std::string ClientLabel(std::string_view text);

/// Ids sort by time. `submitted` must differ for each query of a `server`.
std::string MakeQueryId(int64_t submitted, int64_t server);
/// When the query was submitted. Nothing if `id` is no query's id.
std::optional<int64_t> TimeOfQueryId(std::string_view id);

metastore::StoredQuery ToStored(const QueryRecord& record);
/// A query whose lease has run out by `now` comes back as failed.
QueryRecord FromStored(const metastore::StoredQuery& stored, int64_t now);

}  // namespace tarn::query
