#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "files/format.h"
#include "files/text/text_stream.h"

namespace tarn::files {

/// Cuts a file of any size into values that are small enough to parse. Within a value it checks
/// only that strings and brackets are closed.
class JsonText {
 public:
  static constexpr int kEnd = -1;
  /// So many bytes after a value may be read.
  static constexpr size_t kPadding = 64;

  JsonText(InputFile file, ReadOptions options);

  /// The next byte that is not a space, or `kEnd`.
  int Peek();
  /// Passes over `mark`, if that is next.
  bool Take(char mark);
  /// Whether the open array or object has a further item. Passes over the comma, or over `closer`.
  bool NextItem(char closer, bool is_first);
  /// Valid until the next call.
  std::string_view TakeValue();
  /// Takes a value of any size.
  void SkipValue();

  /// Of the next byte, in the decoded text.
  uint64_t offset() const { return dropped_ + at_; }
  const InputFile& file() const { return file_; }
  std::string encoding() const { return stream_->encoding(); }

  /// "a.json, line 3, character 14". Reads the file again.
  std::string Place(uint64_t offset) const;
  [[noreturn]] void FailAt(uint64_t offset, std::string_view problem) const;
  /// Fails because the next byte is not what `expected` describes.
  [[noreturn]] void FailExpecting(std::string_view expected);

 private:
  bool Refill(size_t keep_from);
  void PassValue(bool keeps);
  void PassWord(uint64_t start, bool keeps);
  bool ContinueValue(uint64_t start, bool keeps);

  InputFile file_;
  ReadOptions options_;
  std::unique_ptr<TextStream> stream_;
  /// Its first `size_` bytes are text.
  std::string buffer_;
  size_t size_ = 0;
  size_t at_ = 0;
  uint64_t dropped_ = 0;
  bool ended_ = false;
};

/// What is wrong with text that starts with `found`, where `expected` should be.
std::string DescribeUnexpected(std::string_view found, std::string_view expected);

}  // namespace tarn::files
