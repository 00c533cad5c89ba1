#pragma once

#include <memory>
#include <string>
#include <vector>

#include "files/format.h"
#include "files/text/byte_stream.h"

namespace tarn::files {

/// A zip archive, read in ranges from its store. It and its streams are for one thread at a time.
/// Damage is kCorruptFile.
class ZipArchive {
 public:
  /// Serves `options.on_read` and `cancellation`.
  ZipArchive(const InputFile& file, const ReadOptions& options);

  /// The paths of its files, without folders and what macOS adds.
  std::vector<std::string> Names() const;

  /// Null if there is no such file, in any case. The stream may outlive this object.
  std::unique_ptr<ByteStream> Open(const std::string& name) const;

 private:
  struct State;
  class Entry;

  std::shared_ptr<State> state_;
};

}  // namespace tarn::files
