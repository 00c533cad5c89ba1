#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "access/token_text.h"
#include "gateway/console/pack.h"
#include "gateway/routes.h"

namespace tarn::gateway {
namespace {

/// Scripts come only from files. The nonce is for the styles that components make as they run.
constexpr std::string_view kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-TARN_NONCE'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'";

std::string WithNonce(std::string_view text, std::string_view nonce) {
  constexpr std::string_view kPlace = "TARN_NONCE";
  std::string filled(text);
  for (size_t at = 0; (at = filled.find(kPlace, at)) != std::string::npos;) {
    filled.replace(at, kPlace.size(), nonce);
  }
  return filled;
}

HttpResponse Page(const HttpRequest& /*request*/) {
  const std::string nonce = access::RandomHex(16);
  return {.content_type = "text/html; charset=utf-8",
          .headers = {{"Content-Security-Policy", WithNonce(kPolicy, nonce)},
                      {"Cross-Origin-Opener-Policy", "same-origin"},
                      {"Referrer-Policy", "same-origin"}},
          .body = WithNonce(ConsoleFiles().at("index.html"), nonce)};
}

const char* ContentType(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> kTypes = {{
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".woff2", "font/woff2"},
  }};
  const auto* const type =
      std::ranges::find_if(kTypes, [&](const auto& entry) { return name.ends_with(entry.first); });
  return type == kTypes.end() ? "text/plain; charset=utf-8" : type->second;
}

HttpResponse Asset(const HttpRequest& request) {
  const auto& files = ConsoleFiles();
  const std::string name = "assets/" + request.segment("name");
  auto file = files.find(name);
  if (file == files.end()) Fail(ErrorCode::kResourceNotFound, "There is nothing at this path.");
  HttpResponse response{.content_type = ContentType(name),
                        .headers = {{"Vary", "Accept-Encoding"}}};
  // After a dash, a name has a hash of the content.
  if (name.find('-') != std::string::npos) {
    response.headers.emplace_back("Cache-Control", "public, max-age=31536000, immutable");
  }
  const std::string_view accepted = request.header("accept-encoding").value_or("");
  for (const char* encoding : {"br", "gzip"}) {
    const auto packed = files.find(name + '.' + encoding);
    if (packed == files.end() || accepted.find(encoding) == std::string_view::npos) continue;
    file = packed;
    response.headers.emplace_back("Content-Encoding", encoding);
    break;
  }
  response.body = file->second;
  return response;
}

}  // namespace

void AddConsoleRoutes(Router& router) {
  router.Add("GET", "/", Page);
  router.Add("GET", "/assets/{name}", Asset);
}

}  // namespace tarn::gateway
