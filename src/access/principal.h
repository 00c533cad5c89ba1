#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tarn::access {

/// The user that the command line acts as when it works without a server.
constexpr std::string_view kAdminName = "admin";

/// Who is asking, as of the start of the request: a user or a service account.
struct Principal {
  /// Another user of the same name has another id.
  std::string id;
  std::string name;
  std::vector<std::string> groups;
  bool admin = false;
  /// Whether the caller holds only a sign-in that came from an access token, and ends with it.
  bool borrowed = false;
  /// The admin who is in fact asking, to see what this user gets. Mostly empty.
  std::string viewer;
};

/// Fails with `kPermissionDenied` unless `principal` is an admin. `action` is like "change users".
void RequireAdmin(const Principal& principal, std::string_view action);

}  // namespace tarn::access
