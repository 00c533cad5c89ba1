#include "files/text/text_stream.h"

#include <arrow/util/utf8.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "base/display.h"
#include "base/text.h"
#include "files/text/options.h"

namespace tarn::files {
namespace {

using namespace std::string_view_literals;

/// Byte-order marks. That of UTF-32LE starts with that of UTF-16LE.
constexpr auto kByteOrderMarks = std::to_array<std::pair<std::string_view, const char*>>({
    {"\xef\xbb\xbf"sv, "UTF-8"},
    {"\xff\xfe\0\0"sv, "UTF-32LE"},
    {"\0\0\xfe\xff"sv, "UTF-32BE"},
    {"\xff\xfe"sv, "UTF-16LE"},
    {"\xfe\xff"sv, "UTF-16BE"},
});

bool IsAllAscii(std::string_view text) {
  uint64_t seen = 0;
  size_t i = 0;
  for (; i + 8 <= text.size(); i += 8) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + i, 8);
    seen |= word;
  }
  for (; i < text.size(); ++i) seen |= static_cast<uint8_t>(text[i]);
  return (seen & 0x8080808080808080) == 0;
}

/// How many bytes at the end start a UTF-8 character without finishing it.
size_t UnfinishedBytes(std::string_view text) {
  for (size_t back = 1; back <= std::min<size_t>(3, text.size()); ++back) {
    const auto byte = static_cast<uint8_t>(text[text.size() - back]);
    if (ContinuesCharacter(static_cast<char>(byte))) continue;
    const size_t length = 1U + (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
    return length > back ? back : 0;
  }
  return 0;
}

/// Windows-1252 takes any bytes. But Western words have few accents in a row, and none of the pairs
/// by which UTF-8 writes them. Gives the offset of the first sign of another encoding, or `npos`.
size_t FindNotWestern(std::string_view text) {
  size_t run = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<uint8_t>(text[i]);
    if (byte < 0x80) {
      run = 0;
      continue;
    }
    const bool continued = i + 1 < text.size() && ContinuesCharacter(text[i + 1]);
    const bool unassigned = "\x81\x8d\x8f\x90\x9d"sv.find(text[i]) != std::string_view::npos;
    if (byte != 0xa0 && (i == 0 || text[i] != text[i - 1])) ++run;
    if (run > 4 || unassigned || (continued && (byte == 0xc2 || byte == 0xc3 || byte == 0xe2))) {
      return i;
    }
  }
  return std::string_view::npos;
}

/// Text in UTF-16 has a zero in most characters, as long as it is mostly ASCII.
const char* BareUtf16(std::string_view start) {
  std::array<size_t, 2> zeros = {};
  for (size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0';
  if (zeros[1] > start.size() / 4 && zeros[0] < zeros[1] / 8 + 1) return "UTF-16LE";
  if (zeros[0] > start.size() / 4 && zeros[1] < zeros[0] / 8 + 1) return "UTF-16BE";
  return nullptr;
}

class DecodedText : public TextStream {
 public:
  /// If `stops_at_flaw`, the text ends where it would otherwise fail.
  DecodedText(const InputFile& file, const ReadOptions& options, bool stops_at_flaw)
      : file_(file),
        options_(options),
        stops_at_flaw_(stops_at_flaw),
        bytes_(OpenBytes(file, options)) {
    arrow::util::InitializeUTF8();
    carried_.resize(256);
    carried_.resize(bytes_->Read(carried_));
    std::optional<std::string> name = TextOption(options.format, {"encoding", "charset"});
    for (const auto& [mark, marked] : kByteOrderMarks) {
      if (!carried_.starts_with(mark)) continue;
      // No text in another encoding starts so.
      name = marked;
      carried_.erase(0, mark.size());
      break;
    }
    if (const char* bare = BareUtf16(carried_)) {
      if (name ? ucnv_compareNames(name->c_str(), "UTF-16") == 0 : options.detect) name = bare;
    }
    undecided_ = !name && options.detect;
    if (name && ucnv_compareNames(name->c_str(), "UTF-8") != 0) Convert(*name);
  }

  size_t Read(std::span<char> buffer) override {
    size_t done = 0;
    while (done < buffer.size()) {
      if (taken_ == text_.size() && !Decode()) break;
      const size_t size = text_.copy(buffer.data() + done, buffer.size() - done, taken_);
      taken_ += size;
      done += size;
    }
    return done;
  }

  std::string encoding() const override { return encoding_; }

 private:
  static constexpr size_t kBlockBytes = 1 << 20;

  void Convert(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    // ICU would take some names for paths.
    if (!name.empty() && name.find_first_of("/\\.,") == std::string::npos) {
      source_.reset(ucnv_open(name.c_str(), &status));
    }
    if (!source_) {
      Fail(ErrorCode::kInvalidArgument,
           "The encoding '{}' is unknown. Use a name such as UTF-8, UTF-16 or windows-1252.", name);
    }
    ucnv_setToUCallBack(source_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    target_.reset(ucnv_open("UTF-8", &status));
    encoding_ = name;
  }

  /// Replaces `text_` with the next block. A flaw fails only once the text before it was taken.
  bool Decode() {
    offset_ += text_.size();
    taken_ = 0;
    if (flawed_ && !stops_at_flaw_) FailAtFlaw();
    if (flawed_ || ended_) {
      text_.clear();
      return false;
    }
    const size_t carried = carried_.size();
    const size_t wanted = std::min<uint64_t>(kBlockBytes, 16384 + offset_ * 8);
    text_.resize(carried + wanted);
    std::ranges::copy(carried_, text_.begin());
    carried_.clear();
    const size_t size = bytes_->Read(std::span(text_).subspan(carried));
    ended_ = size < wanted;
    text_.resize(carried + size);
    if (!source_) CheckUtf8();
    if (source_) Transcode();
    return true;
  }

  void CheckUtf8() {
    if (IsAllAscii(text_)) return;
    const size_t whole = text_.size() - (ended_ ? 0 : UnfinishedBytes(text_));
    const std::string_view block(text_.data(), whole);
    if (arrow::util::ValidateUTF8(block)) {
      undecided_ = undecided_ && IsAllAscii(block);
      carried_ = text_.substr(whole);
      text_.resize(whole);
      return;
    }
    const size_t flaw = FindInvalidUtf8(block);
    if (undecided_ && FindNotWestern(text_) == std::string_view::npos) {
      Convert("windows-1252");
      return;
    }
    CutAtFlaw(flaw);
  }

  void Transcode() {
    if (undecided_) CutAtFlaw(FindNotWestern(text_));
    raw_.swap(text_);
    text_.resize(4 * raw_.size() + 64);
    const char* in = raw_.data();
    char* out = text_.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(target_.get(), source_.get(), &out, text_.data() + text_.size(), &in,
                   raw_.data() + raw_.size(), pivot_.data(), &pivot_start_, &pivot_end_,
                   pivot_.data() + pivot_.size(), /*reset=*/0, static_cast<UBool>(ended_), &status);
    text_.resize(out - text_.data());
    if (U_FAILURE(status)) flawed_ = true;
  }

  void CutAtFlaw(size_t offset) {
    if (offset == std::string_view::npos) return;
    text_.resize(offset);
    flawed_ = true;
  }

  [[noreturn]] void FailAtFlaw() const {
    Fail(ErrorCode::kCorruptFile,
         "{}, line {}: the text is not in {}. Set the option encoding to the file's own, such as "
         "windows-1252, windows-1251 or Shift_JIS.",
         file_.name, LineAt(file_, options_, offset_), encoding_);
  }

  using Converter = std::unique_ptr<UConverter, void (*)(UConverter*)>;

  InputFile file_;
  ReadOptions options_;
  bool stops_at_flaw_;
  std::unique_ptr<ByteStream> bytes_;
  std::string encoding_ = "UTF-8";
  /// Whether nothing has shown that it is UTF-8, so that it may be, or is taken for, Windows-1252.
  bool undecided_ = false;
  bool ended_ = false;
  bool flawed_ = false;
  /// Bytes that belong before the next block.
  std::string carried_;
  std::string raw_;
  std::string text_;
  size_t taken_ = 0;
  /// Of `text_` in the whole text.
  uint64_t offset_ = 0;
  Converter source_{nullptr, ucnv_close};
  Converter target_{nullptr, ucnv_close};
  std::array<UChar, 1024> pivot_ = {};
  UChar* pivot_start_ = pivot_.data();
  UChar* pivot_end_ = pivot_.data();
};

}  // namespace

std::unique_ptr<TextStream> OpenText(const InputFile& file, const ReadOptions& options) {
  return std::make_unique<DecodedText>(file, options, /*stops_at_flaw=*/false);
}

uint64_t LineAt(const InputFile& file, const ReadOptions& options, uint64_t offset) {
  ReadOptions silent = options;
  silent.on_read = nullptr;
  DecodedText text(file, silent, /*stops_at_flaw=*/true);
  std::string block(1 << 16, '\0');
  uint64_t line = 1;
  char previous = 0;
  while (const size_t size =
             text.Read(std::span(block).first(std::min<uint64_t>(block.size(), offset)))) {
    for (const char c : std::string_view(block).substr(0, size)) {
      line += c == '\r' || (c == '\n' && previous != '\r');
      previous = c;
    }
    offset -= size;
  }
  return line;
}

}  // namespace tarn::files
