#include "gateway/postgres/errors.h"

#include <algorithm>

#include "base/display.h"
#include "base/text.h"
#include "gateway/http/caller_errors.h"
#include "gateway/postgres/wire.h"

namespace tarn::gateway::postgres {

std::string_view StateOf(ErrorCode code) {
  using enum ErrorCode;
  switch (code) {
    case kSyntaxError:
      return "42601";
    case kInvalidArgument:
      return "22023";
    case kNotSupported:
      return "0A000";
    case kTypeMismatch:
      return "42804";
    case kInvalidGrouping:
      return "42803";
    case kAmbiguousName:
      return "42702";
    case kCatalogNotFound:
      return "3D000";
    case kDatabaseNotFound:
      return "3F000";
    case kTableNotFound:
      return "42P01";
    case kColumnNotFound:
      return "42703";
    case kFunctionNotFound:
      return "42883";
    case kResourceNotFound:
    case kQueryNotFound:
      return "42704";
    case kAlreadyExists:
      return "42710";
    case kInUse:
      return "55006";
    case kUnauthenticated:
      return "28P01";
    case kPermissionDenied:
      return "42501";
    case kInvalidCast:
      return "22P02";
    case kOverflow:
      return "22003";
    case kDivisionByZero:
      return "22012";
    case kNullInRequiredColumn:
      return "23502";
    case kTooManyRows:
      return "21000";
    case kLimitExceeded:
      return "54000";
    case kOutOfMemory:
      return "53200";
    case kDiskFull:
      return "53100";
    case kTooManyRequests:
      return "53000";
    case kTimeLimit:
    case kCancelled:
      return "57014";
    case kConflict:
      return "40001";
    case kFileNotFound:
      return "58P01";
    case kCorruptFile:
      return "XX001";
    case kStorageDenied:
    case kStorageFailure:
      return "58030";
    case kMetastoreFailure:
    case kWrongSecretKey:
    case kCatalogUnavailable:
      return "58000";
    // Not 40003, as clients retry whatever is of class 40.
    case kCommitUnknown:
      return "08007";
    case kServerUnavailable:
      return sqlstate::kShutdown;
    case kInternal:
      break;
  }
  return "XX000";
}

Report ReportCurrentError(std::string_view text, size_t offset) {
  try {
    throw;
  } catch (const StateError& error) {
    return {.state = error.state(), .message = error.what()};
  } catch (const StaleDescription& error) {
    // By this name, pgJDBC knows to prepare the statement again.
    return {.state = StateOf(error.code()),
            .message = error.what(),
            .routine = "RevalidateCachedQuery"};
  } catch (...) {
    const Error error = ErrorForCaller(/*is_caller_known=*/true);
    Report report{.state = StateOf(error.code()), .message = error.what()};
    if (error.position() && !text.empty()) {
      const std::string_view before = text.substr(0, offset + error.position()->offset);
      report.position = 1 + before.size() - std::ranges::count_if(before, ContinuesCharacter);
    }
    return report;
  }
}

void AppendReport(const Report& report, std::string& out) {
  const Message message(report.severity == "WARNING" ? 'N' : 'E', out);
  const auto field = [&](char code, std::string_view text) {
    if (text.empty()) return;
    out += code;
    const bool is_clean = text.find('\0') == std::string_view::npos &&
                          FindInvalidUtf8(text) == std::string_view::npos;
    AppendString(is_clean ? std::string(text) : Printable(text), out);
  };
  field('S', report.severity);
  field('V', report.severity);
  field('C', report.state);
  field('M', report.message);
  field('P', report.position == 0 ? "" : std::to_string(report.position));
  field('R', report.routine);
  out += '\0';
}

void RequireUtf8(std::string_view text, std::string_view subject) {
  if (FindInvalidUtf8(text) == std::string_view::npos) return;
  throw StateError(sqlstate::kBadEncoding, fmt::format("{} is not valid UTF-8.", subject));
}

}  // namespace tarn::gateway::postgres
