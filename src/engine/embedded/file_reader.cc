#include "engine/embedded/file_reader.h"

#include <duckdb/common/string_util.hpp>
#include <duckdb/planner/expression/bound_constant_expression.hpp>
#include <duckdb/planner/expression/bound_reference_expression.hpp>
#include <duckdb/planner/filter/expression_filter.hpp>
#include <roaring/roaring64map.hh>

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/text.h"
#include "engine/embedded/column_cache/caching_reader.h"
#include "engine/embedded/column_matcher.h"
#include "engine/embedded/deletes.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/left_out_rows.h"
#include "engine/embedded/nanoseconds.h"
#include "engine/embedded/object_file_system.h"
#include "engine/embedded/read_ahead.h"
#include "engine/embedded/scan_counts.h"
#include "engine/embedded/values.h"
#include "engine/parquet_footer.h"
#include "storage/location.h"

namespace tarn::engine {
namespace {

using duckdb::idx_t;
using duckdb::LogicalType;
using duckdb::LogicalTypeId;
using duckdb::Value;
using Column = duckdb::MultiFileColumnDefinition;

/// Sets up the reader of one file to give a scan's columns, one after the other. DuckDB's own
/// mapping would cast anything to anything, and fails on some changes to nested types.
class ReaderSetup {
 public:
  ReaderSetup(duckdb::ClientContext& context, duckdb::MultiFileReaderData& data)
      : context_(context), data_(data), reader_(*data.reader) {}

  /// False if no row can pass `filter`, which may be null.
  bool AddColumn(const Conversion& conversion, const duckdb::ColumnIndex& needed,
                 const duckdb::TableFilter* filter) {
    if (!conversion.place) return AddConstant(conversion.constant, filter);
    const idx_t place = *conversion.place;
    const idx_t slot = reader_.column_ids.size();
    const LogicalType& stored = reader_.columns[place].type;
    reader_.column_ids.emplace_back(duckdb::MultiFileLocalColumnId(place));
    reader_.column_indexes.push_back(PartsToRead(conversion, needed));

    duckdb::unique_ptr<duckdb::Expression> value =
        duckdb::make_uniq<Reference>(conversion.type, slot);
    if (!stored.IsNested() && stored == conversion.type && !conversion.from_nanoseconds) {
      if (filter != nullptr) AddFilter(slot, filter->Copy());
    } else if (IsRequired(filter)) {
      // The filter's constants might be rounded in the stored type, so the values are converted
      // first, inside the reader.
      reader_.expression_map[place] = Convert(duckdb::make_uniq<Reference>(stored, 0), conversion);
      AddFilter(slot, AsExpression(*filter, conversion.type));
    } else {
      value = Convert(duckdb::make_uniq<Reference>(stored, slot), conversion);
    }
    data_.expressions.push_back(std::move(value));
    return true;
  }

  bool AddConstant(const Value& value, const duckdb::TableFilter* filter) {
    data_.expressions.push_back(duckdb::make_uniq<duckdb::BoundConstantExpression>(value));
    return !IsRequired(filter) ||
           AsExpression(*filter, value.type())->EvaluateWithConstant(context_, value);
  }

  bool AddPosition(const duckdb::TableFilter* filter) {
    const Conversion conversion{.type = LogicalTypeId::BIGINT, .place = reader_.columns.size()};
    reader_.columns.emplace_back("file_row_number", conversion.type);
    reader_.AddVirtualColumn(duckdb::MultiFileReader::COLUMN_IDENTIFIER_FILE_ROW_NUMBER);
    return AddColumn(conversion, duckdb::ColumnIndex(0), filter);
  }

 private:
  using Reference = duckdb::BoundReferenceExpression;

  /// The plan applies optional filters again.
  static bool IsRequired(const duckdb::TableFilter* filter) {
    return filter != nullptr && filter->filter_type != duckdb::TableFilterType::OPTIONAL_FILTER;
  }

  static duckdb::unique_ptr<duckdb::ExpressionFilter> AsExpression(
      const duckdb::TableFilter& filter, const LogicalType& type) {
    return duckdb::make_uniq<duckdb::ExpressionFilter>(filter.ToExpression(Reference(type, 0)));
  }

  void AddFilter(idx_t slot, duckdb::unique_ptr<duckdb::TableFilter> filter) {
    if (!reader_.filters) reader_.filters = duckdb::make_uniq<duckdb::TableFilterSet>();
    reader_.filters->filters[slot] = std::move(filter);
  }

  duckdb::ClientContext& context_;
  duckdb::MultiFileReaderData& data_;
  duckdb::BaseFileReader& reader_;
};

/// Tools that rewrite a file in place leave its old size in the manifest, and other readers bear
/// with that. Empty if the size is right. Throws kCorruptFile if the number of rows is not.
std::optional<SourceFile> WithTrueSize(SourceFile file) {
  if (file.task == nullptr) return std::nullopt;
  const std::optional<storage::ObjectInfo> found = file.store->Stat(file.location);
  if (!found || found->size == file.size) return std::nullopt;
  if (ReadParquetFooter(*file.store, *found).row_count != file.row_count) {
    Fail(ErrorCode::kCorruptFile,
         "The Parquet file {} has been replaced: its manifest gives another size and row count.",
         file.location);
  }
  file.size = found->size;
  return file;
}

class FileReader final : public duckdb::MultiFileReader {
 public:
  explicit FileReader(ScanTarget target) : target_(target) {}

  using MultiFileReader::CreateFileList;
  duckdb::shared_ptr<duckdb::MultiFileList> CreateFileList(
      duckdb::ClientContext& /*context*/, const duckdb::vector<std::string>& /*paths*/,
      const duckdb::FileGlobInput& /*glob*/) override {
    return duckdb::make_shared_ptr<FileList>(target_);
  }

  bool Bind(duckdb::MultiFileOptions& /*options*/, duckdb::MultiFileList& /*files*/,
            duckdb::vector<LogicalType>& types, duckdb::vector<std::string>& names,
            duckdb::MultiFileReaderBindData& bind_data) override {
    for (const sql::Field& column : target_.source->columns()) {
      bind_data.schema.emplace_back("f" + std::to_string(bind_data.schema.size() + 1),
                                    ToDuckType(column.type));
    }
    Column::ExtractNamesAndTypes(bind_data.schema, names, types);
    return true;
  }

  duckdb::unique_ptr<duckdb::MultiFileReaderGlobalState> InitializeGlobalState(
      duckdb::ClientContext& context, const duckdb::MultiFileOptions& /*options*/,
      const duckdb::MultiFileReaderBindData& /*bind_data*/, const duckdb::MultiFileList& files,
      const duckdb::vector<Column>& /*columns*/,
      const duckdb::vector<duckdb::ColumnIndex>& /*column_ids*/) override {
    return StartReadAhead(context, files);
  }

  using MultiFileReader::CreateReader;
  duckdb::shared_ptr<duckdb::BaseFileReader> CreateReader(
      duckdb::ClientContext& context, duckdb::GlobalTableFunctionState& state,
      const duckdb::OpenFileInfo& file, idx_t file_index,
      const duckdb::MultiFileBindData& bind_data) override {
    try {
      ReadFileEnd(context, file);
      return MultiFileReader::CreateReader(context, state, file, file_index, bind_data);
    } catch (const std::exception& exception) {
      const duckdb::ErrorData error(exception);
      if (IsCarried(error) && ToError(error).code() != ErrorCode::kCorruptFile) throw;
      const std::optional<SourceFile> resized =
          CarryErrors([&] { return WithTrueSize(ToSourceFile(file)); });
      if (!resized) BlameFile(exception, file);
      return CreateReader(context, state, ToOpenFileInfo(Keep(*resized)), file_index, bind_data);
    }
  }

  duckdb::ReaderInitializeType InitializeReader(
      duckdb::MultiFileReaderData& data, const duckdb::MultiFileBindData& bind_data,
      const duckdb::vector<Column>& /*wanted*/,
      const duckdb::vector<duckdb::ColumnIndex>& column_ids,
      duckdb::optional_ptr<duckdb::TableFilterSet> filters, duckdb::ClientContext& context,
      duckdb::MultiFileGlobalState& state) override {
    const SourceFile& file = ToSourceFile(data.reader->file);
    CountOpened(context, *target_.source, file.size);
    std::vector<Conversion> conversions =
        CarryErrors([&] { return MatchColumns(*target_.source, file, data.reader->columns); });
    ReaderSetup setup(context, data);
    std::vector<ReaderColumn> read;
    for (idx_t i = 0; i < column_ids.size(); ++i) {
      const idx_t column = column_ids[i].GetPrimaryIndex();
      const duckdb::TableFilter* filter =
          filters && filters->filters.contains(i) ? filters->filters.at(i).get() : nullptr;
      bool might_pass = true;
      if (column < conversions.size()) {
        CarryErrors([&] { MarkNanoseconds(context, *data.reader, file, conversions[column]); });
        might_pass = setup.AddColumn(conversions[column], column_ids[i], filter);
      } else if (column == conversions.size()) {
        might_pass = setup.AddConstant(Value::BIGINT(file.index), filter);
      } else if (column == conversions.size() + 1) {
        might_pass = setup.AddPosition(filter);
      } else {
        // The column that stands for none, in a scan that only counts rows.
        setup.AddConstant(Value(bind_data.virtual_columns.at(column).type), nullptr);
      }
      if (!might_pass) return duckdb::ReaderInitializeType::SKIP_READING_FILE;
      if (read.size() < data.reader->column_ids.size()) {
        const auto& shown = state.projection_ids;
        read.push_back({column < conversions.size() ? conversions[column].place : std::nullopt,
                        shown.empty() || std::ranges::find(shown, i) != shown.end()});
      }
    }
    if (auto positions = CarryErrors([&] { return RowsLeftOut(context, file); })) {
      data.reader->deletion_filter = duckdb::make_uniq<LeftOutRows>(std::move(positions));
    }
    ReadAheadFor(data.reader, state);
    ReadThroughCache(context, bind_data, read, data);
    return duckdb::ReaderInitializeType::INITIALIZED;
  }

  duckdb::unique_ptr<MultiFileReader> Copy() const override { return MakeFileReader(target_); }

 private:
  const SourceFile& Keep(const SourceFile& file) {
    const std::scoped_lock lock(mutex_);
    return resized_files_.emplace_back(file);
  }

  ScanTarget target_;
  std::mutex mutex_;
  std::deque<SourceFile> resized_files_;
};

}  // namespace

duckdb::unique_ptr<duckdb::MultiFileReader> MakeFileReader(ScanTarget target) {
  return duckdb::make_uniq<FileReader>(target);
}

void BlameFile(const std::exception& exception, const duckdb::OpenFileInfo& file) {
  using enum duckdb::ExceptionType;
  const duckdb::ErrorData error(exception);
  // The reader also evaluates filters, which may overflow, and allocates, which may spill.
  const bool spilling = error.ExtraInfo().contains("errno");
  if (IsCarried(error) || spilling || error.Type() == INTERRUPT || error.Type() == OUT_OF_MEMORY ||
      error.Type() == OUT_OF_RANGE) {
    throw;
  }
  const std::string& location = ToSourceFile(file).location;
  std::string cause = error.RawMessage().substr(0, error.RawMessage().find('\n'));
  cause = duckdb::StringUtil::Replace(cause, file.path, std::string(storage::FileName(location)));
  if (FindInvalidUtf8(cause) != std::string::npos) cause = "it cannot be decoded";
  ThrowThroughDuckDb(Error(ErrorCode::kCorruptFile,
                           fmt::format("The Parquet file {} is damaged ({}).", location, cause)));
}

}  // namespace tarn::engine
