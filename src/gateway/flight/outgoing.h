#pragma once

// Rows for clients. Values are as engine/arrow_types.h says, except for these:
//
//   void                 null
//   intervals            month_day_nano, or duration[us]
//   uuid                 the extension arrow.uuid
//
// Fields of a struct get names that are not empty and that differ.

#include <arrow/flight/server.h>

#include <functional>
#include <memory>
#include <vector>

#include "sql/dialect.h"

namespace tarn::gateway::flight {

/// With the name of its type in `dialect`, and its precision, as Flight SQL's metadata.
std::shared_ptr<arrow::Field> ClientField(const sql::Field& column, const sql::Dialect& dialect);

/// For the result of a statement. Every column is nullable.
std::shared_ptr<arrow::Schema> ResultSchema(const std::vector<sql::Field>& columns,
                                            const sql::Dialect& dialect);

/// Gives the engine's batches, and then null. May throw.
using BatchSupply = std::function<std::shared_ptr<arrow::RecordBatch>()>;

/// Sends them as `schema` without copying them, in messages that any client takes. It asks for a
/// batch only once the client has room for the last.
std::unique_ptr<arrow::flight::FlightDataStream> SendRows(std::shared_ptr<arrow::Schema> schema,
                                                          BatchSupply supply);
/// `batch` may be null.
std::unique_ptr<arrow::flight::FlightDataStream> SendBatch(
    std::shared_ptr<arrow::Schema> schema, std::shared_ptr<arrow::RecordBatch> batch);

}  // namespace tarn::gateway::flight
