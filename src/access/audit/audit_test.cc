// What needs a clock, a small buffer or a failing commit. The rest is in tests/e2e/test_audit.py.

#include "access/audit/audit.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "base/calendar.h"
#include "base/error.h"
#include "metastore/audit_store.h"
#include "metastore/metastore.h"
#include "support/manual_clock.h"
#include "support/temp_dir.h"

namespace tarn::access {
namespace {

using metastore::AuditEntry;
using metastore::AuditLog;
using testing::ElementsAre;

enum class Fault : uint8_t { kNone, kDown, kReplyLost };

class FaultyConnection final : public metastore::Connection {
 public:
  FaultyConnection(std::unique_ptr<Connection> inner, const std::atomic<Fault>& fault)
      : inner_(std::move(inner)), fault_(fault) {}

  void Commit() override {
    const Fault fault = fault_;
    if (fault == Fault::kDown) Fail(ErrorCode::kMetastoreFailure, "It is down.");
    inner_->Commit();
    if (fault == Fault::kReplyLost) Fail(ErrorCode::kCommitUnknown, "The reply was lost.");
  }

  metastore::Rows Run(const std::string& sql, const metastore::Row& parameters) override {
    return inner_->Run(sql, parameters);
  }
  void Begin() override { inner_->Begin(); }
  void LockSchema() override {}
  std::string_view LockClause(metastore::RowLock /*lock*/) const override { return ""; }
  bool HasTable(const std::string& name) override { return inner_->HasTable(name); }
  bool lost() const override { return false; }

 private:
  std::unique_ptr<Connection> inner_;
  const std::atomic<Fault>& fault_;
};

class AuditTest : public testing::Test {
 protected:
  std::vector<AuditEntry> Stored(AuditLog log) {
    return metastore::AuditStore(metastore_.pool()).Read(log, {}, INT64_MAX, SIZE_MAX);
  }

  int64_t EventsIn(AuditLog log) {
    int64_t count = 0;
    for (const AuditEntry& entry : Stored(log)) count += entry.count;
    return count;
  }

  test::TempDir folder_;
  std::atomic<Fault> fault_ = Fault::kNone;
  metastore::Metastore metastore_{[this] {
                                    return std::make_unique<FaultyConnection>(
                                        metastore::SqliteConnector(folder_.path() + "/m.db")(),
                                        fault_);
                                  },
                                  {.file = folder_.path() + "/key"}};
  test::ManualClock clock_;
};

TEST_F(AuditTest, OnlyEqualEventsOfOneSecondShareARow) {
  Audit audit(metastore_, clock_);
  for (const int64_t millis : {0, 400, 400, 400}) {
    clock_.SleepMillis(millis);
    audit.Record({.user = "ana", .table = "t"});
  }
  audit.Record({.user = "ana", .table = "t", .allowed = true});
  audit.Record({.user = "an", .table = "at"});
  audit.Flush();
  std::vector<int64_t> counts;
  for (const AuditEntry& entry : Stored(AuditLog::kDataAccess)) counts.push_back(entry.count);
  EXPECT_THAT(counts, ElementsAre(3, 1, 1, 1));
}

TEST_F(AuditTest, AnyBytesCanBeRecorded) {
  Audit audit(metastore_, clock_);
  audit.RecordSignIn({.peer = std::string("a\0b\xff", 4)});
  audit.Flush();
  EXPECT_THAT(Stored(AuditLog::kSignIns).at(0).values, testing::Contains("a?b?"));
}

TEST_F(AuditTest, ALostReplyNeitherLosesNorRepeatsAnEvent) {
  Audit audit(metastore_, clock_);
  fault_ = Fault::kReplyLost;
  audit.Record({.user = "ana"});
  EXPECT_THROW(audit.Flush(), Error);
  audit.Record({.user = "ana"});
  fault_ = Fault::kNone;
  audit.Flush();
  EXPECT_EQ(EventsIn(AuditLog::kDataAccess), 2);
}

TEST_F(AuditTest, WhatDoesNotFitThroughAnOutageIsCounted) {
  Audit audit(metastore_, clock_, /*buffer_bytes=*/10'000);
  fault_ = Fault::kDown;
  for (int i = 0; i < 100; ++i) {
    clock_.SleepMillis(1);
    audit.Record({.table = std::to_string(i)});
    if (i % 10 == 0) {
      EXPECT_THROW(audit.Flush(), Error);
    }
  }
  audit.RecordSignIn({.user = "ana"});
  fault_ = Fault::kNone;
  audit.Flush();

  const int64_t kept = EventsIn(AuditLog::kDataAccess);
  EXPECT_THAT(kept, testing::AllOf(testing::Gt(10), testing::Lt(30)));
  const std::vector<AuditEntry> losses = Stored(AuditLog::kLosses);
  ASSERT_EQ(losses.size(), 1);
  EXPECT_EQ(losses[0].count, 100 - kept);
  EXPECT_EQ(losses[0].key.time, clock_.NowMicros() - ((99 - kept) * 1000));
  EXPECT_THAT(losses[0].values, ElementsAre(std::to_string(clock_.NowMicros()), "data_access"));
  EXPECT_EQ(EventsIn(AuditLog::kSignIns), 1);

  audit.Record({.table = "there is room again"});
  audit.Flush();
  EXPECT_EQ(EventsIn(AuditLog::kDataAccess), kept + 1);
}

TEST_F(AuditTest, ThreadsLoseNothing) {
  {
    Audit audit(metastore_);
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int thread = 0; thread < 4; ++thread) {
      threads.emplace_back([&] {
        for (int i = 0; i < 3000; ++i) {
          audit.Record({.table = std::to_string(i)});
          if (i == 2500) audit.Flush();
        }
      });
    }
  }
  EXPECT_EQ(EventsIn(AuditLog::kDataAccess), 12'000);
}

}  // namespace
}  // namespace tarn::access
