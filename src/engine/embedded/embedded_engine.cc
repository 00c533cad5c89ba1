#include "engine/embedded/embedded_engine.h"

#include <duckdb/main/client_context.hpp>
#include <duckdb/main/pending_query_result.hpp>
#include <duckdb/main/prepared_statement.hpp>
#include <duckdb/main/prepared_statement_data.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "engine/embedded/batch_collector.h"
#include "engine/embedded/batch_queue.h"
#include "engine/embedded/database.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/explain.h"
#include "engine/embedded/plan_recorder.h"
#include "engine/embedded/scan_function.h"

namespace tarn::engine {
namespace {

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""us;

/// Calls `action`, and lets no exception out but an `Error`.
template <typename Action>
decltype(auto) Guarded(const Action& action) {
  try {
    return action();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& exception) {
    throw ToError(duckdb::ErrorData(exception));
  }
}

template <typename Result>
void ThrowIfFailed(Result& result) {
  if (result.HasError()) throw ToError(result.GetErrorObject());
}

/// Runs a plan on a thread of its own, which works alongside DuckDB's. The caller's thread stays
/// free to notice a cancellation, and to use one batch while the next are computed.
class RunningQuery final : public BatchStream {
 public:
  RunningQuery(std::shared_ptr<Database> database, Plan plan, Control control)
      : database_(std::move(database)),
        plan_(std::move(plan)),
        control_(std::move(control)),
        connection_(database_->Connect()),
        driver_([this] { Drive(); }) {}

  ~RunningQuery() override { Stop(); }

  std::shared_ptr<arrow::RecordBatch> Next() override {
    while (true) {
      if (cancelled()) {
        Stop();
        control_.cancellation->ThrowIfCancelled();
      }
      database_->TrimMemory();
      std::optional<BatchQueue::Batch> batch = queue_.Pop(20ms);
      if (control_.on_progress) control_.on_progress(progress_.load());
      if (batch) return *std::move(batch);
    }
  }

 private:
  bool cancelled() const {
    return control_.cancellation != nullptr && control_.cancellation->cancelled();
  }

  void Stop() {
    stop_.Cancel();
    connection_.Interrupt();
  }

  void Drive() {
    std::optional<Error> failure;
    const auto attempt = [&](const auto& action) {
      try {
        Guarded(action);
      } catch (const Error& error) {
        if (!failure) failure = error;
      }
    };
    attempt([&] { Execute(); });
    if (recorder_) attempt([&] { recorder_->End(/*has_finished=*/!failure); });
    // The other threads' work has to end, and the plan's tree to be destroyed on this large stack.
    connection_.Interrupt();
    connection_.context->CancelTransaction();
    queue_.Finish(std::move(failure));
  }

  void Execute() {
    duckdb::ClientContext& context = *connection_.context;
    OfferSources(context, plan_, control_.cancellation, control_.profile);
    if (control_.profile != nullptr) recorder_.emplace(context, *control_.profile);
    CollectBatches(context, plan_.columns, queue_);
    context.config.enable_progress_bar = static_cast<bool>(control_.on_progress);
    context.config.print_progress_bar = false;
    context.config.wait_time = 0;

    const auto pending = connection_.PendingQuery(ParseQuery(context, plan_.text));
    ThrowIfFailed(*pending);
    if (recorder_) recorder_->Begin();
    using enum duckdb::PendingExecutionResult;
    for (auto state = RESULT_NOT_READY; state != EXECUTION_FINISHED;) {
      if (cancelled()) stop_.Cancel();
      stop_.ThrowIfCancelled();
      if (state == BLOCKED) pending->WaitForTask();
      // Nothing signals a new task, and DuckDB's own callers spin for one.
      if (state == NO_TASKS_AVAILABLE) std::this_thread::sleep_for(50us);
      state = pending->ExecuteTask();
      ThrowIfFailed(*pending);
      progress_ = std::clamp(connection_.GetQueryProgress() / 100, progress_.load(), 1.0);
    }
    ThrowIfFailed(*pending->Execute());
    progress_ = 1;
  }

  const std::shared_ptr<Database> database_;
  const Plan plan_;
  const Control control_;
  BatchQueue queue_;
  Cancellation stop_;
  std::atomic<double> progress_ = 0;
  duckdb::Connection connection_;
  std::optional<PlanRecorder> recorder_;
  std::jthread driver_;
};

std::string ExplainOn(Database& database, const Plan& plan) {
  duckdb::Connection connection = database.Connect();
  OfferSources(*connection.context, plan, nullptr);
  const auto prepared = connection.Prepare(ParseQuery(*connection.context, plan.text));
  ThrowIfFailed(*prepared);
  return DescribePlan(prepared->data->physical_plan->Root());
}

class EmbeddedEngine final : public Engine {
 public:
  explicit EmbeddedEngine(EmbeddedOptions options) : options_(std::move(options)) {}

  std::unique_ptr<BatchStream> Run(Plan plan, Control control) override {
    return Guarded([&] {
      return std::make_unique<RunningQuery>(GetDatabase(), std::move(plan), std::move(control));
    });
  }

  std::string Explain(const Plan& plan) override {
    return Guarded([&] {
      const std::shared_ptr<Database> database = GetDatabase();
      return std::async(std::launch::async, [&] { return ExplainOn(*database, plan); }).get();
    });
  }

  Resources resources() const override { return {options_.memory_limit, options_.spill_folder}; }

 private:
  std::shared_ptr<Database> GetDatabase() {
    const std::scoped_lock lock(mutex_);
    if (!database_ || database_->invalidated() || IsWornOut()) {
      database_ = std::make_shared<Database>(options_);
    }
    return database_;
  }

  /// Running queries keep the old instance and its memory, so an idle moment is preferred.
  bool IsWornOut() const {
    const bool is_idle = database_.use_count() == 1;
    return database_->file_count() > options_.max_remembered_files * (is_idle ? 1 : 2);
  }

  const EmbeddedOptions options_;
  std::mutex mutex_;
  std::shared_ptr<Database> database_;
};

}  // namespace

std::unique_ptr<Engine> OpenEmbeddedEngine(EmbeddedOptions options) {
  return std::make_unique<EmbeddedEngine>(std::move(options));
}

}  // namespace tarn::engine
