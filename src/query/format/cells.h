#pragma once

// One value of a result, for the formats to spell. `values` must be laid out as
// engine/arrow_types.h says for `type`, and must not be null at `row`.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/decimal.h"
#include "sql/data_type.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace tarn::query {

/// A boolean as 0 or 1, an integer, or the days, months or microseconds of a date, a time, a
/// timestamp or an interval.
int64_t IntegerAt(const arrow::Array& values, int64_t row, const sql::DataType& type);
double FloatingAt(const arrow::Array& values, int64_t row, const sql::DataType& type);
Int128 UnscaledAt(const arrow::Array& decimals, int64_t row);
/// Of a string, JSON, a binary or a UUID.
std::string_view BytesAt(const arrow::Array& values, int64_t row, const sql::DataType& type);

/// The rows of `values` from `begin` to before `end`.
struct Elements {
  const arrow::Array& values;
  int64_t begin = 0;
  int64_t end = 0;
};

/// An array's elements, or a map's entries, which are structs of key and value.
Elements ElementsAt(const arrow::Array& values, int64_t row);
/// It has the rows of `structs`.
const arrow::Array& FieldOf(const arrow::Array& structs, size_t index);

/// A value that is not nested, as Spark spells it, but with instants in UTC, all six digits of a
/// second and all fields of an interval. Binary is hex.
std::string ScalarText(const arrow::Array& values, int64_t row, const sql::DataType& type);

}  // namespace tarn::query
