#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "files/text/notation.h"
#include "sql/data_type.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace tarn::files {

enum class Fit : uint8_t {
  kFits,
  /// It has two readings, and the notation does not say which.
  kAmbiguous,
  kMisfit,
};

/// Parses texts into an array of `engine::ToArrowType` of a column's type. A lenient notation never
/// rounds a decimal; another does, as CAST would.
class ColumnBuilder {
 public:
  /// Fails with kNotSupported for a nested type or an interval.
  ColumnBuilder(sql::Field column, Notation notation);

  /// Appends nothing unless it fits. Blank text is null, except in a string or binary column.
  [[nodiscard]] Fit Append(std::string_view text);
  /// A misfit if the column is NOT NULL.
  [[nodiscard]] Fit AppendNull();

  /// Throws the error for a `text` that did not fit, or for a null if it is empty. `where` is such
  /// as "a.csv, line 7"; the column is added.
  [[noreturn]] void Reject(Fit fit, std::string_view text, std::string_view where) const;

  void set_notation(Notation notation) { notation_ = std::move(notation); }
  /// Makes room for about so many values, and bytes of text.
  void Reserve(size_t rows, size_t text_bytes);
  size_t size() const { return size_; }
  size_t text_bytes() const { return used_; }

  /// Leaves the builder empty.
  std::shared_ptr<arrow::Array> Finish();

 private:
  Fit AppendParsed(std::string_view text);
  Fit AppendNumber(std::string_view text);
  Fit AppendUnusualNumber(std::string_view text);
  Fit AppendInteger(int64_t value);
  Fit AppendDatetime(std::string_view text);
  Fit AppendUuid(std::string_view text);
  template <typename T>
  Fit Put(T value);
  char* Extend(size_t bytes);

  sql::Field column_;
  Notation notation_;
  /// The bytes of one value, or 0 if they vary.
  size_t width_;
  size_t size_ = 0;
  /// Its first `used_` bytes are the values.
  std::string values_;
  size_t used_ = 0;
  std::vector<int32_t> offsets_ = {0};
  std::vector<uint32_t> null_rows_;
};

}  // namespace tarn::files
