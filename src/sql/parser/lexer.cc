#include "sql/parser/lexer.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>

namespace tarn::sql::parser {
namespace {

constexpr size_t kNone = std::string_view::npos;

char At(std::string_view text, size_t index) { return index < text.size() ? text[index] : '\0'; }

struct Character {
  UChar32 code = 0;
  int32_t length = 0;
};

Character FirstCharacter(std::string_view text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const auto available = static_cast<int32_t>(std::min<size_t>(4, text.size()));
  Character first;
  U8_NEXT(bytes, first.length, available, first.code);  // NOLINT(bugprone-inc-dec-in-conditions)
  return first;
}

size_t WordLength(std::string_view text) {
  size_t end = 0;
  while (end < text.size()) {
    if (IsAsciiWordCharacter(text[end])) {
      ++end;
      continue;
    }
    const Character next = FirstCharacter(text.substr(end));
    if (next.code < 0x80 || !u_isalpha(next.code)) break;
    end += next.length;
  }
  return end;
}

size_t SkipDigits(std::string_view text, size_t index) {
  while (IsDigit(At(text, index))) ++index;
  return index;
}

/// Takes all that might belong to the number, as in `1_000.5e-3` or `0xFF`, for the parser to
/// check.
size_t TrinoNumberLength(std::string_view text) {
  if (!IsDigit(At(text, text[0] == '.' ? 1 : 0))) return 0;
  size_t end = WordLength(text);
  if (At(text, end) == '.') end += 1 + WordLength(text.substr(end + 1));
  const bool in_exponent =
      (text[end - 1] == 'e' || text[end - 1] == 'E') && At(text, 1) != 'x' && At(text, 1) != 'X';
  if (in_exponent && (At(text, end) == '+' || At(text, end) == '-')) {
    end += 1 + WordLength(text.substr(end + 1));
  }
  return end;
}

size_t SparkNumberLength(std::string_view text) {
  const size_t digits = SkipDigits(text, 0);
  size_t end = At(text, digits) == '.' ? SkipDigits(text, digits + 1) : digits;
  if (digits == 0 && end <= 1) return 0;
  if (At(text, end) == 'e' || At(text, end) == 'E') {
    const size_t exponent = end + (At(text, end + 1) == '+' || At(text, end + 1) == '-' ? 2 : 1);
    if (IsDigit(At(text, exponent))) end = SkipDigits(text, exponent);
  }
  const Token suffix{text.substr(end, WordLength(text.substr(end)))};
  const bool fits = suffix.text.empty() || suffix.Is("D") || suffix.Is("F") || suffix.Is("BD") ||
                    (end == digits && (suffix.Is("L") || suffix.Is("S") || suffix.Is("Y")));
  if (fits) return end + suffix.text.size();
  // A name may start with digits, as in `db.2024_sales`.
  return WordLength(text) == digits ? digits : 0;
}

size_t QuotedLength(std::string_view text, bool escapes) {
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] == text[0] && At(text, i + 1) != text[0]) return i + 1;
    if (text[i] == text[0] || (escapes && text[i] == '\\')) ++i;
  }
  return kNone;
}

size_t LineCommentLength(std::string_view text, const Dialect& dialect) {
  size_t end = 2;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') {
    // As in Spark, a backslash carries the comment on to the next line.
    end += dialect.backslash_escapes && text.substr(end, 2) == "\\\n" ? 2 : 1;
  }
  return end;
}

size_t BlockCommentLength(std::string_view text, const Dialect& dialect) {
  size_t depth = 1;
  for (size_t i = 2; i < text.size(); ++i) {
    const std::string_view pair = text.substr(i, 2);
    if (pair == "*/") {
      if (--depth == 0) return i + 2;
      ++i;
    } else if (pair == "/*" && dialect.nested_comments && At(text, i + 2) != '+') {
      ++depth;
      ++i;
    }
  }
  return kNone;
}

/// The length of the space or comment that `text` starts with.
size_t BlankLength(std::string_view text, const Dialect& dialect) {
  constexpr UChar32 kByteOrderMark = 0xfeff;
  if (text.empty()) return 0;
  if (IsSpace(text[0])) return 1;
  if (text.starts_with("--")) return LineCommentLength(text, dialect);
  if (text.starts_with("/*")) return BlockCommentLength(text, dialect);
  const Character first = FirstCharacter(text);
  const bool blank =
      first.code >= 0x80 && (u_isUWhiteSpace(first.code) || first.code == kByteOrderMark);
  return blank ? first.length : 0;
}

std::pair<TokenKind, size_t> Measure(std::string_view text, const Dialect& dialect) {
  if (text.empty()) return {TokenKind::kEnd, 0};
  if (text[0] == dialect.name_quote) return {TokenKind::kQuotedName, QuotedLength(text, false)};
  if (dialect.string_quotes.find(text[0]) != kNone) {
    return {TokenKind::kString, QuotedLength(text, dialect.backslash_escapes)};
  }
  if (dialect.backslash_escapes && (text[0] == 'r' || text[0] == 'R') &&
      dialect.string_quotes.find(At(text, 1)) != kNone) {
    const size_t close = text.find(text[1], 2);
    return {TokenKind::kString, close == kNone ? kNone : close + 1};
  }
  if (dialect.postgres_forms) {
    if ((text[0] == 'e' || text[0] == 'E') && At(text, 1) == '\'') {
      const size_t length = QuotedLength(text.substr(1), /*escapes=*/true);
      return {TokenKind::kString, length == kNone ? kNone : length + 1};
    }
    if (text[0] == '$') return {TokenKind::kSymbol, 1 + WordLength(text.substr(1))};
    for (const std::string_view symbol : {"!~~*", "!~~", "!~*", "!~", "~~*", "~~", "~*"}) {
      if (text.starts_with(symbol)) return {TokenKind::kSymbol, symbol.size()};
    }
  }
  const auto number_length =
      dialect.syntax == Syntax::kTrino ? TrinoNumberLength : SparkNumberLength;
  if (const size_t length = number_length(text)) return {TokenKind::kNumber, length};
  if (const size_t length = WordLength(text)) return {TokenKind::kWord, length};
  for (const std::string_view symbol :
       {"<=>", "<=", ">=", "<>", "!=", "!<", "!>", "==", "<<", "||", "::", "->", "=>", "|>"}) {
    if (text.starts_with(symbol)) return {TokenKind::kSymbol, symbol.size()};
  }
  return {TokenKind::kSymbol, FirstCharacter(text).length};
}

}  // namespace

Token TakeToken(std::string_view& text, const Dialect& dialect) {
  while (const size_t blank = BlankLength(text, dialect)) {
    if (blank == kNone)
      return {std::exchange(text, text.substr(text.size())), TokenKind::kUnclosed};
    text.remove_prefix(blank);
  }
  const auto [kind, length] = Measure(text, dialect);
  const Token token{text.substr(0, length), length == kNone ? TokenKind::kUnclosed : kind};
  text.remove_prefix(token.text.size());
  return token;
}

size_t ParameterNumber(std::string_view text) {
  if (!text.starts_with('$')) return 0;
  uint16_t number = 0;
  return std::from_chars(text.begin() + 1, text.end(), number).ptr == text.end() ? number : 0;
}

std::string NameOf(const Token& token) {
  if (token.kind != TokenKind::kQuotedName) return std::string(token.text);
  std::string name;
  for (size_t i = 1; i + 1 < token.text.size(); ++i) {
    name += token.text[i];
    if (token.text[i] == token.text[0]) ++i;
  }
  return name;
}

}  // namespace tarn::sql::parser
