#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/time_zone.h"
#include "query/history/query_stream.h"

namespace tarn::gateway::postgres {

/// What a statement gave, and how much of it has been sent.
struct Answer {
  /// For CommandComplete. If it is empty, the tag counts the rows that were sent.
  std::string tag;
  /// Empty if there are no rows.
  std::vector<sql::Field> columns;
  TimeZone zone;

  /// The rows are those of the stream, or else the texts. It is null once it has ended.
  std::unique_ptr<query::QueryStream> stream;
  std::vector<std::vector<std::string>> texts;
  std::shared_ptr<arrow::RecordBatch> batch;
  /// In `batch` or `texts`.
  int64_t next_row = 0;
};

}  // namespace tarn::gateway::postgres
