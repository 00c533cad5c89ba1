#include "storage/s3/s3_store.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>

#include "storage/folder_store.h"
#include "storage/testing/fault_proxy.h"
#include "support/errors.h"
#include "support/minio.h"

namespace tarn::storage::s3 {
namespace {

using test::Fails;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using Forward = FaultProxy::Forward;

struct RecordingClock : Clock {
  int64_t NowMicros() const override { return micros_per_wait * std::ssize(waits); }
  void SleepMillis(int64_t millis) override { waits.push_back(millis); }

  std::vector<int64_t> waits;
  int64_t micros_per_wait = 0;
};

class S3StoreTest : public testing::Test {
 protected:
  static const test::Bucket& bucket() {
    static const test::Bucket bucket = test::Minio::Shared().NewBucket();
    return bucket;
  }

  /// A store whose requests go through `handler`.
  ObjectStore& Through(FaultProxy::Handler handler) {
    proxy.emplace(test::Minio::Shared().port(), std::move(handler));
    S3Settings settings = bucket().settings;
    settings.endpoint = proxy->url();
    proxied = OpenS3Store(settings, {.clock = &clock});
    return *proxied;
  }

  ObjectStore& Answering(const std::string& reply) {
    return Through([reply](std::string_view, const Forward&) { return reply; });
  }

  std::string UnfinishedUploads() const {
    return test::Minio::Shared().Mc({"ls", "--incomplete", "minio/" + key.substr(5)});
  }

  const std::string key =
      bucket().location + "/" + testing::UnitTest::GetInstance()->current_test_info()->name();
  const std::shared_ptr<ObjectStore> direct = OpenS3Store(bucket().settings);
  RecordingClock clock;
  std::optional<FaultProxy> proxy;
  std::shared_ptr<ObjectStore> proxied;
};

TEST_F(S3StoreTest, EveryRequestOutlastsPassingFaults) {
  ObjectStore& store =
      Through([count = 0](std::string_view request, const Forward& forward) mutable {
        const int turn = count++ % 4;
        if (turn == 0) return ErrorReply(503, "SlowDown");
        if (turn == 1) return std::string();
        return turn == 2 ? HttpReply(502, "<html>Bad gateway") : forward(request);
      });
  const std::string big(kPartSize + 5, 'x');
  store.Put(key + "/big", big);
  store.Put(key + "/small", "abc");
  EXPECT_TRUE(store.Read(key + "/big") == big);
  std::string range(2, '?');
  store.ReadRange(key + "/small", 1, range);
  EXPECT_EQ(range, "bc");
  EXPECT_EQ(store.Stat(key + "/small")->size, 3);
  EXPECT_THAT(store.Delete(std::vector{key + "/big"}), IsEmpty());
  EXPECT_THAT(store.List(key), SizeIs(1));
  EXPECT_THAT(proxy->requests(), Each(Not(HasSubstr("x-amz-checksum-"))));
  EXPECT_THAT(proxy->requests(), Each(Not(HasSubstr("aws-chunked"))));
}

TEST_F(S3StoreTest, ABodyCutShortIsReadAgain) {
  direct->Put(key, "0123456789");
  ObjectStore& store =
      Through([count = 0](std::string_view request, const Forward& forward) mutable {
        const std::string reply = forward(request);
        return count++ % 2 == 0 ? reply.substr(0, reply.size() - 3) : reply;
      });
  EXPECT_EQ(store.Read(key), "0123456789");
  std::string range(6, '?');
  store.ReadRange(key, 2, range);
  EXPECT_EQ(range, "234567");
}

TEST_F(S3StoreTest, GivesUpAfterJitteredWaits) {
  ObjectStore& store = Answering(ErrorReply(503, "SlowDown"));
  EXPECT_TRUE(Fails([&] { store.Read(key); }, ErrorCode::kStorageFailure, "503 SlowDown"));
  EXPECT_THAT(proxy->requests(), SizeIs(Retries().attempts));
  const std::vector<int64_t> first = std::exchange(clock.waits, {});
  EXPECT_TRUE(Fails([&] { store.Read(key); }, ErrorCode::kStorageFailure, key));
  EXPECT_NE(clock.waits, first);
}

TEST_F(S3StoreTest, AStoreThatDoesNotAnswerIsGivenUpSoonerUntilItIsBack) {
  direct->Put(key, "x");
  std::atomic<bool> down = true;
  ObjectStore& store = Through([&](std::string_view request, const Forward& forward) {
    return down ? std::string() : forward(request);
  });
  const auto waits_before_failing = [&] {
    EXPECT_TRUE(Fails([&] { store.Read(key); }, ErrorCode::kStorageFailure, key));
    return std::exchange(clock.waits, {}).size();
  };
  clock.micros_per_wait = 1'000'000;
  EXPECT_EQ(waits_before_failing(), 3);
  EXPECT_EQ(waits_before_failing(), 1);
  down = false;
  EXPECT_EQ(store.Read(key), "x");
  down = true;
  EXPECT_EQ(waits_before_failing(), 3);
}

TEST_F(S3StoreTest, LastingFailuresAreNotRetried) {
  ObjectStore& store = Answering(ErrorReply(507, "XMinioStorageFull"));
  EXPECT_TRUE(Fails([&] { store.Put(key, "x"); }, ErrorCode::kDiskFull, key));
  EXPECT_THAT(proxy->requests(), SizeIs(1));
}

TEST_F(S3StoreTest, AnIgnoredRangeIsNotTakenForTheRange) {
  std::string range(2, '?');
  ObjectStore& store = Answering(HttpReply(200, "0123456789"));
  EXPECT_TRUE(Fails([&] { store.ReadRange(key, 4, range); }, ErrorCode::kStorageFailure, "Range"));
}

TEST_F(S3StoreTest, AListingCutShortIsNotTakenForWhole) {
  ObjectStore& store = Answering(
      HttpReply(200, "<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>"));
  EXPECT_TRUE(Fails([&] { store.List(key); }, ErrorCode::kStorageFailure, "cut the listing"));
}

TEST_F(S3StoreTest, AServerThatIsNotS3CannotSwallowAWrite) {
  ObjectStore& store = Answering(HttpReply(200, ""));
  EXPECT_TRUE(Fails([&] { store.Put(key, "x"); }, ErrorCode::kStorageFailure, "ETag"));
}

TEST_F(S3StoreTest, ADroppedUploadIsAborted) {
  auto writer = direct->Create(key);
  writer->Write(std::string(kPartSize + 1, 'x'));
  EXPECT_THAT(UnfinishedUploads(), HasSubstr("ADroppedUploadIsAborted"));
  writer.reset();
  EXPECT_EQ(UnfinishedUploads(), "");
}

TEST_F(S3StoreTest, AFailedPartAbortsTheUpload) {
  ObjectStore& store = Through([](std::string_view request, const Forward& forward) {
    const bool second = request.find("partNumber=2") != request.npos;
    return second ? ErrorReply(403, "AccessDenied") : forward(request);
  });
  // The failure shows when the upload ends, or when the part after it is full.
  for (const size_t parts : {2, 3}) {
    const auto writer = store.Create(key);
    writer->Write(std::string((2 * kPartSize) + 1, 'x'));
    const auto go_on = [&] {
      parts == 2 ? writer->Finish() : writer->Write(std::string(kPartSize, 'x'));
    };
    EXPECT_TRUE(Fails(go_on, ErrorCode::kStorageDenied, key));
    EXPECT_EQ(UnfinishedUploads(), "");
    EXPECT_TRUE(Fails([&] { writer->Finish(); }, ErrorCode::kStorageFailure, "already"));
    EXPECT_FALSE(direct->Stat(key));
  }
}

TEST_F(S3StoreTest, AnErrorInsideASuccessFailsTheUpload) {
  ObjectStore& store = Through([](std::string_view request, const Forward& forward) {
    const bool completes = request.starts_with("POST") && request.find("uploadId=") != request.npos;
    return completes ? ErrorReply(200, "InternalError") : forward(request);
  });
  EXPECT_TRUE(Fails([&] { store.Put(key, std::string(kPartSize + 1, 'x')); },
                    ErrorCode::kStorageFailure, "HTTP 500: Injected"));
  EXPECT_EQ(UnfinishedUploads(), "");
  EXPECT_FALSE(direct->Stat(key));
}

TEST_F(S3StoreTest, DeleteReportsTheKeysThatWereRefused) {
  ObjectStore& store = Answering(HttpReply(
      200, "<DeleteResult><Error><Key>b</Key><Code>AccessDenied</Code></Error></DeleteResult>"));
  const auto failures = store.Delete(std::vector<std::string>{"s3a://lake/a", "s3a://lake/b"});
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_EQ(failures[0].location, "s3a://lake/b");
  EXPECT_EQ(failures[0].code, ErrorCode::kStorageDenied);
  EXPECT_THAT(proxy->requests(), Contains(HasSubstr("content-md5")));
}

TEST_F(S3StoreTest, AnotherBucketIsDenied) {
  const std::string other = test::Minio::Shared().NewBucket().location + "/k";
  EXPECT_TRUE(Fails([&] { direct->Read(other); }, ErrorCode::kStorageDenied, other));
  EXPECT_TRUE(Fails([&] { direct->Stat(other); }, ErrorCode::kStorageDenied, other));
  EXPECT_EQ(direct->Delete(std::vector{other}).at(0).code, ErrorCode::kStorageDenied);
}

TEST_F(S3StoreTest, KeysReachTheStoreUnchangedOrNotAtAll) {
  ObjectStore& store = Answering(HttpReply(200, "x"));
  store.Read("s3://lake/a//b");
  EXPECT_THAT(proxy->requests().at(0), testing::StartsWith("GET /lake/a//b "));
  EXPECT_TRUE(Fails([&] { store.Read("s3://lake/a/../b"); }, ErrorCode::kInvalidArgument, ".."));
}

TEST_F(S3StoreTest, TheIdentityIsTheEndpoint) {
  EXPECT_EQ(direct->identity(), bucket().settings.endpoint);
  EXPECT_NE(OpenS3Store({.endpoint = "store.example"})->identity(), direct->identity());
}

TEST_F(S3StoreTest, WithoutKeysThePlatformsAreUsed) {
  direct->Put(key, "x");
  const S3Settings& user = bucket().settings;
  const test::TempDir home;
  const std::string profiles = home.path() + "/credentials";
  ::setenv("AWS_SHARED_CREDENTIALS_FILE", profiles.c_str(), 1);
  ::setenv("AWS_PROFILE", "tarn-test", 1);
  ::setenv("AWS_ENDPOINT_URL_S3", user.endpoint.c_str(), 1);
  for (const char* name : {"AWS_ACCESS_KEY_ID", "AWS_SESSION_TOKEN", "AWS_DEFAULT_PROFILE"}) {
    ::unsetenv(name);
  }
  const auto read = [&] { return OpenS3Store({.region = user.region})->Read(key); };
  EXPECT_TRUE(Fails(read, ErrorCode::kStorageDenied, "no keys"));

  OpenFolderStore()->Put(
      profiles, fmt::format("[tarn-test]\naws_access_key_id={}\naws_secret_access_key={}\n",
                            user.access_key, user.secret_key.Reveal()));
  EXPECT_EQ(read(), "x");

  ::setenv("AWS_ACCESS_KEY_ID", user.access_key.c_str(), 1);
  ::setenv("AWS_SECRET_ACCESS_KEY", "not-the-secret", 1);
  EXPECT_TRUE(Fails(read, ErrorCode::kStorageDenied, "secret key is wrong"));
  ::unsetenv("AWS_ACCESS_KEY_ID");
  ::unsetenv("AWS_ENDPOINT_URL_S3");
}

TEST(S3Store, TrustsOnlyTheGivenAuthorityAndSignsForTheRegion) {
  test::Minio minio({.tls = true, .region = "eu-west-1"});
  const test::Bucket bucket = minio.NewBucket();
  const std::string key = bucket.location + "/k";
  S3Settings settings = bucket.settings;
  settings.endpoint = fmt::format("127.0.0.1:{}", minio.port());
  const std::string big(kPartSize + 1, 'x');
  OpenS3Store(settings)->Put(key, big);
  EXPECT_TRUE(OpenS3Store(settings)->Read(key) == big);

  const auto read = [&] { OpenS3Store(settings)->Read(key); };
  settings.region = "ap-south-1";
  EXPECT_TRUE(Fails(read, ErrorCode::kStorageFailure, "The bucket is in region eu-west-1"));
  settings.ca_file += ".missing";
  EXPECT_TRUE(Fails(read, ErrorCode::kStorageFailure, settings.ca_file));
  settings.ca_file = "";
  EXPECT_TRUE(Fails(read, ErrorCode::kStorageFailure, "not trusted"));
}

}  // namespace
}  // namespace tarn::storage::s3
