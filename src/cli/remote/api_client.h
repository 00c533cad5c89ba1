#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

#include "base/error.h"
#include "cli/administration.h"
#include "cli/remote/http_client.h"

namespace tarn::cli {

using Json = nlohmann::ordered_json;

/// Whether a request may change something, so that it matters whether it arrived.
enum class Effect { kReads, kChanges };

/// Calls a server's /api/v1, with paths that follow that prefix. Throws the errors that the server
/// reports, and `kServerUnavailable` if it does not answer as Tarn does. Not thread-safe.
class ApiClient {
 public:
  /// Asks who the caller is, so that a wrong URL or token shows before anything else is sent.
  explicit ApiClient(const ServerOptions& options);

  const Caller& caller() const { return caller_; }

  /// Asks again a few times if the reply is lost.
  HttpReply Get(const std::string& path);
  Json GetJson(const std::string& path);

  /// Sends once. With `kChanges`, a lost reply fails with `kCommitUnknown`. A null body is none.
  Json Send(std::string_view method, const std::string& path, const Json& body, Effect effect);
  /// Posts the bytes of a file, once.
  Json Upload(const std::string& path, const HttpBodySource& file);

 private:
  void Check(const HttpReply& reply, Effect effect) const;
  Json ParseObject(const HttpReply& reply, Effect effect) const;
  [[noreturn]] void FailAsStranger() const;
  [[noreturn]] void FailAsLost(std::string_view cause, Effect effect) const;

  HttpClient http_;
  Caller caller_;
};

/// The error that `{"code": …, "message": …, "offset": …}` describes.
Error ErrorFromJson(const Json& object);

}  // namespace tarn::cli
