#include "iceberg/write/data_writer.h"

#include <arrow/array/array_base.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <gmock/gmock.h>
#include <parquet/file_reader.h>
#include <parquet/schema.h>
#include <roaring/roaring64map.hh>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/text.h"
#include "iceberg/testing/test_table.h"
#include "iceberg/transform/transform.h"
#include "iceberg/write/bounds.h"
#include "iceberg/write/position_delete_writer.h"
#include "support/errors.h"

namespace tarn::iceberg {
namespace {

using test::Fails;
using testing::HasSubstr;
using testing::IsEmpty;

const Type kIntType{TypeKind::kInt};
const Type kStringType{TypeKind::kString};

class Writer : public TestTable {
 protected:
  Table StageColumn(Type type, bool required = false, Properties properties = {}) const {
    return Stage({{.name = "c", .type = std::move(type), .required = required}},
                 std::move(properties));
  }

  DataFile WriteColumn(Type type, const JsonColumn& column, Properties properties = {}) const {
    return WriteFiles(StageColumn(std::move(type), false, std::move(properties)),
                      *MakeBatch({column}))
        .at(0);
  }

  /// Tries every tail, to cover sliced arrays.
  void ExpectRoundTrip(const Type& type, const JsonColumn& column) const {
    const Table table = StageColumn(type);
    const auto whole = MakeBatch({column});
    for (int64_t start = 0; start < whole->num_rows(); ++start) {
      const auto batch = whole->Slice(start);
      const auto read = ReadFile(table, WriteFiles(table, *batch).at(0))->column(0);
      if (type.is_nested()) {
        // The view drops the differences in nullable flags.
        EXPECT_TRUE(read->View(column.type).ValueOrDie()->Equals(batch->column(0)))
            << read->ToString();
      } else {
        // Text equates NaNs, and fixed with binary, but tells the zeros apart.
        EXPECT_EQ(read->ToString(), batch->column(0)->ToString());
      }
    }
  }
};

TEST_F(Writer, RoundTripsEveryPrimitive) {
  constexpr auto kMicros = arrow::TimeUnit::MICRO;
  ExpectRoundTrip({TypeKind::kBoolean}, {arrow::boolean(), "[true, false, null]"});
  ExpectRoundTrip(kIntType, {arrow::int32(), "[-2147483648, null, 2147483647]"});
  ExpectRoundTrip({TypeKind::kLong}, {arrow::int64(), "[-9223372036854775808, null, 1]"});
  ExpectRoundTrip({TypeKind::kFloat}, {arrow::float32(), "[NaN, -0.0, null, 1.5]"});
  ExpectRoundTrip({TypeKind::kDouble}, {arrow::float64(), "[-Inf, null, 1e300, NaN]"});
  for (const int precision : {9, 10, 18, 19, 38}) {
    ExpectRoundTrip(Type::Decimal(precision, 2), {arrow::decimal128(precision, 2),
                                                  fmt::format(R"(["{0}.99", null, "-{0}.99"])",
                                                              std::string(precision - 2, '9'))});
  }
  ExpectRoundTrip({TypeKind::kDate}, {arrow::date32(), "[-1, null, 20000]"});
  ExpectRoundTrip({TypeKind::kTime}, {arrow::time64(kMicros), "[86399999999, null]"});
  ExpectRoundTrip({TypeKind::kTimestamp}, {arrow::timestamp(kMicros), "[-1, null]"});
  ExpectRoundTrip({TypeKind::kTimestampTz}, {arrow::timestamp(kMicros, "UTC"), "[-1, null]"});
  ExpectRoundTrip(kStringType, {arrow::utf8(), R"(["åland", null, ""])"});
  ExpectRoundTrip({TypeKind::kBinary}, {arrow::binary(), R"(["\u0000a", "", null])"});
  ExpectRoundTrip(Type::Fixed(2), {arrow::binary(), R"(["ab", null, "cd"])"});
  ExpectRoundTrip({TypeKind::kUuid},
                  {arrow::fixed_size_binary(16), R"([null, "0123456789abcdef", null])"});
}

TEST_F(Writer, RoundTripsNestedTypes) {
  ExpectRoundTrip(Type::List(Type::List(kIntType)),
                  {arrow::list(arrow::list(arrow::int32())),
                   "[[[1, null], [], null, [2]], null, [[3]], [], [null]]"});
  ExpectRoundTrip(Type::Map(kStringType, Type::List(kIntType, true)),
                  {arrow::map(arrow::utf8(), arrow::list(arrow::int32())),
                   R"([[["a", [1, 2]], ["b", null]], null, [["c", []]], []])"});
  ExpectRoundTrip(Type::List(Type::Struct(
                      {{.name = "a", .type = kIntType}, {.name = "b", .type = kStringType}})),
                  {arrow::list(arrow::struct_({{"a", arrow::int32()}, {"b", arrow::utf8()}})),
                   R"([[[1, "x"], null], [[null, "y"], [2, null]], null])"});
}

TEST_F(Writer, FollowsTheSpecificationsParquetSchema) {
  const Table table =
      Stage({{.name = "u", .type = {TypeKind::kUuid}, .required = true},
             {.name = "d", .type = Type::Decimal(20, 2)},
             {.name = "m", .type = Type::Map(kIntType, Type::List(kIntType, true))}});
  const auto batch = MakeBatch({{arrow::fixed_size_binary(16), R"(["0123456789abcdef"])"},
                                {arrow::decimal128(20, 2), "[null]"},
                                {arrow::map(arrow::int32(), arrow::list(arrow::int32())), "[[]]"}});
  const auto footer =
      parquet::ParquetFileReader::OpenFile(WriteFiles(table, *batch).at(0).path)->metadata();
  for (const char* line :
       {"required fixed_len_byte_array(16) field_id=1 u (UUID)",
        "optional fixed_len_byte_array(9) field_id=2 d", "optional group field_id=3 m (Map)",
        "required int32 field_id=4 key", "optional group field_id=5 value (List)",
        "required int32 field_id=6 element"}) {
    EXPECT_THAT(footer->schema()->ToString(), HasSubstr(line));
  }
  EXPECT_EQ(footer->RowGroup(0)->ColumnChunk(0)->compression(), parquet::Compression::ZSTD);
}

TEST_F(Writer, RefusesNullsInRequiredFieldsAtAnyDepth) {
  const auto refuses = [&](const Table& table, const JsonColumn& column, std::string_view name) {
    return Fails([&] { WriteFiles(table, *MakeBatch({column})); }, ErrorCode::kNullInRequiredColumn,
                 name);
  };
  EXPECT_TRUE(refuses(StageColumn(kIntType, true), {arrow::int32(), "[1, null]"}, "column c "));
  EXPECT_TRUE(refuses(StageColumn(Type::List(kIntType), true),
                      {arrow::list(arrow::int32()), "[null]"}, "column c "));
  EXPECT_TRUE(
      refuses(StageColumn(Type::Map(kIntType, Type::List(kIntType, true))),
              {arrow::map(arrow::int32(), arrow::list(arrow::int32())), "[[[1, [2, null]]]]"},
              "c.value.element"));
  EXPECT_THAT(Files(), IsEmpty());
}

TEST_F(Writer, IgnoresWhatNullParentsAndSlicesHide) {
  const auto type = arrow::list(arrow::struct_({{"a", arrow::int32()}}));
  auto data =
      MakeBatch({{type, "[[[null]], [[1], null], [[null]], [[2]]]"}})->column_data(0)->Copy();
  // Makes the third list null, though it still has an element.
  data->buffers[0] = MakeBatch({{arrow::int32(), "[0, 0, null, 0]"}})->column_data(0)->buffers[0];
  data->null_count = 1;
  const auto batch = arrow::RecordBatch::Make(arrow::schema({{"c", type}}), 4, {data})->Slice(1);

  const Table table =
      StageColumn(Type::List(Type::Struct({{.name = "a", .type = kIntType, .required = true}})));
  const auto written = ReadFile(table, WriteFiles(table, *batch).at(0))->column(0);
  EXPECT_TRUE(
      written->Equals(MakeBatch({{written->type(), "[[[1], null], null, [[2]]]"}})->column(0)));
}

TEST_F(Writer, RefusesValuesThatDoNotFit) {
  EXPECT_TRUE(Fails([&] { WriteColumn(Type::Fixed(2), {arrow::binary(), R"(["abc"])"}); },
                    ErrorCode::kInvalidCast, "exactly 2 bytes"));
  EXPECT_TRUE(Fails([&] { WriteColumn(kIntType, {arrow::int64(), "[1]"}); }, ErrorCode::kInternal));
  auto wide = MakeBatch({{arrow::decimal128(20, 0), R"(["4294967296"])"}})->column_data(0)->Copy();
  wide->type = arrow::decimal128(9, 0);
  const auto batch = arrow::RecordBatch::Make(arrow::schema({{"c", wide->type}}), 1, {wide});
  EXPECT_TRUE(
      Fails([&] { WriteFiles(StageColumn(Type::Decimal(9, 0)), *batch); }, ErrorCode::kOverflow));
}

TEST_F(Writer, CountsNansAndKeepsThemOutOfBounds) {
  const Type type{TypeKind::kDouble};
  const ColumnMetrics metrics =
      WriteColumn(type, {arrow::float64(), "[NaN, 0.0, null, 7, NaN]"}).metrics.at(0);
  EXPECT_EQ(metrics.value_count, 5);
  EXPECT_EQ(metrics.null_count, 1);
  EXPECT_EQ(metrics.nan_count, 2);
  EXPECT_GT(metrics.size_in_bytes, 0);
  EXPECT_EQ(metrics.lower_bound, EncodeLiteral(-0.0, type));
  EXPECT_EQ(metrics.upper_bound, EncodeLiteral(7.0, type));
  EXPECT_FALSE(WriteColumn(type, {arrow::float64(), "[NaN]"}).metrics.at(0).upper_bound);
}

TEST_F(Writer, HonoursMetricsModes) {
  const auto metrics = [&](Properties properties) {
    return WriteColumn(kStringType, {arrow::utf8(), R"(["abcdefghijklmnopqrs"])"},
                       std::move(properties))
        .metrics.at(0);
  };
  const std::string all = "write.metadata.metrics.default";
  EXPECT_EQ(metrics({}).upper_bound, "abcdefghijklmnoq");
  EXPECT_EQ(metrics({{all, "full"}}).upper_bound, "abcdefghijklmnopqrs");
  EXPECT_FALSE(metrics({{all, "counts"}}).lower_bound);
  EXPECT_FALSE(metrics({{all, "none"}}).value_count);
  EXPECT_FALSE(metrics({{"write.metadata.metrics.max-inferred-column-defaults", "0"}}).value_count);
  EXPECT_EQ(
      metrics({{all, "none"}, {"write.metadata.metrics.column.c", "truncate(2)"}}).lower_bound,
      "ab");
}

TEST_F(Writer, BoundsStringsByTheirUnsignedBytes) {
  const std::vector<std::string> sorted = {"", "a", "aa", "ab", "b", "é"};
  for (size_t low = 0; low < sorted.size(); ++low) {
    for (size_t high = low; high < sorted.size(); ++high) {
      for (const auto& [first, second] : {std::pair(low, high), std::pair(high, low)}) {
        const std::string values = fmt::format(R"(["{}", "{}"])", sorted[first], sorted[second]);
        const DataFile file = WriteColumn(kStringType, {arrow::utf8(), values});
        EXPECT_EQ(file.metrics[0].lower_bound, sorted[low]) << values;
        EXPECT_EQ(file.metrics[0].upper_bound, sorted[high]) << values;
      }
    }
  }
}

TEST_F(Writer, AnErrorInAnEarlierRowGroupIsNotLost) {
  const Table table =
      StageColumn(kIntType, /*required=*/true, {{"write.parquet.row-group-size-bytes", "1"}});
  for (const char* values : {"[null, 1, 2]", "[1, null, 2]", "[1, 2, null]"}) {
    EXPECT_TRUE(Fails([&] { WriteFiles(table, *MakeBatch({{arrow::int32(), values}})); },
                      ErrorCode::kNullInRequiredColumn));
    EXPECT_THAT(Files(), IsEmpty());
  }
}

TEST(Bounds, StayBoundsWhenShortened) {
  EXPECT_EQ(LowerStringBound("åäö", 2), "åä");
  EXPECT_EQ(UpperStringBound("åäö", 3), "åäö");
  EXPECT_EQ(UpperStringBound("åäö", 2), "åå");
  EXPECT_EQ(UpperStringBound("\x7fz", 1), "\u0080");
  EXPECT_EQ(UpperStringBound("\u07ffz", 1), "\u0800");
  EXPECT_EQ(UpperStringBound("\ud7ffz", 1), "\ue000");
  EXPECT_EQ(UpperStringBound("\uffffz", 1), "\U00010000");
  EXPECT_EQ(UpperStringBound("a\U0010ffffz", 2), "b");
  EXPECT_EQ(UpperStringBound("\U0010ffffz", 1), std::nullopt);
  EXPECT_EQ(UpperStringBound("\x80\x80z", 1), std::nullopt);
  EXPECT_EQ(UpperBinaryBound("a\xffz", 2), "b");
  EXPECT_EQ(UpperBinaryBound("\xff\xffz", 2), std::nullopt);
}

TEST_F(Writer, SplitsRowGroupsAndRollsFiles) {
  std::vector<int64_t> ids(250'000);
  std::iota(ids.begin(), ids.end(), 0);
  const DataFile whole = WriteIds(StageIds(), ids).at(0);
  EXPECT_EQ(whole.record_count, 250'000);
  EXPECT_EQ(whole.split_offsets.size(), 3);
  EXPECT_EQ(whole.split_offsets[0], 4);
  EXPECT_EQ(whole.file_size_in_bytes, store->Stat(whole.path)->size);

  const Table staged = StageIds({{"write.target-file-size-bytes", "200000"}});
  const std::vector<DataFile> files = WriteIds(staged, ids);
  EXPECT_GT(files.size(), 1);
  for (const DataFile& file : files) EXPECT_LT(file.file_size_in_bytes, 220'000);
  CreateTable(staged, files);
  EXPECT_TRUE(Ids() == ids);
}

TEST_F(Writer, LeavesNoFileIfEmptyOrAbandoned) {
  const Table table = StageIds({{"write.target-file-size-bytes", "1"}});
  EXPECT_THAT(WriteIds(table, {}), IsEmpty());
  {
    DataWriter writer(table);
    writer.Write(*MakeBatch({{arrow::int64(), "[1, 2, 3, 4]"}}));
    // The fourth may still be on its way.
    EXPECT_GE(Files().size(), 3);
  }
  EXPECT_THAT(Files(), IsEmpty());
}

/// Rows (id, key, list of id), partitioned and sorted by transforms of the key.
class LayoutWriter : public TestTable {
 protected:
  Table StageLayout(const std::string& partitioning, const std::string& order = "void") const {
    TableMetadata metadata = Stage({{.name = "id", .type = kIntType},
                                    {.name = "key", .type = kIntType},
                                    {.name = "list", .type = Type::List(kIntType)}})
                                 .metadata();
    metadata.specs[0].fields.push_back({FieldId{2}, FieldId{1000}, "p", partitioning});
    metadata.sort_orders.push_back({SortOrderId{1}, {{FieldId{2}, order, true}}});
    metadata.default_sort_order_id = SortOrderId{1};
    return Table::Stage(access, metadata);
  }

  static int KeyOf(int id) { return id < 150 ? 0 : id * 37 % 101; }

  /// The list's element has another name in each batch.
  static void WriteRows(DataWriter& writer) {
    for (int start = 0; start < kRows; start += 100) {
      std::vector<std::string> ids;
      std::vector<std::string> keys;
      for (int id = start; id < start + 100; ++id) {
        ids.push_back(std::to_string(id));
        keys.push_back(std::to_string(KeyOf(id)));
      }
      writer.Write(*MakeBatch(
          {{arrow::int32(), "[" + Join(ids, ",") + "]"},
           {arrow::int32(), "[" + Join(keys, ",") + "]"},
           {arrow::list(field(ids[0], arrow::int32())), "[[" + Join(ids, "],[") + "]]"}}));
    }
  }

  /// Each partition must have one file, with its rows in order, and ties as they came.
  void ExpectLayout(const Table& table, const std::vector<DataFile>& files) const {
    const Transform transform = Transform::Parse(table.metadata().spec().fields[0].transform);
    const Transform order = Transform::Parse(table.metadata().sort_order().fields[0].transform);
    std::map<std::optional<Literal>, std::vector<int>> expected;
    for (int id = 0; id < kRows; ++id) {
      expected[transform.Apply(int64_t{KeyOf(id)}, kIntType)].push_back(id);
    }
    ASSERT_EQ(files.size(), expected.size());
    for (const DataFile& file : files) {
      std::vector<int> ids = std::move(expected[file.partition.at(0)]);
      std::ranges::stable_sort(ids, std::greater(),
                               [&](int id) { return order.Apply(int64_t{KeyOf(id)}, kIntType); });
      const auto rows = ReadFile(table, file);
      for (const auto& column : {rows->column_data(0), rows->column_data(2)->child_data[0]}) {
        const int* values = column->GetValues<int>(1);
        EXPECT_EQ(std::vector(values, values + column->length), ids);
      }
      EXPECT_TRUE(file.sort_order_id == SortOrderId{1});
    }
  }

  static constexpr int kRows = 3000;
};

TEST_F(LayoutWriter, GivesEachPartitionOneOrderedFileWhateverTheMemory) {
  for (const int64_t memory : {4'000, 40'000, 40'000'000}) {
    for (const char* partitioning : {"void", "bucket[3]", "truncate[5]"}) {
      for (const char* order : {"void", "truncate[2]"}) {
        SCOPED_TRACE(fmt::format("{} {} {}", memory, partitioning, order));
        const Table table = StageLayout(partitioning, order);
        DataWriter writer(table, {.memory_bytes = memory, .spill_directory = folder.path()});
        WriteRows(writer);
        ExpectLayout(table, writer.Finish());
      }
    }
  }
}

TEST_F(LayoutWriter, NeedsLocalDiskOnlyForManyPartitions) {
  const WriteOptions options{.memory_bytes = 4'000, .spill_directory = folder.path() + "/missing"};
  const auto write = [&](const std::string& partitioning) {
    DataWriter writer(StageLayout(partitioning), options);
    WriteRows(writer);
    return writer.Finish();
  };
  EXPECT_TRUE(Fails([&] { write("identity"); }, ErrorCode::kStorageFailure, "/missing"));
  EXPECT_THAT(Files(), IsEmpty());
  EXPECT_EQ(write("bucket[8]").size(), 8);
}

TEST_F(LayoutWriter, LeavesNoFileIfCancelled) {
  Cancellation cancellation;
  {
    DataWriter writer(StageLayout("identity"), {&cancellation, 40'000, folder.path()});
    WriteRows(writer);
    cancellation.Cancel();
    EXPECT_TRUE(Fails([&] { return writer.Finish(); }, ErrorCode::kCancelled));
  }
  EXPECT_THAT(Files(), IsEmpty());
}

TEST_F(LayoutWriter, RefusesTransformsThatItCannotApply) {
  const auto refuses = [](const Table& table, std::string_view cause) {
    return Fails([&] { const DataWriter writer(table); }, ErrorCode::kNotSupported, cause);
  };
  EXPECT_TRUE(refuses(StageLayout("zorder"), "unknown transform zorder"));
  EXPECT_TRUE(refuses(StageLayout("void", "zorder"), "unknown transform zorder"));
  EXPECT_TRUE(refuses(StageLayout("hour"), "does not suit"));
}

TEST_F(Writer, RemovesPositionDeletesIfOneFails) {
  const Table table = StageIds();
  const auto file = std::make_shared<DataFile>(WriteIds(table, {1, 2, 3}).at(0));
  const auto at = [&](std::initializer_list<uint64_t> positions) {
    return DeletedRows{file, std::make_shared<roaring::Roaring64Map>(positions)};
  };
  EXPECT_TRUE(Fails([&] { return WritePositionDeletes(table, std::vector{at({0}), at({3})}); },
                    ErrorCode::kCorruptFile, file->path));
  EXPECT_EQ(Files().size(), 1);
  EXPECT_EQ(WritePositionDeletes(table, std::vector{at({}), at({2, 0})}).at(0).record_count, 2);
  EXPECT_EQ(Files().size(), 2);
}

}  // namespace
}  // namespace tarn::iceberg
