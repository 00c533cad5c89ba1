// The operands of operators: names, brackets, CASE, CAST and lambdas, and what may follow them.

#include "base/text.h"
#include "sql/parser/grammar.h"
#include "sql/parser/parameters.h"
#include "sql/parser/postgres_forms.h"

namespace tarn::sql::parser {
namespace {

using ast::ExprPtr;

/// Whether the next word stands for a column or a function, if it is a reserved one.
bool AtOperandName(const Cursor& in) {
  if (!in.AtReservedWord()) return in.Peek().is_name();
  if (in.At("(", 1)) {
    if (!in.is_trino() && in.AtAny({"AND", "OR", "IN", "BETWEEN"})) return true;
    return in.AtAny({"LEFT", "RIGHT", "LIKE", "ILIKE", "RLIKE", "REGEXP", "NOT", "WINDOW"});
  }
  if (in.AtAny({"AND", "OR", "NOT", "SELECT", "WHERE"}) && !in.At(".", 1)) return false;
  return in.AtEnd(1) || in.Peek(1).kind == TokenKind::kSymbol || in.AtReservedWord(1) ||
         in.AtAny({"ASC", "DESC", "NULLS", "END", "ROWS", "RANGE"}, 1);
}

[[gnu::noinline]] ExprPtr ParseStar(Cursor& in, Position position,
                                    std::vector<std::string> qualifier) {
  ast::Star star{std::move(qualifier)};
  if (in.At("EXCEPT (") && !in.Peek(1).opens_query) {
    in.Take();
    star.except = ParseBracketedList(in, ParseName);
  }
  return MakeExpr(position, std::move(star));
}

[[gnu::noinline]] ExprPtr ParseColumn(Cursor& in) {
  const Position position = in.position();
  std::vector<std::string> parts;
  do {
    if (in.Accept("*")) return ParseStar(in, position, std::move(parts));
    ParseNameParts(in, parts);
  } while (in.Accept("."));
  const bool is_builtin = in.is_trino() && parts.size() == 3 && SameName(parts[0], "system") &&
                          SameName(parts[1], "builtin");
  const bool is_postgres =
      in.is_postgres() && parts.size() == 2 &&
      (SameName(parts[0], "pg_catalog") || SameName(parts[0], "information_schema"));
  if (in.At("(") && (parts.size() == 1 || is_builtin || is_postgres)) {
    return ParseCallOf(in, position, parts.back());
  }
  if (in.At("(")) {
    Fail(ErrorCode::kNotSupported, position, "A function with a qualified name is not supported.");
  }
  return MakeExpr(position, ast::ColumnName{std::move(parts)});
}

[[gnu::noinline]] ExprPtr ParseLambda(Cursor& in) {
  const Position position = in.position();
  ast::Lambda lambda;
  lambda.parameters =
      in.At("(") ? ParseBracketedList(in, ParseIdentifier) : std::vector{ParseIdentifier(in)};
  in.Expect("->");
  lambda.body = ParseExpression(in);
  return MakeExpr(position, std::move(lambda));
}

[[gnu::noinline]] ExprPtr ParseBracketed(Cursor& in) {
  const Position position = in.position();
  if (in.Peek().opens_query) return ParseSubquery(in, position, ast::SubqueryKind::kScalar);
  if (in.At("->", in.PastBrackets())) return ParseLambda(in);
  in.Take();
  std::vector<ExprPtr> fields = {ParseExpression(in)};
  if (in.Accept(")")) return fields[0];
  // Only a row's fields take aliases.
  const size_t alias_length = in.At("AS") ? 2 : 1;
  if (in.Peek(alias_length - 1).is_name() && in.At(",", alias_length) &&
      !std::holds_alternative<ast::Star>(fields[0]->node)) {
    in.Accept("AS");
    fields[0] = MakeExpr(fields[0]->position, ast::Alias{fields[0], ParseIdentifier(in)});
  }
  while (in.Accept(",")) fields.push_back(ParseAliasedExpression(in));
  in.Expect(")");
  return MakeCall(position, "struct", std::move(fields));
}

[[gnu::noinline]] ExprPtr ParseCase(Cursor& in) {
  const Position position = in.PositionOf(in.Take());
  ast::Case node;
  if (!in.At("WHEN")) node.operand = ParseExpression(in);
  do {
    in.Expect("WHEN");
    ExprPtr condition = ParseExpression(in);
    in.Expect("THEN");
    node.whens.push_back({std::move(condition), ParseExpression(in)});
  } while (in.At("WHEN"));
  if (in.Accept("ELSE")) node.otherwise = ParseExpression(in);
  in.Expect("END");
  return MakeExpr(position, std::move(node));
}

[[gnu::noinline]] ExprPtr ParseCast(Cursor& in) {
  const Position position = in.position();
  ast::Cast cast{.is_try = in.Take().Is("TRY_CAST")};
  in.Expect("(");
  cast.operand = ParseExpression(in);
  in.Expect("AS");
  if (in.is_postgres()) {
    ExprPtr expr = ParsePostgresCast(in, position, cast.operand, cast.is_try);
    in.Expect(")");
    return expr;
  }
  cast.type = ParseType(in);
  in.Expect(")");
  return MakeExpr(position, std::move(cast));
}

[[gnu::noinline]] ExprPtr ParseArray(Cursor& in) {
  const Position position = in.position();
  in.Expect("ARRAY [");
  std::vector<ExprPtr> elements;
  if (!in.At("]")) elements = ParseList(in, ParseExpression);
  if (!in.Accept("]")) in.Expected("',' or ']'");
  return MakeCall(position, "array", std::move(elements));
}

/// In Trino these are never columns. In Spark they may be, which is for the binder to see.
bool AtBareCall(const Cursor& in) {
  return in.is_trino() && !in.AtAny({"(", "."}, 1) &&
         in.AtAny({"CURRENT_CATALOG", "CURRENT_DATE", "CURRENT_PATH", "CURRENT_SCHEMA",
                   "CURRENT_TIME", "CURRENT_TIMESTAMP", "CURRENT_USER", "LOCALTIME",
                   "LOCALTIMESTAMP"});
}

[[gnu::noinline]] ExprPtr ParseBareCall(Cursor& in) {
  const Position position = in.position();
  return MakeCall(position, AsciiLower(in.Take().text), {});
}

ExprPtr ParseAtom(Cursor& in) {
  if (ExprPtr literal = TryLiteral(in)) return literal;
  if (in.At("(")) return ParseBracketed(in);
  if (in.At("*")) return ParseColumn(in);
  if (in.is_trino() && in.At("ARRAY [")) return ParseArray(in);
  if (in.is_postgres() && in.At("ARRAY") && in.Peek(1).opens_query) return ParseArrayOfQuery(in);
  if (!AtOperandName(in)) in.Expected("an expression");
  if (in.At("CASE") && !in.AtAny({",", ")", ".", "=", "FROM", "AS"}, 1)) return ParseCase(in);
  if (in.At("->", 1)) return ParseLambda(in);
  if (AtBareCall(in)) return ParseBareCall(in);
  if (!in.At("(", 1) || AtIdentifierClause(in)) return ParseColumn(in);
  if (in.AtAny({"CAST", "TRY_CAST"})) return ParseCast(in);
  if (in.Peek(1).opens_query && in.At("EXISTS")) {
    return ParseSubquery(in, in.PositionOf(in.Take()), ast::SubqueryKind::kExists);
  }
  return ParseCall(in);
}

[[gnu::noinline]] ExprPtr ParseSuffixes(Cursor& in, ExprPtr expr) {
  while (in.AtAny({"[", "."}) || (in.At("::") && (!in.is_trino() || in.is_postgres()))) {
    const Position position = in.position();
    in.Deepen();
    if (in.Accept(". *")) return MakeExpr(expr->position, ast::Star{.base = expr});
    if (in.Accept(".")) {
      expr = MakeExpr(position, ast::FieldAccess{expr, ParseIdentifier(in)});
    } else if (in.Accept("::")) {
      expr = in.is_postgres() ? ParsePostgresCast(in, position, expr, /*is_try=*/false)
                              : MakeExpr(position, ast::Cast{expr, ParseType(in)});
    } else {
      in.Take();
      expr = MakeExpr(position, ast::Operator{"[]", {expr, ParseValueExpression(in)}});
      in.Expect("]");
    }
  }
  if (in.is_postgres()) SkipCollation(in);
  return expr;
}

[[gnu::noinline]] ExprPtr ParseSparkModifiers(Cursor& in, ExprPtr expr) {
  while (in.At("COLLATE") && in.Peek(1).is_name()) {
    const Position position = in.PositionOf(in.Take());
    in.Deepen();
    expr =
        MakeCall(position, "collate", {expr, MakeString(position, Join(ParseName(in).parts, "."))});
  }
  in.Refuse({"AT TIME ZONE"}, "In the spark dialect,");
  if (in.At(":")) in.Unsupported("A path into a VARIANT");
  return expr;
}

[[gnu::noinline]] ExprPtr ParseTimeZones(Cursor& in, ExprPtr expr) {
  while (in.At("AT TIME ZONE")) {
    const Position position = in.position();
    in.Deepen();
    in.Expect("AT TIME ZONE");
    const Cursor::Subtree subtree(in);
    expr = MakeCall(position, "at_timezone", {expr, ParseSuffixes(in, ParseAtom(in))});
  }
  return expr;
}

}  // namespace

ExprPtr ParsePrimary(Cursor& in) {
  return (in.is_trino() ? ParseTimeZones : ParseSparkModifiers)(in,
                                                                ParseSuffixes(in, ParseAtom(in)));
}

ExprPtr ParseSubquery(Cursor& in, Position position, ast::SubqueryKind kind,
                      std::vector<ExprPtr> operands) {
  return MakeExpr(position, ast::Subquery{kind, std::move(operands), ParseBracketedQuery(in)});
}

}  // namespace tarn::sql::parser
