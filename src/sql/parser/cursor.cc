#include "sql/parser/cursor.h"

#include <algorithm>

#include "base/text.h"
#include "sql/parser/parser.h"

namespace tarn::sql::parser {
namespace {

constexpr size_t kMaxExpansion = size_t{1} << 22;

std::string Describe(const Token& token) {
  if (token.kind == TokenKind::kEnd) return "the end of the statement";
  // A string may be a password.
  if (token.kind == TokenKind::kString) return "a string";
  const auto first = static_cast<unsigned char>(token.text[0]);
  if (first < ' ') return fmt::format("the control character U+{:04X}", first);
  return fmt::format("'{:.40}'", token.text);
}

}  // namespace

Cursor::Cursor(std::string_view text, const Dialect& dialect, const ParameterValues* values)
    : text_(text), dialect_(&dialect), values_(values) {
  CheckStatementSize(text.size());
  if (const size_t invalid = FindInvalidUtf8(text); invalid != std::string_view::npos) {
    Fail(ErrorCode::kSyntaxError, Position{invalid}, "The statement is not valid UTF-8.");
  }
  Tokenize();
  MarkQueries();
}

void Cursor::Tokenize() {
  std::vector<size_t> open;
  std::string_view rest = text_;
  do {
    const Token token = TakeToken(rest, *dialect_);
    if (token.kind == TokenKind::kUnclosed) {
      const char first = token.text[0];
      Fail(ErrorCode::kSyntaxError, PositionOf(token), "This {} is never closed.",
           first == '/' ? "comment" : (first == dialect_->name_quote ? "quoted name" : "string"));
    }
    if (token.Is("(")) {
      if (open.size() == kMaxNesting) TooDeep(PositionOf(token));
      open.push_back(tokens_.size());
    } else if (token.Is(")") && !open.empty()) {
      tokens_[open.back()].closer = tokens_.size();
      open.pop_back();
    }
    tokens_.push_back(token);
  } while (tokens_.back().kind != TokenKind::kEnd);
  for (const size_t unclosed : open) tokens_[unclosed].closer = tokens_.size() - 1;
}

// Whether "((SELECT 1) …" is a query shows only after the inner brackets. Settling that for all
// brackets from the back spares the parser any backtracking.
void Cursor::MarkQueries() {
  for (size_t i = tokens_.size() - 1; i-- > 0;) {
    if (!tokens_[i].Is("(")) continue;
    const Token& inner = tokens_[i + 1];
    tokens_[i].opens_query =
        inner.opens_query ? AtAny({")", "UNION", "INTERSECT", "EXCEPT", "MINUS", "ORDER", "LIMIT",
                                   "OFFSET", "FETCH", "|>", "SORT", "CLUSTER", "DISTRIBUTE"},
                                  inner.closer + 1)
                          : AtQueryWord(i + 1);
  }
}

Position Cursor::PositionOf(const Token& token) const {
  return {static_cast<size_t>(token.text.data() - text_.data())};
}

std::string_view Cursor::TextSince(Position start) const {
  const Token& last = tokens_[next_ - 1];
  return text_.substr(start.offset, PositionOf(last).offset + last.text.size() - start.offset);
}

const Token& Cursor::Peek(size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& Cursor::Take() {
  const Token& token = Peek();
  if (token.kind != TokenKind::kEnd) ++next_;
  return token;
}

size_t Cursor::Match(Phrase phrase, size_t ahead) const {
  for (size_t count = 0;; ++count) {
    const Token& token = Peek(ahead + count);
    const size_t length = token.text.size();
    if (length == 0 || !token.Is(phrase.substr(0, length))) return 0;
    if (length == phrase.size()) return count + 1;
    if (phrase[length] != ' ') return 0;
    phrase.remove_prefix(length + 1);
  }
}

bool Cursor::AtAny(Phrases phrases, size_t ahead) const {
  return std::ranges::any_of(phrases, [&](Phrase phrase) { return At(phrase, ahead); });
}

bool Cursor::AtEnd(size_t ahead) const {
  return Peek(ahead).kind == TokenKind::kEnd || At(";", ahead);
}

bool Cursor::AtReservedWord(size_t ahead) const {
  const Token& token = Peek(ahead);
  return token.kind == TokenKind::kWord &&
         dialect_->reserved_words.contains(AsciiUpper(token.text));
}

bool Cursor::AtQueryWord(size_t ahead) const {
  if (At("SELECT", ahead)) return true;
  if (AtAny({"FROM (", "FROM VALUES"}, ahead)) return true;
  // The others may well be the names of columns.
  if (AtAny({"WITH", "TABLE", "FROM"}, ahead)) {
    return Peek(ahead + 1).is_name() && !AtReservedWord(ahead + 1);
  }
  if (!At("VALUES", ahead) || AtEnd(ahead + 1) || AtReservedWord(ahead + 1)) return false;
  return Peek(ahead + 1).kind != TokenKind::kSymbol || AtAny({"(", "-"}, ahead + 1);
}

bool Cursor::Accept(Phrase phrase) {
  const size_t count = Match(phrase, 0);
  next_ += count;
  return count != 0;
}

bool Cursor::AcceptAny(Phrases phrases) {
  return std::ranges::any_of(phrases, [&](Phrase phrase) { return Accept(phrase); });
}

void Cursor::Expect(Phrase phrase) {
  while (!phrase.empty()) {
    const Phrase word = phrase.substr(0, phrase.find(' '));
    if (!Accept(word)) {
      Expected(IsAsciiWordCharacter(word[0]) ? std::string(word) : fmt::format("'{}'", word));
    }
    phrase.remove_prefix(std::min(phrase.size(), word.size() + 1));
  }
}

void Cursor::Expected(std::string_view what) const {
  Fail(ErrorCode::kSyntaxError, position(), "Expected {}, but found {}.", what, Describe(Peek()));
}

void Cursor::Unsupported(std::string_view feature) const {
  Fail(ErrorCode::kNotSupported, position(), "{} is not supported.", feature);
}

void Cursor::Refuse(Phrases phrases, std::string_view prefix) const {
  for (Phrase phrase : phrases) {
    if (!At(phrase)) continue;
    if (phrase.ends_with(" (")) phrase.remove_suffix(2);
    Unsupported(fmt::format("{}{}{}", prefix, prefix.empty() ? "" : " ", phrase));
  }
}

Cursor::Subtree::Subtree(Cursor& cursor, int levels)
    : cursor_(cursor), depth_(cursor.depth_), deepest_(cursor.deepest_) {
  if (depth_ + levels > kMaxNesting) TooDeep(cursor.position());
  cursor.deepest_ = cursor.depth_ = depth_ + levels;
}

Cursor::Subtree::~Subtree() {
  cursor_.depth_ = depth_;
  cursor_.deepest_ = std::max(deepest_, cursor_.deepest_);
}

ast::ExprPtr Cursor::TakeParameter(std::string_view name) {
  ++parameters_;
  const size_t number = is_postgres() ? ParameterNumber(name) : 0;
  const size_t index = name.empty() ? positional_parameters_++ : number - 1;
  if (values_ == nullptr) return nullptr;
  if (name.empty() || number > 0)
    return index < values_->positional.size() ? values_->positional[index] : nullptr;
  const auto found = std::ranges::find_if(
      values_->named, [&](const auto& given) { return SameName(given.name, name); });
  return found == values_->named.end() ? nullptr : found->value;
}

void Cursor::Deepen() {
  if (++deepest_ > kMaxNesting) TooDeep(position());
}

void Cursor::TooDeep(Position position) {
  Fail(ErrorCode::kLimitExceeded, position,
       "The statement is nested more than {} levels deep. Split it into simpler ones.",
       kMaxNesting);
}

void Cursor::Expand(size_t tokens) {
  expansion_ += tokens;
  if (expansion_ > kMaxExpansion) {
    Fail(ErrorCode::kLimitExceeded, position(),
         "The statement is too large once its grouping sets, LIKE lists and parameters are written "
         "out. Split it into simpler ones.");
  }
}

}  // namespace tarn::sql::parser
