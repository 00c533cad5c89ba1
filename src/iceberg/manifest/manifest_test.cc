#include "iceberg/manifest/manifest.h"

#include <arrow/util/compression.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "iceberg/avro/compression.h"
#include "iceberg/avro/container.h"
#include "iceberg/manifest/manifest_outline.h"
#include "iceberg/testing/flip_bit.h"
#include "support/errors.h"

namespace tarn::iceberg {
namespace {

using test::Fails;

constexpr SnapshotId kSnapshot{9'007'199'254'740'993};

/// A container as another writer would make it, without our checksum.
std::string Container(std::string_view schema, std::string_view codec, int64_t count,
                      std::string_view block) {
  constexpr std::string_view kSync = "0123456789abcdef";
  avro::Encoder out;
  out.Fixed("Obj\x01");
  out.Long(2);
  for (const std::string_view text : {{"avro.schema"}, schema, {"avro.codec"}, codec}) {
    out.Bytes(text);
  }
  out.Long(0);
  out.Fixed(kSync);
  out.Long(count);
  out.Bytes(block);
  out.Fixed(kSync);
  return out.bytes();
}

void SkipAll(std::string_view file) {
  avro::ReadContainer(file, [](avro::Decoder& in, const avro::Node& type) { in.Skip(type); });
}

std::string Compress(const std::string& name, const std::string& bytes) {
  using arrow::util::Codec;
  const auto codec = Codec::Create(Codec::GetCompressionType(name).ValueOrDie()).ValueOrDie();
  std::string output(bytes.size() + 1000, '\0');
  output.resize(codec
                    ->Compress(std::ssize(bytes), reinterpret_cast<const uint8_t*>(bytes.data()),
                               std::ssize(output), reinterpret_cast<uint8_t*>(output.data()))
                    .ValueOrDie());
  return output;
}

TEST(Avro, ReadsEveryCodecAndBoundsItsOutput) {
  const std::string plain(20'000, 'x');
  const std::map<std::string, std::string> blocks = {
      {"null", plain},
      {"deflate", avro::Deflate(plain)},
      {"snappy", Compress("snappy", plain) + BigEndianBytes(avro::Crc32(plain), 4)},
      {"zstandard", Compress("zstd", plain)}};
  for (const auto& entry : blocks) {
    const std::string& codec = entry.first;
    const std::string& block = entry.second;
    EXPECT_TRUE(avro::Decompress(codec, block, plain.size()) == plain) << codec;
    EXPECT_TRUE(Fails([&] { avro::Decompress(codec, block, 19'999); }, ErrorCode::kCorruptFile));
    if (codec == "null") continue;
    EXPECT_TRUE(Fails([&] { avro::Decompress(codec, block.substr(0, block.size() / 2), 1 << 20); },
                      ErrorCode::kCorruptFile));
  }
  EXPECT_TRUE(Fails([] { avro::Decompress("xz", "", 1); }, ErrorCode::kNotSupported, "xz"));
}

TEST(Avro, RefusesAbsurdSizesAndNesting) {
  avro::Encoder huge;
  huge.Long(int64_t{1} << 60);
  const std::string deep = std::string(100, '[') + R"("int")" + std::string(100, ']');
  for (const std::string& file : {
           Container(R"("bytes")", "null", 1, huge.bytes()),
           Container(R"({"type":"array","items":"null"})", "null", 1, huge.bytes()),
           Container(R"("null")", "null", int64_t{1} << 60, ""),
           Container(R"({"type":"record","name":"r","fields":[{"type":"r"}]})", "null", 1, "x"),
           Container(deep, "null", 1, "x"),
           Container(std::string(100'000, '['), "null", 1, "x"),
           Container(R"("int")", "snappy", 1, "\xff\xff\xff\x7f and more"),
       }) {
    EXPECT_TRUE(Fails([&] { SkipAll(file); }, ErrorCode::kCorruptFile));
  }
}

class Manifests : public testing::Test {
 protected:
  Manifests() {
    table.specs[0].fields = {{FieldId{1}, FieldId{1000}, "1st.x", "identity"},
                             {FieldId{2}, FieldId{1001}, "d", "truncate[10]"},
                             {FieldId{3}, FieldId{1002}, "s", "identity"},
                             {FieldId{3}, FieldId{1003}, "b", "bucket[4]"}};
    DataFile file{.content = FileContent::kEqualityDeletes,
                  .path = "s3://b/å.parquet",
                  .partition = {1.5, Int128{-1290}, std::string("x"), int64_t{3}},
                  .record_count = 5,
                  .file_size_in_bytes = 1 << 30,
                  .metrics = {{FieldId{1}, 1, 2, 3, 4, "lo", "hi"},
                              {.field_id = FieldId{3}, .null_count = 0}},
                  .key_metadata = "key",
                  .split_offsets = {4, 400},
                  .equality_ids = {FieldId{2}},
                  .sort_order_id = SortOrderId{1},
                  .referenced_data_file = "data"};
    entries.push_back({.snapshot_id = kSnapshot, .file = std::make_shared<DataFile>(file)});
    file.partition = {std::nan(""), Int128{10}, std::nullopt, int64_t{0}};
    entries.push_back(
        {EntryStatus::kExisting, SnapshotId{1}, 2, 3, std::make_shared<DataFile>(file)});
  }

  EncodedManifest Encode() const { return EncodeManifest(entries, table, table.spec(), kSnapshot); }

  TableMetadata table = NewTableMetadata("t",
                                         {{.name = "f", .type = {TypeKind::kFloat}},
                                          {.name = "d", .type = Type::Decimal(20, 2)},
                                          {.name = "s", .type = {TypeKind::kString}}},
                                         {});
  Manifest entries;
};

TEST_F(Manifests, AnOutlineGivesTheLiveEntriesOfTheWantedPartitions) {
  entries.push_back(entries[0]);
  entries.back().status = EntryStatus::kDeleted;
  auto [bytes, description] = Encode();
  description.sequence_number = 7;
  const ManifestOutline outline(bytes, description, table.spec());

  const Manifest some =
      outline.Select([](const PartitionTuple& tuple) { return tuple[2].has_value(); });
  ASSERT_EQ(some.size(), 1);
  EXPECT_TRUE(*some[0].file == *entries[0].file);
  EXPECT_EQ(some[0].sequence_number, 7);

  const Manifest all = outline.Select([](const PartitionTuple&) { return true; });
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0].file, some[0].file);
  EXPECT_EQ(all[1].file->metrics, entries[1].file->metrics);
  EXPECT_EQ(all[1].sequence_number, 2);

  ++description.existing_files;
  EXPECT_TRUE(Fails([&] { ManifestOutline(bytes, description, table.spec()).content_bytes(); },
                    ErrorCode::kCorruptFile, "2 live files"));
}

TEST_F(Manifests, RoundTripAndInheritSequenceNumbers) {
  auto [bytes, description] = Encode();
  description.sequence_number = 7;
  const Manifest read = DecodeManifest(bytes, description, table.spec());
  ASSERT_EQ(read.size(), 2);
  EXPECT_TRUE(*read[0].file == *entries[0].file);
  EXPECT_EQ(read[0].snapshot_id, kSnapshot);
  EXPECT_EQ(read[0].sequence_number, 7);
  EXPECT_EQ(read[0].file_sequence_number, 7);
  EXPECT_EQ(read[1].sequence_number, 2);
  EXPECT_EQ(read[1].file_sequence_number, 3);
  EXPECT_FALSE(read[1].file->partition[2]);
  EXPECT_TRUE(DecodeManifestList(EncodeManifestList({description}, {}, 2), {}).at(0) ==
              description);
}

TEST_F(Manifests, OnlyAddedEntriesInherit) {
  entries[1].sequence_number.reset();
  EncodedManifest encoded = Encode();
  encoded.description.sequence_number = 7;
  EXPECT_TRUE(Fails([&] { DecodeManifest(encoded.bytes, encoded.description, table.spec()); },
                    ErrorCode::kCorruptFile, "sequence number"));
}

TEST_F(Manifests, RefuseCountsThatCouldNotBeAddedUp) {
  const DataFile usual = *entries[0].file;
  for (const auto amount : {&DataFile::record_count, &DataFile::file_size_in_bytes}) {
    DataFile file = usual;
    file.*amount = INT64_MAX;
    entries[0].file = std::make_shared<DataFile>(file);
    const EncodedManifest encoded = Encode();
    EXPECT_TRUE(Fails([&] { DecodeManifest(encoded.bytes, encoded.description, table.spec()); },
                      ErrorCode::kCorruptFile));
  }
  const ManifestFile large{.added_rows = INT64_MAX / 3};
  EXPECT_TRUE(Fails([&] { DecodeManifestList(EncodeManifestList({large, large}, {}, 2), {}); },
                    ErrorCode::kCorruptFile, "impossibly many"));
}

TEST_F(Manifests, DeletesInVersion1AreDamage) {
  table.format_version = 1;
  EXPECT_TRUE(Fails([&] { Encode(); }, ErrorCode::kCorruptFile, "version 1"));
}

TEST_F(Manifests, SummarisePartitions) {
  const ManifestFile description = Encode().description;
  EXPECT_EQ(description.content, ManifestContent::kDeletes);
  const std::string one_and_a_half = EncodeLiteral(1.5, {TypeKind::kFloat});
  EXPECT_TRUE((description.partitions->at(0) ==
               PartitionSummary{false, true, one_and_a_half, one_and_a_half}));
  EXPECT_TRUE(
      (description.partitions->at(1) == PartitionSummary{false, false, "\xfa\xf6", "\x0a"}));
  EXPECT_TRUE((description.partitions->at(2) == PartitionSummary{true, false, "x", "x"}));
}

TEST_F(Manifests, EveryTruncationIsFound) {
  auto [bytes, description] = Encode();
  for (size_t at = 0; (at = bytes.find("tarn.crc", at)) != std::string::npos;) bytes[at] = 'x';
  DecodeManifest(bytes, description, table.spec());
  for (size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_TRUE(Fails([&] { DecodeManifest(bytes.substr(0, size), description, table.spec()); },
                      ErrorCode::kCorruptFile));
  }
  const std::string list = EncodeManifestList({}, {}, 2);
  EXPECT_TRUE(Fails([&] { DecodeManifestList(list, {.summary = {{"total-data-files", "1"}}}); },
                    ErrorCode::kCorruptFile));
}

TEST_F(Manifests, FlipsWithoutAChecksumAreHarmlessOrReported) {
  auto [bytes, description] = Encode();
  for (size_t at = 0; (at = bytes.find("tarn.crc", at)) != std::string::npos;) bytes[at] = 'x';
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed)
  int reported = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string damaged = bytes;
    // Half of the flips go to the end, where the records are.
    const size_t from_end = random() % (i % 2 == 0 ? bytes.size() : 200);
    FlipBit(damaged[bytes.size() - 1 - from_end], random());
    try {
      EXPECT_EQ(DecodeManifest(damaged, description, table.spec()).size(), 2);
    } catch (const Error& error) {
      ASSERT_EQ(error.code(), ErrorCode::kCorruptFile) << error.what();
      ++reported;
    }
  }
  EXPECT_GT(reported, 1000);
}

}  // namespace
}  // namespace tarn::iceberg
