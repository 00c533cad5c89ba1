#pragma once

#include <string>

#include "access/principal.h"
#include "base/secret.h"

namespace tarn::access {

/// Credentials that were found good, for a connection that outlasts one request. Holds no password.
struct Login {
  /// As of the first check.
  Principal principal;
  std::string peer;
  /// One of these two is set.
  Secret token;
  std::string password_mark;
};

}  // namespace tarn::access
