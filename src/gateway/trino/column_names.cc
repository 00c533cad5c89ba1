#include "gateway/trino/column_names.h"

#include <set>
#include <string>

#include "base/text.h"
#include "sql/dialect.h"
#include "sql/parser/lexer.h"

namespace tarn::gateway::trino {
namespace {

using sql::parser::Token;
using sql::parser::TokenKind;

Token NextToken(std::string_view& text) {
  return sql::parser::TakeToken(text, sql::TrinoDialect());
}

/// What `statement` runs, if it is an EXECUTE, and otherwise itself.
std::string ExecutedText(std::string_view statement, const query::SessionState& session) {
  std::string_view rest = statement;
  if (!NextToken(rest).Is("EXECUTE")) return std::string(statement);
  const Token name = NextToken(rest);
  const Token literal = NextToken(rest);
  if (literal.kind == TokenKind::kString) {
    std::string text;
    for (size_t i = literal.text.find('\'') + 1; i + 1 < literal.text.size(); ++i) {
      text += literal.text[i];
      if (literal.text[i] == '\'') ++i;
    }
    return text;
  }
  const auto found = session.prepared_statements.find(FoldName(sql::parser::NameOf(name)));
  return found != session.prepared_statements.end() ? found->second : std::string(statement);
}

}  // namespace

std::vector<sql::Field> WithTrinoNames(std::vector<sql::Field> columns, std::string_view statement,
                                       const query::SessionState& session) {
  std::set<std::string> unwritten;
  for (const sql::Field& column : columns) {
    if (column.name != FoldName(column.name)) unwritten.insert(column.name);
  }
  if (unwritten.empty()) return columns;
  const std::string text = ExecutedText(statement, session);
  for (std::string_view rest = text; !rest.empty();) {
    const Token token = NextToken(rest);
    if (token.is_name()) unwritten.erase(sql::parser::NameOf(token));
  }
  for (sql::Field& column : columns) {
    if (unwritten.contains(column.name)) column.name = FoldName(column.name);
  }
  return columns;
}

}  // namespace tarn::gateway::trino
