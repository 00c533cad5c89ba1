#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cli/format/result_writer.h"
#include "cli/sql_session.h"
#include "cli/target.h"

namespace tarn::cli {

struct SqlOptions {
  struct Input {
    /// SQL, or the path of a file of it.
    std::string value;
    bool is_file = false;
  };

  /// Run in this order. With none: standard input, or the shell if that is a terminal.
  std::vector<Input> inputs;
  std::string dialect = "spark";
  Format format = Format::kTable;
  bool continue_on_error = false;
  /// Of no use with a server. 0 leaves the choice to the engine.
  uint64_t memory_limit = 0;
  int threads = 0;
};

/// The exit status after Ctrl-C.
constexpr int kInterruptedStatus = 130;

/// Where a command may keep temporary files.
std::string SpillFolderOf(const Target& target);
std::unique_ptr<SqlSession> OpenSqlSession(const Target& target, const SqlOptions& options);

/// `tarn sql`. Prints its own errors, and returns the exit status.
int RunSql(const Target& target, SqlOptions options);

}  // namespace tarn::cli
