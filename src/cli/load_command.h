#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/sql_command.h"

namespace tarn::cli {

struct LoadOptions {
  /// At least one file, and then the table.
  std::vector<std::string> arguments;
  std::map<std::string, std::string> file_options;
  bool dry_run = false;
  bool json = false;
};

/// `tarn load`, in a session like that of `sql`. Prints its own errors, and returns the exit
/// status.
int RunLoad(const Target& target, const LoadOptions& options, const SqlOptions& sql);

}  // namespace tarn::cli
