#pragma once

#include <string>
#include <vector>

#include "engine/engine.h"

namespace tarn::files {

/// What a `FormatReader` of text or sheets reads a file with.
class NotedStream : public engine::BatchStream {
 public:
  /// What was detected about the file's layout, and left out. Complete after the last batch.
  virtual std::vector<std::string> Notes() const = 0;
};

}  // namespace tarn::files
