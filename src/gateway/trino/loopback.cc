#include "gateway/trino/loopback.h"

#include <arpa/inet.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace tarn::gateway::trino {
namespace {

bool IsLoopbackAddress(const std::string& text) {
  in_addr v4{};
  if (::inet_pton(AF_INET, text.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  in6_addr v6{};
  return ::inet_pton(AF_INET6, text.c_str(), &v6) == 1 &&
         std::ranges::equal(v6.s6_addr, in6addr_loopback.s6_addr);
}

std::string_view WithoutPort(std::string_view host) {
  const size_t last = host.find_last_not_of("0123456789");
  if (last != std::string_view::npos && host[last] == ':') host = host.substr(0, last);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return host;
}

bool IsFromBrowser(std::string_view header) {
  return header == "origin" || header == "referer" || header.starts_with("sec-fetch-");
}

bool IsFromProxy(std::string_view header) {
  return header == "forwarded" || header == "via" || header == "x-real-ip" ||
         header.starts_with("x-forwarded-") || header.starts_with("proxy-");
}

/// A page cannot send such a header without the server's consent.
bool IsFromTrinoClient(std::string_view header) { return header.starts_with("x-trino-"); }

}  // namespace

bool IsLoopbackHost(std::string_view host) {
  return AsciiLower(host) == "localhost" || IsLoopbackAddress(std::string(host));
}

void RequireLocalClient(const HttpRequest& request) {
  const auto has = [&](bool (*test)(std::string_view)) {
    return std::ranges::any_of(request.headers, test, &HttpFields::value_type::first);
  };
  const auto refuse_if = [](bool wrong, std::string_view what) {
    if (!wrong) return;
    Fail(ErrorCode::kUnauthenticated,
         "The request has no credentials, and --trust-loopback does not cover one {}.", what);
  };
  refuse_if(!IsLoopbackAddress(request.peer), "from another machine");
  refuse_if(has(IsFromBrowser), "from a web page");
  // nginx adds no header unless it is told to, but speaks HTTP/1.0, as no client of Trino's does.
  refuse_if(has(IsFromProxy) || request.version < 11, "through a proxy");
  refuse_if(!IsLoopbackHost(WithoutPort(request.header("host").value_or(""))),
            "for a host other than localhost or a loopback address");
  refuse_if(!has(IsFromTrinoClient), "without X-Trino-User");
}

}  // namespace tarn::gateway::trino
