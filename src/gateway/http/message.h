#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tarn::gateway {

using HttpFields = std::vector<std::pair<std::string, std::string>>;

class BodySink;

struct HttpRequest {
  /// The first header of this name, which is in lower case.
  std::optional<std::string_view> header(std::string_view name) const;
  /// The first query parameter of this name.
  std::optional<std::string_view> parameter(std::string_view name) const;
  /// What stood in the path for `{name}` in the route's pattern, decoded. A `+` stays one.
  std::string segment(const std::string& name) const;

  /// Is in the log, and in the reply's X-Request-Id header.
  std::string id;
  /// The client's address, without the port.
  std::string peer;
  bool is_tls = false;
  /// 10 or 11, for HTTP/1.0 or 1.1.
  int version = 11;
  std::string method;
  /// As sent, without the query.
  std::string path;
  /// Decoded.
  HttpFields parameters;
  /// With names in lower case.
  HttpFields headers;
  /// As sent. The router fills them in.
  std::map<std::string, std::string> segments;
  std::string body;
  /// For a route that streams: where the body has gone instead.
  std::shared_ptr<BodySink> sink;
  /// For the log. Authentication fills it in.
  mutable std::string user;
};

struct HttpResponse {
  int status = 200;
  /// Ignored if the body is empty and does not stream.
  std::string content_type = "application/json";
  HttpFields headers;
  std::string body;
  /// If set, it gives the body instead, a piece at a time, and then nothing. It runs on threads
  /// that may block, each time once the client has taken the piece before. If it throws, the
  /// connection is broken, so that no client takes a part for the whole.
  std::function<std::string()> stream;
};

/// Takes a body of any size as it arrives, on threads that may block. If the request breaks off, it
/// is destroyed without `Finish`.
class BodySink {
 public:
  virtual ~BodySink() = default;

  /// Throws to refuse the request.
  virtual void Write(std::string_view bytes) = 0;
  virtual HttpResponse Finish() = 0;
};

enum class Plus { kKeep, kSpace };

/// Fails with `kInvalidArgument` for a broken escape, a NUL, or a result that is not UTF-8.
std::string PercentDecode(std::string_view text, Plus plus);

/// Takes apart a query string, or a body of the type application/x-www-form-urlencoded.
HttpFields ParseForm(std::string_view text);

}  // namespace tarn::gateway
