#pragma once

// Failures as PostgreSQL's clients know them.

#include <exception>
#include <string>
#include <string_view>

#include "base/error.h"

namespace tarn::gateway::postgres {

/// The SQLSTATEs that no `ErrorCode` stands for.
namespace sqlstate {
constexpr std::string_view kProtocolViolation = "08P01";
constexpr std::string_view kBadEncoding = "22021";
constexpr std::string_view kBadBinary = "22P03";
constexpr std::string_view kActiveTransaction = "25001";
constexpr std::string_view kReadOnly = "25006";
constexpr std::string_view kNoTransaction = "25P01";
constexpr std::string_view kFailedTransaction = "25P02";
constexpr std::string_view kNoSuchStatement = "26000";
constexpr std::string_view kNotAuthorized = "28000";
constexpr std::string_view kNoSuchPortal = "34000";
constexpr std::string_view kNoSuchSavepoint = "3B001";
constexpr std::string_view kDuplicatePortal = "42P03";
constexpr std::string_view kDuplicateStatement = "42P05";
constexpr std::string_view kTooManyConnections = "53300";
constexpr std::string_view kPortalNotReady = "55000";
constexpr std::string_view kFixedSetting = "55P02";
constexpr std::string_view kShutdown = "57P01";
}  // namespace sqlstate

/// An error with a SQLSTATE of its own, which must be a constant.
class StateError : public Error {
 public:
  StateError(std::string_view state, const std::string& message)
      : Error(ErrorCode::kInvalidArgument, message), state_(state) {}

  std::string_view state() const { return state_; }

 private:
  std::string_view state_;
};

/// Ends the connection, once the client has been told.
class FatalError : public StateError {
 public:
  using StateError::StateError;
};

/// A prepared statement's columns are no longer of the types that the client was told.
class StaleDescription : public Error {
 public:
  StaleDescription()
      : Error(ErrorCode::kNotSupported,
              "The statement's result has changed its types. Prepare it again.") {}
};

/// Ends a connection on which nothing more can be said.
struct Disconnected : std::exception {};

/// What an ErrorResponse or a NoticeResponse holds.
struct Report {
  std::string_view severity = "ERROR";
  std::string_view state;
  std::string message;
  /// In characters from 1, or 0 if there is none.
  size_t position = 0;
  /// The server's function that reports it. Drivers know some errors only by this.
  std::string_view routine;
};

std::string_view StateOf(ErrorCode code);

/// Of the exception being handled. If it has a position, that counts from `offset` in `text`.
Report ReportCurrentError(std::string_view text = "", size_t offset = 0);

/// A notice if its severity is "WARNING", and otherwise an error.
void AppendReport(const Report& report, std::string& out);

/// `subject` is like "The statement".
void RequireUtf8(std::string_view text, std::string_view subject);

}  // namespace tarn::gateway::postgres
