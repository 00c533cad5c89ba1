#pragma once

// Results as RowDescription and DataRow messages.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/time_zone.h"
#include "gateway/postgres/wire.h"
#include "sql/data_type.h"

namespace arrow {
class RecordBatch;
}  // namespace arrow

namespace tarn::gateway::postgres {

/// Which of some values are binary, and which are text.
class Formats {
 public:
  /// All are text.
  Formats() = default;
  /// As Bind lists them: none, one for all, or one for each.
  explicit Formats(Fields& message);

  /// Fails unless they fit so many values. `what` is like "columns".
  void Check(size_t count, std::string_view what) const;
  bool is_binary(size_t index) const {
    return !binary_.empty() && binary_[binary_.size() == 1 ? 0 : index];
  }

 private:
  std::vector<bool> binary_;
};

void AppendRowDescription(const std::vector<sql::Field>& columns, const Formats& formats,
                          std::string& out);

/// Instants in text are shown in `zone`. Fails with `kOverflow`, and appends nothing, for a value
/// that the binary format cannot hold.
void AppendDataRow(const arrow::RecordBatch& batch, int64_t row,
                   const std::vector<sql::Field>& columns, const Formats& formats,
                   const TimeZone& zone, std::string& out);

/// Text is the same in both formats.
void AppendTextRow(const std::vector<std::string>& values, std::string& out);

}  // namespace tarn::gateway::postgres
