// Literals, and the escapes in strings.

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.h"
#include "sql/parser/grammar.h"
#include "sql/parser/parameters.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql::parser {
namespace {

/// Takes `prefix` and exactly `count` digits off the front of `text`, if they are there.
std::optional<uint32_t> TakeCode(std::string_view& text, std::string_view prefix, size_t count,
                                 int base) {
  if (!text.starts_with(prefix) || text.size() < prefix.size() + count) return std::nullopt;
  const std::string_view digits = text.substr(prefix.size(), count);
  uint32_t code = 0;
  if (std::from_chars(digits.begin(), digits.end(), code, base).ptr != digits.end()) {
    return std::nullopt;
  }
  text.remove_prefix(prefix.size() + count);
  return code;
}

/// Takes an escape that gives a character by its number.
std::optional<uint32_t> TakeNumericEscape(std::string_view& text) {
  if (text[1] == '0' || text[1] == '1') return TakeCode(text, "\\", 3, 8);
  if (text[1] == 'U') return TakeCode(text, "\\U", 8, 16);
  const auto code = TakeCode(text, "\\u", 4, 16);
  if (code && U16_IS_LEAD(*code)) {
    const auto trail = TakeCode(text, "\\u", 4, 16);
    if (trail && U16_IS_TRAIL(*trail)) return U16_GET_SUPPLEMENTARY(*code, *trail);
  }
  return code;
}

void AppendCharacter(Position position, std::optional<uint32_t> code, std::string& out) {
  if (!code || *code > 0x10ffff || U_IS_SURROGATE(*code)) {
    Fail(ErrorCode::kSyntaxError, position, "This escape is not a valid Unicode character.");
  }
  std::array<char, U8_MAX_LENGTH> bytes{};
  size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, *code);
  out.append(bytes.data(), length);
}

void AppendEscape(const Cursor& in, std::string_view& text, std::string& out) {
  const Position position = in.PositionOf({text});
  if (const auto code = TakeNumericEscape(text)) {
    AppendCharacter(position, code, out);
    return;
  }
  constexpr std::string_view kLetters = "0bnrtZ";
  constexpr std::array kMeanings = {'\0', '\b', '\n', '\r', '\t', '\x1a'};
  const char letter = text[1];
  // These two keep their backslash, for LIKE.
  if (letter == '%' || letter == '_') out += '\\';
  const size_t known = kLetters.find(letter);
  out += known == std::string_view::npos ? letter : kMeanings[known];
  text.remove_prefix(2);
}

/// Takes up to `most` digits off the front of `text`, for one byte. False if there is none.
bool AppendByte(std::string_view& text, size_t skipped, size_t most, int base, std::string& out) {
  const std::string_view digits = text.substr(skipped, most);
  uint32_t code = 0;
  const char* const end = std::from_chars(digits.begin(), digits.end(), code, base).ptr;
  if (end == digits.begin()) return false;
  text.remove_prefix(end - text.begin());
  out += static_cast<char>(code);
  return true;
}

/// PostgreSQL's E'…'.
std::string EscapedString(const Cursor& in, const Token& token) {
  constexpr std::string_view kLetters = "bfnrt";
  constexpr std::string_view kMeanings = "\b\f\n\r\t";
  std::string out;
  for (std::string_view text = token.text.substr(2, token.text.size() - 3); !text.empty();) {
    if (text[0] != '\\') {
      out += text[0];
      text.remove_prefix(text[0] == '\'' ? 2 : 1);
    } else if (text[1] == 'u' || text[1] == 'U') {
      const Position position = in.PositionOf({text});
      AppendCharacter(position, TakeNumericEscape(text), out);
    } else if (!(text[1] == 'x' ? AppendByte(text, 2, 2, 16, out)
                                : AppendByte(text, 1, 3, 8, out))) {
      const size_t known = kLetters.find(text[1]);
      out += known == std::string_view::npos ? text[1] : kMeanings[known];
      text.remove_prefix(2);
    }
  }
  if (FindInvalidUtf8(out) != std::string::npos) {
    Fail(ErrorCode::kSyntaxError, in.PositionOf(token), "The escapes give no valid UTF-8.");
  }
  return out;
}

void AppendString(const Cursor& in, const Token& token, std::string& out) {
  const char quote = token.text.back();
  std::string_view text = token.text.substr(1, token.text.size() - 2);
  if (token.text[0] != quote && in.is_postgres()) {
    out += EscapedString(in, token);
    return;
  }
  if (token.text[0] != quote) {  // A raw string.
    out += text.substr(1);
    return;
  }
  while (!text.empty()) {
    if (text[0] == '\\' && in.dialect().backslash_escapes) {
      AppendEscape(in, text, out);
    } else {
      out += text[0];
      text.remove_prefix(text[0] == quote ? 2 : 1);
    }
  }
}

std::string ParseHex(Cursor& in) {
  const Position position = in.position();
  std::string digits = ParseString(in);
  if (in.is_trino()) {
    std::erase_if(digits, IsSpace);
    if (digits.size() % 2 != 0) {
      Fail(ErrorCode::kSyntaxError, position, "A binary literal needs two digits for each byte.");
    }
  }
  if (digits.size() % 2 != 0) digits.insert(0, "0");
  std::string bytes;
  for (std::string_view rest = digits; !rest.empty();) {
    const auto byte = TakeCode(rest, "", 2, 16);
    if (!byte) {
      Fail(ErrorCode::kSyntaxError, position, "A binary literal takes only hexadecimal digits.");
    }
    bytes += static_cast<char>(*byte);
  }
  return bytes;
}

/// The string after Trino's `U&`, in which `\00e9` and `\+01F600` give characters by number.
std::string ParseUnicodeString(Cursor& in) {
  const Position position = in.position();
  const std::string written = ParseOneString(in);
  const std::string escape = in.Accept("UESCAPE") ? ParseOneString(in) : "\\";
  constexpr std::string_view kBarred = "0123456789abcdefABCDEF+\"'";
  if (escape.size() != 1 || escape[0] <= ' ' || kBarred.find(escape) != std::string_view::npos) {
    Fail(ErrorCode::kSyntaxError, position,
         "UESCAPE takes one character, which is no hexadecimal digit, plus, quote or space.");
  }
  const std::string doubled = escape + escape;
  const std::string long_form = escape + '+';
  std::string text;
  for (std::string_view rest = written; !rest.empty();) {
    if (!rest.starts_with(escape) || rest.starts_with(doubled)) {
      text += rest[0];
      rest.remove_prefix(rest.starts_with(escape) ? 2 : 1);
    } else if (rest.starts_with(long_form)) {
      AppendCharacter(position, TakeCode(rest, long_form, 6, 16), text);
    } else {
      AppendCharacter(position, TakeCode(rest, escape, 4, 16), text);
    }
  }
  return text;
}

/// What follows Trino's TIME or TIMESTAMP, whose text decides whether it has a zone.
ast::TypedString ParseClockString(Cursor& in, TypeKind kind) {
  const Position position = in.position();
  std::string text = ParseString(in);
  const auto skip = [&](std::string_view characters, size_t from) {
    return std::min(text.find_first_not_of(characters, from), text.size());
  };
  const size_t date_end = kind == TypeKind::kTime ? 0 : skip("+-0123456789", skip(" ", 0));
  const size_t seconds_end = skip(" :0123456789", date_end);
  const size_t fraction_end = skip(".0123456789", seconds_end);
  const bool zoned = skip(" ", fraction_end) < text.size();
  if (zoned && kind == TypeKind::kTime) {
    Fail(ErrorCode::kNotSupported, position, "TIME WITH TIME ZONE is not supported.");
  }
  return {zoned ? TypeKind::kTimestamp : kind, std::move(text)};
}

/// In Trino the name of any type may stand before a string, and casts it.
ast::ExprPtr ParseTrinoTypedString(Cursor& in, TypeKind kind) {
  const Position position = in.position();
  if (in.AcceptAny({"DECIMAL", "NUMERIC"})) return MakeExpr(position, ParseDecimalString(in));
  if (in.AcceptAny({"TIME", "TIMESTAMP"})) return MakeExpr(position, ParseClockString(in, kind));
  if (in.Accept("JSON")) return MakeExpr(position, ast::TypedString{kind, ParseString(in)});
  if (in.Accept("CHAR")) {
    std::string text = ParseString(in);
    const auto length = static_cast<int>(runtime::CountCharacters(text));
    if (length == 0) Fail(ErrorCode::kNotSupported, position, "An empty CHAR is not supported.");
    return MakeExpr(position,
                    ast::Cast{MakeString(position, std::move(text)), DataType::Char(length)});
  }
  const DataType type = ParseType(in);
  if (kind == TypeKind::kDate || kind == TypeKind::kUuid) {
    return MakeExpr(position, ast::TypedString{type, ParseString(in)});
  }
  return MakeExpr(position, ast::Cast{MakeString(position, ParseString(in)), type});
}

ast::ExprPtr TryTypedString(Cursor& in) {
  const Position position = in.position();
  if (in.Accept("X")) return MakeExpr(position, ast::Literal{TypeKind::kBinary, ParseHex(in)});
  if (in.is_trino()) in.Refuse({"IPADDRESS"}, "The type");
  const auto found = in.dialect().type_names.find(AsciiUpper(in.Peek().text));
  if (found == in.dialect().type_names.end()) return nullptr;
  if (in.is_trino()) return ParseTrinoTypedString(in, found->second);
  const DataType type = found->second;
  if (!type.is_timestamp() && !type.is(TypeKind::kDate) && !type.is(TypeKind::kTime) &&
      !type.is(TypeKind::kUuid)) {
    Fail(ErrorCode::kSyntaxError, position, "There are no {} literals. Use CAST.", found->first);
  }
  in.Take();
  return MakeExpr(position, ast::TypedString{type, ParseString(in)});
}

}  // namespace

std::string ParseOneString(Cursor& in) {
  if (AtParameter(in) && !in.is_trino()) return ParseStringParameter(in);
  if (in.Peek().kind != TokenKind::kString) in.Expected("a string");
  std::string text;
  AppendString(in, in.Take(), text);
  return text;
}

std::string ParseString(Cursor& in) {
  std::string text = ParseOneString(in);
  if (in.is_trino()) return text;
  while (in.Peek().kind == TokenKind::kString) AppendString(in, in.Take(), text);
  return text;
}

ast::ExprPtr MakeString(Position position, std::string text) {
  return MakeExpr(position, ast::Literal{TypeKind::kString, std::move(text)});
}

ast::ExprPtr TryLiteral(Cursor& in) {
  const Position position = in.position();
  if (in.Peek(in.At("-") ? 1 : 0).kind == TokenKind::kNumber) {
    return MakeExpr(position, ParseNumber(in));
  }
  if (in.Peek().kind == TokenKind::kString) return MakeString(position, ParseString(in));
  if (AtParameter(in)) return ParseParameter(in);
  if (in.Peek().kind != TokenKind::kWord) return nullptr;
  if (in.Accept("NULL")) return MakeExpr(position, ast::Literal{});
  if (in.AtAny({"TRUE", "FALSE"})) {
    return MakeExpr(position, ast::Literal{TypeKind::kBoolean, in.Take().Is("TRUE")});
  }
  if (AtInterval(in)) return MakeExpr(position, ParseInterval(in));
  if (in.is_trino() && in.Peek(2).kind == TokenKind::kString) {
    if (in.Accept("U &")) return MakeString(position, ParseUnicodeString(in));
    if (in.At("DOUBLE PRECISION")) return TryTypedString(in);
  }
  if (!in.is_trino() && AtParameter(in, 1) &&
      in.AtAny({"DATE", "TIME", "TIMESTAMP", "TIMESTAMP_LTZ", "TIMESTAMP_NTZ"})) {
    return TryTypedString(in);
  }
  return in.Peek(1).kind == TokenKind::kString ? TryTypedString(in) : nullptr;
}

}  // namespace tarn::sql::parser
