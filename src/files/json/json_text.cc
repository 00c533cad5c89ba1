#include "files/json/json_text.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/display.h"
#include "files/text/notation.h"

namespace tarn::files {
namespace {

constexpr size_t kMostValueBytes = 32 << 20;
constexpr size_t kMostOpenBrackets = 200;

bool IsJsonSpace(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

/// The bytes that may open or close something, or that no string may have.
constexpr auto kFramingBytes = [] {
  std::array<bool, 256> bytes{};
  for (size_t i = 0; i < ' '; ++i) bytes[i] = true;
  for (const char c : std::string_view("\"\\{}[]")) bytes[static_cast<uint8_t>(c)] = true;
  return bytes;
}();

}  // namespace

JsonText::JsonText(InputFile file, ReadOptions options)
    : file_(std::move(file)), options_(std::move(options)), stream_(OpenText(file_, options_)) {}

/// Drops the text before `keep_from`, and reads on. False at the end.
bool JsonText::Refill(size_t keep_from) {
  if (ended_) return false;
  if (options_.cancellation) options_.cancellation->ThrowIfCancelled();
  if (keep_from > 0) std::memmove(buffer_.data(), buffer_.data() + keep_from, size_ - keep_from);
  dropped_ += keep_from;
  size_ -= keep_from;
  at_ -= keep_from;
  // Grows by steps, so that a small file gets a small buffer.
  const size_t wanted = std::clamp<uint64_t>(offset(), 16 << 10, 1 << 20);
  buffer_.resize(std::max(buffer_.size(), size_ + wanted + kPadding));
  const size_t read = stream_->Read(std::span(buffer_).subspan(size_, wanted));
  size_ += read;
  ended_ = read < wanted;
  return read > 0;
}

int JsonText::Peek() {
  for (; at_ < size_ || Refill(at_); ++at_) {
    if (!IsJsonSpace(buffer_[at_])) return static_cast<uint8_t>(buffer_[at_]);
  }
  return kEnd;
}

bool JsonText::Take(char mark) {
  if (Peek() != mark) return false;
  ++at_;
  return true;
}

bool JsonText::NextItem(char closer, bool is_first) {
  if (Take(closer)) return false;
  if (is_first) return true;
  if (!Take(',')) FailExpecting(fmt::format("a comma or {}", closer));
  if (Peek() == closer) FailAt(offset(), "JSON allows no comma after the last item.");
  return true;
}

std::string_view JsonText::TakeValue() {
  Peek();
  const uint64_t start = offset();
  PassValue(/*keeps=*/true);
  return std::string_view(buffer_).substr(start - dropped_, offset() - start);
}

void JsonText::SkipValue() { PassValue(/*keeps=*/false); }

/// Whether there is a further byte for the value that began at `start`.
bool JsonText::ContinueValue(uint64_t start, bool keeps) {
  if (at_ < size_) return true;
  if (keeps && offset() - start > kMostValueBytes) {
    Fail(ErrorCode::kLimitExceeded,
         "{}: the record that starts here is longer than {} MB. Is a closing bracket missing? If "
         "it wraps the records, set the option records to their key.",
         Place(start), kMostValueBytes >> 20);
  }
  return Refill(keeps ? start - dropped_ : at_);
}

void JsonText::PassWord(uint64_t start, bool keeps) {
  while (ContinueValue(start, keeps) && !IsJsonSpace(buffer_[at_]) && buffer_[at_] != ',' &&
         !kFramingBytes[static_cast<uint8_t>(buffer_[at_])]) {
    ++at_;
  }
  if (offset() == start) FailExpecting("a value");
}

void JsonText::PassValue(bool keeps) {
  const int first = Peek();
  const uint64_t start = offset();
  if (first != '{' && first != '[' && first != '"') return PassWord(start, keeps);
  std::string closers;
  bool in_string = false;
  while (ContinueValue(start, keeps)) {
    const char* next = buffer_.data() + at_;
    const char* const end = buffer_.data() + size_;
    while (next != end && !kFramingBytes[static_cast<uint8_t>(*next)]) ++next;
    at_ = next - buffer_.data();
    if (next == end) continue;
    const char c = *next;
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\n' || c == '\r') FailAt(offset(), "the line ends within a string.");
      if (c < ' ') FailAt(offset(), "a string has a control character that is not escaped.");
      if (c == '\\') {
        ++at_;
        if (!ContinueValue(start, keeps)) break;
      }
    } else if (c == '{' || c == '[') {
      closers += c == '{' ? '}' : ']';
      if (closers.size() > kMostOpenBrackets) {
        FailAt(start, fmt::format("the value that starts here nests more than {} deep.",
                                  kMostOpenBrackets));
      }
    } else if (c == '}' || c == ']') {
      if (closers.back() != c) FailExpecting(closers.substr(closers.size() - 1));
      closers.pop_back();
    }
    ++at_;
    if (closers.empty() && !in_string) return;
  }
  FailAt(start, "the value that starts here is never closed. Is it cut short?");
}

std::string JsonText::Place(uint64_t offset) const {
  ReadOptions silent = options_;
  silent.on_read = nullptr;
  const std::unique_ptr<TextStream> text = OpenText(file_, silent);
  std::string block(1 << 16, '\0');
  uint64_t line = 1;
  uint64_t character = 1;
  char previous = 0;
  while (const size_t size =
             text->Read(std::span(block).first(std::min<uint64_t>(block.size(), offset)))) {
    for (const char c : std::string_view(block).substr(0, size)) {
      line += c == '\r' || (c == '\n' && previous != '\r');
      character = c == '\r' || c == '\n' ? 1 : character + !ContinuesCharacter(c);
      previous = c;
    }
    offset -= size;
  }
  return fmt::format("{}, line {}, character {}", file_.name, line, character);
}

void JsonText::FailAt(uint64_t offset, std::string_view problem) const {
  Fail(ErrorCode::kCorruptFile, "{}: {}", Place(offset), problem);
}

void JsonText::FailExpecting(std::string_view expected) {
  Peek();
  if (size_ - at_ < kPadding) Refill(at_);
  FailAt(offset(),
         DescribeUnexpected(std::string_view(buffer_).substr(at_, size_ - at_), expected));
}

std::string DescribeUnexpected(std::string_view found, std::string_view expected) {
  if (found.empty())
    return fmt::format("expected {}, but the file ends. Is it cut short?", expected);
  std::string_view hint;
  if (found.starts_with('/') || found.starts_with('#')) hint = " JSON has no comments.";
  if (found.starts_with('\'')) hint = " JSON's strings have double quotes.";
  if (found.starts_with("```")) hint = " Remove the code fence.";
  return fmt::format("expected {}, but found {}.{}", expected,
                     QuoteValue(found.substr(0, found.find_first_of("\r\n"))), hint);
}

}  // namespace tarn::files
