#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "gateway/http/message.h"

namespace tarn::gateway {

/// Runs on a thread of its own, so it may block. What it throws goes to an `ErrorWriter`.
using Handler = std::function<HttpResponse(const HttpRequest&)>;

/// Runs like a `Handler`, but as soon as the headers are there, so that it can refuse the body.
using SinkOpener = std::function<std::shared_ptr<BodySink>(const HttpRequest&)>;

/// Puts an error in a protocol's form. `status` is 0 if a handler threw it, and the protocol then
/// chooses one. Otherwise it is the server's choice, such as 404, 405 or 413.
using ErrorWriter = std::function<HttpResponse(const HttpRequest&, const Error&, int status)>;

/// Finds the handler of a request. Thread-safe once it is filled.
class Router {
 public:
  struct Route {
    std::string method;
    /// Like "/api/v1/queries/{id}". Fixed segments win over those in braces.
    std::string pattern;
    Handler handler;
    /// Empty unless it streams.
    SinkOpener open_sink;
  };

  void Add(std::string method, std::string pattern, Handler handler);
  /// A route whose body is never in memory as a whole. Its sink must bound it.
  void AddStreaming(std::string method, std::string pattern, SinkOpener open_sink);
  /// For all paths under `prefix`, such as "/iceberg".
  void SetErrorWriter(std::string prefix, ErrorWriter writer);
  /// Under `prefix`, the headers have `HttpLimits::session_header_bytes`.
  void AllowSessionHeaders(std::string prefix) { session_prefixes_.push_back(std::move(prefix)); }
  bool AllowsSessionHeaders(std::string_view path) const;

  struct Outcome {
    HttpResponse response;
    /// That of the route, or empty if there is none.
    std::string_view pattern;
  };

  /// Never throws. An exception other than `Error` is logged, and becomes `kInternal`.
  Outcome Handle(HttpRequest& request) const;
  /// Goes by the method and the path.
  bool Streams(const HttpRequest& request) const;
  /// Moves what there is of the body to the sink, which it opens first. Gives what either threw.
  std::optional<Error> Feed(HttpRequest& request) const;
  /// The reply to a request that the server itself refuses.
  HttpResponse Refuse(const HttpRequest& request, const Error& error, int status) const;

  const std::vector<Route>& routes() const { return routes_; }

 private:
  std::vector<Route> routes_;
  std::vector<std::pair<std::string, ErrorWriter>> error_writers_;
  std::vector<std::string> session_prefixes_;
};

}  // namespace tarn::gateway
