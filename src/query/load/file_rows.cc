#include "query/load/file_rows.h"

#include <arrow/array/array_base.h>
#include <arrow/array/util.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text.h"
#include "engine/arrow_types.h"
#include "engine/iceberg_types.h"
#include "engine/stream_source.h"
#include "files/arrow_io.h"
#include "files/text/noted_stream.h"

namespace tarn::query {
namespace {

/// Where each column that a file contributes comes from.
struct FileLayout {
  struct Origin {
    /// Null if it is the reader's column at `index`.
    std::shared_ptr<arrow::Scalar> constant;
    int index = 0;
  };

  std::vector<sql::Field> columns;
  std::vector<Origin> origins;
  /// The reader's columns that cannot be filled, each with the error for a value in it.
  std::vector<std::pair<int, Error>> barred;
};

std::shared_ptr<arrow::Scalar> FolderConstant(const files::FolderValue& folder,
                                              const sql::Field& column, const std::string& zone) {
  const auto value =
      files::IsPartitionType(column.type)
          ? files::ParsePartitionValue(folder.value, column.type, TimeZone::Get(zone))
          : nullptr;
  if (!value) {
    Fail(ErrorCode::kInvalidCast, "The folder {} does not give a {} for the column {}.",
         files::FolderName(folder), column.type, column.name);
  }
  return files::Must(value->GetScalar(0));
}

bool IsBeyondFormat(const sql::Field& column, files::FileFormat format) {
  return column.type.is_nested() &&
         (format == files::FileFormat::kCsv || format == files::FileFormat::kXlsx);
}

FileLayout LayOut(const LoadTarget& target, const LoadInput& input, const files::ListedFile& file,
                  const std::vector<sql::Field>& read) {
  FileLayout layout;
  for (const files::FolderValue& folder : file.folders) {
    const sql::Field* column = FindColumn(target.columns(), folder.key);
    if (column == nullptr) {
      Fail(ErrorCode::kColumnNotFound, "The table has no column for the folder {}.",
           files::FolderName(folder));
    }
    layout.columns.push_back(*column);
    layout.origins.push_back({FolderConstant(folder, *column, input.options.time_zone)});
  }
  const std::vector<sql::Field> from_folders = layout.columns;
  FileLayout from_file;
  for (int i = 0; i < std::ssize(read); ++i) {
    if (FindColumn(from_folders, read[i].name) != nullptr) continue;
    if (IsBeyondFormat(read[i], input.format)) {
      layout.barred.emplace_back(
          i,
          Error(ErrorCode::kNotSupported,
                fmt::format("The column {} is of type {}, which cannot be read from cells of text.",
                            read[i].name, read[i].type)));
      continue;
    }
    if (target.MayInsert(read[i].name)) {
      from_file.columns.push_back(read[i]);
      from_file.origins.push_back({.index = i});
      continue;
    }
    layout.barred.emplace_back(i, Error(ErrorCode::kPermissionDenied,
                                        fmt::format("You may not insert into column {} of {}.",
                                                    read[i].name, target.table().name())));
  }
  layout.columns.insert(layout.columns.begin(), from_file.columns.begin(), from_file.columns.end());
  layout.origins.insert(layout.origins.begin(), from_file.origins.begin(), from_file.origins.end());
  return layout;
}

/// The `wanted` columns of a layout. Sets `notes` at the end of the file.
class LaidOutRows final : public engine::BatchStream {
 public:
  LaidOutRows(std::unique_ptr<BatchStream> read, const FileLayout& layout,
              const std::vector<size_t>& wanted, std::vector<std::string>& notes)
      : read_(std::move(read)), notes_(notes), barred_(layout.barred) {
    std::vector<sql::Field> columns;
    for (const size_t index : wanted) {
      columns.push_back(layout.columns[index]);
      origins_.push_back(layout.origins[index]);
    }
    schema_ = engine::ToArrowSchema(columns);
  }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    const auto batch = read_->Next();
    if (!batch) {
      const auto* noted = dynamic_cast<const files::NotedStream*>(read_.get());
      if (noted != nullptr) notes_ = noted->Notes();
      return nullptr;
    }
    const int64_t rows = batch->num_rows();
    for (const auto& [index, error] : barred_) {
      if (batch->column(index)->null_count() != rows) throw Error(error);
    }
    std::vector<std::shared_ptr<arrow::Array>> arrays;
    arrays.reserve(origins_.size());
    for (const auto& [constant, index] : origins_) {
      arrays.push_back(constant ? files::Must(arrow::MakeArrayFromScalar(*constant, rows))
                                : batch->column(index));
    }
    return arrow::RecordBatch::Make(schema_, rows, std::move(arrays));
  }

 private:
  std::unique_ptr<BatchStream> read_;
  std::vector<std::string>& notes_;
  std::vector<std::pair<int, Error>> barred_;
  std::vector<FileLayout::Origin> origins_;
  std::shared_ptr<arrow::Schema> schema_;
};

std::vector<size_t> AllIndexes(size_t count) {
  std::vector<size_t> indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

/// Whether INSERT would store each value of `given` as it is, in the column at the same place.
bool IsStoredAsItIs(const std::vector<sql::Field>& given, const std::vector<sql::Field>& stored) {
  return std::ranges::equal(given, stored, [](const sql::Field& a, const sql::Field& b) {
    return SameName(a.name, b.name) && a.type == b.type &&
           IsStoredAsItIs(a.type.children(), b.type.children());
  });
}

}  // namespace

bool IsTypedFormat(files::FileFormat format) {
  return format == files::FileFormat::kParquet || format == files::FileFormat::kOrc;
}

std::vector<std::string> ReadFileRows(const Context& context, const LoadTarget& target,
                                      const LoadInput& input, const files::ListedFile& file,
                                      const std::vector<sql::Field>& columns,
                                      const std::function<void(const arrow::RecordBatch&)>& take) {
  const FileLayout layout = LayOut(target, input, file, columns);
  std::vector<sql::Field> read = columns;
  for (sql::Field& column : read) {
    if (IsBeyondFormat(column, input.format)) column.type = sql::TypeKind::kString;
  }
  // The reader may not ask of the file what a folder gives.
  for (const files::FolderValue& folder : file.folders) {
    for (sql::Field& column : read) column.nullable |= SameName(column.name, folder.key);
  }
  std::vector<std::string> notes;
  const auto open = [&](const std::vector<size_t>& wanted, const Cancellation* /*of_scan*/) {
    return std::make_unique<LaidOutRows>(
        files::ReaderFor(input.format).Read(file, read, AllIndexes(read.size()), input.options),
        layout, wanted, notes);
  };
  engine::Plan plan = target.Insert(engine::MakeStreamSource(file.name, layout.columns, {{open}}));
  const bool is_direct = IsStoredAsItIs(
      layout.columns, engine::ToSqlFields(target.table().metadata().schema().fields));
  const std::unique_ptr<engine::BatchStream> rows =
      is_direct ? open(AllIndexes(layout.columns.size()), nullptr)
                : context.engine.Run(std::move(plan), {context.control.cancellation});
  while (const auto batch = rows->Next()) take(*batch);
  return notes;
}

}  // namespace tarn::query
