#include "gateway/trino/callers.h"

#include <utility>

#include "access/token_text.h"
#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "gateway/http/authentication.h"
#include "gateway/trino/header_text.h"
#include "gateway/trino/loopback.h"

namespace tarn::gateway::trino {
namespace {

constexpr std::chrono::minutes kPasswordKnownFor(5);

/// Empty if there is none. Some clients encode it.
std::string NamedUser(const HttpRequest& request) {
  const std::string_view name = request.header("x-trino-user").value_or("");
  return PercentDecode(name, Plus::kKeep);
}

bool MayBe(const HttpRequest& request, const access::Principal& user) {
  const std::string name = NamedUser(request);
  return name.empty() || SameName(name, user.name);
}

std::optional<Secret> FindExtraToken(const HttpRequest& request) {
  for (auto& [name, value] : ReadEntries(request, "X-Trino-Extra-Credential")) {
    if (name == "token") return Secret(std::move(value));
  }
  return std::nullopt;
}

}  // namespace

Callers::Callers(access::Identities& identities, bool trust_loopback)
    : identities_(identities), trust_loopback_(trust_loopback), salt_(RandomUuid()) {}

Caller Callers::Identify(const HttpRequest& request) {
  std::optional<Caller> caller = ByCredentials(request);
  if (!caller) caller = ByLoopback(request);
  const access::Principal& user = caller->login.principal;
  request.user = user.name;
  if (caller->proof != Caller::Proof::kLoopback && !MayBe(request, user)) {
    Fail(ErrorCode::kPermissionDenied,
         "The credentials are those of {0}, but the client names another user. Set its user to "
         "{0}: nobody can act as another.",
         user.name);
  }
  return *std::move(caller);
}

void Callers::Recheck(const Caller& owner) {
  if (owner.proof != Caller::Proof::kLoopback) identities_.Recheck(owner.login);
}

bool Callers::IsOwner(const HttpRequest& request, const Caller& owner) {
  const access::Principal& user = owner.login.principal;
  if (owner.proof == Caller::Proof::kExtraCredential && !request.header("authorization") &&
      !FindExtraToken(request)) {
    if (!MayBe(request, user)) return false;
    request.user = user.name;
    return true;
  }
  return Identify(request).login.principal.id == user.id;
}

std::optional<Caller> Callers::ByCredentials(const HttpRequest& request) {
  const auto by_token = [&](const Secret& token) {
    return identities_.LogIn("", token, request.peer);
  };
  if (const auto token = FindBearerToken(request)) return Caller{.login = by_token(*token)};
  if (const auto basic = FindBasicCredentials(request)) {
    const bool is_token = basic->user.empty() || access::LooksLikeToken(basic->password.Reveal());
    return Caller{.login = is_token ? identities_.LogIn(basic->user, basic->password, request.peer)
                                    : ByPassword(basic->user, basic->password, request.peer)};
  }
  if (request.header("authorization")) {
    Fail(ErrorCode::kUnauthenticated, "The Authorization header must be Bearer or Basic.");
  }
  const auto token = FindExtraToken(request);
  if (!token) return std::nullopt;
  return Caller{Caller::Proof::kExtraCredential, by_token(*token)};
}

access::Login Callers::ByPassword(const std::string& user, const Secret& password,
                                  const std::string& peer) {
  const auto now = std::chrono::steady_clock::now();
  const std::string name = FoldName(user);
  const std::string fingerprint = access::Fingerprint(Secret(salt_ + password.Reveal()));
  std::optional<access::Login> login;
  {
    const std::scoped_lock lock(mutex_);
    // One wrong guess ends the shortcut, or guesses could be tried against it unthrottled.
    std::erase_if(passwords_, [&](const auto& entry) {
      const auto& [owner, known] = entry;
      return known.expires <= now || (owner == name && known.fingerprint != fingerprint);
    });
    const auto found = passwords_.find(name);
    if (found != passwords_.end() && found->second.login.peer == peer) login = found->second.login;
  }
  if (login) {
    try {
      login->principal = identities_.Recheck(*login);
      return *std::move(login);
    } catch (const Error& error) {
      // The same password may have been set again.
      if (error.code() != ErrorCode::kUnauthenticated) throw;
    }
  }
  login = identities_.LogIn(user, password, peer);
  const std::scoped_lock lock(mutex_);
  passwords_[name] = {fingerprint, *login, now + kPasswordKnownFor};
  return *std::move(login);
}

Caller Callers::ByLoopback(const HttpRequest& request) {
  if (!trust_loopback_) {
    Fail(ErrorCode::kUnauthenticated,
         "The request has no credentials. Give a password or an access token, or without TLS the "
         "extra credential token=TOKEN. On a machine with one user, the server can be started with "
         "--trust-loopback.");
  }
  RequireLocalClient(request);
  Caller caller{.proof = Caller::Proof::kLoopback};
  try {
    caller.login.principal = identities_.Load(NamedUser(request));
  } catch (const Error& error) {
    // Unless they are told another, clients send the name of the operating system's user.
    if (error.code() != ErrorCode::kResourceNotFound) throw;
    caller.login.principal = identities_.Load(access::kAdminName);
  }
  return caller;
}

}  // namespace tarn::gateway::trino
