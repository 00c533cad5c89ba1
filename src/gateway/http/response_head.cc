#include "gateway/http/response_head.h"

#include <boost/beast/http/status.hpp>
#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "base/text.h"

namespace tarn::gateway {
namespace {

bool MayHaveBody(int status) { return status != 204 && status != 304; }

void Append(std::string_view name, std::string_view value, std::string& head) {
  head.append(name).append(": ");
  // A line break in a value would start a header of the value's choosing.
  for (const char c : value) head += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  head += "\r\n";
}

bool Has(const HttpResponse& response, std::string_view name) {
  return std::ranges::any_of(response.headers,
                             [&](const auto& header) { return AsciiLower(header.first) == name; });
}

}  // namespace

std::string ResponseHead(const HttpRequest& request, const HttpResponse& response,
                         bool keep_alive) {
  namespace http = boost::beast::http;
  const std::string_view reason =
      http::obsolete_reason(http::int_to_status(static_cast<unsigned>(response.status)));
  std::string head = fmt::format("HTTP/1.1 {} {}\r\nDate: {:%a, %d %b %Y %H:%M:%S} GMT\r\n",
                                 response.status, reason, fmt::gmtime(std::time(nullptr)));
  Append("X-Request-Id", request.id, head);
  Append("Connection", keep_alive ? "keep-alive" : "close", head);
  if (response.stream) {
    if (IsChunked(request, response)) Append("Transfer-Encoding", "chunked", head);
    Append("Content-Type", response.content_type, head);
  } else if (MayHaveBody(response.status)) {
    Append("Content-Length", fmt::to_string(response.body.size()), head);
    if (!response.body.empty()) Append("Content-Type", response.content_type, head);
  }
  Append("X-Content-Type-Options", "nosniff", head);
  if (!Has(response, "cache-control")) Append("Cache-Control", "no-store", head);
  if (response.status == 401 && !Has(response, "www-authenticate")) {
    Append("WWW-Authenticate", "Bearer realm=\"Tarn\"", head);
  }
  for (const auto& [name, value] : response.headers) Append(name, value, head);
  return head + "\r\n";
}

bool IsChunked(const HttpRequest& request, const HttpResponse& response) {
  return response.stream && request.version >= 11;
}

bool SendsBody(const HttpRequest& request, const HttpResponse& response) {
  return request.method != "HEAD" && MayHaveBody(response.status);
}

}  // namespace tarn::gateway
