#include "sql/parser/parser.h"

#include "sql/parser/grammar.h"

namespace tarn::sql {
namespace parser {
namespace {

ast::Name ParsePreparedName(Cursor& in) {
  const Position position = in.position();
  return {{ParseIdentifier(in)}, position};
}

/// A view is kept as its text, which would lack the values.
ast::Statement RefuseParametersInView(const Cursor& in, ast::Statement statement) {
  const auto* view = std::get_if<ast::CreateView>(&statement.node);
  if (view != nullptr && in.parameters() > 0) {
    std::string_view rest = view->text;
    while (!rest.empty()) {
      const Token token = TakeToken(rest, in.dialect());
      if (!token.Is("?") && !token.Is(":") && ParameterNumber(token.text) == 0) continue;
      Fail(ErrorCode::kNotSupported, view->query->position,
           "A parameter in a view's query is not supported.");
    }
  }
  return statement;
}

ast::Statement ParseStatement(Cursor& in) {
  if (auto control = TryTransactionControl(in)) return {*std::move(control)};
  if (in.Accept("CREATE")) return RefuseParametersInView(in, ParseCreate(in));
  if (in.Accept("REPLACE TABLE")) return {ParseCreateTable(in, ast::CreateMode::kReplace)};
  if (in.Accept("ALTER")) return RefuseParametersInView(in, ParseAlter(in));
  if (in.Accept("DROP")) return ParseDrop(in);
  if (in.Accept("COMMENT")) return ParseComment(in);
  if (in.Accept("CALL")) return {ParseCallProcedure(in)};
  if (in.Accept("USE")) return {ParseUse(in)};
  if (in.Accept("SET")) return ParseSet(in);
  if (in.is_trino() && in.Accept("RESET SESSION")) return {ParseResetSession(in)};
  if (in.Accept("SHOW")) return {ParseShow(in)};
  if (in.AcceptAny({"DESCRIBE", "DESC"})) return ParseDescribe(in);
  if (in.Accept("UPDATE")) return {ParseUpdate(in)};
  if (in.Accept("DELETE")) return {ParseDelete(in)};
  if (in.Accept("TRUNCATE")) return {ParseTruncate(in)};
  if (in.Accept("COPY INTO")) return {ParseCopyInto(in)};
  if (in.Accept("COPY")) return {ParseCopyTo(in)};
  in.Refuse({"ADD",        "ANALYZE",   "CACHE",  "CLEAR CACHE",
             "DEALLOCATE", "DECLARE",   "DENY",   "EXECUTE IMMEDIATE",
             "EXECUTE",    "EXPORT",    "GRANT",  "IMPORT",
             "LIST",       "LOAD DATA", "LOCK",   "MSCK",
             "PREPARE",    "REFRESH",   "REPAIR", "RESET",
             "REVOKE",     "UNCACHE",   "UNLOCK"});
  if (!in.AtAny({"SELECT", "WITH", "INSERT", "MERGE", "VALUES", "TABLE", "FROM", "("})) {
    in.Expected("a statement");
  }
  std::vector<ast::Cte> with = ParseWith(in);
  in.Refuse({"UPDATE", "DELETE"}, "WITH before");
  if (in.Accept("MERGE")) return {ParseMerge(in, std::move(with))};
  if (!in.Accept("INSERT")) return {ParseQueryAfter(in, std::move(with))};
  if (AtInsertDirectory(in)) return {ParseInsertDirectory(in, std::move(with))};
  return {ParseInsert(in, std::move(with))};
}

ast::Statement ParseExplain(Cursor& in) {
  in.Refuse({"ANALYZE", "CODEGEN", "COST", "EXTENDED", "FORMATTED", "LOGICAL"}, "EXPLAIN");
  if (in.AtAny({"( TYPE", "( FORMAT"})) in.Unsupported("EXPLAIN with options");
  return {ast::Explain{std::make_shared<ast::Statement>(ParseStatement(in))}};
}

ast::Statement ParsePlainStatement(Cursor& in) {
  return in.Accept("EXPLAIN") ? ParseExplain(in) : ParseStatement(in);
}

ast::Prepare ParsePrepare(Cursor& in) {
  ast::Name name = ParsePreparedName(in);
  in.Expect("FROM");
  const Position start = in.position();
  ParsePlainStatement(in);
  return {std::move(name), std::string(in.TextSince(start))};
}

ast::Execute ParseExecute(Cursor& in) {
  ast::Execute execute{.name = {.position = in.position()}};
  if (!in.is_trino()) {
    in.Expect("IMMEDIATE");
    execute.text = ParseExpression(in);
    in.Refuse({"INTO"}, "EXECUTE IMMEDIATE with");
  } else if (!in.AtEnd(1) && !in.At("USING", 1) && in.Accept("IMMEDIATE")) {
    execute.text = ParsePrimary(in);
  } else {
    execute.name = ParsePreparedName(in);
  }
  if (!in.Accept("USING")) return execute;
  if (in.is_trino()) {
    execute.arguments = ParseList(in, ParseExpression);
  } else if (in.At("(") && in.AtEnd(in.PastBrackets())) {
    execute.arguments = ParseBracketedList(in, ParseAliasedExpression);
  } else {
    execute.arguments = ParseList(in, ParseAliasedExpression);
  }
  return execute;
}

/// Before it parses a statement, Spark replaces `${name}` with a setting's value or with nothing,
/// even in strings and quoted names.
void RefuseSubstitution(std::string_view text, const Dialect& dialect) {
  if (dialect.syntax != Syntax::kSpark || text.find("${") == std::string_view::npos) return;
  size_t name_end = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t length = TakeToken(rest, dialect).text.size();
    const size_t end = text.size() - rest.size();
    for (size_t at = end - length; at < end && at + 2 < text.size(); ++at) {
      if (at < name_end || text.substr(at, 2) != "${" || IsSpace(text[at + 2])) continue;
      name_end = text.find_first_of("} \t\n\v\f\r", at + 3);
      if (name_end == std::string_view::npos || text[name_end] != '}') continue;
      Fail(
          ErrorCode::kNotSupported, Position{at},
          "Substituting ${{name}} is not supported. Use a parameter, or write $\\{{ in a string to "
          "keep the text.");
    }
  }
}

/// Also those that hold or name another statement, which cannot be one of them in turn.
ast::Statement ParseAnyStatement(Cursor& in) {
  if (in.Accept("EXECUTE")) return {ParseExecute(in)};
  if (!in.is_trino()) return ParsePlainStatement(in);
  if (in.Accept("PREPARE")) return {ParsePrepare(in)};
  if (in.Accept("DEALLOCATE")) {
    in.Expect("PREPARE");
    return {ast::Deallocate{ParsePreparedName(in)}};
  }
  if (in.AtAny({"DESCRIBE INPUT", "DESCRIBE OUTPUT"}) && in.Peek(2).is_name()) {
    in.Take();
    const bool output = in.Take().Is("OUTPUT");
    return {ast::DescribePrepared{ParsePreparedName(in), output}};
  }
  return ParsePlainStatement(in);
}

}  // namespace
}  // namespace parser

void CheckStatementSize(size_t bytes) {
  if (bytes > kMaxStatementBytes) {
    Fail(ErrorCode::kLimitExceeded,
         "The statement is longer than {} MiB. Split it, or load the data from a file.",
         kMaxStatementBytes >> 20);
  }
}

ast::Statement Parse(std::string_view text, const Dialect& dialect, const ParameterValues& values) {
  parser::Cursor in(text, dialect, &values);
  parser::RefuseSubstitution(text, dialect);
  ast::Statement statement = parser::ParseAnyStatement(in);
  while (in.Accept(";")) {
  }
  if (!in.AtEnd()) in.Expected("the end of the statement");
  // A statement need not mention every numbered parameter.
  if (!dialect.postgres_forms && values.positional.size() > in.positional_parameters()) {
    Fail(ErrorCode::kInvalidArgument, "The statement takes {} value{} for ?, not {}.",
         in.positional_parameters(), in.positional_parameters() == 1 ? "" : "s",
         values.positional.size());
  }
  return statement;
}

std::vector<DataType> ParameterTypes(std::string_view text, const Dialect& dialect) {
  std::vector<DataType> types;
  for (parser::Token token; !text.empty();) {
    const parser::Token before = std::exchange(token, parser::TakeToken(text, dialect));
    const size_t place = token.Is("?") ? types.size() + 1 : 0;
    const size_t number = dialect.postgres_forms ? parser::ParameterNumber(token.text) : place;
    if (number == 0) continue;
    const bool counts_rows =
        before.Is("LIMIT") || before.Is("OFFSET") || before.Is("FIRST") || before.Is("NEXT");
    if (number > types.size()) types.resize(number);
    if (counts_rows) types[number - 1] = TypeKind::kBigInt;
  }
  return types;
}

DataType ParseType(std::string_view text, const Dialect& dialect) {
  parser::Cursor in(text, dialect);
  DataType type = parser::ParseType(in);
  if (in.Peek().kind != parser::TokenKind::kEnd) in.Expected("the end of the type");
  return type;
}

ast::Name ParseName(std::string_view text, const Dialect& dialect) {
  parser::Cursor in(text, dialect);
  ast::Name name = parser::ParseName(in);
  if (in.Peek().kind != parser::TokenKind::kEnd) in.Expected("the end of the name");
  return name;
}

ast::ExprPtr ParseExpression(std::string_view text, const Dialect& dialect) {
  parser::Cursor in(text, dialect);
  ast::ExprPtr expr = parser::ParseExpression(in);
  if (in.Peek().kind != parser::TokenKind::kEnd) in.Expected("the end of the expression");
  return expr;
}

std::vector<std::vector<std::string>> TablesRead(std::string_view expression,
                                                 const Dialect& dialect) {
  parser::Cursor in(expression, dialect);
  parser::ParseExpression(in);
  return std::move(in.tables());
}

}  // namespace tarn::sql
