#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/error.h"
#include "gateway/http/limits.h"
#include "gateway/http/message.h"
#include "gateway/http/router.h"

namespace tarn::gateway {

/// Why the server answers a request itself, and then closes the connection.
struct Refusal {
  int status;
  Error error;
};

/// Makes one request from the bytes of HTTP/1.0 or 1.1, as they arrive.
class RequestReader {
 public:
  /// Fills in the method, path, parameters, headers and body of `request`, which must outlive this.
  /// The body of a route that streams has no limit, and the caller is to take it away as it comes.
  RequestReader(HttpRequest& request, const HttpLimits& limits, const Router& router);
  ~RequestReader();

  /// Removes from the front of `input` what it can use, and nothing of the next request.
  [[nodiscard]] std::optional<Refusal> Read(std::string& input);

  bool has_headers() const;
  bool is_done() const;
  /// What the headers take in memory, or 0 while that is within `HttpLimits::header_bytes`.
  size_t large_header_bytes() const;

  // These need the headers.

  bool keep_alive() const;
  bool streams() const;
  /// Whether the client waits for "100 Continue" before it sends the body.
  bool expects_continue() const;

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace tarn::gateway
