#pragma once

// Rows from clients.

#include <arrow/flight/server.h>

#include <memory>
#include <vector>

#include "gateway/flight/call.h"
#include "sql/data_type.h"

namespace tarn::gateway::flight {

/// Columns that hold every value of the schema's, down to microseconds. All are nullable. Fails
/// with `kNotSupported` for a type that SQL lacks.
std::vector<sql::Field> ColumnsOf(const arrow::Schema& schema);

/// Reads what a client puts, and trusts none of it. For the call's own thread. Both arguments must
/// outlive it.
class IncomingRows {
 public:
  IncomingRows(Call& call, arrow::flight::FlightMessageReader& reader);

  /// Empty if the client sent no schema.
  const std::vector<sql::Field>& columns() const { return columns_; }

  /// The next batch as `engine::ToArrowSchema(columns())`, or null once the client has said that it
  /// has sent all. Fails if the client has gone instead, a message is damaged, or a value would
  /// change.
  std::shared_ptr<arrow::RecordBatch> Next();

 private:
  Call& call_;
  arrow::flight::FlightMessageReader& reader_;
  std::vector<sql::Field> columns_;
};

}  // namespace tarn::gateway::flight
