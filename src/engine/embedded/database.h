#pragma once

#include <duckdb/main/connection.hpp>
#include <duckdb/main/database.hpp>
#include <duckdb/parser/sql_statement.hpp>

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>

#include "engine/embedded/embedded_engine.h"
#include "engine/embedded/memory_trimmer.h"
#include "engine/embedded/spill_folder.h"

namespace tarn::engine {

class ColumnCache;
class StoredFiles;

/// A DuckDB instance with our functions, which can load no extension, change no setting, and open
/// no file but those of sources and its spill files. Thread-safe.
///
/// DuckDB recurses over a statement's tree. From the first `Database` on, the process's new threads
/// have stacks for the deepest tree that it accepts; use its connections only on such a thread.
class Database {
 public:
  explicit Database(const EmbeddedOptions& options);
  ~Database();

  /// The connection must not outlive the database.
  duckdb::Connection Connect();

  /// After some internal errors, DuckDB refuses all further statements.
  bool invalidated() const;

  /// How many different files it has opened. It never forgets one.
  size_t file_count() const { return file_count_; }

  /// To be called often while a query runs.
  void TrimMemory() { trimmer_.Check(); }

 private:
  std::atomic<size_t> file_count_ = 0;
  SpillFolder spill_folder_;
  std::unique_ptr<StoredFiles> files_;
  duckdb::DuckDB instance_;
  MemoryTrimmer trimmer_;
  std::unique_ptr<ColumnCache> column_cache_;
};

/// Throws kInternal unless `text` is a single query.
duckdb::unique_ptr<duckdb::SQLStatement> ParseQuery(duckdb::ClientContext& context,
                                                    const std::string& text);

}  // namespace tarn::engine
