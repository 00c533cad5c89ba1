#pragma once

#include <arrow/flight/sql/server.h>

#include <cstdint>

#include "gateway/flight/call.h"

namespace tarn::gateway::flight {

/// Keeps the client's rows as an upload until all have come, so that a slow client holds up no
/// query. Then stores them by one CREATE TABLE AS, REPLACE TABLE AS or INSERT BY NAME, and gives
/// their number.
int64_t Ingest(Call& call, const arrow::flight::sql::StatementIngest& command,
               arrow::flight::FlightMessageReader& reader);

}  // namespace tarn::gateway::flight
