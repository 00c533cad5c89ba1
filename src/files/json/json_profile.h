#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/json/json_options.h"
#include "files/json/json_records.h"

namespace tarn::files {

/// What the records of some files have in common. Its columns lose nothing of any of them.
class JsonProfile {
 public:
  explicit JsonProfile(JsonOptions options);
  JsonProfile(JsonProfile&&) noexcept;
  ~JsonProfile();

  /// Takes all that are left. Call it once.
  void Add(JsonRecords& records);
  /// The order of day and month at the end of `path`, as far as the records prove it.
  DateOrder DateOrderAt(std::span<const JsonNode* const> path);

  /// Takes the profile of another file. Fails if its dates are ambiguous.
  void Merge(JsonProfile file, std::string_view file_name);
  /// Of what was merged in.
  Inference Columns() const;

 private:
  struct Shape;
  struct Member;
  struct Leaf;

  void Add(const JsonNode& value, Shape& shape, int depth);
  void AddScalar(const JsonNode& value, Shape& shape) const;
  std::vector<Leaf> Leaves();

  JsonOptions options_;
  std::unique_ptr<Shape> root_;
  size_t key_count_ = 0;
  std::vector<std::string> notes_;
};

/// The comment of a column that takes just this key, because its name cannot say so.
std::string KeyComment(std::string_view key);

/// The name of the column for a key, unless another has it.
std::string NameForKey(std::string_view key);

}  // namespace tarn::files
