#pragma once

// A whole result as a file, made piece by piece in bounded memory.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/time_zone.h"
#include "engine/engine.h"

namespace tarn::query {

/// Gives the next bytes, and none at the end. Throws what the rows throw. For one thread at a time.
using ResultFile = std::function<std::string()>;

/// As in RFC 4180, with a header. NULL is an empty field, and the empty string `""`. Values are
/// spelt by `AppendCellText`, and what a spreadsheet would take for a formula gets an apostrophe.
ResultFile MakeCsvFile(std::vector<sql::Field> columns, TimeZone zone,
                       std::shared_ptr<engine::BatchStream> rows);

/// Columns and fields get names that differ in more than case. Intervals are integers, as in
/// engine/arrow_types.h.
ResultFile MakeParquetFile(const std::vector<sql::Field>& columns,
                           std::shared_ptr<engine::BatchStream> rows);

}  // namespace tarn::query
