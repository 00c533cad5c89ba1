#include "sql/runtime/json/reader.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "base/ascii.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql::runtime::json {
namespace {

constexpr std::string_view kEscapes = "\"\\/bfnrt";
constexpr std::string_view kEscaped = "\"\\/\b\f\n\r\t";

bool IsWordCharacter(char c) {
  return IsDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<uint8_t>(c) >= 0x80;
}

bool IsSpace(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

/// The UTF-16 unit of the escape that `text` starts with, if it starts with such.
std::optional<uint32_t> UnitAt(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
  uint32_t unit = 0;
  const char* end = text.data() + 6;
  if (std::from_chars(text.data() + 2, end, unit, 16).ptr != end) return std::nullopt;
  return unit;
}

void AppendCharacter(std::string& text, uint32_t code) {
  if (code < 0x80) return text.push_back(static_cast<char>(code));
  const int more = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text += static_cast<char>((0xff80U >> more) | (code >> (6 * more)));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
}

}  // namespace

Token Reader::Next() {
  if (failed()) return token_;
  previous_ = token_;
  return token_ = std::exchange(is_interrupted_, false) ? Token::kEnd : Advance();
}

bool Reader::Skip() {
  if (IsContainer(token_)) {
    for (const size_t inside = depth_; depth_ >= inside && !failed();) Next();
  }
  return !failed();
}

bool Reader::Abandon() {
  if (!failed()) return Skip();
  token_ = Token::kNull;
  is_interrupted_ = previous_ == Token::kName;
  if (IsContainer(previous_)) {
    for (const size_t inside = depth_; depth_ >= inside && !failed();) Next();
  }
  return !failed();
}

Token Reader::RejectCharacter() {
  if (!rest_.empty()) TakeCharacters(rest_);
  return Token::kMalformed;
}

Token Reader::Advance() {
  escaped_ = false;
  SkipSpace();
  if (depth_ == 0) return rest_.empty() ? Token::kEnd : ReadValue();
  if (token_ == Token::kName) return Take(':') ? ReadValue() : RejectCharacter();
  const bool in_object = is_object_[depth_ - 1];
  if (Take(in_object ? '}' : ']')) {
    --depth_;
    return in_object ? Token::kEndObject : Token::kEndArray;
  }
  if (!IsContainer(token_) && !Take(',')) return RejectCharacter();
  return in_object ? ReadName() : ReadValue();
}

Token Reader::ReadName() {
  SkipSpace();
  const auto is_part = [](char c) {
    return IsWordCharacter(c) || std::string_view("@#*+-").find(c) != std::string_view::npos;
  };
  if (!leniency_.unquoted_names || rest_.empty() || !is_part(rest_[0]))
    return ReadString(Token::kName);
  text_ = {rest_.begin(), std::ranges::find_if_not(rest_, is_part)};
  rest_.remove_prefix(text_.size());
  return Token::kName;
}

Token Reader::ReadValue() {
  SkipSpace();
  if (rest_.empty()) return Token::kMalformed;
  const char first = rest_[0];
  if (first == '"' || first == '\'') return ReadString(Token::kString);
  if (IsDigit(first) || (first == '-' && rest_.size() > 1 && IsDigit(rest_[1])))
    return ReadNumber();
  if (first != '{' && first != '[') return ReadWord();
  if (depth_ == kMaxDepth) return Token::kMalformed;
  rest_.remove_prefix(1);
  is_object_[depth_++] = first == '{';
  return first == '{' ? Token::kObject : Token::kArray;
}

Token Reader::ReadString(Token kind) {
  const char quote = leniency_.single_quotes && rest_.starts_with('\'') ? '\'' : '"';
  if (!Take(quote)) return RejectCharacter();
  for (size_t at = 0; at < rest_.size(); ++at) {
    const char c = rest_[at];
    if (c == quote) {
      text_ = rest_.substr(0, at);
      rest_.remove_prefix(at + 1);
      return kind;
    }
    if (c == '\\' ? !SkipEscape(at)
                  : static_cast<uint8_t>(c) < ' ' && !leniency_.control_characters) {
      break;
    }
    escaped_ |= c == '\\';
  }
  // There is no reading on from inside a string.
  escaped_ = false;
  rest_ = {};
  previous_ = Token::kString;
  return Token::kMalformed;
}

bool Reader::SkipEscape(size_t& at) const {
  if (++at == rest_.size()) return false;
  const char c = rest_[at];
  if (c == 'u') return UnitAt(rest_.substr(at - 1)).has_value();
  return kEscapes.find(c) != std::string_view::npos || leniency_.any_escape ||
         (c == '\'' && leniency_.single_quotes);
}

Token Reader::ReadNumber() {
  const std::string_view start = rest_;
  const auto take_digits = [&] {
    const auto count = std::ranges::find_if_not(rest_, IsDigit) - rest_.begin();
    rest_.remove_prefix(count);
    return count;
  };
  Take('-');
  const bool starts_with_zero = rest_[0] == '0';
  if (take_digits() > 1 && starts_with_zero && !leniency_.leading_zeros) return Token::kMalformed;
  Token kind = Token::kInteger;
  if (Take('.')) {
    if (take_digits() == 0) return Token::kMalformed;
    kind = Token::kReal;
  }
  if (Take('e') || Take('E')) {
    if (!Take('+')) Take('-');
    if (take_digits() == 0) return Token::kMalformed;
    kind = Token::kReal;
  }
  text_ = start.substr(0, start.size() - rest_.size());
  return depth_ == 0 && !rest_.empty() && !IsSpace(rest_[0]) ? Token::kMalformed : kind;
}

Token Reader::ReadWord() {
  const int sign = rest_[0] == '+' || rest_[0] == '-' ? 1 : 0;
  text_ = {rest_.begin(), std::find_if_not(rest_.begin() + sign, rest_.end(), IsWordCharacter)};
  if (text_.empty()) return RejectCharacter();
  rest_.remove_prefix(text_.size());
  if (text_ == "true") return Token::kTrue;
  if (text_ == "false") return Token::kFalse;
  if (text_ == "null") return Token::kNull;
  const bool is_non_number =
      text_ == "NaN" || text_.substr(sign) == "Infinity" || text_ == "+INF" || text_ == "-INF";
  return is_non_number && leniency_.non_numbers ? Token::kReal : Token::kMalformed;
}

void Reader::SkipSpace() {
  while (!rest_.empty()) {
    if (IsSpace(rest_[0])) {
      rest_.remove_prefix(1);
    } else if (leniency_.comments && rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
    } else if (leniency_.comments && rest_.starts_with("/*")) {
      const size_t end = rest_.find("*/", 2);
      if (end == std::string_view::npos) return;
      rest_.remove_prefix(end + 2);
    } else {
      return;
    }
  }
}

bool Reader::Take(char c) {
  if (!rest_.starts_with(c)) return false;
  rest_.remove_prefix(1);
  return true;
}

std::string_view Reader::Unescape() {
  buffer_.clear();
  std::string_view rest = text_;
  for (size_t at = 0; (at = rest.find('\\')) != std::string_view::npos;) {
    buffer_ += rest.substr(0, at);
    rest.remove_prefix(at);
    const std::optional<uint32_t> unit = UnitAt(rest);
    if (!unit) {
      const size_t known = kEscapes.find(rest[1]);
      buffer_ += known == std::string_view::npos ? rest[1] : kEscaped[known];
      rest.remove_prefix(2);
      continue;
    }
    rest.remove_prefix(6);
    const uint32_t low = UnitAt(rest).value_or(0);
    if (*unit >> 10 == 0x36 && low >> 10 == 0x37) {
      AppendCharacter(buffer_, 0x10000 + ((*unit & 0x3ff) << 10) + (low & 0x3ff));
      rest.remove_prefix(6);
    } else {
      AppendCharacter(buffer_, *unit >> 11 == 0x1b ? '?' : *unit);
    }
  }
  buffer_ += rest;
  return buffer_;
}

}  // namespace tarn::sql::runtime::json
