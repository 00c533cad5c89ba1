#include "engine/embedded/stream_scan.h"

#include <arrow/array/data.h>
#include <arrow/record_batch.h>
#include <arrow/type.h>
#include <duckdb/common/serializer/deserializer.hpp>
#include <duckdb/common/serializer/serializer.hpp>
#include <duckdb/execution/partition_info.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/planner/operator/logical_get.hpp>
#include <duckdb/storage/statistics/node_statistics.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>

#include "engine/arrow_types.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/partition_filter.h"
#include "engine/embedded/scan_counts.h"
#include "engine/embedded/scan_function.h"
#include "engine/embedded/values.h"

namespace tarn::engine {
namespace {

using Pieces = std::vector<const Piece*>;

struct BoundStream final : duckdb::FunctionData {
  BoundStream(duckdb::ClientContext& context, int32_t index)
      : source_index(index),
        source(dynamic_cast<StreamSource&>(OfferedSource(context, index))),
        cancellation(OfferedCancellation(context)) {}

  duckdb::unique_ptr<FunctionData> Copy() const override {
    return duckdb::make_uniq<BoundStream>(*this);
  }

  bool Equals(const FunctionData& other) const override {
    const auto& stream = other.Cast<BoundStream>();
    return source_index == stream.source_index && selected == stream.selected;
  }

  void Narrow(const PartitionFilter& filter) const {
    if (!selected) {
      selected = CarryErrors([&] { return source.SelectPieces(filter, cancellation); });
      return;
    }
    std::erase_if(*selected, [&](const Piece* piece) {
      return piece->partition != nullptr && !filter(*piece->partition);
    });
  }

  const Pieces& pieces() const {
    if (!selected) Narrow([](const Partition&) { return true; });
    return *selected;
  }

  int64_t EstimateRows() const {
    int64_t rows = 0;
    for (const Piece* piece : pieces()) rows += piece->estimated_rows;
    return rows;
  }

  int32_t source_index;
  StreamSource& source;
  const Cancellation* cancellation;
  /// Chosen while the plan is optimised, at the latest for its cardinality.
  mutable std::optional<Pieces> selected;
};

bool HasSameLayout(const arrow::DataType& a, const arrow::DataType& b) {
  if (a.num_fields() == 0) return a.Equals(b);
  const auto same = [](const auto& x, const auto& y) {
    return HasSameLayout(*x->type(), *y->type());
  };
  return a.id() == b.id() && std::ranges::equal(a.fields(), b.fields(), same);
}

/// A piece that is being read. Threads may share it.
class OpenPiece {
 public:
  OpenPiece(const BoundStream& scan, const Piece& piece, std::span<const duckdb::column_t> columns)
      : scan_(scan), piece_(piece) {
    for (const duckdb::column_t column : columns) {
      if (column >= scan.source.columns().size()) {
        // The column that stands for none, in a scan that only counts rows.
        constants_.emplace_back(duckdb::Value(duckdb::LogicalTypeId::BOOLEAN));
      } else if (piece.partition != nullptr && piece.partition->contains(column)) {
        constants_.emplace_back(PartitionConstant(scan.source, *piece.partition, column));
      } else {
        constants_.emplace_back();
        wanted_.push_back(column);
      }
    }
  }

  /// Null at the end. Sets `number` to how many batches came before.
  std::shared_ptr<arrow::RecordBatch> Next(duckdb::idx_t& number) {
    const std::scoped_lock lock(mutex_);
    // The others must not take a failure for the end, and go on as if they had all rows.
    if (failure_) std::rethrow_exception(failure_);
    if (ended_) return nullptr;
    try {
      if (!stream_) stream_ = piece_.open(wanted_, scan_.cancellation);
      std::shared_ptr<arrow::RecordBatch> batch = stream_->Next();
      ended_ = batch == nullptr;
      if (batch) Check(*batch);
      number = batch_count_++;
      return batch;
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
  }

  void Fill(const arrow::RecordBatch& rows, duckdb::DataChunk& output) const {
    int next = 0;
    for (size_t i = 0; i < constants_.size(); ++i) {
      if (const std::optional<duckdb::Value>& constant = constants_[i]) {
        output.data[i].Reference(constant->IsNull() ? duckdb::Value(output.data[i].GetType())
                                                    : *constant);
      } else {
        CopyToVector(*rows.column(next++), output.data[i]);
      }
    }
    output.SetCardinality(rows.num_rows());
  }

 private:
  void Check(const arrow::RecordBatch& batch) const {
    const auto suits = [&](size_t column, const auto& values) {
      return HasSameLayout(*ToArrowType(scan_.source.columns()[column].type), *values->type);
    };
    if (!std::ranges::equal(wanted_, batch.column_data(), suits)) {
      Fail(ErrorCode::kInternal, "The rows of {} lack the planned types.", scan_.source.name());
    }
  }

  const BoundStream& scan_;
  const Piece& piece_;
  /// For each column of the output. Empty where the stream gives it.
  std::vector<std::optional<duckdb::Value>> constants_;
  std::vector<size_t> wanted_;

  std::mutex mutex_;
  std::unique_ptr<BatchStream> stream_;
  duckdb::idx_t batch_count_ = 0;
  bool ended_ = false;
  std::exception_ptr failure_;
};

/// Each thread takes whole pieces. If there is only one, they take turns at its batches, so that
/// at least the steps above the scan run in parallel.
struct StreamScanState final : duckdb::GlobalTableFunctionState {
  StreamScanState(const BoundStream& scan, duckdb::vector<duckdb::column_t> column_ids)
      : columns(std::move(column_ids)),
        piece_count(scan.pieces().size()),
        estimated_rows(scan.EstimateRows()) {
    if (piece_count == 1) only = std::make_shared<OpenPiece>(scan, *scan.pieces()[0], columns);
  }

  duckdb::idx_t MaxThreads() const override {
    constexpr int64_t kRowsWorthAThread = 100'000;
    return only ? (estimated_rows / kRowsWorthAThread) + 1 : std::max<size_t>(piece_count, 1);
  }

  const duckdb::vector<duckdb::column_t> columns;
  const size_t piece_count;
  const int64_t estimated_rows;
  std::shared_ptr<OpenPiece> only;
  std::atomic<size_t> next_piece = 0;
  std::atomic<int64_t> rows_read = 0;
};

struct StreamCursor final : duckdb::LocalTableFunctionState {
  /// False once there are no more batches.
  bool Advance(duckdb::ClientContext& context, const BoundStream& scan, StreamScanState& state) {
    row = 0;
    if (state.only) {
      piece = state.only;
      batch = piece->Next(part);
      return batch != nullptr;
    }
    if (!piece) {
      const size_t next = state.next_piece++;
      if (next >= state.piece_count) return false;
      part = next;
      CountOpened(context, scan.source, scan.pieces()[next]->file_size);
      piece = std::make_shared<OpenPiece>(scan, *scan.pieces()[next], state.columns);
    }
    duckdb::idx_t number = 0;
    batch = piece->Next(number);
    if (!batch) piece.reset();
    return true;
  }

  std::shared_ptr<OpenPiece> piece;
  std::shared_ptr<arrow::RecordBatch> batch;
  int64_t row = 0;
  /// By which the result is put in order.
  duckdb::idx_t part = 0;
};

void ScanStream(duckdb::ClientContext& context, duckdb::TableFunctionInput& input,
                duckdb::DataChunk& output) {
  auto& state = input.global_state->Cast<StreamScanState>();
  auto& cursor = input.local_state->Cast<StreamCursor>();
  CarryErrors([&] {
    while (!cursor.batch || cursor.row == cursor.batch->num_rows()) {
      if (context.interrupted) throw duckdb::InterruptException();
      if (!cursor.Advance(context, input.bind_data->Cast<BoundStream>(), state)) return;
    }
    const auto rows = cursor.batch->Slice(cursor.row, STANDARD_VECTOR_SIZE);
    cursor.piece->Fill(*rows, output);
    cursor.row += rows->num_rows();
    state.rows_read += rows->num_rows();
  });
}

duckdb::unique_ptr<duckdb::FunctionData> BindStream(duckdb::ClientContext& context,
                                                    duckdb::TableFunctionBindInput& input,
                                                    duckdb::vector<duckdb::LogicalType>& types,
                                                    duckdb::vector<std::string>& names) {
  auto scan = duckdb::make_uniq<BoundStream>(context, input.inputs[0].GetValue<int32_t>());
  for (const sql::Field& column : scan->source.columns()) {
    types.push_back(ToDuckType(column.type));
    names.push_back("f" + std::to_string(types.size()));
  }
  return scan;
}

// As for `tarn_scan`, two scans that serialise alike are taken for the same.
void SerializeStream(duckdb::Serializer& serializer,
                     const duckdb::optional_ptr<duckdb::FunctionData> bind_data,
                     const duckdb::TableFunction& /*function*/) {
  const auto& scan = bind_data->Cast<BoundStream>();
  duckdb::vector<uint64_t> addresses;
  for (const Piece* piece : scan.selected.value_or(Pieces())) {
    addresses.push_back(reinterpret_cast<uintptr_t>(piece));
  }
  serializer.WriteProperty(100, "source", scan.source_index);
  serializer.WriteProperty(101, "selected", scan.selected.has_value());
  serializer.WriteProperty(102, "pieces", addresses);
}

duckdb::unique_ptr<duckdb::FunctionData> DeserializeStream(duckdb::Deserializer& deserializer,
                                                           duckdb::TableFunction& /*function*/) {
  auto scan = duckdb::make_uniq<BoundStream>(deserializer.Get<duckdb::ClientContext&>(),
                                             deserializer.ReadProperty<int32_t>(100, "source"));
  const bool is_selected = deserializer.ReadProperty<bool>(101, "selected");
  Pieces pieces;
  for (const uint64_t address :
       deserializer.ReadProperty<duckdb::vector<uint64_t>>(102, "pieces")) {
    pieces.push_back(duckdb::cast_uint64_to_pointer<const Piece>(address));
  }
  if (is_selected) scan->selected = std::move(pieces);
  return scan;
}

/// The filters stay in the plan.
void PrunePieces(duckdb::ClientContext& context, duckdb::LogicalGet& get,
                 duckdb::FunctionData* bind_data,
                 duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& filters) {
  std::vector<duckdb::column_t> columns;
  for (const duckdb::ColumnIndex& column : get.GetColumnIds()) {
    columns.push_back(column.GetPrimaryIndex());
  }
  const auto& scan = bind_data->Cast<BoundStream>();
  scan.Narrow(ToPartitionFilter(context, scan.source, filters, columns));
}

}  // namespace

void RegisterStreamScan(duckdb::DatabaseInstance& database) {
  using duckdb::ClientContext;
  using duckdb::FunctionData;
  using duckdb::GlobalTableFunctionState;
  using duckdb::TableFunctionInitInput;
  duckdb::TableFunction scan(kStreamScanName, {duckdb::LogicalTypeId::INTEGER}, ScanStream,
                             BindStream);
  scan.init_global =
      [](ClientContext& context,
         TableFunctionInitInput& input) -> duckdb::unique_ptr<GlobalTableFunctionState> {
    const auto& bound = input.bind_data->Cast<BoundStream>();
    auto state = duckdb::make_uniq<StreamScanState>(bound, input.column_ids);
    CountSkipped(context, bound.source, bound.pieces());
    if (state->only) CountOpened(context, bound.source, bound.pieces()[0]->file_size);
    return state;
  };
  scan.init_local =
      [](duckdb::ExecutionContext&, TableFunctionInitInput&,
         GlobalTableFunctionState*) -> duckdb::unique_ptr<duckdb::LocalTableFunctionState> {
    return duckdb::make_uniq<StreamCursor>();
  };
  scan.serialize = SerializeStream;
  scan.deserialize = DeserializeStream;
  scan.cardinality = [](ClientContext&, const FunctionData* bind_data) {
    return duckdb::make_uniq<duckdb::NodeStatistics>(bind_data->Cast<BoundStream>().EstimateRows());
  };
  scan.table_scan_progress = [](ClientContext&, const FunctionData*,
                                const GlobalTableFunctionState* global) {
    const auto& state = global->Cast<StreamScanState>();
    const double share = static_cast<double>(state.rows_read.load()) /
                         static_cast<double>(std::max<int64_t>(state.estimated_rows, 1));
    return std::min(100 * share, 99.0);
  };
  scan.get_partition_data = [](ClientContext&, duckdb::TableFunctionGetPartitionInput& input) {
    return duckdb::OperatorPartitionData(input.local_state->Cast<StreamCursor>().part);
  };
  scan.get_virtual_columns = [](ClientContext&, duckdb::optional_ptr<FunctionData>) {
    duckdb::virtual_column_map_t columns;
    columns.emplace(duckdb::COLUMN_IDENTIFIER_EMPTY,
                    duckdb::TableColumn("", duckdb::LogicalTypeId::BOOLEAN));
    return columns;
  };
  scan.pushdown_complex_filter = PrunePieces;
  scan.projection_pushdown = true;
  duckdb::ExtensionLoader(database, "tarn").RegisterFunction(std::move(scan));
}

const Source& StreamedSource(const duckdb::FunctionData& bind_data) {
  return bind_data.Cast<BoundStream>().source;
}

const std::vector<const Piece*>& StreamedPieces(const duckdb::FunctionData& bind_data) {
  return bind_data.Cast<BoundStream>().pieces();
}

}  // namespace tarn::engine
