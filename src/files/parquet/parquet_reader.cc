// Parquet as batches. Scans of Parquet alone use the engine's reader instead.

#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/exception.h>

#include <numeric>

#include "engine/parquet_footer.h"
#include "files/arrow_io.h"
#include "files/format.h"
#include "files/typed_columns.h"

namespace tarn::files {
namespace {

std::vector<sql::Field> ParquetColumns(const InputFile& file) {
  return engine::ReadParquetFooter(*file.store, file.object).columns;
}

void CollectLeaves(const parquet::arrow::SchemaField& field, std::vector<int>& leaves) {
  if (field.is_leaf()) leaves.push_back(field.column_index);
  for (const parquet::arrow::SchemaField& child : field.children) CollectLeaves(child, leaves);
}

class ParquetRows final : public engine::BatchStream {
 public:
  ParquetRows(const InputFile& file, ColumnMapping mapping, const ReadOptions& options)
      : file_(file),
        mapping_(std::move(mapping)),
        cancellation_(options.cancellation),
        input_(OpenArrowFile(file, options)) {}

  std::shared_ptr<arrow::RecordBatch> Next() override {
    if (cancellation_ != nullptr) cancellation_->ThrowIfCancelled();
    std::shared_ptr<arrow::RecordBatch> batch;
    CheckRead(ReadNext(batch), file_);
    return batch ? mapping_.Apply(batch->columns(), batch->num_rows()) : nullptr;
  }

 private:
  arrow::Status ReadNext(std::shared_ptr<arrow::RecordBatch>& batch) {
    BEGIN_PARQUET_CATCH_EXCEPTIONS
    if (!batches_) ARROW_RETURN_NOT_OK(Start());
    return batches_->ReadNext(&batch);
    END_PARQUET_CATCH_EXCEPTIONS
  }

  arrow::Status Start() {
    parquet::ReaderProperties bytes;
    bytes.enable_buffered_stream();
    bytes.set_buffer_size(int64_t{1} << 20);
    bytes.set_page_checksum_verification(true);
    parquet::ArrowReaderProperties rows;
    rows.set_pre_buffer(false);
    rows.set_batch_size(8192);
    // Nanoseconds reach only from 1677 to 2262.
    rows.set_coerce_int96_timestamp_unit(arrow::TimeUnit::MICRO);
    parquet::arrow::FileReaderBuilder builder;
    ARROW_RETURN_NOT_OK(builder.Open(input_, bytes));
    ARROW_ASSIGN_OR_RAISE(reader_, builder.properties(rows)->Build());

    std::vector<int> groups(reader_->num_row_groups());
    std::iota(groups.begin(), groups.end(), 0);
    std::vector<int> leaves;
    for (const size_t column : mapping_.needed()) {
      CollectLeaves(reader_->manifest().schema_fields.at(column), leaves);
    }
    return reader_->GetRecordBatchReader(groups, leaves).Value(&batches_);
  }

  const InputFile file_;
  const ColumnMapping mapping_;
  const Cancellation* const cancellation_;
  const std::shared_ptr<arrow::io::RandomAccessFile> input_;
  std::unique_ptr<parquet::arrow::FileReader> reader_;
  std::unique_ptr<arrow::RecordBatchReader> batches_;
};

class ParquetFormat final : public FormatReader {
 public:
  Inference Infer(std::span<const InputFile> files, const ReadOptions& options) const override {
    CheckTypedOptions("Parquet", options.format);
    return {.columns = MergeColumns(files, options.cancellation, ParquetColumns)};
  }

  std::unique_ptr<engine::BatchStream> Read(const InputFile& file,
                                            const std::vector<sql::Field>& columns,
                                            const std::vector<size_t>& wanted,
                                            const ReadOptions& options) const override {
    CheckTypedOptions("Parquet", options.format);
    return std::make_unique<ParquetRows>(
        file, ColumnMapping(file, ParquetColumns(file), columns, wanted, options.detect), options);
  }
};

}  // namespace

const FormatReader& ParquetReader() {
  static const ParquetFormat kReader;
  return kReader;
}

}  // namespace tarn::files
