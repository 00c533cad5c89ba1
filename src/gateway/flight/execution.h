#pragma once

// Running statements for a call. Each wait ends as soon as `Call::CheckClient` fails, which cancels
// the statement.

#include <memory>
#include <string>

#include "gateway/flight/call.h"

namespace tarn::gateway::flight {

/// Who wrote a statement. An error's position is of use only in the client's.
enum class Text { kClients, kOurs };

struct Started {
  std::shared_ptr<query::QueryStream> query;
  /// Lives as long as `query`.
  const query::Heading& heading;
};

/// `sql`, in the dialect and the state that the call's session has now, and in the call's
/// transaction.
query::Submission InSession(Call& call, std::string sql);

/// Runs a statement until it has a heading, and so any but a read to its end. What it changes in
/// its session is kept in the call's.
Started Start(Call& call, query::Submission statement, Text text = Text::kClients);

/// Null after the last.
std::shared_ptr<arrow::RecordBatch> NextBatch(Call& call, query::QueryStream& query);

/// Runs a statement to its end, and gives the number of rows that it changed. That is never -1, for
/// which the JDBC driver would run it again.
int64_t RunUpdate(Call& call, query::Submission statement, Text text = Text::kClients);

query::Description Describe(Call& call, const query::Submission& statement);

}  // namespace tarn::gateway::flight
