#include "engine/embedded/database.h"

#include <duckdb/main/client_context.hpp>
#include <duckdb/main/config.hpp>
#include <duckdb/main/valid_checker.hpp>
#include <duckdb/parser/parser.hpp>
#include <pthread.h>

#include <algorithm>
#include <utility>

#include "engine/embedded/barrier.h"
#include "engine/embedded/checked_arithmetic.h"
#include "engine/embedded/column_cache/read_tally.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/functions/register.h"
#include "engine/embedded/join_filters.h"
#include "engine/embedded/kept_errors.h"
#include "engine/embedded/object_file_system.h"
#include "engine/embedded/read_ahead.h"
#include "engine/embedded/scan_function.h"
#include "engine/embedded/seeded_calls.h"
#include "engine/embedded/short_circuits.h"
#include "storage/disk_cache.h"

namespace tarn::engine {
namespace {

// A level of nesting takes up to a few kilobytes of stack. Unused stack takes no memory.
constexpr int kMaxDepth = 4096;
constexpr size_t kStackBytes = size_t{128} << 20;

void EnlargeStacksOfNewThreads() {
  pthread_attr_t attributes;
  int failure = pthread_getattr_default_np(&attributes);
  if (failure == 0) {
    pthread_attr_setstacksize(&attributes, kStackBytes);
    failure = pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
  }
  if (failure != 0) Fail(ErrorCode::kOutOfMemory, "Cannot set the size of the engine's stacks.");
}

duckdb::DuckDB Open(const EmbeddedOptions& options, const std::string& spill_folder) {
  EnlargeStacksOfNewThreads();
  duckdb::DBConfig config;
  if (options.threads > 0) config.options.maximum_threads = options.threads;
  if (options.memory_limit > 0) config.options.maximum_memory = options.memory_limit;
  config.options.temporary_directory = spill_folder;
  for (const char* setting : {"autoinstall_known_extensions", "autoload_known_extensions",
                              "allow_community_extensions", "allow_persistent_secrets"}) {
    config.SetOptionByName(setting, duckdb::Value::BOOLEAN(false));
  }
  return duckdb::DuckDB(nullptr, &config);
}

size_t MemoryLimitOf(const duckdb::DuckDB& database) {
  return duckdb::BufferManager::GetBufferManager(*database.instance).GetMaxMemory();
}

std::unique_ptr<StoredFiles> OpenStoredFiles(const EmbeddedOptions& options) {
  std::shared_ptr<storage::DiskCache> disk;
  if (!options.disk_cache_folder.empty() && options.disk_cache_bytes > 0) {
    disk =
        std::make_shared<storage::DiskCache>(options.disk_cache_folder, options.disk_cache_bytes);
  }
  uint64_t bytes_ahead = uint64_t{256} << 20;
  if (options.memory_limit > 0) bytes_ahead = std::min(bytes_ahead, options.memory_limit / 8);
  return std::make_unique<StoredFiles>(std::move(disk), bytes_ahead);
}

}  // namespace

Database::Database(const EmbeddedOptions& options)
    : spill_folder_(options.spill_folder),
      files_(OpenStoredFiles(options)),
      instance_(Open(options, spill_folder_.path())),
      trimmer_(MemoryLimitOf(instance_)) {
  instance_.GetFileSystem().RegisterSubSystem(MakeObjectFileSystem(*files_, file_count_));
  RegisterScanFunction(*instance_.instance);
  RegisterFunctions(*instance_.instance);
  RegisterCheckedArithmetic(*instance_.instance);
  // Before barriers, which hide the expressions of policies.
  RegisterShortCircuits(*instance_.instance);
  RegisterBarriers(*instance_.instance);
  // After barriers, which let through only the filters that they know.
  KeepErrorsFromStatistics(*instance_.instance);
  KeepJoinFiltersAboveLimits(*instance_.instance);
  RunSeededCallsInOrder(*instance_.instance);
  column_cache_ = std::make_unique<ColumnCache>(
      *instance_.instance, MemoryLimitOf(instance_) / 100 * options.column_cache_percent);

  // DuckDB takes its time zone and calendar from the machine's locale.
  const auto result = Connect().Query(fmt::format(R"(
      SET GLOBAL TimeZone = 'UTC';
      SET GLOBAL Calendar = 'gregorian';
      SET GLOBAL max_expression_depth = {};
      SET GLOBAL parquet_metadata_cache = true;
      SET GLOBAL enable_geoparquet_conversion = false;
      SET GLOBAL allowed_directories = ['{}'];
      SET GLOBAL enable_external_access = false;
      SET GLOBAL lock_configuration = true;)",
                                                  kMaxDepth, kObjectPathPrefix));
  if (result->HasError()) throw ToError(result->GetErrorObject());
}

Database::~Database() = default;

duckdb::Connection Database::Connect() {
  duckdb::Connection connection(instance_);
  ReadTally::Offer(*column_cache_, *connection.context);
  OfferReadAhead(*connection.context, *files_);
  return connection;
}

bool Database::invalidated() const {
  return duckdb::ValidChecker::IsInvalidated(*instance_.instance);
}

duckdb::unique_ptr<duckdb::SQLStatement> ParseQuery(duckdb::ClientContext& context,
                                                    const std::string& text) {
  duckdb::Parser parser(context.GetParserOptions());
  parser.ParseQuery(text);
  if (parser.statements.size() != 1 ||
      parser.statements[0]->type != duckdb::StatementType::SELECT_STATEMENT) {
    Fail(ErrorCode::kInternal, "The engine runs only single queries.");
  }
  return std::move(parser.statements[0]);
}

}  // namespace tarn::engine
