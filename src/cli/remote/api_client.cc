#include "cli/remote/api_client.h"

#include <nlohmann/json.hpp>

#include "base/clock.h"
#include "cli/signals.h"

namespace tarn::cli {
namespace {

constexpr std::string_view kPrefix = "/api/v1";
constexpr int kGetAttempts = 3;
constexpr int kRetryMillis = 200;

Json ParseOrDiscard(const HttpReply& reply) {
  return Json::parse(reply.body, nullptr, /*allow_exceptions=*/false);
}

bool HasText(const Json& object, const char* field) {
  return object.contains(field) && object.at(field).is_string();
}

}  // namespace

ApiClient::ApiClient(const ServerOptions& options) : http_(options) {
  try {
    const Json me = GetJson("/me");
    if (!HasText(me, "name") || !me.contains("admin") || !me.at("admin").is_boolean()) {
      FailAsStranger();
    }
    caller_ = {me.at("name"), me.at("admin")};
  } catch (const Error& error) {
    if (error.code() == ErrorCode::kUnauthenticated) {
      Fail(error.code(), "{} refused the token in TARN_TOKEN. {}", http_.url(), error.what());
    }
    // A Tarn server has this route, so the URL has a path too many.
    if (error.code() == ErrorCode::kResourceNotFound) FailAsStranger();
    throw;
  }
}

HttpReply ApiClient::Get(const std::string& path) {
  HttpReply reply;
  for (int attempt = 1;; ++attempt) {
    reply = http_.Send("GET", std::string(kPrefix) + path, {});
    const bool is_last = attempt == kGetAttempts || Interruption().cancelled();
    if (reply.delivery != Delivery::kLost || is_last) break;
    SystemClock().SleepMillis(kRetryMillis);
  }
  Check(reply, Effect::kReads);
  return reply;
}

Json ApiClient::GetJson(const std::string& path) { return ParseObject(Get(path), Effect::kReads); }

Json ApiClient::Send(std::string_view method, const std::string& path, const Json& body,
                     Effect effect) {
  std::string text;
  try {
    if (!body.is_null()) text = body.dump();
  } catch (const Json::type_error&) {
    Fail(ErrorCode::kInvalidArgument, "Only UTF-8 text can be sent to a server.");
  }
  const HttpReply reply = http_.Send(method, std::string(kPrefix) + path, text);
  Check(reply, effect);
  return reply.status == 204 ? Json::object() : ParseObject(reply, effect);
}

Json ApiClient::Upload(const std::string& path, const HttpBodySource& file) {
  const HttpReply reply = http_.Upload(std::string(kPrefix) + path, file);
  Check(reply, Effect::kReads);
  return ParseObject(reply, Effect::kReads);
}

void ApiClient::Check(const HttpReply& reply, Effect effect) const {
  if (reply.delivery == Delivery::kNotSent) {
    Fail(ErrorCode::kServerUnavailable, "Cannot reach the server at {}. {}", http_.url(),
         reply.failure);
  }
  if (reply.delivery == Delivery::kLost) FailAsLost(reply.failure, effect);
  if (reply.status / 100 == 2) return;
  if (reply.status / 100 == 3) {
    Fail(ErrorCode::kServerUnavailable,
         "{} redirects elsewhere (HTTP {}), and the token is not sent there. Give the server's own "
         "URL.",
         http_.url(), reply.status);
  }
  if (const Json body = ParseOrDiscard(reply); body.contains("error")) {
    const Json& error = body.at("error");
    if (HasText(error, "code") && HasText(error, "message")) throw ErrorFromJson(error);
  }
  if (reply.status >= 500) {
    // This is a proxy, which may have passed the request on.
    FailAsLost(fmt::format("Something else answered with HTTP {}.", reply.status), effect);
  }
  Fail(ErrorCode::kServerUnavailable, "{} does not answer as a Tarn server does (HTTP {}).",
       http_.url(), reply.status);
}

Json ApiClient::ParseObject(const HttpReply& reply, Effect effect) const {
  Json body = ParseOrDiscard(reply);
  if (body.is_object()) return body;
  if (effect == Effect::kChanges) FailAsLost("What came is not JSON.", effect);
  FailAsStranger();
}

void ApiClient::FailAsStranger() const {
  Fail(ErrorCode::kServerUnavailable, "{} does not answer as a Tarn server does. Check the URL.",
       http_.url());
}

void ApiClient::FailAsLost(std::string_view cause, Effect effect) const {
  if (effect == Effect::kReads) {
    Fail(ErrorCode::kServerUnavailable, "No reply came from the server at {}. {}", http_.url(),
         cause);
  }
  Fail(ErrorCode::kCommitUnknown,
       "No reply came from the server at {}. {} It is unknown whether the change was made: check "
       "before you repeat it.",
       http_.url(), cause);
}

Error ErrorFromJson(const Json& object) {
  std::optional<Position> position;
  if (object.contains("offset") && object.at("offset").is_number_unsigned()) {
    position = Position{object.at("offset").get<size_t>()};
  }
  return Error(ErrorCodeNamed(object.at("code").get<std::string>()),
               object.at("message").get<std::string>(), position);
}

}  // namespace tarn::cli
