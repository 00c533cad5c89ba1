#include "base/error.h"

namespace tarn {

std::string_view ErrorCodeName(ErrorCode code) {
  switch (code) {
    case ErrorCode::kSyntaxError:
      return "SYNTAX_ERROR";
    case ErrorCode::kInvalidArgument:
      return "INVALID_ARGUMENT";
    case ErrorCode::kNotSupported:
      return "NOT_SUPPORTED";
    case ErrorCode::kTypeMismatch:
      return "TYPE_MISMATCH";
    case ErrorCode::kInvalidGrouping:
      return "INVALID_GROUPING";
    case ErrorCode::kAmbiguousName:
      return "AMBIGUOUS_NAME";
    case ErrorCode::kCatalogNotFound:
      return "CATALOG_NOT_FOUND";
    case ErrorCode::kDatabaseNotFound:
      return "DATABASE_NOT_FOUND";
    case ErrorCode::kTableNotFound:
      return "TABLE_NOT_FOUND";
    case ErrorCode::kColumnNotFound:
      return "COLUMN_NOT_FOUND";
    case ErrorCode::kFunctionNotFound:
      return "FUNCTION_NOT_FOUND";
    case ErrorCode::kResourceNotFound:
      return "RESOURCE_NOT_FOUND";
    case ErrorCode::kQueryNotFound:
      return "QUERY_NOT_FOUND";
    case ErrorCode::kAlreadyExists:
      return "ALREADY_EXISTS";
    case ErrorCode::kInUse:
      return "IN_USE";
    case ErrorCode::kUnauthenticated:
      return "UNAUTHENTICATED";
    case ErrorCode::kPermissionDenied:
      return "PERMISSION_DENIED";
    case ErrorCode::kInvalidCast:
      return "INVALID_CAST";
    case ErrorCode::kOverflow:
      return "OVERFLOW";
    case ErrorCode::kDivisionByZero:
      return "DIVISION_BY_ZERO";
    case ErrorCode::kNullInRequiredColumn:
      return "NULL_IN_REQUIRED_COLUMN";
    case ErrorCode::kTooManyRows:
      return "TOO_MANY_ROWS";
    case ErrorCode::kLimitExceeded:
      return "LIMIT_EXCEEDED";
    case ErrorCode::kOutOfMemory:
      return "OUT_OF_MEMORY";
    case ErrorCode::kDiskFull:
      return "DISK_FULL";
    case ErrorCode::kTooManyRequests:
      return "TOO_MANY_REQUESTS";
    case ErrorCode::kTimeLimit:
      return "TIME_LIMIT";
    case ErrorCode::kCancelled:
      return "CANCELLED";
    case ErrorCode::kConflict:
      return "CONFLICT";
    case ErrorCode::kFileNotFound:
      return "FILE_NOT_FOUND";
    case ErrorCode::kCorruptFile:
      return "CORRUPT_FILE";
    case ErrorCode::kStorageDenied:
      return "STORAGE_DENIED";
    case ErrorCode::kStorageFailure:
      return "STORAGE_FAILURE";
    case ErrorCode::kMetastoreFailure:
      return "METASTORE_FAILURE";
    case ErrorCode::kWrongSecretKey:
      return "WRONG_SECRET_KEY";
    case ErrorCode::kCommitUnknown:
      return "COMMIT_UNKNOWN";
    case ErrorCode::kServerUnavailable:
      return "SERVER_UNAVAILABLE";
    case ErrorCode::kCatalogUnavailable:
      return "CATALOG_UNAVAILABLE";
    case ErrorCode::kInternal:
      return "INTERNAL";
  }
  return "INTERNAL";
}

ErrorCode ErrorCodeNamed(std::string_view name) {
  for (int number = 0; number < static_cast<int>(ErrorCode::kInternal); ++number) {
    if (const auto code = static_cast<ErrorCode>(number); ErrorCodeName(code) == name) return code;
  }
  return ErrorCode::kInternal;
}

void detail::Fail(ErrorCode code, std::optional<Position> position, fmt::string_view format,
                  fmt::format_args args) {
  throw Error(code, fmt::vformat(format, args), position);
}

}  // namespace tarn
