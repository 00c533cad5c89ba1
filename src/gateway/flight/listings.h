#pragma once

// The metadata calls about what there is. They read `system.jdbc` as the caller, and so show only
// what that user may see.

#include <arrow/flight/sql/server.h>

#include <memory>

#include "gateway/flight/call.h"

namespace tarn::gateway::flight {

std::shared_ptr<arrow::Schema> TablesSchema(const arrow::flight::sql::GetTables& command);

std::unique_ptr<arrow::flight::FlightDataStream> ListCatalogs(Call& call);
std::unique_ptr<arrow::flight::FlightDataStream> ListSchemas(
    Call& call, const arrow::flight::sql::GetDbSchemas& command);
std::unique_ptr<arrow::flight::FlightDataStream> ListTables(
    Call& call, const arrow::flight::sql::GetTables& command);
std::unique_ptr<arrow::flight::FlightDataStream> ListTableTypes(Call& call);

}  // namespace tarn::gateway::flight
