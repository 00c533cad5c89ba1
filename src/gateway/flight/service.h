#pragma once

#include <arrow/flight/server.h>

#include <memory>

namespace tarn::gateway::flight {

/// Answers the calls of Flight SQL. It must be started with `MakeDoorkeeper` as its middleware.
std::unique_ptr<arrow::flight::FlightServerBase> MakeService();

}  // namespace tarn::gateway::flight
