#pragma once

// How one value is spelt. `values` must be laid out as engine/arrow_types.h says for `type`.

#include <cstdint>
#include <string>

#include "base/time_zone.h"
#include "sql/data_type.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace tarn::query {

/// As Spark shows it: `[1, NULL]`, `{a -> 1}`, `{1, x}`, and instants in `zone`. Binary is hex.
void AppendText(const arrow::Array& values, int64_t row, const sql::DataType& type,
                const TimeZone& zone, std::string& out);

/// As docs/cli.md defines it, with instants in UTC.
void AppendJson(const arrow::Array& values, int64_t row, const sql::DataType& type,
                std::string& out);

/// For the cell of a grid or a spreadsheet: as `AppendText`, but a nested value is JSON, whose
/// instants are in `zone` too.
void AppendCellText(const arrow::Array& values, int64_t row, const sql::DataType& type,
                    const TimeZone& zone, std::string& out);

}  // namespace tarn::query
