// The part of `Identities` that makes and changes access tokens and passwords.

#include <utility>

#include "access/identities_state.h"
#include "access/password.h"
#include "access/token_text.h"
#include "access/user.h"
#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"

namespace tarn::access {
namespace {

constexpr int kAttempts = 20;

/// Refuses before it looks, so that nobody learns which other users exist.
metastore::Resource OwnUser(metastore::ResourceStore& resources, const Principal& caller,
                            std::string_view name) {
  constexpr std::string_view kAction = "see or change another user's credentials";
  if (!SameName(caller.name, name)) RequireAdmin(caller, kAction);
  std::optional<metastore::Resource> user = resources.Find(kUserKind, name);
  if (!user) Fail(ErrorCode::kResourceNotFound, "User {} does not exist.", name);
  if (user->id.value != caller.id) RequireAdmin(caller, kAction);
  return *std::move(user);
}

void RefuseBorrowed(const Principal& caller) {
  if (!caller.borrowed) return;
  Fail(ErrorCode::kPermissionDenied,
       "A sign-in that came from an access token cannot make credentials, as they would outlive "
       "it. Send the access token itself, or sign in with a password.");
}

Token Describe(const metastore::StoredToken& token) {
  return {token.name, token.created, token.expires};
}

/// Audits one change to a user's credentials.
class CredentialChange {
 public:
  CredentialChange(metastore::ResourceStore& resources, Audit& audit, const Principal& caller,
                   std::string_view user, std::string action)
      : audit_(audit), event_{caller.name, std::string(kUserKind), "", std::move(action)} {
    // A name that no user has may be a secret in the wrong place.
    if (const auto found = resources.Find(kUserKind, user)) event_.name = found->name;
  }

  /// Runs `change`. Of a failure, only the code is kept, as messages repeat what was typed.
  template <typename Change>
  auto Try(const Change& change) const {
    try {
      return change();
    } catch (const Error& error) {
      ResourceEvent attempt = event_;
      attempt.failure = ErrorCodeName(error.code());
      audit_.RecordAttempt(std::move(attempt));
      throw;
    }
  }

  metastore::Alongside Done(std::string difference) const {
    ResourceEvent done = event_;
    done.difference = std::move(difference);
    return audit_.Alongside({std::move(done)});
  }

 private:
  Audit& audit_;
  ResourceEvent event_;
};

std::string TokenLine(char sign, std::string_view name) {
  return fmt::format("{} token: {}\n", sign, LooksLikeToken(name) ? "(not shown)" : name);
}

}  // namespace

std::optional<FirstCredentials> Identities::MakeFirstCredentials() {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (state_->credentials.HasFirstCredentials()) return std::nullopt;
    metastore::Resource admin = state_->LoadUser(kAdminName);
    if (!PasswordHash(admin).empty()) return std::nullopt;
    FirstCredentials first{.password = Secret(RandomHex(12)), .token = NewToken()};
    admin.secrets[std::string(kPasswordField)] = HashPassword(first.password);
    const metastore::StoredToken token{.id = Fingerprint(first.token),
                                       .user = admin.id,
                                       .name = "first-start",
                                       .created = state_->clock.NowMicros()};
    const metastore::Alongside audited = state_->audit.Alongside(
        {{"", admin.kind, admin.name, "set-password"},
         {"", admin.kind, admin.name, "create-token", TokenLine('+', token.name)}});
    if (state_->credentials.PutFirstCredentials(admin, token, audited)) return first;
  }
  Fail(ErrorCode::kConflict,
       "The admin's first credentials cannot be stored: the user keeps changing, or has a token "
       "named first-start. Give it a password with tarn apply.");
}

IssuedToken Identities::CreateToken(const Principal& caller, std::string_view user,
                                    std::string name, std::optional<int64_t> lifetime_seconds) {
  const CredentialChange change(state_->resources, state_->audit, caller, user, "create-token");
  return change.Try([&]() -> IssuedToken {
    RefuseBorrowed(caller);
    const metastore::Resource owner = OwnUser(state_->resources, caller, user);
    const Secret secret = NewToken();
    metastore::StoredToken token{.id = Fingerprint(secret),
                                 .user = owner.id,
                                 .name = name.empty() ? "token-" + RandomHex(6) : std::move(name),
                                 .created = state_->clock.NowMicros()};
    InField("name", [&] { metastore::CheckName("token", token.name); });
    if (lifetime_seconds) token.expires = State::Expiry(token.created, *lifetime_seconds);
    const metastore::TokenOutcome outcome =
        state_->credentials.AddToken(token, "", change.Done(TokenLine('+', token.name)));
    if (outcome == metastore::TokenOutcome::kNameTaken) {
      FailInField("name", ErrorCode::kAlreadyExists,
                  "User {} has a token named {}. Revoke it, or choose another name.", owner.name,
                  token.name);
    }
    if (outcome == metastore::TokenOutcome::kOriginGone) {
      Fail(ErrorCode::kResourceNotFound, "User {} does not exist.", user);
    }
    return {Describe(token), secret};
  });
}

std::vector<Token> Identities::ListTokens(const Principal& caller, std::string_view user) {
  std::vector<Token> tokens;
  const metastore::Resource owner = OwnUser(state_->resources, caller, user);
  for (const metastore::StoredToken& token : state_->credentials.ListTokens(owner.id)) {
    tokens.push_back(Describe(token));
  }
  return tokens;
}

void Identities::RevokeToken(const Principal& caller, std::string_view user,
                             std::string_view name) {
  const CredentialChange change(state_->resources, state_->audit, caller, user, "revoke-token");
  change.Try([&] {
    const metastore::Resource owner = OwnUser(state_->resources, caller, user);
    if (state_->credentials.DropToken(owner.id, name, change.Done(TokenLine('-', name)))) return;
    if (LooksLikeToken(name)) {
      Fail(ErrorCode::kResourceNotFound, "Give the name of the token, not the token itself.");
    }
    Fail(ErrorCode::kResourceNotFound, "User {} has no token named {}.{}", owner.name, name,
         DidYouMean(name, metastore::Names(state_->credentials.ListTokens(owner.id))));
  });
}

metastore::Resource Identities::State::SetPassword(const Principal& caller, std::string_view user,
                                                   const Secret& password, const Secret& current,
                                                   std::string_view peer) {
  const CredentialChange change(resources, audit, caller, user, "set-password");
  return change.Try([&] {
    RefuseBorrowed(caller);
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      metastore::Resource owner = OwnUser(resources, caller, user);
      if (ReadUserSettings(owner).is_service) {
        FailInField("password", ErrorCode::kInvalidArgument,
                    "{} is a service account, which has tokens and no password.", owner.name);
      }
      InField("password", [&] { CheckNewPassword(password.Reveal()); });
      if (!caller.admin || !current.empty()) {
        if (current.empty()) {
          FailInField("currentPassword", ErrorCode::kInvalidArgument,
                      "Give the current password too, or ask an admin.");
        }
        if (!Matches(user, &owner, current, peer, "current-password")) {
          FailInField("currentPassword", ErrorCode::kPermissionDenied,
                      "The current password is wrong.");
        }
      }
      owner.secrets[std::string(kPasswordField)] = HashPassword(password);
      if (resources.Put({owner}, change.Done(""))) return owner;
    }
    Fail(ErrorCode::kConflict, "Others keep changing the user {}. Try again.", user);
  });
}

void Identities::SetPassword(const Principal& caller, std::string_view user, const Secret& password,
                             const Secret& current, std::string_view peer) {
  state_->SetPassword(caller, user, password, current, peer);
}

IssuedToken Identities::SetOwnPassword(const Principal& caller, const Secret& password,
                                       const Secret& current, std::string_view peer,
                                       int64_t lifetime_seconds) {
  return state_->AddPasswordSignIn(
      state_->SetPassword(caller, caller.name, password, current, peer), lifetime_seconds);
}

}  // namespace tarn::access
