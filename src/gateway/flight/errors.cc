#include "gateway/flight/errors.h"

#include <arrow/flight/types.h>

#include "base/display.h"
#include "gateway/http/caller_errors.h"
#include "gateway/http/status.h"

namespace tarn::gateway::flight {
namespace {

/// A message travels twice in the trailers, and clients take only 8 KiB of those.
std::string Shorten(std::string message) {
  size_t size = 1200;
  if (message.size() <= size) return message;
  while (size > 0 && ContinuesCharacter(message[size])) --size;
  message.resize(size);
  return message + "…";
}

arrow::Status ToStatus(ErrorCode code, std::string_view text) {
  using arrow::flight::FlightStatusCode;
  std::string message = Shorten(fmt::format("{}: {}", ErrorCodeName(code), text));
  const auto with_detail = [&](FlightStatusCode detail) {
    // Arrow goes on with ". Detail:".
    if (message.ends_with('.')) message.pop_back();
    return arrow::flight::MakeFlightError(detail, message);
  };
  if (code == ErrorCode::kCancelled) return with_detail(FlightStatusCode::Cancelled);
  if (code == ErrorCode::kTimeLimit) return with_detail(FlightStatusCode::TimedOut);
  if (code == ErrorCode::kAlreadyExists) return arrow::Status::AlreadyExists(message);
  switch (StatusOf(code)) {
    // Never UNIMPLEMENTED, which ADBC takes to be about the call, and hides.
    case 400:
      return arrow::Status::Invalid(message);
    case 401:
      return with_detail(FlightStatusCode::Unauthenticated);
    case 403:
      return with_detail(FlightStatusCode::Unauthorized);
    case 404:
      return arrow::Status::KeyError(message);
    case 429:
    case 503:
      return with_detail(FlightStatusCode::Unavailable);
    case 500:
      return with_detail(FlightStatusCode::Internal);
    default:
      return arrow::Status::UnknownError(message);
  }
}

}  // namespace

arrow::Status CurrentStatus(bool is_caller_known) {
  const Error error = ErrorForCaller(is_caller_known);
  return ToStatus(error.code(), error.what());
}

Error Locate(const Error& error, std::string_view statement) {
  if (!error.position()) return error;
  const auto [line, column] = PlaceIn(statement, *error.position());
  return {error.code(), fmt::format("{} (line {}, column {})", error.what(), line, column)};
}

void Check(const arrow::Status& status) {
  if (status.ok()) return;
  Fail(status.IsOutOfMemory() ? ErrorCode::kOutOfMemory : ErrorCode::kInternal, "Arrow failed: {}",
       status.message());
}

}  // namespace tarn::gateway::flight
