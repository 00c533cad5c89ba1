#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "files/json/json_text.h"
#include "files/json/json_tree.h"

namespace tarn::files {

/// The records of a file: its objects, and those in its arrays, however they are spread over lines.
class JsonRecords {
 public:
  /// Unless `path` is `JsonOptions::kTop`, they are those in the array that it leads to, in each of
  /// the file's objects.
  JsonRecords(const InputFile& file, const ReadOptions& options, std::string path);

  /// Null after the last. It is valid until the next call.
  const JsonNode* Next();

  const JsonText& text() const { return text_; }
  const JsonTree& tree() const { return tree_; }

 private:
  bool OpenWrappedArray();

  JsonText text_;
  JsonTree tree_{text_};
  std::string path_;
  /// For each object that is open around the records, what is left of the path within it.
  std::vector<std::string_view> wrappers_;
  uint64_t wrapper_offset_ = 0;
  bool wrapper_had_path_ = false;
  bool in_array_ = false;
  /// Whether a bracket was opened, and nothing in it has been taken.
  bool at_first_item_ = false;
};

}  // namespace tarn::files
