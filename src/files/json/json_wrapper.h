#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "files/format.h"

namespace tarn::files {

/// A file that is one object, which may be a record or may wrap the records.
class JsonWrapper {
 public:
  /// Nothing if the file is plainly not such, or the options leave nothing to detect.
  static std::optional<JsonWrapper> Find(const InputFile& file, const ReadOptions& options);

  /// Whether the object itself is a row of these columns.
  bool IsRecordOf(std::span<const sql::Field> columns) const;
  /// The value for the option `records`. `columns` may be empty. Fails if it is in doubt.
  std::string Path(std::span<const sql::Field> columns) const;
  /// Says what is read by `path`, and what is not.
  std::string Note(const std::string& path) const;
  [[noreturn]] void FailAsAmbiguous() const;

 private:
  class Survey;

  struct Array {
    /// The first of the keys that lead to it, the last, and all.
    std::string top_key;
    std::string key;
    std::string path;
    /// Those of the first record.
    std::vector<std::string> record_keys;
    bool is_empty = false;
  };

  bool Wraps(const Array& array) const;

  std::string file_name_;
  std::vector<std::string> top_keys_;
  /// The paths of the members that are no objects, or that lie too deep to be looked into.
  std::vector<std::string> leaves_;
  /// Those that may hold the records.
  std::vector<Array> arrays_;
  bool is_data_frame_ = false;
};

}  // namespace tarn::files
