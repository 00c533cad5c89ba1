#include "catalog/rest/session.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/clock.h"
#include "base/text.h"

namespace tarn::catalog::rest {
namespace {

constexpr int64_t kConnectSeconds = 4;
/// A change that is given up on has no known outcome, so it gets so many times longer.
constexpr int64_t kPatienceWithChanges = 6;
constexpr size_t kMostReplyBytes = size_t{512} << 20;
constexpr size_t kMostIdleConnections = 8;
constexpr int64_t kConfigMillis = int64_t{10} * 60 * 1000;

bool IsSuccess(const HttpReply& reply) { return reply.status >= 200 && reply.status < 300; }

bool RefusesCredentials(const HttpReply& reply) {
  return reply.status == 401 || reply.status == 419;
}

bool IsPassing(const HttpReply& reply) {
  return reply.status == 429 || (reply.status >= 502 && reply.status <= 504);
}

/// Null unless it is an object.
Json ObjectOrNull(const std::string& text) {
  try {
    Json json = iceberg::ParseJson(text);
    if (json.is_object()) return json;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // A proxy's page, perhaps.
  }
  return nullptr;
}

std::string TextIn(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::string SettingOf(const Config& config, const char* key, const char* otherwise) {
  const auto found = config.properties.find(key);
  return found != config.properties.end() ? found->second : otherwise;
}

}  // namespace

bool Config::Serves(const std::string& endpoint) const {
  if (!endpoints.empty()) return endpoints.contains(endpoint);
  return endpoint.find("/views") == std::string::npos ||
         SettingOf(*this, "view-endpoints-supported", "") == "true";
}

iceberg::Properties PropertiesOf(const Json& object, std::string_view key) {
  iceberg::Properties properties;
  const auto members = object.find(key);
  if (members == object.end() || !members->is_object()) return properties;
  for (const auto& member : members->items()) {
    if (member.value().is_string()) properties[member.key()] = member.value().get<std::string>();
  }
  return properties;
}

Session::Session(std::string name, OutsideSettings settings, bool asks_for_keys)
    : name_(std::move(name)),
      settings_(std::move(settings)),
      uri_(ParseHttpAddress(settings_.uri).value_or(HttpAddress()).url),
      asks_for_keys_(asks_for_keys) {}

std::shared_ptr<const Config> Session::config() {
  {
    const std::scoped_lock lock(mutex_);
    if (config_ && SystemClock().NowMillis() < config_until_millis_) return config_;
  }
  const std::string& warehouse = settings_.warehouse;
  const HttpReply reply =
      Get(warehouse.empty() ? "v1/config" : "v1/config?warehouse=" + PercentEncode(warehouse));
  const Json json = ObjectOrNull(reply.body);
  if (!IsSuccess(reply) || (!json.contains("defaults") && !json.contains("overrides"))) {
    const std::string message = ComplaintIn(reply).message;
    Fail(ErrorCode::kCatalogUnavailable,
         "Catalog {} gives no configuration (HTTP {}). Check its uri and its warehouse.{}{}", name_,
         reply.status, message.empty() ? "" : " It says: ", message);
  }
  auto config = std::make_shared<Config>();
  config->properties = PropertiesOf(json, "overrides");
  config->properties.merge(PropertiesOf(json, "defaults"));
  for (const Json& endpoint : json.value("endpoints", Json())) {
    if (endpoint.is_string()) config->endpoints.insert(endpoint.get<std::string>());
  }
  const std::string prefix = SettingOf(*config, "prefix", "");
  config->root = prefix.empty() ? "v1" : "v1/" + prefix;
  config->separator = SettingOf(*config, "namespace-separator", "%1F");

  const std::scoped_lock lock(mutex_);
  config_until_millis_ = SystemClock().NowMillis() + kConfigMillis;
  return config_ = std::move(config);
}

HttpReply Session::Get(const std::string& path) {
  constexpr int kAttempts = 3;
  const int64_t deadline = SystemClock().NowMillis() + settings_.timeout_seconds * 1000;
  for (int attempt = 1;; ++attempt) {
    HttpReply reply = ExchangeSignedIn(
        {.method = "GET", .url = uri_ + "/" + path, .silence_seconds = settings_.timeout_seconds});
    const bool is_lost = reply.delivery == Delivery::kLost;
    if ((is_lost || IsPassing(reply)) && attempt < kAttempts &&
        SystemClock().NowMillis() < deadline) {
      SystemClock().SleepMillis(BackoffMillis(attempt, /*first_millis=*/100, /*max_millis=*/500));
      continue;
    }
    if (is_lost) FailAsUnreachable(reply);
    if (reply.status >= 500) throw Refusal(reply, "answer");
    return reply;
  }
}

HttpReply Session::Send(const std::string& method, const std::string& path,
                        const std::string& body) {
  return ExchangeSignedIn({.method = method,
                           .url = uri_ + "/" + path,
                           .headers = {"Content-Type: application/json"},
                           .body = body,
                           .silence_seconds = kPatienceWithChanges * settings_.timeout_seconds});
}

HttpReply Session::Exchange(const HttpCall& call) {
  std::unique_ptr<HttpConnection> connection;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    connection = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!connection) {
    connection = std::make_unique<HttpConnection>(
        HttpOptions{.ca_file = settings_.ca_file,
                    .ca_file_setting = "the catalog's caFile",
                    .connect_seconds = std::min(kConnectSeconds, settings_.timeout_seconds),
                    .most_reply_bytes = kMostReplyBytes});
  }
  HttpReply reply = connection->Send(call);
  if (reply.delivery == Delivery::kNotSent) FailAsUnreachable(reply);
  const std::scoped_lock lock(mutex_);
  if (idle_.size() < kMostIdleConnections) idle_.push_back(std::move(connection));
  return reply;
}

HttpReply Session::ExchangeSignedIn(HttpCall call) {
  call.headers.emplace_back("Accept: application/json");
  if (asks_for_keys_) call.headers.emplace_back("X-Iceberg-Access-Delegation: vended-credentials");
  const auto send = [&](const Secret& token) {
    if (token.empty()) return Exchange(call);
    const std::optional<Secret> header = BearerHeader(token);
    if (!header) {
      Fail(ErrorCode::kCatalogUnavailable,
           "The token for catalog {} has characters that no token has.", name_);
    }
    HttpCall signed_in = call;
    signed_in.headers.push_back(header->Reveal());
    return Exchange(signed_in);
  };
  const Secret token = Token();
  HttpReply reply = send(token);
  // A request that was refused for its token has had no effect.
  if (RefusesCredentials(reply) && !settings_.client_secret.empty()) reply = send(Token(token));
  if (RefusesCredentials(reply)) {
    Fail(ErrorCode::kCatalogUnavailable,
         "Catalog {} does not let Tarn in. An admin can check its token, or its clientId and "
         "clientSecret. {}",
         name_, ComplaintIn(reply).message);
  }
  return reply;
}

Secret Session::Token(const Secret& refused) {
  if (settings_.client_secret.empty()) return settings_.token;
  {
    const std::scoped_lock lock(mutex_);
    if (token_ != refused && SystemClock().NowMillis() < token_until_millis_) return token_;
  }
  return SignIn();
}

Secret Session::SignIn() {
  std::string form =
      fmt::format("grant_type=client_credentials&scope={}&client_secret={}",
                  PercentEncode(settings_.scope), PercentEncode(settings_.client_secret.Reveal()));
  if (!settings_.client_id.empty()) form += "&client_id=" + PercentEncode(settings_.client_id);
  const int64_t asked_millis = SystemClock().NowMillis();
  const HttpReply reply = Exchange(
      {.method = "POST",
       .url = settings_.token_uri.empty() ? uri_ + "/v1/oauth/tokens" : settings_.token_uri,
       .headers = {"Content-Type: application/x-www-form-urlencoded", "Accept: application/json"},
       .body = form,
       .silence_seconds = settings_.timeout_seconds});
  if (reply.delivery == Delivery::kLost) FailAsUnreachable(reply);
  const Json json = ObjectOrNull(reply.body);
  Secret token(TextIn(json, "access_token"));
  if (!IsSuccess(reply) || token.empty()) {
    Fail(ErrorCode::kCatalogUnavailable,
         "Catalog {} gives Tarn no token (HTTP {}). An admin can check its clientId, clientSecret, "
         "scope and tokenUri. {}",
         name_, reply.status, ComplaintIn(reply).message);
  }
  constexpr int64_t kUsualSeconds = 3600;
  const Json lifetime = json.value("expires_in", Json());
  const int64_t seconds = lifetime.is_number_integer()
                              ? std::clamp<int64_t>(lifetime.get<int64_t>(), 0, 24 * kUsualSeconds)
                              : kUsualSeconds;
  const std::scoped_lock lock(mutex_);
  // It is renewed when a tenth of its life is left.
  token_until_millis_ = asked_millis + seconds * 900;
  return token_ = std::move(token);
}

void Session::FailAsUnreachable(const HttpReply& reply) const {
  Fail(ErrorCode::kCatalogUnavailable, "Catalog {} does not answer. {}", name_, reply.failure);
}

std::string Session::Quote(std::string text) const {
  const std::scoped_lock lock(mutex_);
  const Secret in_form(PercentEncode(settings_.client_secret.Reveal()));
  for (const Secret* secret : {&settings_.token, &settings_.client_secret, &in_form, &token_}) {
    if (secret->empty()) continue;
    const std::string& value = secret->Reveal();
    for (size_t at = text.find(value); at != std::string::npos; at = text.find(value, at + 3)) {
      text.replace(at, value.size(), "***");
    }
  }
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  constexpr size_t kLongest = 500;
  text.resize(std::min(text.size(), kLongest));
  text.resize(std::min(text.size(), FindInvalidUtf8(text)));
  return text;
}

Complaint Session::ComplaintIn(const HttpReply& reply) const {
  const Json json = ObjectOrNull(reply.body);
  const auto error = json.find("error");
  if (error == json.end()) return {};
  // OAuth has a form of its own.
  if (error->is_string()) {
    const std::string description = TextIn(json, "error_description");
    return {.message = Quote(description.empty() ? error->get<std::string>() : description)};
  }
  return {TextIn(*error, "type"), Quote(TextIn(*error, "message"))};
}

Error Session::Refusal(const HttpReply& reply, std::string_view action) const {
  using enum ErrorCode;
  const auto [type, message] = ComplaintIn(reply);
  constexpr auto kByType = std::to_array<std::pair<std::string_view, ErrorCode>>(
      {{"NoSuchNamespaceException", kDatabaseNotFound},
       {"NoSuchTableException", kTableNotFound},
       {"NoSuchViewException", kTableNotFound},
       {"NamespaceNotEmptyException", kInUse},
       {"UnsupportedOperationException", kNotSupported}});
  constexpr auto kByStatus = std::to_array<std::pair<int, ErrorCode>>({{400, kInvalidArgument},
                                                                       {403, kPermissionDenied},
                                                                       {405, kNotSupported},
                                                                       {406, kNotSupported},
                                                                       {409, kAlreadyExists},
                                                                       {413, kLimitExceeded},
                                                                       {422, kInvalidArgument},
                                                                       {429, kTooManyRequests}});
  ErrorCode code = kCatalogUnavailable;
  for (const auto& [status, meaning] : kByStatus) code = status == reply.status ? meaning : code;
  for (const auto& [name, meaning] : kByType) code = name == type ? meaning : code;
  return {code, fmt::format("Catalog {} did not {} (HTTP {}).{}{}", name_, action, reply.status,
                            message.empty() ? "" : " It says: ", message)};
}

Json Session::ObjectIn(const HttpReply& reply, std::string_view action) const {
  if (!IsSuccess(reply)) throw Refusal(reply, action);
  Json json = ObjectOrNull(reply.body);
  if (json.is_null()) {
    Fail(ErrorCode::kCatalogUnavailable,
         "Catalog {} did not {}: its answer is not that of an Iceberg catalog.", name_, action);
  }
  return json;
}

}  // namespace tarn::catalog::rest
