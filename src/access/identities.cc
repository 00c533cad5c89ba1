// Telling who a caller is. Making and changing credentials is in credentials.cc.

#include "access/identities.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "access/identities_state.h"
#include "access/password.h"
#include "access/token_text.h"
#include "access/user.h"
#include "base/calendar.h"
#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "metastore/metastore.h"

namespace tarn::access {
namespace {

[[noreturn]] void FailOnToken() {
  Fail(ErrorCode::kUnauthenticated,
       "The token is wrong, expired or revoked, or its user is disabled. Sign in again, or get a "
       "new token.");
}

[[noreturn]] void FailOnPassword() {
  Fail(ErrorCode::kUnauthenticated, "The user name or the password is wrong.");
}

/// Differs for each password that is ever set, as each hash has its own salt.
std::string PasswordMark(const metastore::Resource& user) {
  return Fingerprint(PasswordHash(user));
}

Principal HolderPrincipal(const metastore::TokenHolder& found) {
  Principal principal = ToPrincipal(found.holder);
  principal.borrowed = !found.token.parent.empty();
  return principal;
}

}  // namespace

metastore::Resource Identities::State::LoadUser(std::string_view name) {
  if (auto user = resources.Find(kUserKind, name)) return *std::move(user);
  Fail(ErrorCode::kResourceNotFound, "User {} does not exist.", name);
}

metastore::TokenHolder Identities::State::CheckToken(const Secret& token, std::string_view user,
                                                     std::string_view peer) {
  std::optional<metastore::TokenHolder> found = credentials.FindToken(Fingerprint(token));
  const auto record = [&](const char* failure) {
    audit.RecordSignIn({found ? found->holder.user.name : "", std::string(peer), "token", failure});
  };
  const auto refuse_if = [&](bool wrong, const char* failure) {
    if (!wrong) return;
    record(failure);
    FailOnToken();
  };
  refuse_if(!found, "unknown token");
  const metastore::Resource& holder = found.value().holder.user;
  refuse_if(found->token.expires.value_or(INT64_MAX) <= clock.NowMicros(), "expired token");
  refuse_if(ReadUserSettings(holder).disabled, "disabled user");
  if (!found->token.password_mark.empty()) {
    const std::optional<metastore::Resource> now = resources.Find(kUserKind, holder.name);
    refuse_if(!now || PasswordMark(*now) != found->token.password_mark, "changed password");
  }
  if (!user.empty() && !SameName(user, holder.name)) {
    record("token given with another user's name");
    Fail(ErrorCode::kUnauthenticated,
         "The token belongs to another user than the one named. Give its user's name.");
  }
  return *std::move(found);
}

bool Identities::State::Matches(std::string_view name, const metastore::Resource* user,
                                const Secret& password, std::string_view peer,
                                std::string_view method) {
  // A name that no user has may be a password that was typed into the wrong field.
  SignInEvent event{user != nullptr ? user->name : "", std::string(peer), std::string(method)};
  const bool may_sign_in = user != nullptr && !ReadUserSettings(*user).disabled;
  bool matches = false;
  try {
    throttle.Check(name, peer);
    matches = MatchesHash(password, may_sign_in ? PasswordHash(*user) : Secret()) && may_sign_in;
    throttle.Settle(name, peer, /*failed=*/!matches);
  } catch (const Error& error) {
    event.failure = error.code() == ErrorCode::kTooManyRequests ? "too many attempts"
                                                                : ErrorCodeName(error.code());
    audit.RecordSignIn(std::move(event));
    throw;
  }
  if (user == nullptr) {
    event.failure = "unknown user";
  } else if (!matches) {
    event.failure = may_sign_in ? "wrong password" : "disabled user";
  }
  audit.RecordSignIn(std::move(event));
  return matches;
}

metastore::Resource Identities::State::CheckPassword(std::string_view user, const Secret& password,
                                                     std::string_view peer) {
  std::optional<metastore::Resource> found = resources.Find(kUserKind, user);
  const bool matches = Matches(user, found ? &*found : nullptr, password, peer, "password");
  if (!found || !matches) FailOnPassword();
  return *std::move(found);
}

int64_t Identities::State::Expiry(int64_t now, int64_t lifetime_seconds) {
  if (lifetime_seconds < 1 || lifetime_seconds > kMaxTokenSeconds) {
    Fail(ErrorCode::kInvalidArgument, "A token may last from 1 to {} seconds, not {}.",
         kMaxTokenSeconds, lifetime_seconds);
  }
  return now + (lifetime_seconds * kMicrosPerSecond);
}

Identities::Identities(metastore::Metastore& metastore, Audit& audit, Clock& clock)
    : state_(new State{.resources = metastore.resources(),
                       .credentials = {metastore.pool(), metastore.resources()},
                       .audit = audit,
                       .clock = clock,
                       .throttle = Throttle(clock)}) {
  std::optional<metastore::Resource> admin = state_->resources.Find(kUserKind, kAdminName);
  if (!admin) {
    // False if another process has just done the same.
    std::ignore = state_->resources.Put({NewAdminResource()});
    admin = state_->LoadUser(kAdminName);
  }
  // The built-in admin is never deleted.
  state_->realm = Fingerprint(Secret(admin->id.value)).substr(0, 8);
}

Identities::~Identities() = default;

const std::string& Identities::realm() const { return state_->realm; }

Principal Identities::Load(std::string_view user) {
  const auto stored = state_->credentials.FindUser(state_->LoadUser(user).id);
  if (!stored) Fail(ErrorCode::kResourceNotFound, "User {} does not exist.", user);
  if (ReadUserSettings(stored->user).disabled) {
    Fail(ErrorCode::kPermissionDenied, "User {} is disabled.", stored->user.name);
  }
  return ToPrincipal(*stored);
}

Principal Identities::Authenticate(const Secret& token, std::string_view peer) {
  return HolderPrincipal(state_->CheckToken(token, "", peer));
}

Principal Identities::Authenticate(std::string_view user, const Secret& password,
                                   std::string_view peer) {
  if (LooksLikeToken(password.Reveal()))
    return HolderPrincipal(state_->CheckToken(password, user, peer));
  const auto stored = state_->credentials.FindUser(state_->CheckPassword(user, password, peer).id);
  if (!stored || ReadUserSettings(stored->user).disabled) FailOnPassword();
  return ToPrincipal(*stored);
}

Login Identities::LogIn(std::string_view user, const Secret& credential, std::string_view peer) {
  Login login{.peer = std::string(peer)};
  if (user.empty() || LooksLikeToken(credential.Reveal())) {
    login.principal = HolderPrincipal(state_->CheckToken(credential, user, peer));
    login.token = credential;
    return login;
  }
  const metastore::Resource found = state_->CheckPassword(user, credential, peer);
  const auto stored = state_->credentials.FindUser(found.id);
  if (!stored || ReadUserSettings(stored->user).disabled) FailOnPassword();
  login.principal = ToPrincipal(*stored);
  login.password_mark = PasswordMark(found);
  return login;
}

Principal Identities::Recheck(const Login& login) {
  if (!login.token.empty()) return HolderPrincipal(state_->CheckToken(login.token, "", login.peer));
  // Another user of the same name has another mark too.
  const auto now = state_->resources.Find(kUserKind, login.principal.name);
  const bool holds = now && PasswordMark(*now) == login.password_mark;
  const auto stored = holds ? state_->credentials.FindUser(now->id) : std::nullopt;
  if (stored && !ReadUserSettings(stored->user).disabled) return ToPrincipal(*stored);
  state_->audit.RecordSignIn(
      {login.principal.name, login.peer, "password", holds ? "disabled user" : "changed password"});
  Fail(ErrorCode::kUnauthenticated,
       "The password has been changed, or the user disabled or deleted. Connect again.");
}

IssuedToken Identities::State::AddSignIn(metastore::StoredToken token, const std::string& renews) {
  const Secret secret = NewToken();
  token.id = Fingerprint(secret);
  // Only sign-ins add to what there is to sweep, so they can do it.
  if (token.created >= next_sweep) {
    next_sweep = token.created + kMicrosPerMinute;
    credentials.DropExpiredSignIns(token.created);
  }
  if (credentials.AddToken(token, renews) != metastore::TokenOutcome::kAdded) FailOnToken();
  return {{.created = token.created, .expires = token.expires}, secret};
}

IssuedToken Identities::State::AddPasswordSignIn(const metastore::Resource& user,
                                                 int64_t lifetime_seconds) {
  const int64_t now = clock.NowMicros();
  return AddSignIn({.user = user.id,
                    .created = now,
                    .expires = Expiry(now, lifetime_seconds),
                    .password_mark = PasswordMark(user),
                    .family = RandomUuid()});
}

IssuedToken Identities::SignIn(std::string_view user, const Secret& credential,
                               std::string_view peer, int64_t lifetime_seconds) {
  const int64_t now = state_->clock.NowMicros();
  int64_t expires = State::Expiry(now, lifetime_seconds);
  if (!user.empty() && !LooksLikeToken(credential.Reveal())) {
    return state_->AddPasswordSignIn(state_->CheckPassword(user, credential, peer),
                                     lifetime_seconds);
  }
  const auto [given, holder] = state_->CheckToken(credential, user, peer);
  state_->audit.RecordSignIn({holder.user.name, std::string(peer), "token"});
  metastore::StoredToken token{
      .user = given.user, .created = now, .parent = given.id, .family = RandomUuid()};
  if (given.is_sign_in()) {
    token.parent = given.parent;
    token.password_mark = given.password_mark;
    token.family = given.family;
  }
  if (!token.parent.empty()) {
    const auto parent = state_->credentials.FindToken(token.parent);
    if (!parent) FailOnToken();
    expires = std::min(expires, parent->token.expires.value_or(expires));
  }
  token.expires = expires;
  return state_->AddSignIn(std::move(token), given.is_sign_in() ? given.id : "");
}

Secret Identities::MakeSignInCode() {
  Secret code(RandomHex(24));
  State::SignInCode kept{Fingerprint(code), PasswordMark(state_->LoadUser(kAdminName)),
                         State::Expiry(state_->clock.NowMicros(), kSignInCodeSeconds)};
  const std::scoped_lock lock(state_->code_mutex);
  state_->code = std::move(kept);
  return code;
}

IssuedToken Identities::SignInWithCode(const Secret& code, std::string_view peer,
                                       int64_t lifetime_seconds) {
  const metastore::Resource admin = state_->LoadUser(kAdminName);
  std::optional<State::SignInCode> taken;
  {
    const std::scoped_lock lock(state_->code_mutex);
    if (state_->code && state_->code->fingerprint == Fingerprint(code)) taken.swap(state_->code);
  }
  SignInEvent event{taken ? admin.name : "", std::string(peer), "link"};
  if (!taken) {
    event.failure = "unknown or used link";
  } else if (taken->expires <= state_->clock.NowMicros()) {
    event.failure = "expired link";
  } else if (taken->password_mark != PasswordMark(admin)) {
    event.failure = "changed password";
  }
  state_->audit.RecordSignIn(event);
  if (!event.failure.empty()) {
    Fail(
        ErrorCode::kUnauthenticated,
        "This sign-in link is wrong, used or expired. Sign in with a password, or start the server "
        "again with --sign-in-link for a new link.");
  }
  return state_->AddPasswordSignIn(admin, lifetime_seconds);
}

void Identities::SignOut(const Secret& token) {
  const metastore::StoredToken found = state_->CheckToken(token, "", "").token;
  if (!found.is_sign_in()) {
    Fail(ErrorCode::kInvalidArgument,
         "This is the access token {}, which does not come from a sign-in. Revoke it instead.",
         found.name);
  }
  state_->credentials.DropSignIn(found);
}

}  // namespace tarn::access
