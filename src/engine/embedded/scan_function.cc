#include "engine/embedded/scan_function.h"

#include <arrow/record_batch.h>
#include <duckdb/catalog/catalog_entry/table_function_catalog_entry.hpp>
#include <duckdb/common/multi_file/multi_file_function.hpp>
#include <duckdb/common/serializer/deserializer.hpp>
#include <duckdb/common/serializer/serializer.hpp>
#include <duckdb/common/types/column/column_data_collection.hpp>
#include <duckdb/main/client_context_state.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/parallel/thread_context.hpp>
#include <duckdb/parser/expression/constant_expression.hpp>
#include <duckdb/parser/expression/function_expression.hpp>
#include <duckdb/parser/tableref/column_data_ref.hpp>
#include <duckdb/parser/tableref/table_function_ref.hpp>
#include <duckdb/planner/operator/logical_get.hpp>

#include <numeric>
#include <string>
#include <utility>

#include "engine/discreet_source.h"
#include "engine/embedded/checked_arithmetic.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/file_list.h"
#include "engine/embedded/file_reader.h"
#include "engine/embedded/filters.h"
#include "engine/embedded/scan_counts.h"
#include "engine/embedded/stream_scan.h"
#include "engine/embedded/values.h"

namespace tarn::engine {
namespace {

using duckdb::ClientContext;
using duckdb::FunctionData;
using duckdb::LogicalType;
using duckdb::TableFunction;

constexpr const char* kSourcesKey = "tarn_sources";

struct OfferedSources final : duckdb::ClientContextState {
  OfferedSources(const Plan& offered, const Cancellation* stop, Profile* counts)
      : plan(offered), cancellation(stop), profile(counts) {}

  Source& At(int32_t index) const {
    if (index < 0 || index >= std::ssize(plan.sources)) {
      ThrowThroughDuckDb(Error(ErrorCode::kInternal, "The plan scans a source that it lacks."));
    }
    return *plan.sources[index];
  }

  const Plan& plan;
  const Cancellation* cancellation;
  Profile* profile;
};

const OfferedSources& SourcesOf(ClientContext& context) {
  return *context.registered_state->Get<OfferedSources>(kSourcesKey);
}

/// Parquet's function, which is the same for every database. DuckDB hands a running scan nothing
/// through which to find it, so the first call keeps it.
const TableFunction& Parquet(duckdb::DatabaseInstance& database) {
  static const TableFunction kParquet = duckdb::ExtensionLoader(database, "tarn")
                                            .GetTableFunction("parquet_scan")
                                            .functions.functions[0];
  return kParquet;
}

/// The one way to get an argument to the reader that Parquet's binding makes.
struct ReaderArgument final : duckdb::TableFunctionInfo {
  explicit ReaderArgument(ScanTarget scanned) : target(scanned) {}
  ScanTarget target;
};

/// Replaces the scan of a `BatchSource` by its rows. Null for other sources.
duckdb::unique_ptr<duckdb::TableRef> BindBatch(ClientContext& context,
                                               duckdb::TableFunctionBindInput& input) {
  const auto* source =
      dynamic_cast<const BatchSource*>(&SourcesOf(context).At(input.inputs[0].GetValue<int32_t>()));
  if (source == nullptr) return nullptr;

  duckdb::vector<LogicalType> types;
  for (const sql::Field& column : source->columns()) types.push_back(ToDuckType(column.type));
  auto rows = duckdb::make_uniq<duckdb::ColumnDataCollection>(context, types);
  duckdb::DataChunk chunk;
  chunk.Initialize(context, types);
  const arrow::RecordBatch& batch = source->batch();
  for (int64_t row = 0; row < batch.num_rows(); row += STANDARD_VECTOR_SIZE) {
    const auto slice = batch.Slice(row, STANDARD_VECTOR_SIZE);
    for (int i = 0; i < slice->num_columns(); ++i) CopyToVector(*slice->column(i), chunk.data[i]);
    chunk.SetCardinality(slice->num_rows());
    rows->Append(chunk);
    chunk.Reset();
  }
  auto table =
      duckdb::make_uniq<duckdb::ColumnDataRef>(std::move(rows), input.ref.column_name_alias);
  table->alias = kScanFunctionName;
  return table;
}

/// Null for a `FileSource`, which the function reads itself.
duckdb::unique_ptr<duckdb::TableRef> ReplaceScan(ClientContext& context,
                                                 duckdb::TableFunctionBindInput& input) {
  const Source& source = SourcesOf(context).At(input.inputs[0].GetValue<int32_t>());
  if (dynamic_cast<const StreamSource*>(&source) == nullptr) return BindBatch(context, input);
  duckdb::vector<duckdb::unique_ptr<duckdb::ParsedExpression>> arguments;
  arguments.push_back(duckdb::make_uniq<duckdb::ConstantExpression>(input.inputs[0]));
  auto call = duckdb::make_uniq<duckdb::TableFunctionRef>();
  call->function =
      duckdb::make_uniq<duckdb::FunctionExpression>(kStreamScanName, std::move(arguments));
  call->alias = kScanFunctionName;
  call->column_name_alias = input.ref.column_name_alias;
  return call;
}

duckdb::unique_ptr<FunctionData> BindParquet(ClientContext& context, ScanTarget target,
                                             duckdb::vector<LogicalType>& types,
                                             duckdb::vector<std::string>& names) {
  TableFunction parquet = Parquet(*context.db);
  parquet.function_info = duckdb::make_shared_ptr<ReaderArgument>(target);
  parquet.get_multi_file_reader = [](const TableFunction& self) {
    return MakeFileReader(self.function_info->Cast<ReaderArgument>().target);
  };
  duckdb::vector<duckdb::Value> no_path = {duckdb::Value("")};
  // Parquet's bounds leave out NaN, so row groups would otherwise be skipped that hold one.
  duckdb::named_parameter_map_t options = {{"can_have_nan", duckdb::Value::BOOLEAN(true)}};
  duckdb::vector<LogicalType> no_types;
  duckdb::vector<std::string> no_names;
  const duckdb::TableFunctionRef no_reference;
  duckdb::TableFunctionBindInput input(no_path, options, no_types, no_names, nullptr, nullptr,
                                       parquet, no_reference);
  return parquet.bind(context, input, types, names);
}

duckdb::unique_ptr<FunctionData> BindSource(ClientContext& context, int32_t source_index,
                                            duckdb::vector<LogicalType>& types,
                                            duckdb::vector<std::string>& names) {
  const OfferedSources& sources = SourcesOf(context);
  auto& source = dynamic_cast<FileSource&>(sources.At(source_index));
  source.OnScan();
  return BindParquet(context, {source_index, &source, sources.cancellation}, types, names);
}

duckdb::unique_ptr<FunctionData> BindFiles(ClientContext& context,
                                           duckdb::TableFunctionBindInput& input,
                                           duckdb::vector<LogicalType>& types,
                                           duckdb::vector<std::string>& names) {
  return BindSource(context, input.inputs[0].GetValue<int32_t>(), types, names);
}

// The optimiser copies scans by serialising them, and takes two for the same if they serialise
// alike. The files belong in there: they may have been chosen by a filter that is above the scan.
void Serialize(duckdb::Serializer& serializer, const duckdb::optional_ptr<FunctionData> bind_data,
               const TableFunction& /*function*/) {
  const FileList& list = ScannedFiles(*bind_data);
  duckdb::vector<int64_t> indexes;
  for (const SourceFile* file : list.files()) indexes.push_back(file->index);
  serializer.WriteProperty(100, "source", list.target().source_index);
  serializer.WriteProperty(101, "files", indexes);
}

duckdb::unique_ptr<FunctionData> Deserialize(duckdb::Deserializer& deserializer,
                                             TableFunction& /*function*/) {
  duckdb::vector<LogicalType> types;
  duckdb::vector<std::string> names;
  auto bind_data = BindSource(deserializer.Get<ClientContext&>(),
                              deserializer.ReadProperty<int32_t>(100, "source"), types, names);
  const ScanTarget target = ScannedFiles(*bind_data).target();
  FileList::Selection files;
  for (const int64_t index : deserializer.ReadProperty<duckdb::vector<int64_t>>(101, "files")) {
    files.push_back(&target.source->file(index));
  }
  bind_data->Cast<duckdb::MultiFileBindData>().file_list =
      duckdb::make_shared_ptr<FileList>(target, std::move(files));
  return bind_data;
}

void PushDownFilters(ClientContext& context, duckdb::LogicalGet& scan, FunctionData* bind_data,
                     duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& filters) {
  const auto prune = [&] {
    for (const auto& filter : filters) KeepNullsFromPruning(*filter);
    Parquet(*context.db).pushdown_complex_filter(context, scan, bind_data, filters);
  };
  // Statistics come second, so that they are gathered only from the files that are left.
  prune();
  const auto statistics = [&](duckdb::idx_t column) {
    return ScannedFiles(*bind_data).ColumnStatistics(scan.GetColumnIds()[column].GetPrimaryIndex());
  };
  if (SimplifySafeArithmetic(context, filters, statistics)) prune();
}

/// Calls `action`, which may open or read the scan's files.
template <typename Action>
decltype(auto) TouchingFiles(const FunctionData& bind_data, const Action& action) {
  try {
    return action();
  } catch (const std::exception& exception) {
    const auto* source =
        dynamic_cast<const DiscreetSource*>(ScannedFiles(bind_data).target().source);
    const duckdb::ErrorData error(exception);
    if (source == nullptr || !IsCarried(error)) throw;
    ThrowThroughDuckDb(source->Disguise(ToError(error)));
  }
}

duckdb::unique_ptr<duckdb::GlobalTableFunctionState> StartScan(
    ClientContext& context, duckdb::TableFunctionInitInput& input) {
  auto state = TouchingFiles(*input.bind_data,
                             [&] { return Parquet(*context.db).init_global(context, input); });
  // The keys of joins have narrowed this list.
  const auto& list = state->Cast<duckdb::MultiFileGlobalState>().file_list.Cast<FileList>();
  CountSkipped(context, *list.target().source, list.files());
  return state;
}

duckdb::unique_ptr<duckdb::LocalTableFunctionState> JoinScan(
    duckdb::ExecutionContext& context, duckdb::TableFunctionInitInput& input,
    duckdb::GlobalTableFunctionState* state) {
  return TouchingFiles(*input.bind_data, [&] {
    return Parquet(*context.client.db).init_local(context, input, state);
  });
}

void Scan(ClientContext& context, duckdb::TableFunctionInput& input, duckdb::DataChunk& output) {
  TouchingFiles(*input.bind_data, [&] {
    try {
      Parquet(*context.db).function(context, input, output);
    } catch (const std::exception& exception) {
      BlameFile(exception, input.local_state->Cast<duckdb::MultiFileLocalState>().reader->file);
    }
  });
}

}  // namespace

void RegisterScanFunction(duckdb::DatabaseInstance& database) {
  duckdb::ExtensionLoader loader(database, "tarn");
  const TableFunction& parquet = Parquet(database);

  // Only what is listed here is taken over. Parquet's shortcuts, such as counting rows from
  // footers, know nothing of the rows that are left out.
  TableFunction scan(kScanFunctionName, {duckdb::LogicalTypeId::INTEGER}, Scan, BindFiles,
                     StartScan, JoinScan);
  scan.bind_replace = ReplaceScan;
  scan.serialize = Serialize;
  scan.deserialize = Deserialize;
  scan.cardinality = parquet.cardinality;
  scan.table_scan_progress = parquet.table_scan_progress;
  scan.get_partition_data = parquet.get_partition_data;
  scan.get_virtual_columns = parquet.get_virtual_columns;
  scan.pushdown_complex_filter = PushDownFilters;
  scan.projection_pushdown = true;
  scan.filter_pushdown = true;
  scan.filter_prune = true;
  // What fails inside the reader is taken for damage to the file.
  scan.pushdown_expression = [](ClientContext&, const duckdb::LogicalGet&,
                                duckdb::Expression& filter) { return !filter.CanThrow(); };
  scan.statistics = [](ClientContext&, const FunctionData* bind_data, duckdb::column_t column) {
    return ScannedFiles(*bind_data).ColumnStatistics(column);
  };
  loader.RegisterFunction(std::move(scan));
  RegisterStreamScan(database);
}

void OfferSources(ClientContext& context, const Plan& plan, const Cancellation* cancellation,
                  Profile* profile) {
  context.registered_state->Insert(
      kSourcesKey, duckdb::make_shared_ptr<OfferedSources>(plan, cancellation, profile));
}

Source& OfferedSource(ClientContext& context, int32_t index) {
  return SourcesOf(context).At(index);
}

const Cancellation* OfferedCancellation(ClientContext& context) {
  return SourcesOf(context).cancellation;
}

Profile* OfferedProfile(ClientContext& context) { return SourcesOf(context).profile; }

void ReadSource(ClientContext& context, FileSource& source,
                const std::function<void(duckdb::DataChunk&)>& visit) {
  duckdb::vector<LogicalType> types;
  duckdb::vector<std::string> names;
  const auto bind_data = BindParquet(context, {.source = &source}, types, names);
  duckdb::vector<duckdb::column_t> columns(types.size());
  std::iota(columns.begin(), columns.end(), 0);
  duckdb::TableFunctionInitInput start(bind_data.get(), std::move(columns), {}, nullptr);
  const TableFunction& parquet = Parquet(*context.db);
  const auto global = parquet.init_global(context, start);
  duckdb::ThreadContext thread(context);
  duckdb::ExecutionContext execution(context, thread, nullptr);
  const auto local = parquet.init_local(execution, start, global.get());

  duckdb::DataChunk chunk;
  chunk.Initialize(context, types);
  while (true) {
    if (context.interrupted) throw duckdb::InterruptException();
    duckdb::TableFunctionInput input(bind_data.get(), local.get(), global.get());
    Scan(context, input, chunk);
    if (chunk.size() == 0) return;
    visit(chunk);
    chunk.Reset();
  }
}

std::vector<duckdb::PartitionStatistics> RowGroupBounds(
    ClientContext& context, const duckdb::shared_ptr<duckdb::BaseFileReader>& reader) {
  duckdb::MultiFileBindData one_file;
  one_file.file_list = duckdb::make_shared_ptr<duckdb::SimpleMultiFileList>(
      duckdb::vector<duckdb::OpenFileInfo>{reader->file});
  one_file.initial_reader = reader;
  const TableFunction& parquet = Parquet(*context.db);
  duckdb::GetPartitionStatsInput input(parquet, &one_file);
  return parquet.get_partition_stats(context, input);
}

const FileList& ScannedFiles(const FunctionData& bind_data) {
  return bind_data.Cast<duckdb::MultiFileBindData>().file_list->Cast<FileList>();
}

}  // namespace tarn::engine
