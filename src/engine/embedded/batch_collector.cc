#include "engine/embedded/batch_collector.h"

#include <arrow/c/bridge.h>
#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>
#include <duckdb/common/arrow/arrow_appender.hpp>
#include <duckdb/execution/operator/helper/physical_result_collector.hpp>
#include <duckdb/execution/physical_plan_generator.hpp>
#include <duckdb/main/materialized_query_result.hpp>
#include <duckdb/main/prepared_statement_data.hpp>
#include <duckdb/parallel/interrupt.hpp>

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/arrow_types.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/values.h"

namespace tarn::engine {
namespace {

using duckdb::ExecutionContext;

constexpr int64_t kMaxBatchRows = 65'536;
constexpr int64_t kTargetBatchBytes = int64_t{4} << 20;

/// One thread's batch in the making.
struct Draft final : duckdb::LocalSinkState {
  std::optional<duckdb::ArrowAppender> rows;
  uint64_t part = 0;
  /// The first rows go out at once, and show how wide rows are.
  int64_t target_rows = 1;
};

class BatchCollector final : public duckdb::PhysicalResultCollector {
 public:
  BatchCollector(duckdb::PhysicalPlan& physical_plan, duckdb::PreparedStatementData& statement,
                 duckdb::ClientContext& context, const std::vector<sql::Field>& columns,
                 BatchQueue& queue)
      : PhysicalResultCollector(physical_plan, statement),
        ordered_(duckdb::PhysicalPlanGenerator::PreserveInsertionOrder(context, plan)),
        in_parts_(ordered_ && duckdb::PhysicalPlanGenerator::UseBatchIndex(context, plan)),
        schema_(ToArrowSchema(columns)),
        queue_(queue) {
    // This keeps UUIDs from turning into text.
    format_.arrow_lossless_conversion = true;
    format_.client_context = context;
  }

  bool ParallelSink() const override { return !ordered_ || in_parts_; }

  duckdb::OperatorPartitionInfo RequiredPartitionInfo() const override {
    return in_parts_ ? duckdb::OperatorPartitionInfo::BatchIndex()
                     : duckdb::OperatorPartitionInfo::NoPartitionInfo();
  }

  duckdb::unique_ptr<duckdb::LocalSinkState> GetLocalSinkState(
      ExecutionContext& /*context*/) const override {
    return duckdb::make_uniq<Draft>();
  }

  duckdb::SinkResultType Sink(ExecutionContext& /*context*/, duckdb::DataChunk& chunk,
                              duckdb::OperatorSinkInput& input) const override {
    auto& draft = input.local_state.Cast<Draft>();
    ReportPart(draft);
    if (!draft.rows) {
      draft.part = in_parts_ ? draft.partition_info.batch_index.GetIndex() : 0;
      if (!queue_.Admit(draft.part, [task = input.interrupt_state] { task.Callback(); })) {
        return duckdb::SinkResultType::BLOCKED;
      }
      draft.rows.emplace(types, draft.target_rows + chunk.size(), format_, NoExtensionTypes());
    }
    draft.rows->Append(chunk, 0, chunk.size(), chunk.size());
    if (std::cmp_greater_equal(draft.rows->RowCount(), draft.target_rows)) Flush(draft);
    return duckdb::SinkResultType::NEED_MORE_INPUT;
  }

  duckdb::SinkNextBatchType NextBatch(ExecutionContext& /*context*/,
                                      duckdb::OperatorSinkNextBatchInput& input) const override {
    EndPart(input.local_state.Cast<Draft>());
    return duckdb::SinkNextBatchType::READY;
  }

  duckdb::SinkCombineResultType Combine(ExecutionContext& /*context*/,
                                        duckdb::OperatorSinkCombineInput& input) const override {
    EndPart(input.local_state.Cast<Draft>());
    return duckdb::SinkCombineResultType::FINISHED;
  }

  duckdb::unique_ptr<duckdb::QueryResult> GetResult(
      duckdb::GlobalSinkState& /*state*/) const override {
    return duckdb::make_uniq<duckdb::MaterializedQueryResult>(
        statement_type, properties, names,
        duckdb::make_uniq<duckdb::ColumnDataCollection>(duckdb::Allocator::DefaultAllocator(),
                                                        types),
        format_);
  }

 private:
  using NoExtensionTypes =
      duckdb::unordered_map<duckdb::idx_t,
                            const duckdb::shared_ptr<duckdb::ArrowTypeExtensionData>>;

  void ReportPart(const Draft& draft) const {
    if (in_parts_) queue_.Reach(draft.partition_info.min_batch_index.GetIndex());
  }

  void EndPart(Draft& draft) const {
    if (draft.rows) Flush(draft);
    ReportPart(draft);
  }

  void Flush(Draft& draft) const {
    ArrowArray array = draft.rows->Finalize();
    draft.rows.reset();
    auto batch = arrow::ImportRecordBatch(&array, schema_);
    if (!batch.ok() && batch.status().message().starts_with("Recursion level")) {
      ThrowThroughDuckDb(Error(ErrorCode::kLimitExceeded,
                               "A column's type is nested too deeply. The limit is about 60 "
                               "levels, of which a map takes two."));
    }
    if (!batch.ok()) {
      ThrowThroughDuckDb(Error(ErrorCode::kInternal,
                               "Cannot convert the engine's rows: " + batch.status().message()));
    }
    const int64_t rows = (*batch)->num_rows();
    if (rows == 0) return;
    const int64_t bytes = arrow::util::TotalBufferSize(**batch);
    draft.target_rows = std::min(kMaxBatchRows, kTargetBatchBytes / ((bytes / rows) + 1));
    queue_.Push(draft.part, *std::move(batch), bytes);
  }

  const bool ordered_;
  /// Whether several threads keep the order between them, by numbering their parts.
  const bool in_parts_;
  const std::shared_ptr<arrow::Schema> schema_;
  duckdb::ClientProperties format_;
  BatchQueue& queue_;
};

void CheckTypes(const duckdb::vector<duckdb::LogicalType>& types,
                const std::vector<sql::Field>& columns) {
  if (types.size() != columns.size()) {
    Fail(ErrorCode::kInternal, "The engine computes {} columns where {} were planned.",
         types.size(), columns.size());
  }
  for (size_t i = 0; i < types.size(); ++i) {
    if (types[i] == ToDuckType(columns[i].type)) continue;
    Fail(ErrorCode::kInternal, "The engine computes column {} as {} where {} was planned.",
         columns[i].name, types[i].ToString(), columns[i].type);
  }
}

}  // namespace

void CollectBatches(duckdb::ClientContext& context, const std::vector<sql::Field>& columns,
                    BatchQueue& queue) {
  context.config.get_result_collector =
      [&columns, &queue](duckdb::ClientContext& client,
                         duckdb::PreparedStatementData& statement) -> duckdb::PhysicalOperator& {
    CarryErrors([&] { CheckTypes(statement.types, columns); });
    return statement.physical_plan->Make<BatchCollector>(statement, client, columns, queue);
  };
}

}  // namespace tarn::engine
