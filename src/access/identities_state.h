#pragma once

// What the parts of `Identities` share. Private to this layer.

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "access/audit/audit.h"
#include "access/identities.h"
#include "access/throttle.h"
#include "metastore/credential_store.h"

namespace tarn::access {

struct Identities::State {
  struct SignInCode {
    std::string fingerprint;
    std::string password_mark;
    int64_t expires = 0;
  };

  /// Fails with `kResourceNotFound`.
  metastore::Resource LoadUser(std::string_view name);
  /// Fails unless the token is good now, and is one of `user` where that is not empty.
  metastore::TokenHolder CheckToken(const Secret& token, std::string_view user,
                                    std::string_view peer);
  /// Gives the user, whose password it is. Throttled.
  metastore::Resource CheckPassword(std::string_view user, const Secret& password,
                                    std::string_view peer);
  /// Whether `password` is that of `user`, which is null if there is no such user. Throttled by
  /// `name`, and audited as `method`.
  bool Matches(std::string_view name, const metastore::Resource* user, const Secret& password,
               std::string_view peer, std::string_view method);
  /// Gives the user as stored.
  metastore::Resource SetPassword(const Principal& caller, std::string_view user,
                                  const Secret& password, const Secret& current,
                                  std::string_view peer);
  /// Stores a sign-in that has all but its id.
  IssuedToken AddSignIn(metastore::StoredToken token, const std::string& renews = "");
  /// One that ends with the password that `user` has.
  IssuedToken AddPasswordSignIn(const metastore::Resource& user, int64_t lifetime_seconds);
  /// Fails with `kInvalidArgument` for a lifetime that is out of range.
  static int64_t Expiry(int64_t now, int64_t lifetime_seconds);

  metastore::ResourceStore& resources;
  metastore::CredentialStore credentials;
  Audit& audit;
  Clock& clock;
  Throttle throttle;
  std::atomic<int64_t> next_sweep = 0;
  std::string realm;
  std::mutex code_mutex;
  std::optional<SignInCode> code;
};

}  // namespace tarn::access
