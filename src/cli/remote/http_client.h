#pragma once

#include <string>
#include <string_view>

#include "base/http.h"
#include "cli/target.h"

namespace tarn::cli {

/// Sends requests with a token to one server, as an `HttpConnection` does. Not thread-safe.
class HttpClient {
 public:
  /// Fails with `kInvalidArgument` for a wrong URL, `kUnauthenticated` for a token that is missing
  /// or cannot be one, and `kFileNotFound` for a missing CA file.
  explicit HttpClient(const ServerOptions& options);

  /// Without a slash at its end. It holds no secret.
  const std::string& url() const { return url_; }

  /// `path` follows the server's URL, and `body` is JSON or empty. Gives up on a silent server some
  /// seconds after `Interruption()`, and some minutes without.
  HttpReply Send(std::string_view method, std::string_view path, std::string_view body);
  /// Posts the bytes of a file.
  HttpReply Upload(std::string_view path, const HttpBodySource& file);

 private:
  std::string url_;
  Secret authorization_;
  HttpConnection connection_;
};

}  // namespace tarn::cli
