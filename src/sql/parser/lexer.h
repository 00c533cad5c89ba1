#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/ascii.h"
#include "sql/dialect.h"

namespace tarn::sql::parser {

enum class TokenKind : uint8_t {
  kEnd,
  kWord,  ///< A keyword, or a name without quotes.
  kQuotedName,
  kString,
  kNumber,
  kSymbol,
  kUnclosed,  ///< A string, quoted name or comment that runs to the end of the text.
};

struct Token {
  /// As written, with any quotes. Points into the statement.
  std::string_view text;
  TokenKind kind = TokenKind::kEnd;
  // The `Cursor` fills these in for "(".
  bool opens_query = false;
  uint32_t closer = 0;

  /// Whether this is the given symbol, or the given upper-case word in any case.
  bool Is(std::string_view word) const {
    if (text.size() != word.size()) return false;
    for (size_t i = 0; i < word.size(); ++i) {
      const char c = text[i];
      if ((c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c) != word[i]) return false;
    }
    return true;
  }
  bool is_name() const { return kind == TokenKind::kWord || kind == TokenKind::kQuotedName; }
};

constexpr bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool IsAsciiWordCharacter(char c) {
  return IsDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Takes the next token off the front of `text`, skipping spaces, comments and hints. Never
/// fails: a character that means nothing is a symbol. ">>" is two tokens, as types need it.
Token TakeToken(std::string_view& text, const Dialect& dialect);

/// The number in `$1`. 0 for any other text, and for more than a protocol can give values for.
size_t ParameterNumber(std::string_view text);

/// The name that a word or a quoted name stands for.
std::string NameOf(const Token& token);

}  // namespace tarn::sql::parser
