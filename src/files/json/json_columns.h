#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "files/json/json_options.h"
#include "files/json/json_tree.h"

namespace arrow {
class RecordBatch;
}  // namespace arrow

namespace tarn::files {

/// Turns records into batches, as `FormatReader::Read` gives them.
///
/// A key goes to the column that has its `KeyComment`, or else its name in any case. When
/// detecting, `MatchColumns` has the last word.
class JsonColumns {
 public:
  /// Asked about a date that has two readings.
  using DateOrderSource = std::function<DateOrder(const JsonNode&)>;

  /// `tree` gives the records, and must outlive this.
  JsonColumns(const std::vector<sql::Field>& columns, const std::vector<size_t>& wanted,
              const JsonOptions& options, const JsonTree& tree, DateOrderSource date_order);
  ~JsonColumns();

  /// Fails on a value that does not fit, after which this is of no more use.
  void Append(const JsonNode& record);

  int64_t rows() const { return rows_; }
  /// How many values there are at all depths, with the nulls.
  size_t values() const;
  /// Leaves this empty.
  std::shared_ptr<arrow::RecordBatch> Finish();

 private:
  struct Context;
  class Column;
  class Fields;

  std::unique_ptr<Context> context_;
  std::unique_ptr<Fields> fields_;
  int64_t rows_ = 0;
};

}  // namespace tarn::files
