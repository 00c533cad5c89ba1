#include "cli/remote/http_client.h"

#include <unistd.h>

#include "cli/signals.h"
#include "cli/system_error.h"

namespace tarn::cli {
namespace {

/// No error quotes `text`, which may hold a password.
std::string ServerUrl(const std::string& text) {
  const std::optional<HttpAddress> address = ParseHttpAddress(text);
  if (!address) {
    Fail(ErrorCode::kInvalidArgument,
         "The server must be a URL such as https://tarn.example.com or http://localhost:8080.");
  }
  if (address->has_credentials || address->has_query) {
    Fail(ErrorCode::kInvalidArgument,
         "The server's URL cannot hold credentials, ? or #. Put the token in TARN_TOKEN.");
  }
  return address->url;
}

/// Without the line break that a token from a file brings along.
Secret AuthorizationWith(const Secret& token) {
  std::string text = token.Reveal();
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  if (text.empty()) {
    Fail(ErrorCode::kUnauthenticated,
         "A server needs a token. Set TARN_TOKEN to one from `tarn token create`.");
  }
  const std::optional<Secret> header = BearerHeader(Secret(text));
  if (!header) Fail(ErrorCode::kUnauthenticated, "TARN_TOKEN has characters that no token has.");
  return *header;
}

}  // namespace

HttpClient::HttpClient(const ServerOptions& options)
    : url_(ServerUrl(options.url)),
      authorization_(AuthorizationWith(options.token)),
      connection_({.ca_file = options.ca_file,
                   .ca_file_setting = "--ca-file",
                   .is_interrupted = [] { return Interruption().cancelled(); }}) {
  if (!options.ca_file.empty() && ::access(options.ca_file.c_str(), R_OK) != 0) {
    FailSystemCall("read", options.ca_file);
  }
}

HttpReply HttpClient::Send(std::string_view method, std::string_view path, std::string_view body) {
  return connection_.Send({.method = std::string(method),
                           .url = url_ + std::string(path),
                           .headers = {authorization_.Reveal(), "Content-Type: application/json"},
                           .body = body});
}

HttpReply HttpClient::Upload(std::string_view path, const HttpBodySource& file) {
  return connection_.Send(
      {.method = "POST",
       .url = url_ + std::string(path),
       .headers = {authorization_.Reveal(), "Content-Type: application/octet-stream"},
       .source = &file});
}

}  // namespace tarn::cli
