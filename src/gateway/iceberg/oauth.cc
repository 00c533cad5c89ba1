#include "gateway/iceberg/oauth.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/clock.h"
#include "base/error.h"
#include "gateway/http/authentication.h"
#include "gateway/iceberg/replies.h"

namespace tarn::gateway::rest {
namespace {

constexpr int64_t kLifetimeSeconds = 3600;
constexpr std::string_view kTokenExchange = "urn:ietf:params:oauth:grant-type:token-exchange";
constexpr std::string_view kAccessToken = "urn:ietf:params:oauth:token-type:access_token";

HttpResponse Refusal(int status, std::string_view error, std::string_view description) {
  HttpResponse response = Reply({{"error", error}, {"error_description", description}});
  response.status = status;
  return response;
}

/// Empty if it is left out.
std::string FormField(const HttpFields& form, std::string_view name) {
  const auto found = std::ranges::find(form, name, &HttpFields::value_type::first);
  return found == form.end() ? "" : found->second;
}

/// With an empty `user`, `credential` is a token.
HttpResponse SignInClient(access::Identities& identities, const HttpRequest& request,
                          std::string_view user, const Secret& credential) {
  const access::IssuedToken issued =
      identities.SignIn(user, credential, request.peer, kLifetimeSeconds);
  // It ends early if the token that it came from does.
  const int64_t micros = issued.token.expires.value() - SystemClock().NowMicros();
  HttpResponse response = Reply({{"access_token", issued.secret.Reveal()},
                                 {"token_type", "bearer"},
                                 {"expires_in", std::max<int64_t>(micros / 1'000'000, 1)},
                                 {"issued_token_type", kAccessToken}});
  response.headers.emplace_back("Cache-Control", "no-store");
  return response;
}

HttpResponse GrantToClient(access::Identities& identities, const HttpRequest& request,
                           const HttpFields& form) {
  if (const Secret secret(FormField(form, "client_secret")); !secret.empty()) {
    return SignInClient(identities, request, FormField(form, "client_id"), secret);
  }
  if (const std::optional<BasicCredentials> basic = FindBasicCredentials(request)) {
    return SignInClient(identities, request, basic->user, basic->password);
  }
  return Refusal(400, "invalid_request", "Give a password or a token as client_secret.");
}

HttpResponse Exchange(access::Identities& identities, const HttpRequest& request,
                      const HttpFields& form) {
  const Secret subject(FormField(form, "subject_token"));
  if (subject.empty()) return Refusal(400, "invalid_request", "Give a subject_token.");
  if (FormField(form, "subject_token_type") != kAccessToken) {
    return Refusal(400, "invalid_request", "Only Tarn's own access tokens can be exchanged.");
  }
  try {
    return SignInClient(identities, request, "", subject);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kUnauthenticated) throw;
    // Java's client renews a token that has expired by sending its credential along with it.
    // A bearer token must not count: an engine sends its own when it asks on behalf of a user.
    const std::optional<BasicCredentials> basic = FindBasicCredentials(request);
    if (!basic) return Refusal(400, "invalid_grant", error.what());
    return SignInClient(identities, request, basic->user, basic->password);
  }
}

}  // namespace

HttpResponse IssueToken(access::Identities& identities, const HttpRequest& request) {
  try {
    const HttpFields form = ParseForm(request.body);
    const std::string grant = FormField(form, "grant_type");
    if (grant == "client_credentials") return GrantToClient(identities, request, form);
    if (grant == kTokenExchange) return Exchange(identities, request, form);
    return Refusal(400, grant.empty() ? "invalid_request" : "unsupported_grant_type",
                   fmt::format("The grant_type must be client_credentials or {}.", kTokenExchange));
  } catch (const Error& error) {
    switch (error.code()) {
      case ErrorCode::kInvalidArgument:
        return Refusal(400, "invalid_request", error.what());
      case ErrorCode::kUnauthenticated:
        return Refusal(401, "invalid_client", error.what());
      case ErrorCode::kTooManyRequests:
        return Refusal(429, "invalid_client", error.what());
      default:
        throw;
    }
  }
}

}  // namespace tarn::gateway::rest
