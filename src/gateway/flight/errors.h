#pragma once

// Between Arrow's statuses and our errors.

#include <arrow/result.h>

#include <string_view>
#include <utility>

#include "base/error.h"

namespace tarn::gateway::flight {

/// The exception being handled, as a client gets it: with the nearest of gRPC's codes, and the name
/// of ours at the start of the message. The cause of a bug goes only to the log, as does that of
/// any failure of the server before the caller is known.
arrow::Status CurrentStatus(bool is_caller_known = true);

/// `error`, with the line and the column of its position in `statement` added to its message.
Error Locate(const Error& error, std::string_view statement);

/// For calls that no input can fail.
void Check(const arrow::Status& status);

template <typename T>
T Check(arrow::Result<T> result) {
  Check(result.status());
  return std::move(result).ValueUnsafe();
}

}  // namespace tarn::gateway::flight
