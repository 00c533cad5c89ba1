#pragma once

#include <optional>
#include <string>

#include "access/identities.h"
#include "base/secret.h"
#include "gateway/http/message.h"

namespace tarn::gateway {

// What the Authorization header claims, if it has that scheme.

std::optional<Secret> FindBearerToken(const HttpRequest& request);

struct BasicCredentials {
  /// Empty if the client sent a token alone.
  std::string user;
  Secret password;
};

/// Fails with `kUnauthenticated` if the header is malformed.
std::optional<BasicCredentials> FindBasicCredentials(const HttpRequest& request);

/// Who sent the request, by its Authorization header: a bearer token, or a name and a password.
/// Under /api/v1, a browser's cookie will do: see session_cookie.h. Fails with `kUnauthenticated`,
/// `kTooManyRequests` or, for a cookie that another page sent, `kPermissionDenied`.
access::Principal Authenticate(access::Identities& identities, const HttpRequest& request);

}  // namespace tarn::gateway
