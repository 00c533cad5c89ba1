#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tarn::service {

/// A value in a YAML or JSON document. Scalars stay text, so that a key like 0123 keeps its zero.
struct Node {
  enum class Shape { kNull, kText, kList, kMap };

  /// The entry of a map, or null.
  const Node* Find(std::string_view name) const;

  Shape shape = Shape::kNull;
  /// Counts from 1. For an entry of a map, the line of its key.
  int line = 0;
  /// Set for an entry of a map.
  std::string key;
  std::string text;
  /// In the order written. A map may repeat a key.
  std::vector<Node> children;
};

constexpr size_t kMaxDocumentsBytes = size_t{16} << 20;

/// The documents in `text` that are not empty, where each item of a list counts as one. Errors
/// name `origin` and a line, unless that is empty, and never quote the text, which may hold
/// secrets.
std::vector<Node> ReadDocuments(const std::string& text, std::string_view origin);

}  // namespace tarn::service
