#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace tarn {

/// Why something failed. Programs rely on the names that `ErrorCodeName` gives: add, never rename.
enum class ErrorCode {
  // The request is wrong.
  kSyntaxError,
  kInvalidArgument,
  kNotSupported,
  kTypeMismatch,
  kInvalidGrouping,
  kAmbiguousName,
  kCatalogNotFound,
  kDatabaseNotFound,
  kTableNotFound,
  kColumnNotFound,
  kFunctionNotFound,
  kResourceNotFound,
  kQueryNotFound,
  kAlreadyExists,
  kInUse,
  // The caller is unknown, or may not do this.
  kUnauthenticated,
  kPermissionDenied,
  // A value in the data is wrong.
  kInvalidCast,
  kOverflow,
  kDivisionByZero,
  kNullInRequiredColumn,
  kTooManyRows,
  // Something ran out, or got in the way.
  kLimitExceeded,
  kOutOfMemory,
  kDiskFull,
  kTooManyRequests,
  kTimeLimit,
  kCancelled,
  kConflict,
  // Something outside Tarn failed.
  kFileNotFound,
  kCorruptFile,
  kStorageDenied,
  kStorageFailure,
  kMetastoreFailure,
  kWrongSecretKey,
  kCommitUnknown,
  kServerUnavailable,
  kCatalogUnavailable,
  // A bug in Tarn. Keep it last.
  kInternal,
};

/// The stable name of a code, such as "TABLE_NOT_FOUND".
std::string_view ErrorCodeName(ErrorCode code);
/// The reverse. A name that only a newer Tarn knows gives `kInternal`.
ErrorCode ErrorCodeNamed(std::string_view name);

/// A place in a statement's text, as an offset in bytes.
struct Position {
  size_t offset = 0;
};

/// The one exception that crosses layers. Its message is for the user: it says what failed and
/// what to try, and never holds a secret.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, std::optional<Position> position = {})
      : std::runtime_error(message), code_(code), position_(position) {}

  ErrorCode code() const { return code_; }
  std::optional<Position> position() const { return position_; }

 private:
  ErrorCode code_;
  std::optional<Position> position_;
};

namespace detail {
[[noreturn]] void Fail(ErrorCode code, std::optional<Position> position, fmt::string_view format,
                       fmt::format_args args);
}  // namespace detail

/// Throws an `Error` with a formatted message.
template <typename... Args>
[[noreturn]] void Fail(ErrorCode code, fmt::format_string<Args...> format, const Args&... args) {
  detail::Fail(code, std::nullopt, format.get(), fmt::make_format_args(args...));
}

/// Throws an `Error` that points into the statement being run.
template <typename... Args>
[[noreturn]] void Fail(ErrorCode code, Position position, fmt::format_string<Args...> format,
                       const Args&... args) {
  detail::Fail(code, position, format.get(), fmt::make_format_args(args...));
}

}  // namespace tarn
