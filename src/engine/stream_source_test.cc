#include "engine/stream_source.h"

#include <atomic>

#include "engine/rows.h"
#include "engine/testing/workbench.h"
#include "support/errors.h"

namespace tarn::engine {
namespace {

/// The numbers from `next` up to `end`, a thousand at a time, in each wanted column.
class CountingStream final : public BatchStream {
 public:
  CountingStream(int64_t next, int64_t end, size_t width) : next_(next), end_(end), width_(width) {}

  std::shared_ptr<arrow::RecordBatch> Next() override {
    if (next_ >= end_) return nullptr;
    std::vector<Row> rows;
    for (; next_ < end_ && rows.size() < 1000; ++next_) rows.emplace_back(width_, next_);
    return MakeBatch(std::vector(width_, sql::Field{.type = sql::TypeKind::kBigInt}), rows);
  }

 private:
  int64_t next_;
  int64_t end_;
  size_t width_;
};

class StreamSourceTest : public Workbench {
 protected:
  Piece Counting(int64_t first, int64_t end) {
    const auto open = [=, this](const std::vector<size_t>& wanted, const Cancellation*) {
      ++opened_;
      return std::make_unique<CountingStream>(first, end, wanted.size());
    };
    return {open, 1'000'000};
  }

  static std::shared_ptr<Source> SourceOf(std::vector<Piece> pieces) {
    return MakeStreamSource("numbers", {{"n", sql::TypeKind::kBigInt}}, std::move(pieces));
  }

  std::atomic<int> opened_ = 0;
};

TEST_F(StreamSourceTest, KeepsTheOrderOfOnePieceOrSeveral) {
  for (const auto& source :
       {SourceOf({Counting(0, 50'000)}),
        SourceOf({Counting(0, 40'000), Counting(0, 0), Counting(40'000, 50'000)})}) {
    EXPECT_EQ(Query("FROM tarn_scan(0) WHERE f1 % 10000 = 9999", {source}),
              "9999; 19999; 29999; 39999; 49999");
  }
}

TEST_F(StreamSourceTest, StartsAgainForEachScan) {
  const auto source = SourceOf({Counting(0, 3), Counting(3, 5)});
  EXPECT_EQ(Query("SELECT sum(a.f1 * b.f1) FROM tarn_scan(0) a, tarn_scan(0) b", {source}), "100");
  EXPECT_EQ(Query("SELECT max(f1) FROM tarn_scan(0)", {source}), "4");
}

TEST_F(StreamSourceTest, PassesOnAPiecesError) {
  Piece broken = {
      [](const std::vector<size_t>&, const Cancellation*) -> std::unique_ptr<BatchStream> {
        Fail(ErrorCode::kCorruptFile, "It is broken.");
      }};
  const auto source = SourceOf({Counting(0, 3), broken});
  EXPECT_TRUE(test::Fails([&] { Query("FROM tarn_scan(0)", {source}); }, ErrorCode::kCorruptFile,
                          "It is broken."));
}

TEST_F(StreamSourceTest, StopsAnEndlessPiece) {
  const auto source = SourceOf({Counting(0, INT64_MAX)});
  EXPECT_EQ(Query("FROM tarn_scan(0) LIMIT 2", {source}), "0; 1");

  opened_ = 0;
  Cancellation cancellation;
  const auto cancel_once_reading = [&](double) {
    if (opened_ > 0) cancellation.Cancel();
  };
  const auto rows = engine_->Run({"SELECT max(f1) FROM tarn_scan(0)", {source}, source->columns()},
                                 {&cancellation, cancel_once_reading});
  EXPECT_TRUE(test::Fails([&] { rows->Next(); }, ErrorCode::kCancelled, "cancelled"));
}

}  // namespace
}  // namespace tarn::engine
