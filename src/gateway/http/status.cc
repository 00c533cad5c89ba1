#include "gateway/http/status.h"

namespace tarn::gateway {

int StatusOf(ErrorCode code) {
  using enum ErrorCode;
  switch (code) {
    case kSyntaxError:
    case kInvalidArgument:
    case kNotSupported:
    case kTypeMismatch:
    case kInvalidGrouping:
    case kAmbiguousName:
    case kColumnNotFound:
    case kFunctionNotFound:
    case kInvalidCast:
    case kOverflow:
    case kDivisionByZero:
    case kNullInRequiredColumn:
    case kTooManyRows:
    case kLimitExceeded:
      return 400;
    case kUnauthenticated:
      return 401;
    case kPermissionDenied:
      return 403;
    case kCatalogNotFound:
    case kDatabaseNotFound:
    case kTableNotFound:
    case kResourceNotFound:
    case kQueryNotFound:
      return 404;
    case kAlreadyExists:
    case kInUse:
    case kConflict:
    case kCancelled:
      return 409;
    case kTooManyRequests:
      return 429;
    // The storage answered, but not with what is needed. Asking again will not help.
    case kFileNotFound:
    case kCorruptFile:
    case kStorageDenied:
      return 502;
    case kOutOfMemory:
    case kDiskFull:
    case kStorageFailure:
    case kMetastoreFailure:
    case kServerUnavailable:
    case kCatalogUnavailable:
      return 503;
    // Not 503, which tells a client that it may safely send the request again.
    case kCommitUnknown:
    case kTimeLimit:
      return 504;
    case kWrongSecretKey:
    case kInternal:
      break;
  }
  return 500;
}

}  // namespace tarn::gateway
