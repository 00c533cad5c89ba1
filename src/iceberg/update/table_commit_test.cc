#include "iceberg/update/table_commit.h"

#include "iceberg/json.h"
#include "iceberg/testing/test_requests.h"

namespace tarn::iceberg {
namespace {

using test::Fails;
using enum ErrorCode;
using RestCommit = TestRequests;

TEST_F(RestCommit, ChecksEveryRequirement) {
  Commit(Append(1) + "," + SetRef("v", 1, R"("type": "tag")"));
  struct Case {
    std::string start, holds, fails, message;
  };
  for (const Case& each : std::vector<Case>{
           {R"("assert-table-uuid", "uuid")", '"' + table.uuid + '"', R"("x")", "UUID does not"},
           {R"("assert-ref-snapshot-id", "ref": "main", "snapshot-id")", "1", "2",
            "branch main has changed: expected id 2 != 1"},
           {R"("assert-ref-snapshot-id", "ref": "v", "snapshot-id")", "1", "null",
            "tag v was created concurrently"},
           {R"("assert-ref-snapshot-id", "ref": "b", "snapshot-id")", "null", "1",
            "branch or tag b is missing"},
           {R"("assert-last-assigned-field-id", "last-assigned-field-id")", "2", "3",
            "last assigned field id changed"},
           {R"("assert-current-schema-id", "current-schema-id")", "0", "1",
            "current schema changed"},
           {R"("assert-last-assigned-partition-id", "last-assigned-partition-id")", "999", "1000",
            "last assigned partition id changed"},
           {R"("assert-default-spec-id", "default-spec-id")", "0", "1",
            "default partition spec changed"},
           {R"("assert-default-sort-order-id", "default-sort-order-id")", "0", "1",
            "default sort order changed"}}) {
    const auto require = [&](const std::string& value) {
      return Commit("", fmt::format(R"({{"type": {}: {}}})", each.start, value));
    };
    EXPECT_FALSE(require(each.holds));
    EXPECT_TRUE(
        Fails([&] { require(each.fails); }, kConflict, "Requirement failed: " + each.message));
  }
  EXPECT_TRUE(Fails([&] { Commit("", R"({"type": "assert-create"})"); }, kConflict, "exists"));
}

TEST_F(RestCommit, NamesWhatIsMalformed) {
  for (const char* request : {"", "[]", "{", R"({"updates": []})", R"({"requirements": []})",
                              R"({"requirements": [], "updates": {}})"}) {
    EXPECT_TRUE(Fails([&] { TableCommit::Parse(request); }, kInvalidArgument)) << request;
  }
  EXPECT_TRUE(Refuses(R"({"action": "add-view-version"})", "Unknown action"));
  EXPECT_TRUE(Refuses(R"({"action": "remove-snapshots"})", "'snapshot-ids' is missing"));
  EXPECT_TRUE(Refuses(R"({"action": "set-current-schema", "schema-id": 4294967296})", "schema-id"));
  EXPECT_TRUE(Refuses(std::string(100'000, '['), "nested"));
  EXPECT_TRUE(Fails([] { Request("", R"({"type": "assert-view-uuid", "uuid": "x"})"); },
                    kInvalidArgument, "assert-view-uuid"));
}

TEST_F(RestCommit, SetsAndRemovesProperties) {
  const std::string set = R"({"action": "set-properties", "updates": {"a": "1", "b": "2"}})";
  EXPECT_TRUE(Commit(set));
  EXPECT_EQ(table.last_updated_millis, now);
  EXPECT_FALSE(Commit(set));
  now = 0;
  const int64_t before = table.last_updated_millis;
  EXPECT_TRUE(Commit(R"({"action": "remove-properties", "removals": ["a", "absent"]})"));
  EXPECT_EQ(table.last_updated_millis, before + 1);
  EXPECT_EQ(table.properties,
            (Properties{{"b", "2"}, {"write.parquet.compression-codec", "zstd"}}));
  for (const char* key :
       {"format-version", "commit.retry.num-retries", "schema.name-mapping.default",
        "write.metadata.previous-versions-max", "write.metadata.compression-codec"}) {
    EXPECT_TRUE(Refuses(
        fmt::format(R"({{"action": "set-properties", "updates": {{"{}": "x"}}}})", key), key));
  }
}

TEST_F(RestCommit, MovesAndUpgradesButKeepsItsUuid) {
  Create(1);
  Commit(R"({"action": "set-location", "location": "s3://b/u/"},
            {"action": "upgrade-format-version", "format-version": 3})");
  EXPECT_EQ(table.location, "s3://b/u");
  EXPECT_EQ(ParseJson(ToJson(table))["next-row-id"], 0);
  EXPECT_FALSE(Commit(R"({"action": "assign-uuid", "uuid": ")" + table.uuid + R"("})"));
  EXPECT_TRUE(
      Refuses(R"({"action": "assign-uuid", "uuid": "5b1c7e0a-93d4-4f6e-8a21-0c7d3e9f4b62"})",
              "Cannot reassign"));
  EXPECT_TRUE(Refuses(R"({"action": "assign-uuid", "uuid": "x"})", "not a UUID"));
  EXPECT_TRUE(Refuses(R"({"action": "set-location", "location": ""})", "empty"));
  EXPECT_TRUE(Refuses(R"({"action": "upgrade-format-version", "format-version": 2})", "downgrade"));
  EXPECT_TRUE(Refuses(R"({"action": "upgrade-format-version", "format-version": 4})", "version 4"));
}

TEST_F(RestCommit, KeepsEncryptionKeys) {
  const auto add = [](std::string_view metadata) {
    return fmt::format(R"({{"action": "add-encryption-key", "encryption-key":
        {{"key-id": "k", "encrypted-key-metadata": "{}", "encrypted-by-id": "m"}}}})",
                       metadata);
  };
  EXPECT_TRUE(Refuses(add("YQ=="), "format version 3"));
  Create(3);
  EXPECT_TRUE(Commit(add("YQ==")));
  EXPECT_FALSE(Commit(add("YQ==")));
  EXPECT_EQ(ParseJson(ToJson(table))["encryption-keys"][0]["encrypted-by-id"], "m");
  EXPECT_TRUE(Refuses(add("Yg=="), "another encryption key"));
  EXPECT_TRUE(Refuses(add("?!"), "base64"));
  Commit(R"({"action": "remove-encryption-key", "key-id": "k"})");
  EXPECT_TRUE(table.encryption_keys.empty());
}

constexpr std::string_view kCreate = R"({"type": "assert-create"})";

/// A whole life of a format 3 table, with "x" wherever a later specification may add members.
constexpr std::string_view kEveryUpdate = R"json(
  {"action": "assign-uuid", "uuid": "5b1c7e0a-93d4-4f6e-8a21-0c7d3e9f4b62"},
  {"action": "upgrade-format-version", "format-version": 3},
  {"action": "add-schema", "schema": {"type": "struct", "schema-id": 0, "x": 1, "fields": [
    {"id": 7, "name": "n", "required": true, "type": "timestamp_ns", "x": [2],
     "initial-default": "2020-01-02T03:04:05.123456789"},
    {"id": 3, "name": "v", "required": false, "type": "variant"},
    {"id": 4, "name": "g", "required": false, "type": "geography(srid:4326, karney)"},
    {"id": 5, "name": "u", "required": false, "type": "unknown"},
    {"id": 6, "name": "i", "required": false, "type": "int", "write-default": 4}]}},
  {"action": "set-current-schema", "schema-id": -1},
  {"action": "add-spec", "spec": {"spec-id": 0, "x": 3, "fields": [
    {"source-id": 7, "field-id": 1000, "name": "d", "transform": "day", "x": 4},
    {"source-ids": [7, 6], "field-id": 1001, "name": "z", "transform": "bucket[4]"}]}},
  {"action": "set-default-spec", "spec-id": -1},
  {"action": "add-sort-order", "sort-order": {"order-id": 1, "x": 5, "fields": [{"source-id": 6,
    "transform": "spiral", "direction": "asc", "null-order": "nulls-last", "x": 6}]}},
  {"action": "set-default-sort-order", "sort-order-id": -1},
  {"action": "set-location", "location": "s3://b/u"},
  {"action": "add-snapshot", "snapshot": {"snapshot-id": 1, "sequence-number": 1, "timestamp-ms": 5,
    "manifest-list": "m", "summary": {"operation": "append"}, "schema-id": 0, "first-row-id": 0,
    "added-rows": 8, "key-id": "k", "x": {"y": null}}},
  {"action": "set-snapshot-ref", "ref-name": "main", "type": "branch", "snapshot-id": 1, "x": 7},
  {"action": "set-statistics", "statistics": {"snapshot-id": 1, "statistics-path": "s", "x": 8,
    "file-size-in-bytes": 2, "file-footer-size-in-bytes": 1, "blob-metadata": [
      {"type": "t", "snapshot-id": 1, "sequence-number": 1, "fields": [6], "x": 9}]}},
  {"action": "set-partition-statistics", "partition-statistics":
    {"snapshot-id": 1, "statistics-path": "p", "file-size-in-bytes": 2, "x": 10}})json";

TEST_F(RestCommit, CreatesFromNothingAndKeepsWhatTarnDoesNotKnow) {
  const TableCommit commit = Request(kEveryUpdate, kCreate);
  ASSERT_TRUE(commit.creates());
  Json stored = ParseJson(ToJson(commit.Create(now)));
  stored["x"] = 11;
  table = ParseTableMetadata(DumpJson(stored));
  Commit(AddSnapshot(2, 2, R"(, "first-row-id": 8, "added-rows": 1)") + "," + SetRef("main", 2));

  stored = ParseJson(ToJson(table));
  const Json sent = ParseJson(fmt::format("[{}]", kEveryUpdate));
  EXPECT_EQ(stored["table-uuid"], sent[0]["uuid"]);
  EXPECT_EQ(stored["schemas"][0], sent[2]["schema"]);
  EXPECT_EQ(stored["partition-specs"][0], sent[4]["spec"]);
  EXPECT_EQ(stored["sort-orders"][0], sent[6]["sort-order"]);
  EXPECT_EQ(stored["snapshots"][0], sent[9]["snapshot"]);
  EXPECT_EQ(stored["refs"]["main"], ParseJson(R"({"type": "branch", "snapshot-id": 2, "x": 7})"));
  EXPECT_EQ(stored["statistics"][0], sent[11]["statistics"]);
  EXPECT_EQ(stored["partition-statistics"][0], sent[12]["partition-statistics"]);
  EXPECT_EQ(stored["x"], 11);
  EXPECT_EQ(stored["last-column-id"], 7);
  EXPECT_EQ(stored["next-row-id"], 9);
}

TEST_F(RestCommit, CreatesWithOnlyASchema) {
  const std::string schema =
      fmt::format(R"({{"action": "add-schema", "schema": {{"fields": [{}]}}}})", kColumns);
  table = ParseTableMetadata(ToJson(Request(schema, kCreate).Create(now)));
  EXPECT_EQ(table.format_version, 2);
  EXPECT_EQ(table.uuid.size(), 36);
  EXPECT_EQ(table.location, "");
  const std::string first = R"({"action": "upgrade-format-version", "format-version": 1},)";
  EXPECT_EQ(Request(first + schema, kCreate).Create(now).format_version, 1);
  EXPECT_TRUE(Fails([&] { Request("", kCreate).Create(now); }, kInvalidArgument, "no schema"));
  EXPECT_TRUE(Fails(
      [] {
        Request("", R"({"type": "assert-create"}, {"type": "assert-table-uuid", "uuid": ""})");
      },
      kInvalidArgument, "no other requirement"));
}

TEST_F(RestCommit, AnyWrongValueIsRefusedOrGivesReadableMetadata) {
  const Json intact =
      ParseJson(fmt::format(R"({{"requirements": [{}], "updates": [{}]}})", kCreate, kEveryUpdate));
  const Json odd = ParseJson(R"([null, -1, 2147483647, 9223372036854775807, "", [], {}])");
  std::vector<Json::json_pointer> places = {Json::json_pointer("/updates")};
  int refused = 0;
  while (!places.empty()) {
    const Json::json_pointer place = places.back();
    places.pop_back();
    if (intact[place].is_structured()) {
      for (const auto& member : intact[place].items()) places.push_back(place / member.key());
    }
    for (const Json& value : odd) {
      Json request = intact;
      request[place] = value;
      try {
        ParseTableMetadata(ToJson(TableCommit::Parse(DumpJson(request)).Create(now)));
      } catch (const Error& error) {
        ++refused;
        EXPECT_EQ(error.code(), kInvalidArgument) << place.to_string() << ": " << error.what();
      }
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace tarn::iceberg
