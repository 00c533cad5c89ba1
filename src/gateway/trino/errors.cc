#include "gateway/trino/errors.h"

#include "base/display.h"
#include "gateway/http/caller_errors.h"
#include "gateway/http/status.h"

namespace tarn::gateway::trino {
namespace {

// Each type of error has a range of numbers.
constexpr int kInternalErrors = 0x1'0000;
constexpr int kResourceErrors = 0x2'0000;
constexpr int kIcebergErrors = 0x0504'0000;

struct TrinoCode {
  std::string_view type() const {
    if (number >= kIcebergErrors) return "EXTERNAL";
    if (number >= kResourceErrors) return "INSUFFICIENT_RESOURCES";
    return number >= kInternalErrors ? "INTERNAL_ERROR" : "USER_ERROR";
  }

  std::string_view name;
  int number = 0;
};

TrinoCode TrinoCodeOf(ErrorCode code) {
  using enum ErrorCode;
  switch (code) {
    case kInUse:
      return {"GENERIC_USER_ERROR", 0};
    case kSyntaxError:
      return {"SYNTAX_ERROR", 1};
    case kCancelled:
      return {"USER_CANCELED", 3};
    case kUnauthenticated:
    case kPermissionDenied:
      return {"PERMISSION_DENIED", 4};
    case kResourceNotFound:
    case kQueryNotFound:
      return {"NOT_FOUND", 5};
    case kFunctionNotFound:
      return {"FUNCTION_NOT_FOUND", 6};
    case kDivisionByZero:
      return {"DIVISION_BY_ZERO", 8};
    case kInvalidCast:
      return {"INVALID_CAST_ARGUMENT", 9};
    case kAlreadyExists:
      return {"ALREADY_EXISTS", 12};
    case kNotSupported:
      return {"NOT_SUPPORTED", 13};
    case kNullInRequiredColumn:
      return {"CONSTRAINT_VIOLATION", 16};
    case kConflict:
      return {"TRANSACTION_CONFLICT", 17};
    case kOverflow:
      return {"NUMERIC_VALUE_OUT_OF_RANGE", 19};
    case kTooManyRows:
      return {"SUBQUERY_MULTIPLE_ROWS", 28};
    case kCatalogNotFound:
      return {"CATALOG_NOT_FOUND", 44};
    case kDatabaseNotFound:
      return {"SCHEMA_NOT_FOUND", 45};
    case kTableNotFound:
      return {"TABLE_NOT_FOUND", 46};
    case kColumnNotFound:
      return {"COLUMN_NOT_FOUND", 47};
    case kTypeMismatch:
      return {"TYPE_MISMATCH", 58};
    case kAmbiguousName:
      return {"AMBIGUOUS_NAME", 62};
    case kInvalidGrouping:
      return {"EXPRESSION_NOT_AGGREGATE", 73};
    case kInvalidArgument:
      return {"INVALID_ARGUMENTS", 76};
    case kServerUnavailable:
      return {"SERVER_SHUTTING_DOWN", kInternalErrors + 9};
    case kWrongSecretKey:
      return {"CONFIGURATION_INVALID", kInternalErrors + 23};
    case kLimitExceeded:
    case kDiskFull:
      return {"GENERIC_INSUFFICIENT_RESOURCES", kResourceErrors};
    case kTooManyRequests:
      return {"QUERY_QUEUE_FULL", kResourceErrors + 2};
    case kTimeLimit:
      return {"EXCEEDED_TIME_LIMIT", kResourceErrors + 3};
    case kOutOfMemory:
      return {"EXCEEDED_LOCAL_MEMORY_LIMIT", kResourceErrors + 7};
    case kCorruptFile:
      return {"ICEBERG_BAD_DATA", kIcebergErrors + 4};
    case kFileNotFound:
      return {"ICEBERG_MISSING_DATA", kIcebergErrors + 5};
    case kStorageDenied:
    case kStorageFailure:
      return {"ICEBERG_FILESYSTEM_ERROR", kIcebergErrors + 8};
    case kCommitUnknown:
      return {"ICEBERG_COMMIT_ERROR", kIcebergErrors + 12};
    case kMetastoreFailure:
    case kCatalogUnavailable:
      return {"ICEBERG_CATALOG_ERROR", kIcebergErrors + 13};
    case kInternal:
      break;
  }
  return {"GENERIC_INTERNAL_ERROR", kInternalErrors};
}

}  // namespace

std::string ErrorJson(const Error& error, std::string_view statement) {
  std::string text = error.what();
  std::string location;
  if (error.position()) {
    const auto [line, column] = PlaceIn(statement, *error.position());
    text = fmt::format("line {}:{}: {}", line, column, text);
    location =
        fmt::format(R"(,"errorLocation":{{"lineNumber":{},"columnNumber":{}}})", line, column);
  }
  std::string message;
  AppendJsonString(text, message);
  const TrinoCode code = TrinoCodeOf(error.code());
  return fmt::format(
      R"({{"message":{0},"errorCode":{1},"errorName":"{2}","errorType":"{3}"{4},)"
      R"("failureInfo":{{"type":"{5}","message":{0},"suppressed":[],"stack":[]{4}}}}})",
      message, code.number, code.name, code.type(), location, ErrorCodeName(error.code()));
}

HttpResponse WriteError(const HttpRequest& /*request*/, const Error& error, int status) {
  return {.status = status != 0 ? status : StatusOf(error.code()),
          .content_type = "text/plain; charset=utf-8",
          .body = error.what()};
}

}  // namespace tarn::gateway::trino
