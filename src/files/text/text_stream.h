#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "files/format.h"
#include "files/text/byte_stream.h"

namespace tarn::files {

/// Well-formed UTF-8 without a byte-order mark. A read may end within a character.
class TextStream : public ByteStream {
 public:
  /// Such as "UTF-8". It may yet change while all that was read is ASCII.
  virtual std::string encoding() const = 0;
};

/// `OpenBytes`, decoded by the option `encoding` (or `charset`), else by a byte-order mark, else as
/// UTF-8. With `options.detect`, bare UTF-16 and Windows-1252 are recognised too. Bytes that do not
/// fit the encoding are an error that names their line.
std::unique_ptr<TextStream> OpenText(const InputFile& file, const ReadOptions& options);

/// The line, from 1, of the byte at `offset` in what `OpenText` gives. It reads the file again, so
/// that readers need not count lines for the sake of errors.
uint64_t LineAt(const InputFile& file, const ReadOptions& options, uint64_t offset);

}  // namespace tarn::files
