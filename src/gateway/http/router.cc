#include "gateway/http/router.h"

#include <algorithm>
#include <optional>

#include "base/current_error.h"
#include "base/field_error.h"
#include "base/log.h"
#include "base/text.h"
#include "gateway/http/caller_errors.h"
#include "gateway/http/status.h"

namespace tarn::gateway {
namespace {

/// Removes "/segment" from the front of `path`, and returns the segment.
std::string_view TakeSegment(std::string_view& path) {
  const std::string_view segment = path.substr(1, path.find('/', 1) - 1);
  path.remove_prefix(1 + segment.size());
  return segment;
}

/// If `path` fits: a letter for each segment, such that the more fixed pattern sorts first.
std::optional<std::string> Match(std::string_view pattern, std::string_view path) {
  std::string rank;
  while (!pattern.empty() && path.starts_with('/')) {
    const std::string_view wanted = TakeSegment(pattern);
    const std::string_view given = TakeSegment(path);
    const bool is_fixed = !wanted.starts_with('{');
    if (is_fixed ? given != wanted : given.empty()) return std::nullopt;
    rank += is_fixed ? 'a' : 'b';
  }
  if (!pattern.empty() || !path.empty()) return std::nullopt;
  return rank;
}

void FillSegments(std::string_view pattern, HttpRequest& request) {
  for (std::string_view path = request.path; !pattern.empty();) {
    const std::string_view wanted = TakeSegment(pattern);
    const std::string_view given = TakeSegment(path);
    if (wanted.starts_with('{')) {
      request.segments.emplace(wanted.substr(1, wanted.size() - 2), given);
    }
  }
}

const Router::Route* FindRoute(const std::vector<Router::Route>& routes, std::string_view method,
                               std::string_view path) {
  const Router::Route* best = nullptr;
  std::string best_rank;
  for (const Router::Route& route : routes) {
    if (route.method != method) continue;
    auto rank = Match(route.pattern, path);
    if (rank && (best == nullptr || *rank < best_rank)) {
      best = &route;
      best_rank = std::move(*rank);
    }
  }
  return best == nullptr && method == "HEAD" ? FindRoute(routes, "GET", path) : best;
}

std::vector<std::string> MethodsOf(const std::vector<Router::Route>& routes,
                                   std::string_view path) {
  std::vector<std::string> methods;
  for (const char* method : {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}) {
    if (FindRoute(routes, method, path) != nullptr) methods.emplace_back(method);
  }
  return methods;
}

}  // namespace

void Router::Add(std::string method, std::string pattern, Handler handler) {
  routes_.push_back({std::move(method), std::move(pattern), std::move(handler)});
}

void Router::AddStreaming(std::string method, std::string pattern, SinkOpener open_sink) {
  routes_.push_back({std::move(method), std::move(pattern),
                     [](const HttpRequest& request) { return request.sink->Finish(); },
                     std::move(open_sink)});
}

bool Router::Streams(const HttpRequest& request) const {
  return std::ranges::any_of(routes_, [&](const Route& route) {
    return route.open_sink && Match(route.pattern, request.path) &&
           &route == FindRoute(routes_, request.method, request.path);
  });
}

std::optional<Error> Router::Feed(HttpRequest& request) const {
  try {
    if (!request.sink) {
      const Route* route = FindRoute(routes_, request.method, request.path);
      FillSegments(route->pattern, request);
      request.sink = route->open_sink(request);
    }
    request.sink->Write(request.body);
    request.body.clear();
    return std::nullopt;
  } catch (...) {
    request.sink.reset();
    return ErrorForCaller(!request.user.empty(), request.id);
  }
}

void Router::SetErrorWriter(std::string prefix, ErrorWriter writer) {
  error_writers_.emplace_back(std::move(prefix), std::move(writer));
  std::ranges::stable_sort(error_writers_, std::greater(),
                           [](const auto& entry) { return entry.first.size(); });
}

bool Router::AllowsSessionHeaders(std::string_view path) const {
  return std::ranges::any_of(session_prefixes_,
                             [&](const std::string& prefix) { return path.starts_with(prefix); });
}

Router::Outcome Router::Handle(HttpRequest& request) const {
  Outcome outcome;
  try {
    if (const Route* route = FindRoute(routes_, request.method, request.path)) {
      outcome.pattern = route->pattern;
      FillSegments(route->pattern, request);
      outcome.response = route->handler(request);
    } else if (const auto methods = MethodsOf(routes_, request.path); methods.empty()) {
      const Error error(ErrorCode::kResourceNotFound, "There is nothing at this path.");
      outcome.response = Refuse(request, error, 404);
    } else {
      const std::string allowed = Join(methods, ", ");
      const Error error(ErrorCode::kNotSupported, "This path takes only " + allowed + ".");
      outcome.response = Refuse(request, error, 405);
      outcome.response.headers.emplace_back("Allow", allowed);
    }
  } catch (const FieldError& error) {
    const Error shown = ErrorForCaller(!request.user.empty(), request.id);
    const bool is_callers_fault = StatusOf(error.code()) < 500;
    outcome.response = Refuse(
        request, FieldError(shown.code(), shown.what(), is_callers_fault ? error.field() : ""), 0);
  } catch (...) {
    outcome.response = Refuse(request, ErrorForCaller(!request.user.empty(), request.id), 0);
  }
  return outcome;
}

HttpResponse Router::Refuse(const HttpRequest& request, const Error& error, int status) const {
  const auto covers = [&](const auto& entry) {
    return (request.path + '/').starts_with(entry.first + '/') || entry.first.empty();
  };
  if (const auto found = std::ranges::find_if(error_writers_, covers);
      found != error_writers_.end()) {
    try {
      return found->second(request, error, status);
    } catch (...) {
      Log(LogLevel::kError, "An error could not be written", {{"cause", CurrentError().what()}});
    }
  }
  return {.status = status != 0 ? status : StatusOf(error.code()),
          .content_type = "text/plain; charset=utf-8",
          .body = fmt::format("{}\n", error.what())};
}

}  // namespace tarn::gateway
