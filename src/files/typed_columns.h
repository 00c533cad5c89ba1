#pragma once

// What the formats share whose files state their columns' types.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/time_zone.h"
#include "files/format.h"

namespace arrow {
class Array;
}  // namespace arrow

namespace tarn::files {

/// Throws kInvalidArgument for an option that such a format does not have.
void CheckTypedOptions(std::string_view format, const FormatOptions& options);

/// The columns of all `files`, each in a type to which those of all the files widen. Calls
/// `columns_of` on several threads. Throws kTypeMismatch if there is no such type.
std::vector<sql::Field> MergeColumns(
    std::span<const InputFile> files, const Cancellation* cancellation,
    const std::function<std::vector<sql::Field>(const InputFile&)>& columns_of);

/// Turns one file's columns into those that `FormatReader::Read` was asked for.
class ColumnMapping {
 public:
  /// Throws kTypeMismatch if any of `columns` is stored in a type that does not widen to its own,
  /// and with `refuse_others` kColumnNotFound for what is stored but has no place among them.
  /// `zone` is that of wall-clock readings that are read as instants.
  ColumnMapping(InputFile file, std::vector<sql::Field> stored,
                const std::vector<sql::Field>& columns, const std::vector<size_t>& wanted,
                bool refuse_others, TimeZone zone = {});

  /// The indexes of the stored columns to read, ascending.
  const std::vector<size_t>& needed() const { return needed_; }

  /// `arrays` are the needed columns, in any of Arrow's forms for their types. Validates them.
  std::shared_ptr<arrow::RecordBatch> Apply(
      const std::vector<std::shared_ptr<arrow::Array>>& arrays, int64_t row_count) const;

 private:
  std::shared_ptr<arrow::Array> Convert(std::shared_ptr<arrow::Array> values,
                                        const sql::DataType& from, const sql::DataType& to) const;
  std::shared_ptr<arrow::Array> ConvertNested(const arrow::Array& values, const sql::DataType& from,
                                              const sql::DataType& to) const;

  InputFile file_;
  std::vector<sql::Field> stored_;
  std::vector<sql::Field> wanted_;
  /// For each of `wanted_`, its index in `stored_`.
  std::vector<std::optional<size_t>> places_;
  std::vector<size_t> needed_;
  TimeZone zone_;
};

}  // namespace tarn::files
