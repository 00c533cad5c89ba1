#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "access/login.h"
#include "access/principal.h"
#include "base/clock.h"
#include "base/secret.h"

namespace tarn::metastore {
class Metastore;
}  // namespace tarn::metastore

namespace tarn::access {

class Audit;

/// A hundred years.
constexpr int64_t kMaxTokenSeconds = int64_t{36'525} * 24 * 60 * 60;

constexpr int64_t kSignInCodeSeconds = int64_t{60} * 60;

/// What is known of an access token. Times are microseconds since 1970.
struct Token {
  std::string name;
  int64_t created = 0;
  std::optional<int64_t> expires;
};

struct IssuedToken {
  Token token;
  /// Shown once: only its hash is stored.
  Secret secret;
};

/// What the first start of a server makes for the built-in admin.
struct FirstCredentials {
  Secret password;
  Secret token;
};

/// Tells who a caller is. Thread-safe; every call sees what other processes have changed.
///
/// Wrong credentials fail with `kUnauthenticated`, which never says whether the user exists.
///
/// Audits each check of a password, each sign-in, each token that it refuses, and each change to a
/// credential or attempt at one.
class Identities {
 public:
  /// Gives a new metastore the user `admin`, without credentials. All must outlive this.
  Identities(metastore::Metastore& metastore, Audit& audit, Clock& clock = SystemClock());
  ~Identities();

  /// A few hexadecimal digits that differ between metastores, and never change. No secret.
  const std::string& realm() const;

  /// Fails with `kResourceNotFound`, or `kPermissionDenied` if the user is disabled.
  Principal Load(std::string_view user);

  Principal Authenticate(const Secret& token, std::string_view peer = "");
  /// Takes one of the user's tokens as the password too. After repeated wrong passwords for a
  /// user or from `peer`, an address, fails with `kTooManyRequests` for a while. Tokens never do.
  Principal Authenticate(std::string_view user, const Secret& password, std::string_view peer);

  /// Checks credentials as `Authenticate` does. With an empty `user`, `credential` is a token.
  Login LogIn(std::string_view user, const Secret& credential, std::string_view peer);
  /// The user as of now, without hashing a password. Fails with `kUnauthenticated` once the token
  /// is revoked or expired, the password changed, or the user disabled or deleted.
  Principal Recheck(const Login& login);

  /// Checks credentials as `Authenticate` does, and gives a token that lasts at most
  /// `lifetime_seconds`. It is not listed, and it ends with the password or token that it came
  /// from. With an empty `user`, `credential` is a token, perhaps one from an earlier call.
  IssuedToken SignIn(std::string_view user, const Secret& credential, std::string_view peer,
                     int64_t lifetime_seconds);
  /// Ends a token from `SignIn`, with those that renewed it or that it renewed.
  void SignOut(const Secret& token);

  /// A code that signs the built-in admin in, once, and only in this process. It ends after
  /// `kSignInCodeSeconds`, with the admin's password, or when another is made.
  Secret MakeSignInCode();
  /// As `SignIn` with the admin's password.
  IssuedToken SignInWithCode(const Secret& code, std::string_view peer, int64_t lifetime_seconds);

  /// Gives the admin a password and a token, once in the metastore's life, unless it has been given
  /// a password already.
  std::optional<FirstCredentials> MakeFirstCredentials();

  // `caller` must be `user`, or an admin. One who is `borrowed` can make no credentials.

  /// An empty name is made up. Without a lifetime, the token lasts until it is revoked.
  IssuedToken CreateToken(const Principal& caller, std::string_view user, std::string name,
                          std::optional<int64_t> lifetime_seconds);
  std::vector<Token> ListTokens(const Principal& caller, std::string_view user);
  void RevokeToken(const Principal& caller, std::string_view user, std::string_view name);
  /// A caller who is not an admin must give the `current` password.
  void SetPassword(const Principal& caller, std::string_view user, const Secret& password,
                   const Secret& current, std::string_view peer);
  /// The same for the caller, whose sign-ins end with the old password. Gives a new one.
  IssuedToken SetOwnPassword(const Principal& caller, const Secret& password, const Secret& current,
                             std::string_view peer, int64_t lifetime_seconds);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tarn::access
