#include "gateway/postgres/statement.h"

#include "query/many_rows.h"
#include "query/parameters.h"
#include "sql/parser/lexer.h"
#include "sql/parser/parser.h"

namespace tarn::gateway::postgres {
namespace {

/// False if it has none. Fails if it has several.
bool HasOneStatement(std::string_view text) {
  bool has_statement = false;
  bool has_ended = false;
  for (std::string_view rest = text;;) {
    const auto token = sql::parser::TakeToken(rest, sql::PostgresDialect());
    if (token.kind == sql::parser::TokenKind::kEnd) return has_statement;
    if (has_ended && !token.Is(";")) {
      Fail(ErrorCode::kSyntaxError, Position{static_cast<size_t>(token.text.data() - text.data())},
           "A prepared statement cannot hold several statements.");
    }
    (token.Is(";") ? has_ended : has_statement) = true;
  }
}

}  // namespace

Statement ParseStatement(std::string text) {
  if (!HasOneStatement(text)) return {};
  Statement statement{.text = std::move(text)};
  statement.command = ParseCommand(statement.text);
  if (statement.command) return statement;

  const sql::Dialect& dialect = sql::PostgresDialect();
  statement.places = sql::ParameterTypes(statement.text, dialect);
  sql::ParameterValues stand_ins;
  for (const sql::DataType& type : statement.places) {
    stand_ins.positional.push_back(
        query::ParameterValue(type, type.is_integral() ? int64_t{1} : sql::Value()));
  }
  const sql::ast::Statement parsed = sql::Parse(statement.text, dialect, stand_ins);
  statement.kind = query::KindOf(parsed);
  if (const auto* control = std::get_if<sql::ast::TransactionControl>(&parsed.node)) {
    statement.control = *control;
  }
  const auto* insert = std::get_if<sql::ast::Insert>(&parsed.node);
  const auto* values =
      insert != nullptr ? std::get_if<sql::ast::Values>(&insert->query->body) : nullptr;
  if (values != nullptr && !statement.places.empty() &&
      query::TakesManyRows(statement.text, dialect, stand_ins)) {
    statement.inserted_rows = values->rows.size();
  }
  return statement;
}

}  // namespace tarn::gateway::postgres
