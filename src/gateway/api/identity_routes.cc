#include <nlohmann/json.hpp>

#include <utility>

#include "access/identities.h"
#include "base/text.h"
#include "gateway/api/json.h"
#include "gateway/api/name_paging.h"
#include "gateway/http/authentication.h"
#include "gateway/http/session_cookie.h"
#include "gateway/routes.h"
#include "service/platform.h"

namespace tarn::gateway {
namespace {

using access::Identities;
using api::Json;

constexpr int64_t kSignInSeconds = int64_t{12} * 60 * 60;

Json Expiry(const access::Token& token) {
  return token.expires ? Json(api::TimeText(*token.expires)) : Json();
}

Json TokenObject(const access::Token& token) {
  return {
      {"name", token.name}, {"created", api::TimeText(token.created)}, {"expires", Expiry(token)}};
}

HttpResponse ReplyWithSecret(const Json& body, int status) {
  HttpResponse response = api::Reply(body, status);
  response.headers.emplace_back("Cache-Control", "no-store");
  return response;
}

HttpResponse SignIn(Identities& identities, const HttpRequest& request) {
  const Json body = api::ReadObject(request, {"user", "password"});
  const std::string user = api::RequiredText(body, "user");
  const Secret password(api::RequiredText(body, "password"));
  const access::IssuedToken issued =
      identities.SignIn(user, password, request.peer, kSignInSeconds);
  request.user = identities.Authenticate(issued.secret).name;
  return ReplyWithSecret({{"token", issued.secret.Reveal()}, {"expires", Expiry(issued.token)}},
                         200);
}

HttpResponse MeReply(const access::Principal& user) {
  return api::Reply({{"name", user.name}, {"groups", user.groups}, {"admin", user.admin}});
}

void EndCookieSignIn(Identities& identities, const HttpRequest& request) {
  try {
    if (const auto token = FindCookieToken(identities, request)) identities.SignOut(*token);
  } catch (const Error& error) {
    // It has ended already, or was never a sign-in.
    const ErrorCode code = error.code();
    if (code != ErrorCode::kUnauthenticated && code != ErrorCode::kInvalidArgument) throw;
  }
}

access::IssuedToken SignInBrowser(Identities& identities, const HttpRequest& request) {
  const Json body = api::ReadObject(request, {"user", "password", "code"});
  const auto user = api::OptionalText(body, "user");
  const auto password = api::OptionalText(body, "password");
  const auto code = api::OptionalText(body, "code");
  if (user && password && !code) {
    return identities.SignIn(*user, Secret(*password), request.peer, kSignInSeconds);
  }
  if (code && !user && !password) {
    return identities.SignInWithCode(Secret(*code), request.peer, kSignInSeconds);
  }
  Fail(ErrorCode::kInvalidArgument, "Give either a user and a password, or a code.");
}

HttpResponse StartBrowserSession(Identities& identities, const HttpRequest& request) {
  RequireOwnPage(request);
  const access::IssuedToken issued = SignInBrowser(identities, request);
  // The earlier cookie is overwritten, and nobody could end its sign-in then.
  EndCookieSignIn(identities, request);
  const access::Principal user = identities.Authenticate(issued.secret);
  request.user = user.name;
  HttpResponse response = MeReply(user);
  SetSessionCookie(identities, request, issued, response);
  return response;
}

HttpResponse EndBrowserSession(Identities& identities, const HttpRequest& request) {
  RequireOwnPage(request);
  EndCookieSignIn(identities, request);
  HttpResponse response{.status = 204};
  ClearSessionCookie(identities, request, response);
  return response;
}

HttpResponse SignOut(Identities& identities, const HttpRequest& request) {
  Authenticate(identities, request);
  api::ReadObject(request, {});
  if (FindSessionToken(identities, request)) return EndBrowserSession(identities, request);
  const auto bearer = FindBearerToken(request);
  identities.SignOut(bearer ? *bearer : FindBasicCredentials(request).value().password);
  return {.status = 204};
}

HttpResponse Me(Identities& identities, const HttpRequest& request) {
  return MeReply(Authenticate(identities, request));
}

HttpResponse SetPassword(Identities& identities, const HttpRequest& request) {
  const access::Principal caller = Authenticate(identities, request);
  const Json body = api::ReadObject(request, {"password", "currentPassword"});
  const std::string user = request.segment("user");
  const Secret password(api::RequiredText(body, "password"));
  const Secret current(api::OptionalText(body, "currentPassword").value_or(""));
  HttpResponse response{.status = 204};
  if (SameName(user, caller.name) && FindSessionToken(identities, request)) {
    SetSessionCookie(
        identities, request,
        identities.SetOwnPassword(caller, password, current, request.peer, kSignInSeconds),
        response);
  } else {
    identities.SetPassword(caller, user, password, current, request.peer);
  }
  return response;
}

HttpResponse ListTokens(Identities& identities, const HttpRequest& request) {
  const access::Principal caller = Authenticate(identities, request);
  const api::NamePage page = api::ReadNamePage(request);
  const std::string after = FoldName(page.after);
  Json items = Json::array();
  for (const access::Token& token : identities.ListTokens(caller, request.segment("user"))) {
    if (FoldName(token.name) <= after) continue;
    if (items.size() == page.size) return api::ReplyWithPage(std::move(items), /*more=*/true);
    items.push_back(TokenObject(token));
  }
  return api::ReplyWithPage(std::move(items), /*more=*/false);
}

HttpResponse CreateToken(Identities& identities, const HttpRequest& request) {
  const access::Principal caller = Authenticate(identities, request);
  const Json body = api::ReadObject(request, {"name", "expiresInSeconds"});
  const access::IssuedToken issued = identities.CreateToken(
      caller, request.segment("user"), api::OptionalText(body, "name").value_or(""),
      api::OptionalInteger(body, "expiresInSeconds", 1, access::kMaxTokenSeconds));
  Json reply = TokenObject(issued.token);
  reply["token"] = issued.secret.Reveal();
  return ReplyWithSecret(reply, 201);
}

HttpResponse RevokeToken(Identities& identities, const HttpRequest& request) {
  const access::Principal caller = Authenticate(identities, request);
  identities.RevokeToken(caller, request.segment("user"), request.segment("name"));
  return {.status = 204};
}

}  // namespace

void AddIdentityRoutes(Router& router, service::Platform& platform) {
  const auto add = [&](std::string method, const std::string& path, auto* handle) {
    router.Add(std::move(method), "/api/v1" + path,
               [&platform, handle](const HttpRequest& request) {
                 return handle(platform.identities(), request);
               });
  };
  add("POST", "/sign-in", SignIn);
  add("POST", "/sign-out", SignOut);
  add("POST", "/session", StartBrowserSession);
  add("DELETE", "/session", EndBrowserSession);
  add("GET", "/me", Me);
  add("PUT", "/users/{user}/password", SetPassword);
  add("GET", "/users/{user}/tokens", ListTokens);
  add("POST", "/users/{user}/tokens", CreateToken);
  add("DELETE", "/users/{user}/tokens/{name}", RevokeToken);
}

}  // namespace tarn::gateway
