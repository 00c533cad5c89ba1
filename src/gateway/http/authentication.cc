#include "gateway/http/authentication.h"

#include <openssl/evp.h>

#include "base/error.h"
#include "base/text.h"
#include "gateway/http/session_cookie.h"

namespace tarn::gateway {
namespace {

std::optional<std::string> DecodeBase64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(text.data()),
                                   static_cast<int>(text.size()));
  // OpenSSL counts a byte for each padding character.
  const auto padding = static_cast<int>(text.size() - (text.find_last_not_of('=') + 1));
  if (size < padding || padding > 2) return std::nullopt;
  bytes.resize(static_cast<size_t>(size - padding));
  return bytes;
}

/// What follows `scheme`, which is in lower case.
std::optional<std::string_view> FindValue(const HttpRequest& request, std::string_view scheme) {
  const std::string_view header = request.header("authorization").value_or("");
  const size_t start = header.find_first_not_of(' ', scheme.size());
  if (AsciiLower(header.substr(0, header.find(' '))) != scheme || start == std::string_view::npos) {
    return std::nullopt;
  }
  return header.substr(start);
}

access::Principal Identify(access::Identities& identities, const HttpRequest& request) {
  if (const auto token = FindBearerToken(request))
    return identities.Authenticate(*token, request.peer);
  if (const auto token = FindSessionToken(identities, request)) {
    return identities.Authenticate(*token, request.peer);
  }
  const auto basic = FindBasicCredentials(request);
  if (!basic) {
    Fail(ErrorCode::kUnauthenticated,
         "The request has no credentials. Send the header \"Authorization: Bearer TOKEN\".");
  }
  if (basic->user.empty()) return identities.Authenticate(basic->password, request.peer);
  return identities.Authenticate(basic->user, basic->password, request.peer);
}

}  // namespace

std::optional<Secret> FindBearerToken(const HttpRequest& request) {
  const auto value = FindValue(request, "bearer");
  if (!value) return std::nullopt;
  return Secret(std::string(*value));
}

std::optional<BasicCredentials> FindBasicCredentials(const HttpRequest& request) {
  const auto value = FindValue(request, "basic");
  if (!value) return std::nullopt;
  const auto pair = DecodeBase64(*value);
  if (!pair || pair->find('\0') != std::string::npos ||
      FindInvalidUtf8(*pair) != std::string::npos) {
    Fail(ErrorCode::kUnauthenticated,
         "Basic credentials must be the Base64 of USER:PASSWORD in UTF-8.");
  }
  const size_t colon = pair->find(':');
  if (colon == std::string::npos) return BasicCredentials{.password = Secret(*pair)};
  return BasicCredentials{.user = pair->substr(0, colon),
                          .password = Secret(pair->substr(colon + 1))};
}

access::Principal Authenticate(access::Identities& identities, const HttpRequest& request) {
  access::Principal principal = Identify(identities, request);
  request.user = principal.name;
  return principal;
}

}  // namespace tarn::gateway
