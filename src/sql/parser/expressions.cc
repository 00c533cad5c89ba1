// Operators and predicates, by precedence climbing.

#include <array>
#include <span>

#include "base/text.h"
#include "sql/parser/grammar.h"

namespace tarn::sql::parser {
namespace {

using ast::ExprPtr;

/// From the loosest to the tightest.
enum Precedence {
  kOr,
  kAnd,
  kNot,
  kComparison,
  kConcatenation,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kSum,
  kProduct,
  kSign
};

struct Infix {
  Phrase written;
  Precedence precedence;
  std::string_view name;
};

constexpr auto kSparkInfixes = std::to_array<Infix>(
    {{"> > >", kShift, ">>>"},  {"> >", kShift, ">>"},       {"<<", kShift, "<<"},
     {"=", kComparison, "="},   {"==", kComparison, "="},    {"<>", kComparison, "<>"},
     {"!=", kComparison, "<>"}, {"<", kComparison, "<"},     {"<=", kComparison, "<="},
     {"!>", kComparison, "<="}, {">", kComparison, ">"},     {">=", kComparison, ">="},
     {"!<", kComparison, ">="}, {"<=>", kComparison, "<=>"}, {"|", kBitOr, "|"},
     {"^", kBitXor, "^"},       {"&", kBitAnd, "&"},         {"+", kSum, "+"},
     {"-", kSum, "-"},          {"||", kSum, "||"},          {"*", kProduct, "*"},
     {"/", kProduct, "/"},      {"%", kProduct, "%"},        {"DIV", kProduct, "div"}});

constexpr auto kTrinoInfixes = std::to_array<Infix>({{"=", kComparison, "="},
                                                     {"<>", kComparison, "<>"},
                                                     {"!=", kComparison, "<>"},
                                                     {"<", kComparison, "<"},
                                                     {"<=", kComparison, "<="},
                                                     {">", kComparison, ">"},
                                                     {">=", kComparison, ">="},
                                                     {"||", kConcatenation, "||"},
                                                     {"+", kSum, "+"},
                                                     {"-", kSum, "-"},
                                                     {"*", kProduct, "*"},
                                                     {"/", kProduct, "/"},
                                                     {"%", kProduct, "%"}});

constexpr auto kPostgresInfixes = std::to_array<Infix>({{"~", kComparison, "~"},
                                                        {"~*", kComparison, "~*"},
                                                        {"!~", kComparison, "!~"},
                                                        {"!~*", kComparison, "!~*"},
                                                        {"~~", kComparison, "~~"},
                                                        {"~~*", kComparison, "~~*"},
                                                        {"!~~", kComparison, "!~~"},
                                                        {"!~~*", kComparison, "!~~*"},
                                                        {"&", kBitAnd, "&"}});

/// PostgreSQL's clients put this before an operator, and a bracket after it.
constexpr Phrase kQualifiedOperator = "OPERATOR ( PG_CATALOG .";

ExprPtr ParseAbove(Cursor& in, Precedence loosest);

[[gnu::noinline]] ExprPtr MakeOperator(Position position, std::string_view name,
                                       std::vector<ExprPtr> operands) {
  return MakeExpr(position, ast::Operator{std::string(name), std::move(operands)});
}

ExprPtr NegateIf(bool negate, const ExprPtr& expr) {
  return negate ? MakeOperator(expr->position, "not", {expr}) : expr;
}

const Infix* FindInfix(const Cursor& in) {
  if (in.AtAny({",", ")"})) return nullptr;
  using Infixes = std::span<const Infix>;
  const size_t ahead = in.is_postgres() && in.At(kQualifiedOperator) ? 4 : 0;
  for (const Infixes infixes : {in.is_trino() ? Infixes(kTrinoInfixes) : Infixes(kSparkInfixes),
                                in.is_postgres() ? Infixes(kPostgresInfixes) : Infixes()}) {
    for (const Infix& infix : infixes) {
      if (!in.At(infix.written, ahead)) continue;
      if (ahead > 0 && infix.precedence >= kSum) {
        in.Unsupported("OPERATOR around arithmetic");
      }
      return &infix;
    }
  }
  return nullptr;
}

ExprPtr ParseSigned(Cursor& in) {
  const Position position = in.position();
  const bool is_negative_number = in.At("-") && in.Peek(1).kind == TokenKind::kNumber;
  if (is_negative_number || !in.AtAny({"-", "+", "~"})) return ParsePrimary(in);
  const Token& sign = in.Take();
  const std::string_view name = sign.Is("-") ? "negative" : (sign.Is("+") ? "positive" : "~");
  return MakeOperator(position, name, {ParseAbove(in, kSign)});
}

[[gnu::noinline]] ExprPtr ParseQuantified(Cursor& in, Position position, const ExprPtr& value,
                                          std::string_view comparison) {
  using enum ast::SubqueryKind;
  const bool all = in.Take().Is("ALL");
  if (!in.Peek().opens_query) {
    in.Expect("(");
    ExprPtr array = ParseExpression(in);
    in.Expect(")");
    return MakeOperator(position, fmt::format("{} {}", comparison, all ? "all" : "any"),
                        {value, std::move(array)});
  }
  if (comparison == (all ? "<>" : "=")) {
    return NegateIf(all, ParseSubquery(in, position, kIn, RowFields(value)));
  }
  return MakeExpr(
      position,
      ast::Subquery{all ? kAll : kAny, {value}, ParseBracketedQuery(in), std::string(comparison)});
}

[[gnu::noinline]] ExprPtr ParseInfixes(Cursor& in, ExprPtr left, Precedence loosest) {
  for (const Infix* infix = FindInfix(in); infix != nullptr && infix->precedence >= loosest;
       infix = FindInfix(in)) {
    const Position position = in.position();
    in.Deepen();
    const bool is_qualified = in.Accept(kQualifiedOperator);
    in.Expect(infix->written);
    if (is_qualified) in.Expect(")");
    if (infix->precedence == kComparison && infix->name != "<=>" &&
        infix->name.find('~') == std::string_view::npos && in.AtAny({"ANY (", "SOME (", "ALL ("}) &&
        (in.Peek(1).opens_query || in.is_postgres())) {
      left = ParseQuantified(in, position, left, infix->name);
    } else {
      std::vector<ExprPtr> operands(2);
      operands[0] = std::move(left);
      operands[1] = ParseAbove(in, static_cast<Precedence>(infix->precedence + 1));
      left = MakeOperator(position, infix->name, std::move(operands));
    }
    // Trino's comparisons do not chain.
    if (infix->precedence == kComparison && in.is_trino()) break;
  }
  return left;
}

[[gnu::noinline]] ExprPtr ParseIs(Cursor& in, Position position, const ExprPtr& value) {
  const bool negated = in.Accept("NOT");
  if (in.AcceptAny({"NULL", "UNKNOWN"})) {
    return MakeOperator(position, negated ? "isnotnull" : "isnull", {value});
  }
  if (in.AtAny({"TRUE", "FALSE"})) {
    const ExprPtr truth =
        MakeExpr(position, ast::Literal{TypeKind::kBoolean, in.Take().Is("TRUE")});
    return NegateIf(negated, MakeOperator(position, "<=>", {value, truth}));
  }
  if (!in.At("DISTINCT")) in.Expected("NULL, TRUE, FALSE or DISTINCT FROM");
  in.Expect("DISTINCT FROM");
  return NegateIf(!negated, MakeOperator(position, "<=>", {value, ParseValueExpression(in)}));
}

[[gnu::noinline]] ExprPtr ParseIn(Cursor& in, Position position, const ExprPtr& value) {
  if (in.Peek().opens_query) {
    return ParseSubquery(in, position, ast::SubqueryKind::kIn, RowFields(value));
  }
  std::vector<ExprPtr> operands = ParseBracketedList(in, ParseExpression);
  operands.insert(operands.begin(), value);
  return MakeOperator(position, "in", std::move(operands));
}

/// `size` is that of `value`, which LIKE ANY and LIKE ALL repeat for each pattern.
[[gnu::noinline]] ExprPtr ParseLike(Cursor& in, const ExprPtr& value, size_t size, bool negated) {
  const Position position = in.position();
  const std::string_view name = in.Take().Is("LIKE") ? "like" : "ilike";
  if (in.AtAny({"ANY (", "SOME (", "ALL ("})) {
    const std::string_view connective = in.Take().Is("ALL") ? "and" : "or";
    std::vector<ExprPtr> tests = ParseBracketedList(in, ParseExpression);
    in.Expand(size * (tests.size() - 1));
    in.Deepen();
    for (ExprPtr& test : tests)
      test = NegateIf(negated, MakeOperator(position, name, {value, test}));
    return tests.size() == 1 ? tests[0] : MakeOperator(position, connective, std::move(tests));
  }
  std::vector<ExprPtr> operands = {value, ParseValueExpression(in)};
  if (in.Accept("ESCAPE")) {
    const Position escape = in.position();
    operands.push_back(in.is_trino() ? ParseValueExpression(in)
                                     : MakeString(escape, ParseString(in)));
  }
  return NegateIf(negated, MakeOperator(position, name, std::move(operands)));
}

[[gnu::noinline]] ExprPtr ParsePredicate(Cursor& in, ExprPtr value, size_t size) {
  const bool negated = in.AtAny({"NOT", "!"});
  if (!in.At("IS") &&
      !in.AtAny({"IN", "BETWEEN", "LIKE", "ILIKE", "RLIKE", "REGEXP"}, negated ? 1 : 0)) {
    return value;
  }
  in.Deepen();
  if (negated) in.Take();
  if (in.is_trino() && !(in.is_postgres() && in.At("ILIKE"))) {
    in.Refuse({"ILIKE", "RLIKE", "REGEXP"}, "In the trino dialect,");
  }
  if (in.AtAny({"LIKE", "ILIKE"})) return ParseLike(in, value, size, negated);
  const Position position = in.position();
  const Token& word = in.Take();
  if (word.Is("IS")) return ParseIs(in, position, value);
  if (word.Is("IN")) return NegateIf(negated, ParseIn(in, position, value));
  std::vector<ExprPtr> operands = {std::move(value), ParseValueExpression(in)};
  if (word.Is("BETWEEN")) {
    in.Expect("AND");
    operands.push_back(ParseValueExpression(in));
  }
  return NegateIf(negated, MakeOperator(position, word.Is("BETWEEN") ? "between" : "rlike",
                                        std::move(operands)));
}

/// Gathers a whole run of AND, or of OR, into one node.
[[gnu::noinline]] ExprPtr ParseRun(Cursor& in, ExprPtr first, Precedence precedence) {
  const Phrase word = precedence == kAnd ? "AND" : "OR";
  if (!in.At(word)) return first;
  const Position position = in.position();
  in.Deepen();
  std::vector<ExprPtr> operands = {std::move(first)};
  while (in.Accept(word)) {
    operands.push_back(ParseAbove(in, static_cast<Precedence>(precedence + 1)));
  }
  return MakeOperator(position, AsciiLower(word), std::move(operands));
}

/// An expression with no operator looser than `loosest` outside brackets.
ExprPtr ParseAbove(Cursor& in, Precedence loosest) {
  const Cursor::Subtree subtree(in);
  const Position position = in.position();
  const size_t start = in.expanded_size();
  ExprPtr expr;
  if (loosest <= kNot && in.AcceptAny({"NOT", "!"})) {
    expr = MakeOperator(position, "not", {ParseAbove(in, kNot)});
  } else {
    expr = ParseInfixes(in, ParseSigned(in), loosest);
    if (loosest <= kNot) expr = ParsePredicate(in, std::move(expr), in.expanded_size() - start);
  }
  if (loosest <= kAnd) expr = ParseRun(in, std::move(expr), kAnd);
  if (loosest <= kOr) expr = ParseRun(in, std::move(expr), kOr);
  return expr;
}

}  // namespace

ExprPtr ParseExpression(Cursor& in) { return ParseAbove(in, kOr); }

ExprPtr ParseValueExpression(Cursor& in) {
  return ParseAbove(in, in.is_trino() ? kConcatenation : kComparison);
}

ExprPtr ParseAliasedExpression(Cursor& in) {
  const Position position = in.position();
  ExprPtr expr = ParseExpression(in);
  if (std::holds_alternative<ast::Star>(expr->node)) return expr;
  auto alias = ParseColumnAlias(in);
  return alias ? MakeExpr(position, ast::Alias{std::move(expr), *std::move(alias)}) : expr;
}

ExprPtr ParseStoredValue(Cursor& in) {
  ExprPtr value = ParseExpression(in);
  for (const ExprPtr& field : RowFields(value)) {
    if (IsBareWord(in, *field, "DEFAULT")) {
      Fail(ErrorCode::kNotSupported, field->position, "DEFAULT is not supported.");
    }
  }
  return value;
}

std::vector<ExprPtr> RowFields(const ExprPtr& expr) {
  const auto* call = std::get_if<ast::Call>(&expr->node);
  if (call == nullptr || call->name != "struct" || call->arguments.empty() || call->distinct ||
      call->ignore_nulls || call->filter || call->over || !call->order_by.empty()) {
    return {expr};
  }
  std::vector<ExprPtr> fields;
  for (const ExprPtr& field : call->arguments) {
    const auto* alias = std::get_if<ast::Alias>(&field->node);
    fields.push_back(alias != nullptr ? alias->expr : field);
  }
  return fields;
}

}  // namespace tarn::sql::parser
