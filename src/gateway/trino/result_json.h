#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/time_zone.h"
#include "sql/data_type.h"

namespace arrow {
class Array;
class RecordBatch;
}  // namespace arrow

namespace tarn::gateway::trino {

/// Spells a result's columns and rows as Trino does. What the protocol cannot carry exactly fails
/// with `kNotSupported`.
class ResultJson {
 public:
  /// Without `takes_precision`, times and timestamps are rounded to milliseconds.
  ResultJson(const std::vector<sql::Field>& columns, const std::string& session_zone,
             bool takes_precision);

  /// An array of objects.
  const std::string& columns() const { return columns_json_; }
  /// Appends an array.
  void AppendRow(const arrow::RecordBatch& batch, int64_t row, std::string& out) const;

 private:
  /// A type as the client is told it.
  struct Shape {
    sql::DataType type;
    /// What an instant is shown in.
    TimeZone zone;
    std::vector<Shape> children;
  };

  Shape ShapeOf(const sql::DataType& type, const std::string& session_zone) const;
  std::string TypeText(const sql::DataType& type) const;
  std::string Signature(const sql::DataType& type) const;
  static std::string Text(const arrow::Array& values, int64_t row, const Shape& shape);
  static void Append(const arrow::Array& values, int64_t row, const Shape& shape, std::string& out);

  bool takes_precision_;
  std::vector<Shape> shapes_;
  std::string columns_json_;
};

}  // namespace tarn::gateway::trino
