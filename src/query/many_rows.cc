#include "query/many_rows.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "sql/parser/lexer.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

/// A subquery would not see the rows before its own, and IDENTIFIER(?) could name another table for
/// each.
bool MayNameTables(std::string_view text, const sql::Dialect& dialect) {
  while (!text.empty()) {
    const sql::parser::Token token = sql::parser::TakeToken(text, dialect);
    if (token.Is("SELECT") || token.Is("IDENTIFIER")) return true;
  }
  return false;
}

/// Null unless the statement is such an INSERT.
const sql::ast::Values* InsertedValues(const sql::ast::Statement& statement) {
  const auto* insert = std::get_if<sql::ast::Insert>(&statement.node);
  if (insert == nullptr || insert->overwrite || insert->by_name || !insert->partition.empty()) {
    return nullptr;
  }
  const sql::ast::Query& query = *insert->query;
  const bool is_bare =
      query.with.empty() && query.order_by.empty() && !query.limit && !query.offset;
  return is_bare ? std::get_if<sql::ast::Values>(&query.body) : nullptr;
}

}  // namespace

bool TakesManyRows(std::string_view statement, const sql::Dialect& dialect,
                   const sql::ParameterValues& values) {
  return InsertedValues(sql::Parse(statement, dialect, values)) != nullptr &&
         !MayNameTables(statement, dialect) && sql::TablesMentioned(statement, dialect).size() <= 1;
}

sql::ast::Statement ParseManyRows(std::string_view statement, const sql::Dialect& dialect,
                                  const sql::ParameterValues& first,
                                  std::span<const sql::ParameterValues> more) {
  if (!TakesManyRows(statement, dialect, first)) {
    Fail(ErrorCode::kNotSupported,
         "Only INSERT INTO … VALUES without a subquery can take many rows of parameters in one "
         "commit. Run the statement once for each row.");
  }
  if (statement.size() > sql::kMaxStatementBytes / (more.size() + 1)) {
    Fail(ErrorCode::kLimitExceeded,
         "{} rows of parameters are too many for one statement. Send smaller batches, or load the "
         "data from a file.",
         more.size() + 1);
  }
  sql::ast::Statement all = sql::Parse(statement, dialect, first);
  auto& insert = std::get<sql::ast::Insert>(all.node);
  auto query = std::make_shared<sql::ast::Query>(*insert.query);
  auto& rows = std::get<sql::ast::Values>(query->body).rows;
  for (const sql::ParameterValues& values : more) {
    const sql::ast::Statement next = sql::Parse(statement, dialect, values);
    std::ranges::copy(InsertedValues(next)->rows, std::back_inserter(rows));
  }
  insert.query = std::move(query);
  return all;
}

}  // namespace tarn::query
