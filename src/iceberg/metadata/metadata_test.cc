#include <gtest/gtest.h>

#include <random>

#include "base/text.h"
#include "iceberg/json.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/schema/literal.h"
#include "iceberg/testing/flip_bit.h"
#include "support/errors.h"

namespace tarn::iceberg {
namespace {

using test::Fails;

constexpr std::string_view kEverything = R"json({
  "format-version": 2, "table-uuid": "5b1c7e0a-93d4-4f6e-8a21-0c7d3e9f4b62", "location": "s3://b/t",
  "last-sequence-number": 2, "last-updated-ms": 30, "last-column-id": 7, "current-schema-id": 1,
  "schemas": [{"type": "struct", "schema-id": 1, "identifier-field-ids": [1], "fields": [
    {"id": 1, "name": "id", "required": true, "type": "decimal(9, 2)", "doc": "Å \"key\""},
    {"id": 2, "name": "m", "required": false, "type": {
      "type": "map", "key-id": 3, "key": "fixed[4]", "value-id": 4, "value-required": true,
      "value": {"type": "list", "element-id": 5, "element-required": false, "element": {
        "type": "struct", "fields": [{"id": 6, "name": "u", "required": true, "type": "uuid"}]}}}}]}],
  "default-spec-id": 3, "last-partition-id": 1000, "partition-specs": [{"spec-id": 3, "fields": [
    {"source-id": 1, "field-id": 1000, "name": "p", "transform": "bucket[8]"}]}],
  "default-sort-order-id": 1, "sort-orders": [{"order-id": 1, "fields": [
    {"source-id": 1, "transform": "identity", "direction": "desc", "null-order": "nulls-last"}]}],
  "properties": {"owner": "ana"}, "current-snapshot-id": 9223372036854775807,
  "snapshots": [
    {"snapshot-id": 5, "sequence-number": 0, "timestamp-ms": 10, "manifest-list": "a"},
    {"snapshot-id": 9223372036854775807, "parent-snapshot-id": 5, "sequence-number": 2,
     "timestamp-ms": 20, "manifest-list": "b", "schema-id": 1,
     "summary": {"operation": "delete", "total-records": "0"}}],
  "refs": {
    "main": {"snapshot-id": 9223372036854775807, "type": "branch", "min-snapshots-to-keep": 2,
             "max-snapshot-age-ms": 3},
    "v1": {"snapshot-id": 5, "type": "tag", "max-ref-age-ms": 4}},
  "snapshot-log": [{"timestamp-ms": 10, "snapshot-id": 5}],
  "metadata-log": [{"timestamp-ms": 10, "metadata-file": "old"}],
  "statistics": [{"snapshot-id": 5, "statistics-path": "s", "file-size-in-bytes": 9,
    "file-footer-size-in-bytes": 8, "key-metadata": "k", "blob-metadata": [
      {"type": "t", "snapshot-id": 5, "sequence-number": 0, "fields": [1], "properties": {"n": "1"}}]}],
  "partition-statistics": [{"snapshot-id": 5, "statistics-path": "p", "file-size-in-bytes": 7}]
})json";

TableMetadata ParsePatched(std::string_view patch) {
  Json json = ParseJson(kEverything);
  json.merge_patch(ParseJson(patch));
  return ParseTableMetadata(DumpJson(json));
}

TEST(Metadata, RoundTripsEveryField) {
  const std::string printed = ToJson(ParseTableMetadata(kEverything));
  const std::string expected = DumpJson(ParseJson(kEverything));
  // The order of keys is free. By the size, none is there twice.
  EXPECT_EQ(DumpJson(ParseJson(printed)), expected);
  EXPECT_EQ(printed.size(), expected.size());
}

TEST(Metadata, ImpliesMainAndTakesMinusOneForNoSnapshot) {
  EXPECT_EQ(ParsePatched(R"({"refs": null})").refs.at("main").snapshot_id, SnapshotId{INT64_MAX});
  EXPECT_EQ(ParsePatched(R"({"refs": null, "current-snapshot-id": -1})").current_snapshot(),
            nullptr);
}

TEST(Metadata, RefusesContradictions) {
  for (const char* patch :
       {R"({"current-snapshot-id": null})", R"({"current-snapshot-id": 5})", R"({"snapshots": []})",
        R"({"current-snapshot-id": 9223372036854775808})", R"({"current-schema-id": 0})",
        R"({"default-spec-id": 0})", R"({"last-column-id": 5})", R"({"last-sequence-number": 1})",
        R"({"last-updated-ms": 1.5})", R"({"properties": {"a": 1}})", R"({"schemas": 3})"}) {
    EXPECT_TRUE(Fails([&] { ParsePatched(patch); }, ErrorCode::kCorruptFile)) << patch;
  }
}

TEST(Metadata, RefusesOtherVersionsByName) {
  EXPECT_TRUE(Fails([] { ParsePatched(R"({"format-version": 4})"); }, ErrorCode::kNotSupported,
                    "version 4"));
  EXPECT_TRUE(Fails([] { CheckNotForeign(ParsePrimitiveType("variant")); },
                    ErrorCode::kNotSupported, "variant"));
}

TEST(Metadata, FlipsAreHarmlessOrReported) {
  const std::string intact = DumpJson(ParseJson(kEverything));
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  for (int i = 0; i < 3000; ++i) {
    std::string damaged = intact;
    const size_t place = random() % intact.size();
    FlipBit(damaged[place], random());
    try {
      const TableMetadata table = ParseTableMetadata(damaged);
      EXPECT_NE(table.current_snapshot(), nullptr) << damaged;
      EXPECT_EQ(table.schema().fields.size(), 2) << damaged;
    } catch (const Error& error) {
      const bool other_version = damaged.find(R"("format-version":2)") == std::string::npos;
      EXPECT_TRUE(error.code() == ErrorCode::kCorruptFile || other_version) << error.what();
    }
  }
}

TEST(NewTable, NumbersSiblingsBeforeChildren) {
  const Type number{TypeKind::kInt};
  const TableMetadata table = NewTableMetadata(
      "t",
      {{.name = "m", .type = Type::Map(number, Type::List(number))}, {.name = "n", .type = number}},
      {{"format-version", "2"}});
  std::string ids;
  for (const FieldPath& path : AllFields(table.schema())) {
    ids += fmt::format("{}={} ", path.name, Value(path.field->id));
  }
  EXPECT_EQ(ids, "m=1 m.key=3 m.value=4 m.value.element=5 n=2 ");
  EXPECT_EQ(table.last_column_id, FieldId{5});
  EXPECT_FALSE(table.properties.contains("format-version"));
}

TEST(NewTable, RefusesWhatCouldNotBeWritten) {
  const Field a{.name = "a"};
  Field deep = a;
  for (int i = 0; i <= kMaxTypeDepth; ++i) deep.type = Type::List(deep.type);
  for (const std::vector<Field>& columns :
       std::vector<std::vector<Field>>{{},
                                       {a, {.name = "A"}},
                                       {deep},
                                       {{.name = "s", .type = Type::Struct({})}},
                                       {{.name = "s", .type = Type::Struct({a})}, {.name = "s.a"}},
                                       {{.name = "d", .type = Type::Decimal(39, 0)}}}) {
    EXPECT_TRUE(Fails([&] { NewTableMetadata("t", columns, {}); }, ErrorCode::kInvalidArgument));
  }
  const auto refuses = [&](const char* key, const char* value, ErrorCode code) {
    return Fails([&] { NewTableMetadata("t", {a}, {{key, value}}); }, code, value);
  };
  EXPECT_TRUE(refuses("write.target-file-size-bytes", "1MB", ErrorCode::kInvalidArgument));
  EXPECT_TRUE(
      refuses("write.metadata.metrics.column.a", "truncate(0)", ErrorCode::kInvalidArgument));
  EXPECT_TRUE(refuses("write.format.default", "orc", ErrorCode::kNotSupported));
  EXPECT_TRUE(refuses("format-version", "3", ErrorCode::kNotSupported));
}

TEST(Literal, HasTheSpecificationsBinaryForm) {
  const auto check = [](const Literal& value, const Type& type, std::string_view hex) {
    EXPECT_EQ(Hex(EncodeLiteral(value, type)), hex);
    EXPECT_TRUE(DecodeLiteral(EncodeLiteral(value, type), type) == value) << hex;
  };
  check(true, {TypeKind::kBoolean}, "01");
  check(int64_t{-2}, {TypeKind::kDate}, "feffffff");
  check(int64_t{258}, {TypeKind::kTimestamp}, "0201000000000000");
  check(1.0, {TypeKind::kFloat}, "0000803f");
  check(Int128{0}, Type::Decimal(9, 2), "00");
  check(Int128{128}, Type::Decimal(9, 2), "0080");
  check(Int128{-128}, Type::Decimal(9, 2), "80");
  check(Int128{-129}, Type::Decimal(9, 2), "ff7f");
  EXPECT_EQ(DecimalByteWidth(2), 1);
  EXPECT_EQ(DecimalByteWidth(19), 9);
  EXPECT_EQ(DecimalByteWidth(38), 16);
}

}  // namespace
}  // namespace tarn::iceberg
