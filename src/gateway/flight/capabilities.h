#pragma once

// The metadata calls about what the server and a dialect can do.

#include <arrow/flight/sql/server.h>

#include <memory>

#include "sql/dialect.h"

namespace tarn::gateway::flight {

/// Has every item that the JDBC driver reads, as that fails on a missing one.
arrow::flight::sql::SqlInfoResultMap SqlInfoOf(const sql::Dialect& dialect,
                                               bool offers_transactions);

/// Leaves out the items that `info` lacks.
std::unique_ptr<arrow::flight::FlightDataStream> ListSqlInfo(
    const arrow::flight::ServerCallContext& context,
    const arrow::flight::sql::SqlInfoResultMap& info,
    const arrow::flight::sql::GetSqlInfo& command);

std::unique_ptr<arrow::flight::FlightDataStream> ListTypes(
    const sql::Dialect& dialect, const arrow::flight::sql::GetXdbcTypeInfo& command);

}  // namespace tarn::gateway::flight
