#include "gateway/http/session_cookie.h"

#include <algorithm>
#include <ranges>

#include "base/calendar.h"
#include "base/error.h"
#include "base/text.h"

namespace tarn::gateway {
namespace {

/// Cookies ignore ports, so servers on one host would otherwise overwrite each other's.
std::string CookieName(const access::Identities& identities) {
  return "tarn_session_" + identities.realm();
}

/// Whether `origin`, like "https://example.com", has the host and the port that a Host header
/// names.
bool IsOriginOfHost(std::string_view origin, std::optional<std::string_view> host) {
  if (!host) return false;
  const std::string wanted = AsciiLower(host->substr(0, host->find(',')));
  const auto fits = [&](std::string_view scheme, std::string_view usual_port) {
    if (!origin.starts_with(scheme)) return false;
    const std::string authority = AsciiLower(origin.substr(scheme.size()));
    return authority == wanted || authority + std::string(usual_port) == wanted;
  };
  return fits("http://", ":80") || fits("https://", ":443");
}

bool IsFromAnotherOrigin(const HttpRequest& request) {
  // Over TLS, browsers say it outright, and it does not matter what a proxy has made of Host.
  if (const auto site = request.header("sec-fetch-site")) {
    return *site != "same-origin" && *site != "none";
  }
  const auto origin = request.header("origin");
  return origin && !IsOriginOfHost(*origin, request.header("host")) &&
         !IsOriginOfHost(*origin, request.header("x-forwarded-host"));
}

void AddCookie(const access::Identities& identities, const HttpRequest& request,
               std::string_view value, int64_t seconds, HttpResponse& response) {
  const bool secure =
      request.is_tls || request.header("origin").value_or("").starts_with("https://");
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/api/v1; Max-Age={}; HttpOnly; SameSite=Strict{}",
                                CookieName(identities), value, seconds, secure ? "; Secure" : ""));
}

}  // namespace

void RequireOwnPage(const HttpRequest& request) {
  if (IsFromAnotherOrigin(request)) {
    Fail(ErrorCode::kPermissionDenied,
         "A browser's sign-in holds only for this server's own pages, and this request comes from "
         "another origin. A proxy must pass on the header Host, or set X-Forwarded-Host.");
  }
  const bool only_reads = request.method == "GET" || request.method == "HEAD";
  if (only_reads || request.header("x-tarn-console") == "1") return;
  Fail(ErrorCode::kPermissionDenied,
       "With a browser's sign-in, this request needs the header \"X-Tarn-Console: 1\".");
}

std::optional<Secret> FindCookieToken(const access::Identities& identities,
                                      const HttpRequest& request) {
  const std::string start = CookieName(identities) + "=";
  // A proxy that is spoken to in HTTP/2 may pass on several such headers.
  for (const auto& [name, cookies] : request.headers) {
    if (name != "cookie") continue;
    for (const auto part : std::views::split(cookies, ';')) {
      std::string_view cookie(part.begin(), part.end());
      cookie.remove_prefix(std::min(cookie.find_first_not_of(' '), cookie.size()));
      if (cookie.starts_with(start)) return Secret(std::string(cookie.substr(start.size())));
    }
  }
  return std::nullopt;
}

std::optional<Secret> FindSessionToken(const access::Identities& identities,
                                       const HttpRequest& request) {
  if (!request.path.starts_with("/api/v1/") || request.header("authorization")) return std::nullopt;
  std::optional<Secret> token = FindCookieToken(identities, request);
  if (token) RequireOwnPage(request);
  return token;
}

void SetSessionCookie(const access::Identities& identities, const HttpRequest& request,
                      const access::IssuedToken& issued, HttpResponse& response) {
  const int64_t micros = issued.token.expires.value() - issued.token.created;
  AddCookie(identities, request, issued.secret.Reveal(), micros / kMicrosPerSecond, response);
}

void ClearSessionCookie(const access::Identities& identities, const HttpRequest& request,
                        HttpResponse& response) {
  AddCookie(identities, request, "", 0, response);
}

}  // namespace tarn::gateway
