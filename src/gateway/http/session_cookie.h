#pragma once

// The cookie that keeps a browser signed in to /api/v1, and the rules that keep other pages from
// using it.

#include <optional>

#include "access/identities.h"
#include "base/secret.h"
#include "gateway/http/message.h"

namespace tarn::gateway {

/// Fails with `kPermissionDenied` if the browser says that the request comes from another origin,
/// or if it may change something and lacks the header that no other origin can send.
void RequireOwnPage(const HttpRequest& request);

/// The token in the cookie, whoever sent the request.
std::optional<Secret> FindCookieToken(const access::Identities& identities,
                                      const HttpRequest& request);

/// The same, if the request is under /api/v1 and has no Authorization header. It then fails as
/// `RequireOwnPage`.
std::optional<Secret> FindSessionToken(const access::Identities& identities,
                                       const HttpRequest& request);

void SetSessionCookie(const access::Identities& identities, const HttpRequest& request,
                      const access::IssuedToken& issued, HttpResponse& response);
void ClearSessionCookie(const access::Identities& identities, const HttpRequest& request,
                        HttpResponse& response);

}  // namespace tarn::gateway
