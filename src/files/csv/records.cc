#include "files/csv/records.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tarn::files {
namespace {

constexpr ptrdiff_t kMarkedBytes = 64;

bool IsLineEnd(char c) { return c == '\n' || c == '\r'; }
bool IsBlankByte(char c) { return c == ' ' || c == '\t'; }

uint64_t MarkBytes(const char* block, char delimiter) {
  uint64_t marks = 0;
#ifdef __SSE2__
  for (int i = 0; i < kMarkedBytes; i += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(block + i));
    const auto are = [&](char c) { return _mm_cmpeq_epi8(bytes, _mm_set1_epi8(c)); };
    const __m128i found = _mm_or_si128(are(delimiter), _mm_or_si128(are('\n'), are('\r')));
    marks |= static_cast<uint64_t>(_mm_movemask_epi8(found)) << i;
  }
#else
  for (int i = 0; i < kMarkedBytes; ++i) {
    marks |= static_cast<uint64_t>(block[i] == delimiter || IsLineEnd(block[i])) << i;
  }
#endif
  return marks;
}

/// Whether a quote may follow spaces, and still open a cell.
bool SkipsSpaces(const CsvDialect& dialect) {
  return dialect.trims_start && dialect.delimiter.front() != ' ';
}

/// The quote that closes a cell whose content starts at `from`, or null.
const char* FindClosingQuote(const char* from, const char* end, const CsvDialect& dialect,
                             bool& has_escapes) {
  const char quote = *dialect.quote;
  while (const auto* at = static_cast<const char*>(std::memchr(from, quote, end - from))) {
    size_t escapes = 0;
    while (at - escapes != from && *(at - escapes - 1) == dialect.escape) ++escapes;
    const bool escaped = escapes % 2 == 1;
    if (!escaped && (at + 1 == end || at[1] != quote)) return at;
    has_escapes = true;
    from = at + (escaped ? 1 : 2);
  }
  return nullptr;
}

}  // namespace

RecordReader::RecordReader(std::span<char> text, const CsvDialect& dialect)
    : dialect_(dialect), begin_(text.data()), at_(begin_), end_(begin_ + text.size()) {
  MarkBlock(begin_);
}

void RecordReader::MarkBlock(char* block) {
  block_ = block;
  if (end_ - block >= kMarkedBytes) {
    marks_ = MarkBytes(block, dialect_.delimiter.front());
    return;
  }
  // The end of the text is marked as a line end is.
  std::array<char, kMarkedBytes> padded{};
  padded.fill('\n');
  std::copy(block, end_, padded.begin());
  marks_ = MarkBytes(padded.data(), dialect_.delimiter.front());
}

bool RecordReader::IsCellEnd(const char* at) const {
  return at == end_ || IsLineEnd(*at) || std::string_view(at, end_).starts_with(dialect_.delimiter);
}

inline char* RecordReader::FindCellEnd(char* from) {
  while (true) {
    if (from - block_ >= kMarkedBytes) MarkBlock(from);
    const uint64_t marks = marks_ >> (from - block_);
    if (marks == 0) {
      from = block_ + kMarkedBytes;
      continue;
    }
    from += std::countr_zero(marks);
    if (dialect_.delimiter.size() == 1 || IsCellEnd(from)) return from;
    ++from;
  }
}

char* RecordReader::SkipLineEnd(char* at) const {
  if (at == end_) return at;
  return at + (*at == '\r' && at + 1 != end_ && at[1] == '\n' ? 2 : 1);
}

char* RecordReader::TakeQuoted(char* start, CsvCell& cell) {
  cell = {.text = {start, start}, .quoted = true};
  bool has_escapes = false;
  const char* const close = FindClosingQuote(start, end_, dialect_, has_escapes);
  if (!close) {
    flaw_ = CsvFlaw::kUnclosedQuote;
    return nullptr;
  }
  size_t size = close - start;
  char* after = start + size + 1;
  if (has_escapes || (dialect_.escape && std::memchr(start, *dialect_.escape, size))) {
    size = 0;
    for (const char* in = start; in != close; ++in) {
      const bool keeps_next = *in == dialect_.escape
                                  ? in[1] == dialect_.quote || in[1] == dialect_.escape
                                  : *in == dialect_.quote;
      if (keeps_next && in + 1 != close) ++in;
      start[size++] = *in;
    }
  }
  cell.text = {start, size};
  for (; !IsCellEnd(after); ++after) {
    if (IsBlankByte(*after)) continue;
    flaw_ = CsvFlaw::kTextAfterQuote;
    return nullptr;
  }
  return after;
}

/// As Hive does: an escape never hides a line end, and the text for null is found before escapes.
char* RecordReader::TakeEscaped(char* start, CsvCell& cell) const {
  const auto escapes = [&](const char* at) {
    return *at == dialect_.escape && at + 1 != end_ && !IsLineEnd(at[1]);
  };
  char* stop = start;
  while (!IsCellEnd(stop)) stop += escapes(stop) ? 2 : 1;
  cell = {.text = {start, stop}};
  if (cell.text == dialect_.null_text) return stop;
  char* out = start;
  for (const char* in = start; in != stop; ++in) {
    char c = *in;
    if (escapes(in)) {
      cell.quoted = true;
      c = *++in;
      if (c == 'n') c = '\n';
      if (c == 'r') c = '\r';
    }
    *out++ = c;
  }
  cell.text = {start, out};
  return stop;
}

bool RecordReader::Next() {
  while (at_ != end_ && *at_ == dialect_.comment) {
    at_ = SkipLineEnd(std::find_if(at_, end_, IsLineEnd));
  }
  if (at_ == end_) return false;

  // Copies, which the compiler may keep in registers although the text is written to.
  const int quote = dialect_.quote ? *dialect_.quote : 256;
  const bool has_bare_escapes = !dialect_.quote && dialect_.escape;
  const bool skips_spaces = SkipsSpaces(dialect_);
  const bool trims_start = dialect_.trims_start;
  const bool trims_end = dialect_.trims_end;
  const size_t delimiter_size = dialect_.delimiter.size();
  char* const end = end_;
  char* start = at_;
  for (size_t count = 0;; ++count) {
    if (count == cells_.size()) cells_.resize(2 * count + 16);
    CsvCell& cell = cells_[count];
    while (skips_spaces && start != end && *start == ' ') ++start;
    char* stop = nullptr;
    if (start != end && *start == quote) {
      stop = TakeQuoted(start + 1, cell);
    } else if (has_bare_escapes) {
      stop = TakeEscaped(start, cell);
    } else {
      stop = FindCellEnd(start);
      const char* last = stop;
      while (trims_end && last != start && IsBlankByte(last[-1])) --last;
      while (trims_start && start != last && IsBlankByte(*start)) ++start;
      cell = {.text = {start, static_cast<size_t>(last - start)}};
    }
    if (!stop || stop == end || IsLineEnd(*stop)) {
      count_ = count + 1;
      at_ = stop ? SkipLineEnd(stop) : end;
      return stop != nullptr;
    }
    start = stop + delimiter_size;
  }
}

std::optional<size_t> FindRecordEnd(std::string_view text, size_t target,
                                    const CsvDialect& dialect) {
  constexpr size_t kNowhere = std::string_view::npos;
  const auto line_end_from = [&](size_t from) -> size_t {
    return std::find_if(text.begin() + std::min(from, text.size()), text.end(), IsLineEnd) -
           text.begin();
  };
  size_t end = line_end_from(target);
  // `at` is never within quotes or a comment.
  for (size_t at = 0; dialect.quote && end < text.size();) {
    const size_t quote = text.substr(0, end).find(*dialect.quote, at);
    if (quote == kNowhere) break;
    if (dialect.comment) {
      const size_t line = text.substr(at, quote - at).find_last_of("\r\n");
      if ((line != kNowhere || at == 0) && text[at + line + 1] == dialect.comment) {
        at = line_end_from(quote);
        continue;
      }
    }
    std::string_view before = text.substr(0, quote);
    while (before.ends_with(' ') && SkipsSpaces(dialect) && !before.ends_with(dialect.delimiter)) {
      before.remove_suffix(1);
    }
    at = quote + 1;
    if (!before.empty() && !IsLineEnd(before.back()) && !before.ends_with(dialect.delimiter)) {
      continue;
    }
    bool has_escapes = false;
    const char* close =
        FindClosingQuote(text.data() + at, text.data() + text.size(), dialect, has_escapes);
    if (!close) return std::nullopt;
    at = close + 1 - text.data();
    if (at > end) end = line_end_from(at);
  }
  // A CR at the very end may be half of a line end.
  if (end + 1 >= text.size()) return std::nullopt;
  return end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
}

}  // namespace tarn::files
