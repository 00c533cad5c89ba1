#pragma once

// Statements, plain and prepared. One runs when its FlightInfo is asked for, or when it is put as
// an update, and at no other time: a ticket only fetches rows, and only once.

#include <arrow/flight/sql/server.h>

#include <memory>
#include <string>

#include "gateway/flight/call.h"

namespace tarn::gateway::flight {

/// Answers once the columns are known, and so for any statement but a read once it has succeeded.
/// The total of records is then the number of rows that it changed.
std::unique_ptr<arrow::flight::FlightInfo> ExecuteText(
    Call& call, const std::string& sql, const arrow::flight::FlightDescriptor& descriptor);
std::unique_ptr<arrow::flight::FlightDataStream> FetchRows(Call& call, const std::string& ticket);
arrow::flight::CancelStatus CancelStatement(Call& call, const arrow::flight::FlightInfo& info);

/// These have no columns unless the statement is a read.
std::shared_ptr<arrow::Schema> DescribeText(Call& call, const std::string& sql);
std::shared_ptr<arrow::Schema> DescribePrepared(Call& call, const std::string& handle);

/// It keeps its dialect, but is bound anew for each run, in the session as that is then. It stays
/// in the call's transaction until that is ended: see `JoinOrCurrent`.
arrow::flight::sql::ActionCreatePreparedStatementResult Prepare(Call& call, const std::string& sql);
void ClosePrepared(Call& call, const std::string& handle);

/// The values hold for `ExecutePrepared` until others are bound.
void BindParameters(Call& call, const std::string& handle,
                    arrow::flight::FlightMessageReader& reader);

// Both run once for each row of values. For INSERT … VALUES, that is one commit.
std::unique_ptr<arrow::flight::FlightInfo> ExecutePrepared(
    Call& call, const std::string& handle, const arrow::flight::FlightDescriptor& descriptor);
int64_t UpdatePrepared(Call& call, const std::string& handle,
                       arrow::flight::FlightMessageReader& reader);

}  // namespace tarn::gateway::flight
