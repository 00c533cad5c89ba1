#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "access/identities.h"
#include "access/login.h"
#include "gateway/http/message.h"

namespace tarn::gateway::trino {

/// Who sent a request, and what showed it.
struct Caller {
  enum class Proof { kAuthorization, kExtraCredential, kLoopback };

  Proof proof = Proof::kAuthorization;
  /// Has only the principal, if the proof is `kLoopback`.
  access::Login login;
};

/// Tells who sent a request. Fails as `access::Identities` does. Thread-safe.
class Callers {
 public:
  Callers(access::Identities& identities, bool trust_loopback);

  /// Nobody acts as another: X-Trino-User, if it is sent, must name the credentials' user.
  Caller Identify(const HttpRequest& request);

  /// Fails unless the credentials that `owner` gave are still good.
  void Recheck(const Caller& owner);

  /// Whether a request that has the key to a statement comes from its `owner`. The Java clients
  /// send an extra credential only with the statement, so then the key has to do.
  bool IsOwner(const HttpRequest& request, const Caller& owner);

 private:
  /// A password that was right a moment ago. Clients send it with each request, and hashing is
  /// slow.
  struct KnownPassword {
    std::string fingerprint;
    access::Login login;
    std::chrono::steady_clock::time_point expires;
  };

  /// Nothing if the request has no credentials.
  std::optional<Caller> ByCredentials(const HttpRequest& request);
  access::Login ByPassword(const std::string& user, const Secret& password,
                           const std::string& peer);
  Caller ByLoopback(const HttpRequest& request);

  access::Identities& identities_;
  const bool trust_loopback_;
  const std::string salt_;
  std::mutex mutex_;
  /// By the users' folded names.
  std::map<std::string, KnownPassword> passwords_;
};

}  // namespace tarn::gateway::trino
