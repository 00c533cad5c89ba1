#pragma once

#include <string>

#include "query/session_state.h"

namespace tarn::query {

/// A session in the form in which a client keeps it between statements. What is empty has its
/// default. It grants nothing: its views and prepared statements are bound anew, as whoever uses
/// them.
struct SavedSession {
  std::string catalog;
  std::string database;
  std::string time_zone;
  /// The settings, temporary views, prepared statements and transaction. Opaque to clients.
  std::string state;
};

/// Fails with `kLimitExceeded` if `state` would take more than 1 MiB.
SavedSession SaveSession(const SessionState& state);

/// Trusts nothing in `saved`, and fails with `kInvalidArgument` for what is malformed.
SessionState RestoreSession(const SavedSession& saved);

}  // namespace tarn::query
