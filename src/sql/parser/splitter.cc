#include "sql/parser/splitter.h"

#include <utility>

#include "sql/parser/lexer.h"
#include "sql/parser/parser.h"

namespace tarn::sql {
namespace {

/// Stands in `previous_` for the "/*" that has just opened a comment within a comment.
constexpr char kNestedOpening = '{';

}  // namespace

void Splitter::Feed(std::string_view chunk) {
  // Dropping the front only once it is the larger part keeps the copying linear.
  const size_t done = (start_ ? start_->offset : offset_) - buffer_offset_;
  if (done > buffer_.size() / 2) {
    buffer_.erase(0, done);
    buffer_offset_ += done;
  }
  buffer_ += chunk;
}

std::optional<StatementText> Splitter::Next() {
  std::optional<StatementText> statement;
  while (!statement && offset_ < buffer_offset_ + buffer_.size()) {
    const char c = buffer_[offset_ - buffer_offset_];
    if (state_ == State::kCode && c == ';') {
      statement = Take();
    } else {
      Scan(c);
    }
    ++offset_;
    if (c == '\n') {
      ++line_;
      column_ = 1;
    } else if ((c & 0xc0) != 0x80) {
      ++column_;
    }
    if (start_) CheckStatementSize(offset_ - start_->offset);
  }
  return statement;
}

std::optional<StatementText> Splitter::Finish() {
  state_ = State::kCode;
  return Take();
}

std::optional<StatementText> Splitter::Take() {
  if (start_)
    start_->text = buffer_.substr(start_->offset - buffer_offset_, offset_ - start_->offset);
  has_token_ = false;
  in_word_ = false;
  previous_ = 0;
  return std::exchange(start_, std::nullopt);
}

void Splitter::Scan(char c) {
  const char previous = std::exchange(previous_, 0);
  switch (state_) {
    case State::kCode:
      ScanCode(previous, c);
      break;
    case State::kQuoted:
      // A doubled quote needs no care: it closes the string and opens another.
      if (previous == '\\') break;
      if (c == quote_) state_ = State::kCode;
      if (c == quote_ && escapes_) previous_ = 'e';
      if (c == '\\' && escapes_) previous_ = c;
      break;
    case State::kLineComment:
      if (c == '\r' || (c == '\n' && previous != '\\')) state_ = State::kCode;
      if (c == '\\' && dialect_->backslash_escapes) previous_ = c;
      break;
    case State::kBlockComment:
      ScanBlockComment(previous, c);
      break;
  }
}

void Splitter::ScanCode(char previous, char c) {
  const bool was_in_word =
      std::exchange(in_word_, parser::IsAsciiWordCharacter(c) || (c & 0x80) != 0);
  if (previous == '-' && c == '-') {
    state_ = State::kLineComment;
    if (!has_token_) start_.reset();
    return;
  }
  if (previous == '/' && c == '*') {
    state_ = State::kBlockComment;
    comment_depth_ = 1;
    return;
  }
  if (previous == '-' || previous == '/') has_token_ = true;
  if (parser::IsSpace(c)) return;
  if (!start_) start_ = {.offset = offset_, .line = line_, .column = column_};
  if (c == '-' || c == '/') {
    previous_ = c;
    return;
  }
  has_token_ = true;
  if ((c == 'r' || c == 'R') && !was_in_word) previous_ = 'r';
  if ((c == 'e' || c == 'E') && !was_in_word) previous_ = 'e';
  if (c == dialect_->name_quote || dialect_->string_quotes.find(c) != std::string_view::npos) {
    state_ = State::kQuoted;
    quote_ = c;
    escapes_ = dialect_->backslash_escapes && c != dialect_->name_quote && previous != 'r';
    if (dialect_->postgres_forms) escapes_ = c != dialect_->name_quote && previous == 'e';
  }
}

void Splitter::ScanBlockComment(char previous, char c) {
  if (previous == '/' && c == '*' && dialect_->nested_comments) {
    ++comment_depth_;
    previous_ = kNestedOpening;
  } else if ((previous == '*' && c == '/') || (previous == kNestedOpening && c == '+')) {
    // The second case is a hint, which opens nothing after all.
    if (--comment_depth_ > 0) return;
    state_ = State::kCode;
    if (!has_token_) start_.reset();
  } else if (c == '/' || c == '*') {
    previous_ = c;
  }
}

}  // namespace tarn::sql
