#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "sql/data_type.h"

namespace arrow {
class RecordBatch;
}  // namespace arrow

namespace tarn::engine {

class Profile;
class Source;

/// A query that is ready to run. It can reach no data but its sources.
struct Plan {
  /// What `sql::PrintDuckDb` printed. `tarn_scan(N)` in it reads `sources[N]`.
  std::string text;
  std::vector<std::shared_ptr<Source>> sources;
  /// The result's columns. Each batch has `ToArrowSchema(columns)`.
  std::vector<sql::Field> columns;
};

/// How a caller follows and stops a running statement.
struct Control {
  /// May be null. Must outlive the statement and its result.
  const Cancellation* cancellation = nullptr;
  /// May be empty. Called now and then on the caller's thread, with a share from 0 to 1. It
  /// stays at 0 for as long as the engine cannot tell.
  std::function<void(double)> on_progress;
  /// May be null, which spares the work. Must outlive the statement and its result.
  Profile* profile = nullptr;
};

/// Rows that are computed as they are fetched. Destroying the stream ends the work behind it.
class BatchStream {
 public:
  virtual ~BatchStream() = default;

  /// Null after the last batch. Throws if the query fails or is cancelled.
  virtual std::shared_ptr<arrow::RecordBatch> Next() = 0;
};

/// What an engine was given to work with, which work beside it should also keep to.
struct Resources {
  /// In bytes. 0 if none was set.
  uint64_t memory_limit = 0;
  /// Empty for the system's temporary folder.
  std::string spill_folder;
};

/// Runs plans. Thread-safe; must outlive the streams that it returns.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Starts the plan. Even errors in preparing it may show only when rows are fetched.
  virtual std::unique_ptr<BatchStream> Run(Plan plan, Control control) = 0;

  /// How the plan would run, for people to read.
  virtual std::string Explain(const Plan& plan) = 0;

  virtual Resources resources() const = 0;
};

}  // namespace tarn::engine
