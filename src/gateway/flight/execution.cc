#include "gateway/flight/execution.h"

#include <utility>

#include "gateway/flight/errors.h"
#include "gateway/flight/transactions.h"

namespace tarn::gateway::flight {
namespace {

constexpr std::chrono::milliseconds kBetweenChecks(100);

const query::Heading& AwaitHeading(Call& call, query::QueryStream& query) {
  std::optional<Error> interruption;
  while (true) {
    try {
      if (const query::Heading* heading = query.Wait(kBetweenChecks)) return *heading;
    } catch (const Error& error) {
      if (interruption && error.code() == ErrorCode::kCancelled) throw Error(*interruption);
      throw;
    }
    try {
      if (!interruption) call.CheckClient();
    } catch (const Error& error) {
      // A write may be past stopping, and must then not be reported as failed.
      interruption = error;
      query.Cancel();
    }
  }
}

void KeepSession(Call& call, const query::Heading& heading) {
  // What takes long must not undo what other calls have done to the session meanwhile.
  using enum query::StatementKind::Effect;
  const bool may_be_temporary = heading.kind.name == "DROP VIEW";
  if (heading.kind.is_read() || (heading.kind.effect == kWrite && !may_be_temporary)) return;
  ClientSession& session = call.session();
  call.shared().sessions.Resize(session.handle, query::SaveSession(heading.session).state.size());
  const std::scoped_lock lock(session.mutex);
  std::string own_transaction = std::exchange(session.state, heading.session).transaction;
  if (call.transaction()) session.state.transaction = std::move(own_transaction);
}

}  // namespace

query::Submission InSession(Call& call, std::string sql) {
  ClientSession& session = call.session();
  const std::scoped_lock lock(session.mutex);
  query::SessionState state = session.state;
  if (call.transaction()) state.transaction = call.transaction()->id;
  return {.sql = std::move(sql), .dialect = session.dialect, .state = std::move(state)};
}

Started Start(Call& call, query::Submission statement, Text text) {
  call.CheckClient();
  const std::string sql = statement.sql;
  statement.protocol = "flight";
  std::shared_ptr<query::QueryStream> query =
      call.shared().queries.Open(call.user(), std::move(statement));
  try {
    const query::Heading& heading = AwaitHeading(call, *query);
    KeepSession(call, heading);
    return {std::move(query), heading};
  } catch (const Error& error) {
    if (text == Text::kOurs) throw;
    throw Locate(error, sql);
  }
}

std::shared_ptr<arrow::RecordBatch> NextBatch(Call& call, query::QueryStream& query) {
  while (true) {
    call.CheckClient();
    query::QueryStream::Fetched fetched = query.Next(kBetweenChecks);
    if (fetched.batch || fetched.ended) return std::move(fetched.batch);
  }
}

int64_t RunUpdate(Call& call, query::Submission statement, Text text) {
  const auto [query, heading] = Start(call, std::move(statement), text);
  while (heading.kind.is_read() && NextBatch(call, *query)) {
  }
  return heading.affected_rows.value_or(0);
}

query::Description Describe(Call& call, const query::Submission& statement) {
  try {
    return call.shared().queries.Describe(call.user(), statement);
  } catch (const Error& error) {
    throw Locate(error, statement.sql);
  }
}

}  // namespace tarn::gateway::flight
