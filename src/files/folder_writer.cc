#include "files/folder_writer.h"

#include <arrow/array/array_binary.h>
#include <arrow/record_batch.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/random.h"
#include "base/text.h"
#include "files/arrow_io.h"
#include "files/partition_folders.h"
#include "files/write/encoder.h"
#include "files/write/value_text.h"
#include "iceberg/parallel.h"
#include "iceberg/pending_files.h"
#include "iceberg/write/row_sorter.h"
#include "storage/location.h"

namespace tarn::files {
namespace {

/// So that no file goes far beyond its size, nor the sorter beyond its memory.
constexpr int64_t kStepRows = 16'384;

void RequireStorable(const std::vector<sql::Field>& fields, const std::string& prefix) {
  std::set<std::string> names;
  for (const sql::Field& field : fields) {
    const std::string path = prefix + field.name;
    if (field.name.empty() || !names.insert(FoldName(field.name)).second) {
      Fail(ErrorCode::kInvalidArgument,
           "Each column of a file needs a name of its own, which '{}' is not. Give it one with AS.",
           path);
    }
    if (field.type.is_interval()) {
      Fail(ErrorCode::kNotSupported, "Files cannot hold the {} of column {}. Cast it to a string.",
           field.type, path);
    }
    RequireStorable(field.type.children(), path + ".");
  }
}

Encoding ChooseEncoding(const catalog::FileTable& target, std::vector<sql::Field> columns) {
  if (target.list_partitions) {
    Fail(ErrorCode::kNotSupported, "A table whose catalog lists its partitions cannot be written.");
  }
  RequireStorable(columns, "");
  if (target.partition_columns >= columns.size()) {
    Fail(ErrorCode::kInvalidArgument, "Files need a column that is not a partition column.");
  }
  for (const sql::Field& column : std::span(columns).last(target.partition_columns)) {
    if (IsPartitionType(column.type)) continue;
    Fail(ErrorCode::kNotSupported, "Files cannot be partitioned by column {}, of type {}.",
         column.name, column.type);
  }
  columns.resize(columns.size() - target.partition_columns);
  switch (target.format) {
    case FileFormat::kParquet:
      return ParquetEncoding(columns, target.options);
    case FileFormat::kOrc:
      return OrcEncoding(columns, target.options);
    case FileFormat::kCsv:
      return CsvEncoding(columns, target.options);
    case FileFormat::kJson:
      return JsonEncoding(columns, target.options);
    case FileFormat::kXlsx:
      break;
  }
  Fail(ErrorCode::kNotSupported, "Files can be written only as Parquet, ORC, CSV or JSON.");
}

}  // namespace

class FolderWriter::Impl {
 public:
  Impl(const catalog::FileTable& target, std::vector<sql::Field> columns, WriteOptions options)
      : store_(target.store),
        location_(target.location),
        encoding_(ChooseEncoding(target, columns)),
        columns_(std::move(columns)),
        stored_columns_(columns_.size() - target.partition_columns),
        options_(std::move(options)),
        shown_(store_),
        sorter_(options_) {
    std::iota(stored_columns_.begin(), stored_columns_.end(), 0);
    if (options_.single_file && is_partitioned()) {
      Fail(ErrorCode::kInvalidArgument, "A single file cannot be partitioned. Write to a folder.");
    }
  }

  void Write(const arrow::RecordBatch& batch) {
    for (int64_t row = 0; row < batch.num_rows(); row += kStepRows) {
      const auto rows = batch.Slice(row, kStepRows);
      options_.ThrowIfCancelled();
      if (is_partitioned()) {
        Sort(*rows);
      } else {
        Append("", *rows);
      }
    }
  }

  std::vector<WrittenFile> Finish() {
    sorter_.Drain([&](const arrow::RecordBatch& rows, const arrow::BinaryArray& keys) {
      for (int64_t start = 0, end = 0; start < rows.num_rows(); start = end) {
        const std::string_view key = keys.GetView(start);
        while (end < rows.num_rows() && end - start < kStepRows && keys.GetView(end) == key) ++end;
        options_.ThrowIfCancelled();
        Append(key.substr(0, key.size() - 1), *rows.Slice(start, end - start));
      }
    });
    const bool needs_file =
        options_.single_file || (options_.write_empty_file && !is_partitioned());
    if (needs_file && files_.empty()) Start("");
    EndFile();
    Show();
    shown_.Release();
    return std::move(files_);
  }

 private:
  bool is_partitioned() const { return stored_columns_.size() < columns_.size(); }

  /// Sorted by their folders, the rows need only one file to be open at a time.
  void Sort(const arrow::RecordBatch& rows) {
    const arrow::ArrayVector& values = rows.columns();
    std::string keys;
    std::vector<int32_t> offsets = {0};
    for (int64_t row = 0; row < rows.num_rows(); ++row) {
      const size_t start = keys.size();
      for (size_t i = stored_columns_.size(); i < columns_.size(); ++i) {
        keys += FolderOf(*values[i], row, columns_[i]);
        keys += '/';
      }
      // No name holds this byte, so no key is the start of another.
      keys += '\0';
      RequireShort(keys.size() - start);
      offsets.push_back(static_cast<int32_t>(keys.size()));
    }
    sorter_.Add(*Must(rows.SelectColumns(stored_columns_)), std::move(keys), std::move(offsets));
    if (sorter_.is_full()) sorter_.Spill();
  }

  static std::string FolderOf(const arrow::Array& values, int64_t row, const sql::Field& column) {
    if (values.IsNull(row)) return FolderName({.key = column.name});
    std::string text;
    AppendValueText(values, row, column.type, column.name, text);
    // As Hive spells them.
    if (column.type.is_timestamp()) std::ranges::replace(text, 'T', ' ');
    return FolderName({column.name, std::move(text)});
  }

  static void RequireShort(size_t path_bytes) {
    constexpr size_t kLongestS3Key = 1024;
    if (path_bytes <= kLongestS3Key) return;
    Fail(ErrorCode::kInvalidArgument, "A row's partition values are too long to name its folder.");
  }

  void Append(std::string_view folder, const arrow::RecordBatch& rows) {
    const bool is_full =
        encoder_ && !options_.single_file && hidden_.back()->size() >= options_.target_file_bytes;
    if (is_full || folder != folder_) EndFile();
    if (!encoder_) Start(folder);
    encoder_->Write(rows);
    files_.back().row_count += rows.num_rows();
  }

  void Start(std::string_view folder) {
    // Each takes a descriptor, or the last part of its upload in memory.
    constexpr size_t kMaxHiddenFiles = 64;
    constexpr uint64_t kMaxPartBytes = uint64_t{16} << 20;
    uint64_t held_bytes = 0;
    for (const auto& object : hidden_) held_bytes += std::min(object->size(), kMaxPartBytes);
    if (hidden_.size() == kMaxHiddenFiles || held_bytes >= 4 * kMaxPartBytes) Show();

    folder_ = folder;
    const std::string name =
        fmt::format("{}part-{:05}-{}{}", folder, files_.size(), write_id_, encoding_.extension);
    files_.push_back({options_.single_file ? location_ : storage::JoinLocation(location_, name)});
    hidden_.push_back(store_->Create(files_.back().location));
    encoder_ = encoding_.start(*hidden_.back());
  }

  void EndFile() {
    if (!encoder_) return;
    encoder_->Close();
    encoder_.reset();
    files_.back().size = hidden_.back()->size();
  }

  void Show() {
    constexpr size_t kConcurrentUploads = 8;
    options_.ThrowIfCancelled();
    // A single file is replaced whole or not at all, and what it would replace must stay.
    for (const WrittenFile& file : std::span(files_).last(hidden_.size())) {
      if (!options_.single_file) shown_.Add(file.location);
    }
    iceberg::ParallelFor(hidden_.size(), kConcurrentUploads,
                         [&](size_t i) { hidden_[i]->Finish(); });
    hidden_.clear();
  }

  const std::shared_ptr<storage::ObjectStore> store_;
  const std::string location_;
  const Encoding encoding_;
  const std::vector<sql::Field> columns_;
  std::vector<int> stored_columns_;
  const WriteOptions options_;
  const std::string write_id_ = RandomUuid();

  iceberg::PendingFiles shown_;
  iceberg::RowSorter sorter_;
  std::vector<WrittenFile> files_;
  /// Those of the last files.
  std::vector<std::unique_ptr<storage::ObjectWriter>> hidden_;
  /// Of the very last, while it is open, which lies in `folder_`.
  std::unique_ptr<Encoder> encoder_;
  std::string folder_;
};

FolderWriter::FolderWriter(const catalog::FileTable& target, std::vector<sql::Field> columns,
                           WriteOptions options)
    : impl_(std::make_unique<Impl>(target, std::move(columns), std::move(options))) {}

FolderWriter::~FolderWriter() = default;

void FolderWriter::Write(const arrow::RecordBatch& batch) { impl_->Write(batch); }

std::vector<WrittenFile> FolderWriter::Finish() { return impl_->Finish(); }

}  // namespace tarn::files
