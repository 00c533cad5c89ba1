#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "files/format.h"

namespace tarn::files {

/// Bytes from start to end. For one thread at a time.
class ByteStream {
 public:
  virtual ~ByteStream() = default;

  /// Fills `buffer`, and returns less than its size only at the end.
  virtual size_t Read(std::span<char> buffer) = 0;
};

/// The content of `file`, unpacked if it is gzip, zstd, bzip2, LZ4 or a zip archive of one file.
/// One that is damaged or cut short is kCorruptFile. Serves `options.on_read` and `cancellation`.
std::unique_ptr<ByteStream> OpenBytes(const InputFile& file, const ReadOptions& options);

}  // namespace tarn::files
