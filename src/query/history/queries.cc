#include "query/history/queries.h"

#include <arrow/record_batch.h>

#include <algorithm>
#include <utility>

#include "metastore/metastore.h"
#include "query/history/downloads.h"
#include "query/history/runner.h"
#include "query/transactions.h"
#include "sql/dialect.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

using std::chrono::steady_clock;

/// Long enough for another server to notice.
constexpr std::chrono::seconds kCancelWait(3);

[[noreturn]] void FailOnUnknownQuery(const std::string& id) {
  Fail(ErrorCode::kQueryNotFound, "There is no query {}.",
       TimeOfQueryId(id) ? id : "with such an id");
}

std::chrono::seconds TimeLimit(const QueriesOptions& options, std::optional<int64_t> asked,
                               const SessionState& session) {
  // Ten years, so that no deadline overflows.
  const int64_t most = std::min<int64_t>(options.max_time_limit_seconds, 315'360'000);
  if (asked && (*asked < 1 || *asked > most)) {
    Fail(ErrorCode::kInvalidArgument, "On this server, a time limit is from 1 to {} seconds.",
         most);
  }
  const int64_t usual = session.time_limit_seconds.value_or(options.default_time_limit_seconds);
  return std::chrono::seconds(asked.value_or(std::min(usual, most)));
}

/// Takes out what the caller may not learn.
void ScreenRecord(QueryRecord& record, const access::Principal& caller) {
  if (record.user_id != caller.id) record.session.reset();
  if (record.is_profile_for_admins && !caller.admin) record.scanned.reset();
  record.plan.reset();
}

}  // namespace

struct Queries::State {
  Session OpenSession(const access::Principal& caller, const Submission& statement) {
    Backend shared = backend;
    shared.queries = &queries;
    shared.transactions = &transactions;
    return {shared, sql::FindDialect(statement.dialect), statement.as_user.value_or(caller),
            statement.state ? *statement.state : RestoreSession(statement.session)};
  }

  Queries& queries;
  const Backend backend;
  const QueriesOptions options;
  ResultStore results{options.results_folder, options.max_result_bytes,
                      std::chrono::seconds(options.result_retention_seconds)};
  Downloads downloads{results};
  History history{backend.metastore.pool(), options.lease_seconds,
                  options.history_retention_seconds};
  Transactions transactions{std::chrono::seconds(options.transaction_idle_seconds)};
  Runner runner{history, results, options, [this] {
                  results.Expire();
                  transactions.Expire();
                }};
};

Queries::Queries(const Backend& backend, QueriesOptions options)
    : state_(std::make_unique<State>(*this, backend, std::move(options))) {
  state_->history.Start([&runner = state_->runner](const std::string& id) { runner.Cancel(id); });
}

Queries::~Queries() { Stop(); }

QueryRecord Queries::Submit(const access::Principal& caller, Submission submission,
                            std::chrono::milliseconds wait) {
  Session session = state_->OpenSession(caller, submission);
  const auto limit = TimeLimit(state_->options, submission.time_limit_seconds, session.state());
  const History::Ticket ticket =
      state_->runner.Submit(caller, std::move(session), std::move(submission), limit);
  QueryRecord record = state_->history.Wait(ticket, steady_clock::now() + wait);
  ScreenRecord(record, caller);
  return record;
}

std::unique_ptr<QueryStream> Queries::Open(const access::Principal& caller, Submission submission) {
  Session session = state_->OpenSession(caller, submission);
  const auto limit = TimeLimit(state_->options, submission.time_limit_seconds, session.state());
  return state_->runner.Open(caller, std::move(session), std::move(submission), limit);
}

QueryRecord Queries::Get(const access::Principal& caller, const std::string& id,
                         std::chrono::milliseconds wait) {
  const auto deadline = steady_clock::now() + wait;
  std::optional<QueryRecord> record = state_->history.Find(id);
  if (!record || (record->user_id != caller.id && !caller.admin)) FailOnUnknownQuery(id);
  if (!record->finished && wait.count() > 0) record = state_->history.Find(id, deadline);
  if (!record) FailOnUnknownQuery(id);
  ScreenRecord(*record, caller);
  return *std::move(record);
}

QueryRecord Queries::Cancel(const access::Principal& caller, const std::string& id) {
  const QueryRecord record = Get(caller, id);
  // One that counts as lost may still be running.
  const bool may_run =
      !record.finished || (record.error && record.error->code() == ErrorCode::kCommitUnknown);
  if (may_run && !state_->runner.Cancel(id)) state_->history.RequestCancel(id);
  return Get(caller, id, kCancelWait);
}

ResultPage Queries::Fetch(const access::Principal& caller, const std::string& id, int64_t first_row,
                          int64_t max_rows) {
  const QueryRecord record = Get(caller, id);
  if (record.user_id != caller.id) {
    Fail(ErrorCode::kPermissionDenied, "Only the user who ran a query may fetch its result.");
  }
  if (record.error) {
    Fail(ErrorCode::kConflict, "Query {} has no result: {}", id, record.error->what());
  }
  if (!record.finished) {
    Fail(ErrorCode::kConflict, "Query {} is still {}. Wait until it has succeeded.", id,
         QueryStateName(record.state));
  }
  if (first_row != 0 && (first_row < 0 || first_row >= record.row_count.value_or(0))) {
    Fail(ErrorCode::kInvalidArgument, "The result of query {} has no such page.", id);
  }
  std::string time_zone = record.session ? record.session->time_zone : "UTC";
  if (record.columns.empty()) return {.dialect = record.dialect, .time_zone = std::move(time_zone)};
  std::optional<Page> page = state_->results.Read(id, first_row, max_rows, caller.admin);
  if (!page) {
    Fail(ErrorCode::kResourceNotFound,
         "Query {} succeeded, but this server does not have its result. A result is kept only by "
         "the server that ran the query, until it expires, its room is needed, or that server "
         "stops. One that a client fetched over a SQL protocol is not kept at all.",
         id);
  }
  int64_t next_row = first_row;
  for (const auto& batch : page->batches) next_row += batch->num_rows();
  return {*std::move(page), record.dialect,
          next_row < record.row_count ? std::optional(next_row) : std::nullopt,
          std::move(time_zone)};
}

WholeResult Queries::Download(const access::Principal& caller, const std::string& id) {
  ResultPage first = Fetch(caller, id, 0, 1);
  if (first.page.columns.empty()) {
    Fail(ErrorCode::kConflict, "Query {} has no result to download.", id);
  }
  return {std::move(first.page.columns), std::move(first.time_zone),
          state_->downloads.Open(caller, id, Get(caller, id).row_count.value_or(0))};
}

std::string Queries::GetPlan(const access::Principal& caller, const std::string& id) {
  // In this order, the record is no older than the plan, and so tells who may see that.
  std::string plan = state_->history.FindPlan(id);
  if (Get(caller, id).is_profile_for_admins && !caller.admin) plan.clear();
  return plan;
}

HistoryPage Queries::List(const access::Principal& caller, const std::string& before, size_t count,
                          const HistoryFilter& filter) {
  if (!before.empty() && !TimeOfQueryId(before)) {
    Fail(ErrorCode::kInvalidArgument, "The history has no such page.");
  }
  HistoryPage page{state_->history.List(caller.admin ? std::nullopt : std::optional(caller.id),
                                        filter, before, count + 1)};
  page.has_more = page.queries.size() > count;
  if (page.has_more) page.queries.pop_back();
  for (QueryRecord& record : page.queries) ScreenRecord(record, caller);
  return page;
}

std::vector<std::string> Queries::Complete(const access::Principal& caller,
                                           const Submission& statement, std::string_view prefix) {
  Session session = state_->OpenSession(caller, statement);
  sql::CheckStatementSize(statement.sql.size() + prefix.size());
  return session.Complete(statement.sql, prefix);
}

Description Queries::Describe(const access::Principal& caller, const Submission& statement) {
  return state_->OpenSession(caller, statement).Describe(statement.sql, statement.parameters);
}

void Queries::Abandon(const access::Principal& caller, const SessionState& session) {
  state_->transactions.End(caller.id, session.transaction);
}

QueryCounts Queries::counts() const { return state_->runner.counts(); }

void Queries::Stop() {
  state_->runner.Stop();
  state_->history.Stop();
}

}  // namespace tarn::query
