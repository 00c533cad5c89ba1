#include "sql/runtime/failure_kernels.h"

#include "sql/runtime/datum.h"

namespace tarn::sql::runtime {
namespace {

using Row = std::span<const Datum>;

Datum Raise(Context& context, Row row) {
  return context.Reject(ErrorCode::kInvalidArgument, "{:.4000}",
                        row[0].is_null() ? "null" : row[0].text());
}

Datum UnlessRefused(Context& /*context*/, Row row) {
  const bool is_refused =
      row[1].is_null() ? row[0].is_null() : !row[0].is_null() && row[0].value() == row[1].value();
  if (is_refused) Fail(ErrorCode::kNotSupported, "{}", row[2].text());
  return row[0];
}

Datum FrameOffset(Context& context, Row row) {
  const Value& value = row[0].value();
  const auto* integer = std::get_if<int64_t>(&value);
  const auto* digits = std::get_if<Int128>(&value);
  const auto* real = std::get_if<double>(&value);
  if ((integer != nullptr && *integer >= 0) || (digits != nullptr && *digits >= 0) ||
      (real != nullptr && *real >= 0)) {
    return row[0];
  }
  return context.Reject(ErrorCode::kInvalidArgument,
                        "A window frame's offset cannot be negative or NULL.");
}

}  // namespace

void AddFailureKernels(KernelTable& table) {
  table.AddGeneral("raise_error", Raise);
  table.AddGeneral("unless_refused", UnlessRefused);
  table.AddGeneral("frame_offset", FrameOffset);
}

}  // namespace tarn::sql::runtime
