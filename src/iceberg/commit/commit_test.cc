#include "iceberg/commit/commit.h"

#include <gmock/gmock.h>

#include <future>
#include <numeric>
#include <thread>

#include "iceberg/commit/turn.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/scan/scan.h"
#include "iceberg/table_files.h"
#include "iceberg/testing/test_table.h"
#include "storage/location.h"
#include "support/errors.h"

namespace tarn::iceberg {
namespace {

using test::Fails;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Pair;
using testing::StartsWith;
using Fault = TestPointer::Fault;

class Commit : public TestTable {
 protected:
  Table Create(Properties properties = {}) { return CreateTable(StageIds(std::move(properties))); }

  Table Insert(const std::vector<int64_t>& ids) {
    const Table table = Load();
    return Append(table, WriteIds(table, ids));
  }

  /// Replaces the files that might hold `id` by one of `rows`.
  static FileReplacement Replace(const Table& table, int64_t id, const std::vector<int64_t>& rows) {
    FileReplacement change{
        .added = WriteIds(table, rows),
        .read_snapshot = table.metadata().current_snapshot_id,
        .read_filter = Expression::Predicate(Expression::Op::kEqual, kIdField, {id})};
    for (const auto& task :
         PlanScan(table, table.metadata().current_snapshot(), change.read_filter)) {
      change.removed.push_back(task.file->path);
    }
    return change;
  }
};

TEST_F(Commit, CreatesATableWithItsFirstRowsInOneStep) {
  const Table staged = StageIds();
  const Table table = CreateTable(staged, WriteIds(staged, {1, 2}));
  EXPECT_THAT(*table.metadata_location(), StartsWith(folder.path() + "/metadata/00000-"));
  EXPECT_EQ(table.metadata(), Load().metadata());
  EXPECT_THAT(Ids(), ElementsAre(1, 2));
  EXPECT_THAT(*Insert({3}).metadata_location(), StartsWith(folder.path() + "/metadata/00001-"));
}

TEST_F(Commit, CreatingUnderATakenNameLeavesNothing) {
  Create();
  const Table staged = StageIds();
  EXPECT_TRUE(Fails([&] { CreateTable(staged, WriteIds(staged, {1})); }, ErrorCode::kAlreadyExists,
                    "db.t"));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, WithoutFilesCommitsNothing) {
  const Table table = Create();
  Append(table, {});
  Overwrite(table, {});
  EXPECT_EQ(Load().metadata_location(), table.metadata_location());
}

TEST_F(Commit, SummariesCarryTotals) {
  Create();
  Insert({1, 2});
  Table table = Insert({5, 6, 7});
  table = Overwrite(table, Replace(table, 5, {6}));
  const Snapshot& overwrite = *table.metadata().current_snapshot();
  int64_t bytes = 0;
  for (const auto& task : PlanScan(table, &overwrite)) bytes += task.file->file_size_in_bytes;
  EXPECT_EQ(overwrite.operation, "overwrite");
  EXPECT_THAT(overwrite.summary,
              IsSupersetOf({Pair("added-records", "1"), Pair("deleted-records", "3"),
                            Pair("total-records", "3"), Pair("total-data-files", "2")}));
  EXPECT_EQ(FindCount(overwrite.summary, "total-files-size"), bytes);

  table = Overwrite(table, Replace(table, 1, {}));
  EXPECT_EQ(table.metadata().current_snapshot()->operation, "delete");
  EXPECT_THAT(Ids(), ElementsAre(6));
}

TEST_F(Commit, RewrittenEntriesKeepTheirSnapshotAndSequenceNumbers) {
  Table table = Create();
  std::vector<DataFile> files = WriteIds(table, {1});
  files.push_back(WriteIds(table, {2})[0]);
  const SnapshotId first = *Append(table, files).metadata().current_snapshot_id;
  table = Insert({3});
  table = Overwrite(table, Replace(table, 1, {}));

  const ManifestFile rewritten =
      ReadManifestList(table, table.metadata().current_snapshot())->back();
  EXPECT_EQ(rewritten.sequence_number, 3);
  EXPECT_EQ(rewritten.min_sequence_number, 1);
  const Manifest entries = *ReadManifest(table, rewritten);
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[0].status, EntryStatus::kDeleted);
  EXPECT_EQ(entries[0].snapshot_id, table.metadata().current_snapshot_id);
  EXPECT_EQ(entries[1].status, EntryStatus::kExisting);
  EXPECT_EQ(entries[1].snapshot_id, first);
  EXPECT_EQ(entries[1].sequence_number, 1);
  EXPECT_EQ(entries[1].file_sequence_number, 1);
}

TEST_F(Commit, TimesRiseEvenIfTheClockFalls) {
  TestClock clock;
  Table table = CreateTable(StageIds(), {}, {.clock = &clock});
  for (int64_t i = 0; i < 3; ++i, clock.millis -= 60'000) {
    table = Append(table, WriteIds(table, {i}), {.clock = &clock});
  }
  const auto& log = table.metadata().snapshot_log;
  EXPECT_LT(log[0].timestamp_millis, log[1].timestamp_millis);
  EXPECT_LT(log[1].timestamp_millis, log[2].timestamp_millis);
  EXPECT_EQ(log[2].timestamp_millis, table.metadata().current_snapshot()->timestamp_millis);
}

TEST_F(Commit, BoundsTheMetadataLog) {
  Create({{"write.metadata.previous-versions-max", "2"}});
  Insert({1});
  Insert({2});
  const auto log = Insert({3}).metadata().metadata_log;
  ASSERT_EQ(log.size(), 2);
  EXPECT_THAT(std::string(storage::FileName(log[0].metadata_file)), StartsWith("00001-"));
}

TEST_F(Commit, ALostRaceIsRetriedAndLeavesNoFile) {
  Create();
  pointer->before_swap = [&] { Insert({1}); };
  EXPECT_EQ(Insert({2}).metadata().last_sequence_number, 2);
  EXPECT_THAT(Ids(), ElementsAre(1, 2));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, EightWritersTakeTurnsAndLoseAndDoubleNothing) {
  access.cache = std::make_shared<MetadataCache>();
  Create({{"commit.retry.num-retries", "0"}});
  {
    std::vector<std::jthread> writers;
    writers.reserve(8);
    for (int64_t writer = 0; writer < 8; ++writer) {
      writers.emplace_back([this, writer] {
        for (int64_t i = 0; i < 5; ++i) Insert({(writer * 5) + i});
      });
    }
  }
  std::vector<int64_t> expected(40);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(Ids(), expected);
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST(CommitTurns, AWaitCanBeCancelledAndHoldsUpNoOtherTable) {
  Cancellation cancelled;
  cancelled.Cancel();
  const auto take = [&](const char* table) {
    std::async(std::launch::async, [&] {
      const CommitTurn turn(table, &cancelled, std::chrono::hours(1));
    }).get();
  };
  {
    const CommitTurn held("a", nullptr);
    EXPECT_TRUE(Fails([&] { take("a"); }, ErrorCode::kCancelled));
    EXPECT_NO_THROW(take("b"));
  }
  EXPECT_NO_THROW(take("a"));
}

TEST(CommitTurns, AStuckCommitLosesItsTurnToTheNext) {
  Cancellation cancelled;
  cancelled.Cancel();
  std::optional<CommitTurn> stuck(std::in_place, "a", nullptr);
  std::promise<void> has_turn;
  std::promise<void> may_end;
  const std::jthread next([&] {
    const CommitTurn turn("a", nullptr, std::chrono::milliseconds(1));
    has_turn.set_value();
    may_end.get_future().wait();
  });
  has_turn.get_future().wait();
  stuck.reset();
  EXPECT_TRUE(Fails([&] { const CommitTurn turn("a", &cancelled, std::chrono::hours(1)); },
                    ErrorCode::kCancelled));
  may_end.set_value();
}

TEST_F(Commit, WhatItWroteIsNotReadBackAndIsWhatStorageHolds) {
  for (const char* version : {"1", "2"}) {
    pointer->Drop();
    access.cache = std::make_shared<MetadataCache>();
    Create({{"format-version", version}, {"commit.manifest.min-count-to-merge", "3"}});
    for (int64_t id = 0; id < 5; ++id) Insert({id});
    Overwrite(Load(), Replace(Load(), 2, {7}));
    const auto describe = [&] {
      const Table table = Load();
      const auto list = ReadManifestList(table, table.metadata().current_snapshot());
      std::vector<std::string> entries;
      for (const ManifestFile& manifest : *list) {
        const auto read = ReadManifest(table, manifest);
        for (const ManifestEntry& entry : *read) {
          entries.push_back(fmt::format("{} {} {} {}", entry.file->path, entry.is_live(),
                                        Value(entry.snapshot_id),
                                        entry.sequence_number.value_or(-1)));
        }
      }
      return std::tuple(table.metadata(), *list, entries);
    };
    store->FailCall(0);
    const auto remembered = describe();
    EXPECT_EQ(store->calls(), 0);
    access.cache = std::make_shared<MetadataCache>();
    EXPECT_TRUE(describe() == remembered);
    EXPECT_THAT(Ids(), ElementsAre(0, 1, 3, 4, 7));
  }
}

TEST_F(Commit, AllFilesAreStoredBeforeTheSwap) {
  Create();
  std::vector<std::string> at_swap;
  pointer->before_swap = [&] { at_swap = Files(); };
  Insert({1});
  EXPECT_EQ(at_swap, ReachableFiles());
}

TEST_F(Commit, AnyTextInASnapshotIsPrintedAsJson) {
  Create();
  TableMetadata metadata = Insert({1}).metadata();
  Snapshot& snapshot = metadata.snapshots[0];
  snapshot.summary = {{"{", "a\"b"}, {"\\", "\n\x01\x7f"}, {"é", "{"}, {"", ""}};
  snapshot.other.json = R"({"a\"":[1,{}],"b":null})";
  const TableMetadata parsed = ParseTableMetadata(ToJson(metadata));
  EXPECT_EQ(parsed, metadata);
  EXPECT_EQ(parsed.snapshots[0].other.json, snapshot.other.json);
  snapshot.summary["a"] = "\xff";
  EXPECT_TRUE(Fails([&] { ToJson(metadata); }, ErrorCode::kInvalidArgument, "UTF-8"));
}

TEST_F(Commit, GivesUpAfterTheTablesRetries) {
  Create({{"commit.retry.num-retries", "0"}});
  pointer->before_swap = [&] { Insert({1}); };
  EXPECT_TRUE(Fails([&] { Insert({2}); }, ErrorCode::kConflict, "commit.retry"));
  EXPECT_THAT(Ids(), ElementsAre(1));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, CancellationEndsTheRetries) {
  const Table table = Create();
  Cancellation cancellation;
  pointer->before_swap = [&] {
    Insert({1});
    cancellation.Cancel();
  };
  EXPECT_TRUE(Fails([&] { Append(table, WriteIds(table, {2}), {.cancellation = &cancellation}); },
                    ErrorCode::kCancelled));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, ARecreatedTableDoesNotReceiveIt) {
  Create();
  pointer->before_swap = [&] {
    pointer->Drop();
    Create();
  };
  EXPECT_TRUE(Fails([&] { Insert({1}); }, ErrorCode::kTableNotFound, "dropped"));
  EXPECT_THAT(Ids(), IsEmpty());
}

TEST_F(Commit, ALostReplyIsASuccess) {
  pointer->fault = Fault::kLoseReply;
  Create();
  pointer->fault = Fault::kLoseReply;
  Insert({7});
  EXPECT_THAT(Ids(), ElementsAre(7));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, AnUnknownOutcomeKeepsAllThatALateSwapNeeds) {
  const Table table = Create();
  pointer->fault = Fault::kLoseRequest;
  EXPECT_TRUE(Fails([&] { Insert({7}); }, ErrorCode::kCommitUnknown, "snapshot"));
  for (const std::string& file : Files()) {
    if (!file.ends_with(".json") || file == table.metadata_location()) continue;
    ASSERT_EQ(pointer->Swap(table.metadata_location(), file), SwapOutcome::kSwapped);
  }
  EXPECT_THAT(Ids(), ElementsAre(7));
}

TEST_F(Commit, AFailedCheckAfterALostReplyDeletesNothing) {
  Create();
  pointer->fault = Fault::kLoseReply;
  pointer->before_swap = [&] { store->FailCall(1); };
  EXPECT_TRUE(Fails([&] { Insert({7}); }, ErrorCode::kCommitUnknown));
  EXPECT_THAT(Ids(), ElementsAre(7));
}

TEST_F(Commit, AFailureOfAnyStorageCallLeavesTheTableAsItWas) {
  Create({{"write.target-file-size-bytes", "1"}});
  const Table table = Insert({1, 2});
  const std::vector<std::string> before = Files();
  for (int64_t call = 1; call < 500; ++call) {
    store->FailCall(call, ErrorCode::kDiskFull);
    const auto failure = Fails(
        [&] {
          FileReplacement change = Replace(table, 1, {});
          change.added = WriteIds(table, {8, 9});
          Overwrite(table, std::move(change));
        },
        ErrorCode::kDiskFull);
    if (!store->failed()) break;
    ASSERT_TRUE(failure) << "call " << call;
    ASSERT_EQ(Files(), before) << "call " << call;
    ASSERT_EQ(pointer->Load(), table.metadata_location());
  }
  store->FailCall(0);
  EXPECT_THAT(Ids(), ElementsAre(2, 8, 9));
}

TEST_F(Commit, TwoChangesOfOneFileConflict) {
  Create();
  const Table table = Insert({1, 2});
  FileReplacement second = Replace(table, 2, {1});
  second.read_filter = Expression::False();
  Overwrite(table, Replace(table, 1, {2}));
  EXPECT_TRUE(Fails([&] { Overwrite(table, second); }, ErrorCode::kConflict, "removed"));
  EXPECT_THAT(Ids(), ElementsAre(2));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, NewRowsThatMatchTheReadFilterConflict) {
  const Table empty = Create();
  pointer->before_swap = [&] { Insert({1}); };
  EXPECT_TRUE(
      Fails([&] { Overwrite(empty, Replace(empty, 1, {1})); }, ErrorCode::kConflict, "added"));
  EXPECT_THAT(Ids(), ElementsAre(1));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, TheLossOfRowsThatWereOnlyReadConflicts) {
  Create();
  Insert({1});
  const Table table = Insert({2});
  FileReplacement change = Replace(table, 1, {});
  change.read_filter = Expression::True();
  Overwrite(table, Replace(table, 2, {}));
  EXPECT_TRUE(Fails([&] { Overwrite(table, change); }, ErrorCode::kConflict, "removed"));
}

TEST_F(Commit, ChangesOfDifferentFilesInOneManifestBothLand) {
  Create({{"write.target-file-size-bytes", "1"}});
  const Table table = Insert({1, 2, 3});
  pointer->before_swap = [&] { Overwrite(table, Replace(table, 2, {20})); };
  Overwrite(table, Replace(table, 1, {10}));
  EXPECT_THAT(Ids(), ElementsAre(3, 10, 20));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, AnEditIsMadeAnewAfterALostRace) {
  const Table table = Create();
  pointer->before_swap = [&] { Insert({1}); };
  UpdateMetadata(table, [](TableMetadata& next) {
    next.properties["seen"] = std::to_string(next.snapshots.size());
  });
  EXPECT_EQ(Load().metadata().properties.at("seen"), "1");
  EXPECT_EQ(UpdateMetadata(table, [](TableMetadata&) {}).metadata().metadata_log.size(), 2);
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, AnEditIsRecognisedAfterALostReplyEvenBeyondTheLog) {
  /// Lets other commits follow a swap, and then loses its reply.
  struct SlowPointer final : TablePointer {
    std::optional<std::string> Load() override { return inner->Load(); }
    SwapOutcome Swap(const std::optional<std::string>& seen, const std::string& next) override {
      EXPECT_EQ(inner->Swap(seen, next), SwapOutcome::kSwapped);
      after_swap();
      return SwapOutcome::kUnknown;
    }
    std::shared_ptr<TablePointer> inner;
    std::function<void()> after_swap;
  };
  const Table table = Create({{"write.metadata.previous-versions-max", "1"}});
  const auto slow = std::make_shared<SlowPointer>();
  slow->inner = pointer;
  slow->after_swap = [&] {
    for (int64_t id = 0; id < 4; ++id) Insert({id});
  };
  UpdateMetadata(Table::Load({"db.t", store, slow, access.cache}, *table.metadata_location()),
                 [](TableMetadata& next) { next.properties["a"] = "b"; });
  EXPECT_TRUE(Load().metadata().properties.contains("a"));
}

TEST_F(Commit, AnEditWithAnUnknownOutcomeKeepsItsFile) {
  const Table table = Create();
  pointer->fault = Fault::kLoseRequest;
  const auto edit = [](TableMetadata& next) { next.properties["a"] = "b"; };
  EXPECT_TRUE(Fails([&] { UpdateMetadata(table, edit); }, ErrorCode::kCommitUnknown, "log"));
  EXPECT_EQ(Files().size(), 2);
}

TEST_F(Commit, OnlyBranchesOfFormats1And2AreWritten) {
  Create();
  Table table = UpdateMetadata(Insert({1}), [](TableMetadata& next) {
    next.refs["tag"] = {.snapshot_id = *next.current_snapshot_id, .is_tag = true};
  });
  for (const char* name : {"tag", "missing"}) {
    EXPECT_TRUE(Fails([&] { Append(table, WriteIds(table, {2}), {.branch = name}); },
                      ErrorCode::kInvalidArgument, name));
  }
  EXPECT_EQ(Files(), ReachableFiles());
  TableMetadata upgraded = table.metadata();
  upgraded.format_version = 3;
  EXPECT_TRUE(Fails([&] { CheckWritable(Table::Stage(access, upgraded)); },
                    ErrorCode::kNotSupported, "format version 3"));
}

TEST_F(Commit, ANewEqualityDeleteConflictsWithChangesOfTheFilesThatItAppliesTo) {
  Create();
  Insert({1});
  const Table table = Insert({5});
  DataFile deletes = WriteIds(table, {1})[0];
  deletes.content = FileContent::kEqualityDeletes;
  deletes.equality_ids = {kIdField};
  Overwrite(table, {.added = {deletes}, .read_filter = Expression::False()});

  FileReplacement change = Replace(table, 1, {10});
  change.isolation = Isolation::kSnapshot;
  EXPECT_TRUE(Fails([&] { Overwrite(table, change); }, ErrorCode::kConflict, "are deleted"));
  Table later = Overwrite(table, Replace(table, 5, {50}));
  EXPECT_EQ(FindCount(later.metadata().current_snapshot()->summary, "total-equality-deletes"), 1);

  later = Overwrite(later, Replace(later, 1, {}));
  EXPECT_THAT(later.metadata().current_snapshot()->summary,
              IsSupersetOf({Pair("removed-equality-delete-files", "1"),
                            Pair("total-equality-deletes", "0"), Pair("total-delete-files", "0")}));
}

TEST_F(Commit, ALaterFileThatAnOverwriteMatchesInPartConflicts) {
  const Table table = Create();
  pointer->before_swap = [&] { Insert({1, 2}); };
  const FileReplacement change{
      .added = WriteIds(table, {1}),
      .read_filter = Expression::False(),
      .overwritten_rows = Expression::Predicate(Expression::Op::kEqual, kIdField, {int64_t{1}})};
  EXPECT_TRUE(Fails([&] { Overwrite(table, change); }, ErrorCode::kConflict, "added"));
  EXPECT_EQ(Files(), ReachableFiles());
}

TEST_F(Commit, MergingManifestsSurvivesALostRaceAndKeepsSequenceNumbers) {
  Create({{"commit.manifest.min-count-to-merge", "3"}});
  Insert({1});
  Insert({2});
  pointer->before_swap = [&] {
    Insert({3});
    Insert({4});
  };
  const Table table = Insert({5});
  const ManifestList list = *ReadManifestList(table, table.metadata().current_snapshot());
  ASSERT_EQ(list.size(), 1);
  EXPECT_EQ(list[0].added_files, 1);
  EXPECT_EQ(list[0].min_sequence_number, 1);
  std::vector<int64_t> numbers;
  for (const auto& task : PlanScan(table, table.metadata().current_snapshot())) {
    numbers.push_back(task.data_sequence_number);
  }
  EXPECT_THAT(numbers, ElementsAre(1, 2, 3, 4, 5));
  EXPECT_EQ(Files(), ReachableFiles());
}

/// Keeps what is written in memory, which spares each commit its waits for the disk.
class MemoryStore final : public test::FaultyStore {
 public:
  using FaultyStore::FaultyStore;

  std::string Read(std::string_view location) override {
    return objects_.at(std::string(location));
  }

  std::unique_ptr<storage::ObjectWriter> Create(std::string_view location) override {
    struct Appender final : storage::ObjectWriter {
      explicit Appender(std::string& into) : object(into) {}
      void Write(std::string_view bytes) override { object += bytes; }
      void Finish() override {}
      uint64_t size() const override { return object.size(); }
      std::string& object;
    };
    return std::make_unique<Appender>(objects_[std::string(location)]);
  }

 private:
  std::map<std::string, std::string> objects_;
};

TEST_F(Commit, ThousandsOfCommitsLeaveFewManifestsAndRewriteFewEntries) {
  constexpr int kCommits = 2000;
  constexpr int kFilesEach = 3;
  access.store = std::make_shared<MemoryStore>(store);
  access.cache = std::make_shared<MetadataCache>();
  Table table = Create({{"write.metadata.previous-versions-max", "1"}});
  size_t most_manifests = 0;
  int64_t rewritten = 0;
  for (int commit = 0; commit < kCommits; ++commit) {
    std::vector<DataFile> files(kFilesEach, {.record_count = 1});
    for (int i = 0; i < kFilesEach; ++i) files[i].path = fmt::format("/{}-{}.parquet", commit, i);
    table = Append(table, std::move(files));
    const auto list = ReadManifestList(table, table.metadata().current_snapshot());
    most_manifests = std::max(most_manifests, list->size());
    for (const ManifestFile& manifest : *list) {
      if (manifest.added_snapshot_id == table.metadata().current_snapshot_id) {
        rewritten += manifest.existing_files;
      }
    }
    if (commit % 50 != 0) continue;
    // Old snapshots would make every metadata file long.
    table = UpdateMetadata(table, [](TableMetadata& next) {
      next.snapshots = {next.snapshots.back()};
      next.snapshot_log = {next.snapshot_log.back()};
    });
  }
  EXPECT_EQ(PlanScan(table, table.metadata().current_snapshot()).size(), kCommits * kFilesEach);
  EXPECT_LE(most_manifests, 103);
  EXPECT_LE(rewritten, 5 * kCommits * kFilesEach);
}

}  // namespace
}  // namespace tarn::iceberg
