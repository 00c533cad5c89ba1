#include "engine/embedded/column_cache/caching_reader.h"

#include <duckdb/parallel/async_result.hpp>

#include <atomic>
#include <map>
#include <mutex>
#include <utility>

#include "engine/embedded/column_cache/column_cache.h"
#include "engine/embedded/column_cache/decoded_scan.h"
#include "engine/embedded/column_cache/read_tally.h"
#include "engine/embedded/column_cache/row_group_decoder.h"
#include "engine/embedded/object_file_system.h"
#include "iceberg/table.h"

namespace tarn::engine {
namespace {

class CachingReader final : public duckdb::BaseFileReader {
 public:
  using Global = duckdb::GlobalTableFunctionState;
  using Local = duckdb::LocalTableFunctionState;

  CachingReader(ReadTally& tally, duckdb::shared_ptr<BaseFileReader> parquet,
                std::shared_ptr<const DecodableFile> decodable, std::vector<ScanSlot> slots,
                std::vector<size_t> places)
      : BaseFileReader(parquet->file),
        tally_(tally),
        cache_(tally.cache()),
        parquet_(std::move(parquet)),
        decodable_(std::move(decodable)),
        number_(cache_.FileNumber(file.path)),
        slots_(std::move(slots)),
        places_(std::move(places)) {
    file_list_idx = parquet_->file_list_idx;
    for (size_t slot = 0; slot < slots_.size(); ++slot) {
      columns.push_back(parquet_->columns[parquet_->column_ids[duckdb::MultiFileLocalIndex(slot)]]);
      column_ids.emplace_back(duckdb::MultiFileLocalColumnId(slot));
      types_.push_back(columns.back().type);
    }
  }

  /// Parquet's reader hands out one row group for each call, in their order.
  bool TryInitializeScan(duckdb::ClientContext& context, Global& global, Local& local) override {
    if (!parquet_->TryInitializeScan(context, global, local)) return false;
    std::vector<ColumnCache::Key>& keys = CursorOf(local).keys;
    keys.clear();
    for (const size_t place : places_) keys.push_back({number_, next_row_group_, place});
    ++next_row_group_;
    return true;
  }

  void PrepareScan(duckdb::ClientContext& context, Global& global, Local& local) override {
    Cursor& cursor = CursorOf(local);
    if (cache_.is_eager()) {
      for (const ColumnCache::Key& key : cursor.keys) cache_.Decode(context, key, *decodable_);
    }
    auto pinned = cache_.Pin(cursor.keys);
    cursor.is_cached = pinned.has_value();
    cursor.file_steps = 0;
    if (!pinned) return parquet_->PrepareScan(context, global, local);
    if (!cursor.scan) cursor.scan.emplace(context, *parquet_, slots_, types_);
    const size_t rows = (*pinned)[0].column().row_count;
    cached_rows_ += rows;
    if (cursor.scan->Start(*std::move(pinned))) CountRead(cursor, rows);
  }

  duckdb::AsyncResult Scan(duckdb::ClientContext& context, Global& global, Local& local,
                           duckdb::DataChunk& chunk) override {
    Cursor& cursor = CursorOf(local);
    if (cursor.scan && cursor.is_cached) {
      using enum duckdb::SourceResultType;
      return cursor.scan->Next(chunk) ? HAVE_MORE_OUTPUT : FINISHED;
    }
    duckdb::AsyncResult result = parquet_->Scan(context, global, local, chunk);
    if (result.GetResultType() == duckdb::AsyncResultType::HAVE_MORE_OUTPUT) {
      ++cursor.file_steps;
    } else if (cursor.file_steps > 1) {
      // The first step only opens the row group. There is no second if its bounds rule it out.
      CountRead(cursor, (cursor.file_steps - 1) * STANDARD_VECTOR_SIZE);
    }
    return result;
  }

  void FinishFile(duckdb::ClientContext& context, Global& global) override {
    parquet_->FinishFile(context, global);
  }

  double GetProgressInFile(duckdb::ClientContext& context) override {
    const int64_t rows = std::max<int64_t>(decodable_->file.row_count, 1);
    return parquet_->GetProgressInFile(context) +
           (100 * static_cast<double>(cached_rows_) / static_cast<double>(rows));
  }

  std::string GetReaderType() const override { return parquet_->GetReaderType(); }

 private:
  /// Where one thread is.
  struct Cursor {
    std::vector<ColumnCache::Key> keys;
    bool is_cached = false;
    std::optional<DecodedScan> scan;
    size_t file_steps = 0;
  };

  void CountRead(const Cursor& cursor, size_t rows) {
    tally_.Add(ToSourceFile(file).table, cursor.keys, rows, decodable_);
  }

  Cursor& CursorOf(const Local& local) {
    const std::scoped_lock lock(mutex_);
    return cursors_[&local];
  }

  ReadTally& tally_;
  ColumnCache& cache_;
  const duckdb::shared_ptr<BaseFileReader> parquet_;
  const std::shared_ptr<const DecodableFile> decodable_;
  const size_t number_;
  const std::vector<ScanSlot> slots_;
  const std::vector<size_t> places_;
  duckdb::vector<duckdb::LogicalType> types_;
  size_t next_row_group_ = 0;
  std::atomic<size_t> cached_rows_ = 0;
  std::mutex mutex_;
  std::map<const Local*, Cursor> cursors_;
};

}  // namespace

void ReadThroughCache(duckdb::ClientContext& context, const duckdb::MultiFileBindData& bind_data,
                      const std::vector<ReaderColumn>& read, duckdb::MultiFileReaderData& data) {
  ReadTally* tally = ReadTally::Of(context);
  const duckdb::BaseFileReader& reader = *data.reader;
  const SourceFile& file = ToSourceFile(reader.file);
  // Plain files can change. And a conversion inside the reader would be missed.
  if (tally == nullptr || file.table == nullptr || !reader.expression_map.empty()) return;
  std::vector<ScanSlot> slots;
  std::vector<size_t> places;
  for (const auto& [place, is_output] : read) {
    slots.push_back({.is_output = is_output});
    if (!place) continue;
    if (!DecodedColumn::CanHold(reader.columns[*place].type)) return;
    slots.back().column = places.size();
    places.push_back(*place);
  }
  if (places.empty()) return;
  auto decodable = std::make_shared<const DecodableFile>(file.table->store(),
                                                         SourceFile{.store = file.store,
                                                                    .location = file.location,
                                                                    .size = file.size,
                                                                    .row_count = file.row_count},
                                                         bind_data.interface->Copy());
  data.reader = duckdb::make_shared_ptr<CachingReader>(*tally, data.reader, std::move(decodable),
                                                       std::move(slots), std::move(places));
}

}  // namespace tarn::engine
