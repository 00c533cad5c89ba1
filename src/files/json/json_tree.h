#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "files/json/json_text.h"

namespace tarn::files {

enum class JsonKind : uint8_t { kNull, kBoolean, kNumber, kString, kArray, kObject };

/// A value of a parsed record. The values within it follow it in memory.
struct JsonNode {
  class Iterator {
   public:
    explicit Iterator(const JsonNode* node) : node_(node) {}
    const JsonNode& operator*() const { return *node_; }
    void operator++() { node_ += node_->extent; }
    bool operator==(const Iterator&) const = default;

   private:
    const JsonNode* node_;
  };

  /// The items of an array or object.
  Iterator begin() const { return Iterator(this + 1); }
  Iterator end() const { return Iterator(this + extent); }

  bool is_nested() const { return kind >= JsonKind::kArray; }
  /// As JSON without spaces, and with numbers as they were written.
  std::string ToJson() const;

  /// Empty unless it is in an object.
  std::string_view key;
  /// A string without its escapes, or another scalar as it was written.
  std::string_view text;
  /// How many nodes it takes, with itself.
  uint32_t extent = 1;
  /// Where it starts in the record's text.
  uint32_t offset = 0;
  JsonKind kind = JsonKind::kNull;
};

/// Parses one value at a time. Besides JSON it takes NaN and Infinity, as Python and Spark do.
class JsonTree {
 public:
  /// `text` must outlive this.
  explicit JsonTree(JsonText& text);
  ~JsonTree();

  /// Takes the object that is next in the text. It is valid until the text or this is used again.
  const JsonNode& TakeObject();
  /// Takes the key that is next in the text, and its colon.
  std::string TakeKey();

  /// The nodes from the object that was taken last down to `node`, both included.
  std::vector<const JsonNode*> PathTo(const JsonNode& node) const;
  /// "a.json, line 3, character 14, column items[2].price"
  std::string Place(const JsonNode& node) const;

 private:
  class Parser;

  JsonText& text_;
  std::unique_ptr<Parser> parser_;
};

struct JsonKeyHash {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)
  size_t operator()(std::string_view key) const { return std::hash<std::string_view>()(key); }
};

using JsonKeyIndexes = std::unordered_map<std::string, size_t, JsonKeyHash, std::equal_to<>>;

/// Whether this is how a number that is not finite is written, in a string or bare.
inline bool IsNonFiniteWord(std::string_view text) {
  return text == "NaN" || text == "Infinity" || text == "-Infinity";
}

}  // namespace tarn::files
