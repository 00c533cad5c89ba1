#pragma once

// Requests to other servers.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/secret.h"

namespace tarn {

struct HttpAddress {
  /// Without a slash at its end.
  std::string url;
  bool has_credentials = false;
  /// Or a fragment.
  bool has_query = false;
};

/// Nothing unless `text` is an http or https URL.
std::optional<HttpAddress> ParseHttpAddress(const std::string& text);

/// `text` as one segment of a path, or as the value of a parameter.
std::string PercentEncode(std::string_view text);

/// The header that sends `token`. Nothing if it has characters that no token has.
std::optional<Secret> BearerHeader(const Secret& token);

/// A body that is read as it is sent.
struct HttpBodySource {
  uint64_t size = 0;
  /// Fills the start of its buffer, and gives how many bytes. What it throws ends the call, and is
  /// thrown on.
  std::function<size_t(std::span<char>)> read;
};

struct HttpCall {
  std::string method;
  std::string url;
  /// Each like "Name: value".
  std::vector<std::string> headers;
  std::string_view body;
  /// How long the server may send nothing.
  int64_t silence_seconds = 300;
  /// If set, in place of `body`.
  const HttpBodySource* source = nullptr;
};

enum class Delivery {
  kAnswered,
  /// The server cannot have seen the request.
  kNotSent,
  /// It may have, but no whole reply came.
  kLost,
};

struct HttpReply {
  /// Empty if there is none. `name` is in lower case.
  std::string header(const std::string& name) const;

  Delivery delivery = Delivery::kAnswered;
  /// Why there is no answer, in whole sentences.
  std::string failure;
  int status = 0;
  std::map<std::string, std::string> headers;
  std::string body;
};

struct HttpOptions {
  /// The authorities to trust in place of the system's. May be empty.
  std::string ca_file;
  /// What the user calls that, for messages.
  std::string ca_file_setting;
  int64_t connect_seconds = 10;
  size_t most_reply_bytes = SIZE_MAX;
  /// Asked about once a second, and may be null. Some seconds after it is true, a call gives up.
  std::function<bool()> is_interrupted;
};

/// Sends one request at a time, and keeps its connection for the next. It follows no redirect, and
/// uses no proxy for loopback. Only a GET is ever sent twice. Not thread-safe.
class HttpConnection {
 public:
  explicit HttpConnection(HttpOptions options);
  ~HttpConnection();

  HttpReply Send(const HttpCall& call);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tarn
