#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace tarn::query {

/// A file on this machine that the user has handed over.
struct LoadFile {
  /// Is read without any check of the user's rights, so it must never come from a client.
  std::string path;
  /// What the user calls it. Its extension may tell the format.
  std::string name;
  /// May be null. Keeps a temporary file from being removed.
  std::shared_ptr<const void> keeper;
};

struct LoadRequest {
  /// As in SQL. It is created if it does not exist.
  std::string table;
  std::vector<LoadFile> files;
  /// Those of the files' format, and `format` itself.
  std::map<std::string, std::string> options;
  /// Reads and checks every row, and stores nothing.
  bool dry_run = false;
};

}  // namespace tarn::query
