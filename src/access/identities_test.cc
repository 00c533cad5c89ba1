// What needs a clock. The rest is in tests/e2e/test_identities.py.

#include "access/identities.h"

#include <gmock/gmock.h>

#include "access/audit/audit.h"
#include "access/throttle.h"
#include "access/user.h"
#include "base/calendar.h"
#include "metastore/metastore.h"
#include "support/errors.h"
#include "support/manual_clock.h"
#include "support/temp_dir.h"

namespace tarn::access {
namespace {

using test::Fails;

class IdentitiesTest : public testing::Test {
 protected:
  bool Works(const Secret& token) {
    try {
      return identities_.Authenticate(token).name == "admin";
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::kUnauthenticated);
      return false;
    }
  }

  Secret Renew(const Secret& token, int64_t seconds) {
    return identities_.SignIn("", token, "peer", seconds).secret;
  }

  test::TempDir folder_;
  metastore::Metastore metastore_{metastore::SqliteConnector(folder_.path() + "/m.db"),
                                  {.file = folder_.path() + "/key"}};
  test::ManualClock clock_;
  Audit audit_{metastore_};
  Identities identities_{metastore_, audit_, clock_};
  Principal admin_ = identities_.Load("admin");
};

TEST_F(IdentitiesTest, FirstCredentialsAreMadeOnce) {
  const FirstCredentials first = identities_.MakeFirstCredentials().value();

  EXPECT_TRUE(Works(first.token));
  EXPECT_TRUE(identities_.Authenticate("admin", first.password, "peer").admin);
  EXPECT_FALSE(Identities(metastore_, audit_).MakeFirstCredentials());
}

TEST_F(IdentitiesTest, APasswordThatWasSetBeforeTheFirstStartStays) {
  identities_.SetPassword(admin_, "admin", Secret("chosen before"), {}, "peer");

  EXPECT_FALSE(identities_.MakeFirstCredentials());
  EXPECT_THAT(PasswordHash(metastore_.resources().Find("User", "admin").value()).Reveal(),
              testing::StartsWith("$argon2id$"));
}

TEST_F(IdentitiesTest, ASignInCodeExpires) {
  const auto use = [&](const Secret& code) {
    return identities_.SignInWithCode(code, "peer", 10).secret;
  };
  const Secret late = identities_.MakeSignInCode();
  clock_.Pass(kSignInCodeSeconds);
  EXPECT_TRUE(Fails([&] { use(late); }, ErrorCode::kUnauthenticated, "expired"));

  const Secret in_time = identities_.MakeSignInCode();
  clock_.Pass(kSignInCodeSeconds - 1);
  EXPECT_TRUE(Works(use(in_time)));
}

TEST_F(IdentitiesTest, NoRenewalOutlastsItsAccessToken) {
  const Secret token = identities_.CreateToken(admin_, "admin", "t", 100).secret;
  const Secret brief = Renew(token, 10);
  const Secret renewed = Renew(brief, 1000);

  clock_.Pass(99);
  EXPECT_FALSE(Works(brief));
  EXPECT_TRUE(Fails([&] { Renew(brief, 10); }, ErrorCode::kUnauthenticated, "expired"));
  EXPECT_TRUE(Works(token) && Works(renewed));
  clock_.Pass(1);
  EXPECT_FALSE(Works(token) || Works(renewed));
}

TEST_F(IdentitiesTest, RenewalsEndWithWhatTheyCameFrom) {
  const FirstCredentials first = identities_.MakeFirstCredentials().value();
  const Secret from_token = Renew(Renew(first.token, 60), 60);
  const Secret from_password =
      Renew(identities_.SignIn("admin", first.password, "", 60).secret, 60);
  const Secret to_sign_out = Renew(first.token, 60);
  const Secret renewal = Renew(to_sign_out, 60);

  identities_.SignOut(to_sign_out);
  EXPECT_FALSE(Works(renewal));
  EXPECT_TRUE(Works(from_token));

  identities_.RevokeToken(admin_, "admin", "first-start");
  EXPECT_FALSE(Works(from_token));
  EXPECT_TRUE(Works(from_password));

  identities_.SetPassword(admin_, "admin", Secret("another password"), {}, "peer");
  EXPECT_FALSE(Works(from_password));
}

TEST_F(IdentitiesTest, ExpiredSignInsAreSweptAndAccessTokensStayListed) {
  const Secret token = identities_.CreateToken(admin_, "admin", "lasting", {}).secret;
  identities_.CreateToken(admin_, "admin", "expired", 1);
  for (int i = 0; i < 3; ++i) Renew(token, 1);
  const Secret current = Renew(token, 1000);

  clock_.Pass(61);
  Renew(token, 1);

  EXPECT_EQ(metastore_.pool().Read("SELECT id FROM tarn_tokens", {}).size(), 4);
  EXPECT_TRUE(Works(current));
  EXPECT_THAT(metastore::Names(identities_.ListTokens(admin_, "admin")),
              testing::ElementsAre("expired", "lasting"));
}

TEST(Throttle, AUserGetsOneMoreTryInThirtySeconds) {
  test::ManualClock clock;
  Throttle throttle(clock);
  for (int i = 0; i < 10; ++i) throttle.Settle("ana", std::to_string(i), /*failed=*/true);

  // Also a right guess that was under way is refused.
  EXPECT_TRUE(Fails([&] { throttle.Settle("ANA", "new", /*failed=*/false); },
                    ErrorCode::kTooManyRequests, "in 30 s"));
  clock.Pass(30);
  throttle.Settle("ana", "new", /*failed=*/true);
  EXPECT_TRUE(Fails([&] { throttle.Check("ana", "new"); }, ErrorCode::kTooManyRequests, "in 30 s"));
}

TEST(Throttle, APeerIsCountedOverAllUsersAndItsWholeNetwork) {
  test::ManualClock clock;
  Throttle throttle(clock);
  for (int i = 0; i < 50; ++i) {
    throttle.Settle(std::to_string(i), fmt::format("2001:db8::{}", i), /*failed=*/true);
  }

  EXPECT_TRUE(
      Fails([&] { throttle.Check("new", "2001:db8::ff"); }, ErrorCode::kTooManyRequests, "in 3 s"));
  clock.Pass(3);
  EXPECT_NO_THROW(throttle.Check("new", "2001:db8::ff"));
}

}  // namespace
}  // namespace tarn::access
