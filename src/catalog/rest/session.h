#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/http.h"
#include "catalog/settings.h"
#include "iceberg/json.h"
#include "iceberg/metadata/properties.h"

namespace tarn::catalog::rest {

using iceberg::Json;

/// What a catalog says at /v1/config.
struct Config {
  /// Whether it serves an endpoint such as "GET /v1/{prefix}/namespaces/{namespace}/views".
  bool Serves(const std::string& endpoint) const;

  /// Its defaults, and over them its overrides.
  iceberg::Properties properties;
  /// Empty if it does not say.
  std::set<std::string> endpoints;
  /// Like "v1/prefix".
  std::string root;
  /// Between the levels of a namespace, as it goes into a URL.
  std::string separator;
};

/// What the body of an error says.
struct Complaint {
  /// Empty if it is not in the protocol's form.
  std::string type;
  std::string message;
};

/// The strings among the members of `object[key]`.
iceberg::Properties PropertiesOf(const Json& object, std::string_view key);

/// Sends requests to one catalog, signed in. It calls no address but those in the settings.
/// Thread-safe. No error holds a secret.
class Session {
 public:
  /// `asks_for_keys` to the files of tables.
  Session(std::string name, OutsideSettings settings, bool asks_for_keys);

  const std::string& name() const { return name_; }
  const std::string& uri() const { return uri_; }
  std::shared_ptr<const Config> config();

  // `path` follows the URI and a slash. Both fail with `kCatalogUnavailable` if the catalog cannot
  // be reached, or does not take the credentials.

  /// Tries again after a passing fault. The reply is whole, and its status below 500.
  HttpReply Get(const std::string& path);
  /// Sends a change, which the catalog acts on at most once. The reply may be lost.
  HttpReply Send(const std::string& method, const std::string& path, const std::string& body);

  Complaint ComplaintIn(const HttpReply& reply) const;
  /// The error for a reply that is no success. `action` is like "list databases".
  Error Refusal(const HttpReply& reply, std::string_view action) const;
  /// The body of a reply, which must be a success.
  Json ObjectIn(const HttpReply& reply, std::string_view action) const;

 private:
  HttpReply Exchange(const HttpCall& call);
  HttpReply ExchangeSignedIn(HttpCall call);
  /// Empty without credentials. Signs in anew if the token is near its end, or is `refused`.
  Secret Token(const Secret& refused = {});
  Secret SignIn();
  [[noreturn]] void FailAsUnreachable(const HttpReply& reply) const;
  /// Text from the catalog, cut short and without the secrets that it may repeat.
  std::string Quote(std::string text) const;

  const std::string name_;
  const OutsideSettings settings_;
  const std::string uri_;
  const bool asks_for_keys_;

  /// Never held during a request.
  mutable std::mutex mutex_;
  std::vector<std::unique_ptr<HttpConnection>> idle_;
  std::shared_ptr<const Config> config_;
  int64_t config_until_millis_ = 0;
  Secret token_;
  int64_t token_until_millis_ = 0;
};

}  // namespace tarn::catalog::rest
