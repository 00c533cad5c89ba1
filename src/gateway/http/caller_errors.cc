#include "gateway/http/caller_errors.h"

#include <algorithm>

#include "base/current_error.h"
#include "base/display.h"
#include "base/log.h"
#include "base/random.h"
#include "gateway/http/status.h"

namespace tarn::gateway {

Error ErrorForCaller(bool is_caller_known, std::string request_id) {
  Error error = CurrentError();
  if (StatusOf(error.code()) < 500) return error;
  if (request_id.empty()) request_id = fmt::format("{:016x}", RandomId());
  const LogScope scope(request_id);
  const bool is_bug = error.code() == ErrorCode::kInternal;
  Log(is_bug ? LogLevel::kError : LogLevel::kWarning, "A request failed",
      {{"code", ErrorCodeName(error.code())}, {"cause", error.what()}});
  if (!is_bug && is_caller_known) return error;
  return {
      error.code(),
      fmt::format("{} The server's log has the cause, under the request id {}.",
                  is_bug ? "This is a bug in Tarn." : "The server cannot answer now.", request_id)};
}

LineAndColumn PlaceIn(std::string_view statement, Position position) {
  const std::string_view passed = statement.substr(0, position.offset);
  const std::string_view line = passed.substr(passed.rfind('\n') + 1);
  return {.line = 1 + std::ranges::count(passed, '\n'),
          .column = 1 + std::ssize(line) - std::ranges::count_if(line, ContinuesCharacter)};
}

}  // namespace tarn::gateway
