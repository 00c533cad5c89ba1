#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "sql/parameter_values.h"
#include "sql/parser/lexer.h"

namespace tarn::sql::parser {

/// Words and symbols with single spaces between them, such as "IF NOT EXISTS" or "FILTER (".
using Phrase = std::string_view;
using Phrases = std::initializer_list<Phrase>;

/// A place in a statement's tokens, which only moves forward, and the account of the statement's
/// limits. `ahead` counts tokens from the next one.
class Cursor {
 public:
  /// The arguments must outlive the cursor. Throws if `text` is too long, or cannot be cut into
  /// tokens.
  Cursor(std::string_view text, const Dialect& dialect, const ParameterValues* values = nullptr);

  std::string_view text() const { return text_; }
  const Dialect& dialect() const { return *dialect_; }
  bool is_trino() const { return dialect_->syntax == Syntax::kTrino; }
  bool is_postgres() const { return dialect_->postgres_forms; }
  Position position() const { return PositionOf(Peek()); }
  Position PositionOf(const Token& token) const;
  /// From `start` to the end of the last token taken, which must not lie before it.
  std::string_view TextSince(Position start) const;

  const Token& Peek(size_t ahead = 0) const;
  const Token& Take();
  /// How far ahead the token after the ")" that closes the next token is.
  size_t PastBrackets() const { return Peek().closer + 1 - next_; }

  bool At(Phrase phrase, size_t ahead = 0) const { return Match(phrase, ahead) != 0; }
  bool AtAny(Phrases phrases, size_t ahead = 0) const;
  bool AtEnd(size_t ahead = 0) const;
  bool AtReservedWord(size_t ahead = 0) const;
  /// At a word that begins a query. For brackets, see `Token::opens_query`.
  bool AtQueryWord(size_t ahead = 0) const;

  bool Accept(Phrase phrase);
  bool AcceptAny(Phrases phrases);
  void Expect(Phrase phrase);

  /// Throws a syntax error: `what` should have come next.
  [[noreturn]] void Expected(std::string_view what) const;
  /// Throws `kNotSupported` here, for a feature named in the singular.
  [[noreturn]] void Unsupported(std::string_view feature) const;
  /// Calls `Unsupported` if one of `phrases` comes next, naming it after `prefix`.
  void Refuse(Phrases phrases, std::string_view prefix = {}) const;

  /// Lives while a subtree is parsed, `levels` below its parent.
  class Subtree {
   public:
    explicit Subtree(Cursor& cursor, int levels = 1);
    Subtree(const Subtree&) = delete;
    Subtree& operator=(const Subtree&) = delete;
    ~Subtree();

   private:
    Cursor& cursor_;
    int depth_;
    int deepest_;
  };

  /// Notes that all of the innermost `Subtree` so far has become the child of a new node.
  void Deepen();

  /// The number of tokens so far, if shorthands such as CUBE were written out.
  size_t expanded_size() const { return next_ + expansion_; }
  /// Notes that a shorthand stands for so many more tokens. Throws if they grow too many.
  void Expand(size_t tokens);

  /// The names of the tables so far, each as its parts.
  std::vector<std::vector<std::string>>& tables() { return tables_; }

  /// The value of the next `?` if `name` is empty, or else of `:name` or `$1`. Null if none.
  ast::ExprPtr TakeParameter(std::string_view name);
  /// How many `?` there have been so far, and how many parameters of either kind.
  size_t positional_parameters() const { return positional_parameters_; }
  size_t parameters() const { return parameters_; }

 private:
  void Tokenize();
  void MarkQueries();
  /// The number of tokens in `phrase`, or 0 if they are not there.
  size_t Match(Phrase phrase, size_t ahead) const;
  [[noreturn]] static void TooDeep(Position position);

  std::string_view text_;
  const Dialect* dialect_;
  const ParameterValues* values_;
  size_t positional_parameters_ = 0;
  size_t parameters_ = 0;
  std::vector<Token> tokens_;
  size_t next_ = 0;
  /// A statement's own expressions, relations and types are at depth 0.
  int depth_ = -1;
  int deepest_ = -1;
  size_t expansion_ = 0;
  std::vector<std::vector<std::string>> tables_;
};

}  // namespace tarn::sql::parser
