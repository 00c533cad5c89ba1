#pragma once

// The rules of the grammar that its families share. Each consumes what it parses, and throws an
// `Error` if that is not there. One named Try… gives null instead, having consumed nothing.

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sql/ast/statement.h"
#include "sql/parser/cursor.h"

namespace tarn::sql::parser {

/// Never inlined, which keeps nodes out of the frames of the rules that recurse.
template <typename Node>
[[gnu::noinline]] ast::ExprPtr MakeExpr(Position position, Node node) {
  auto expr = std::make_shared<ast::Expr>(position);
  expr->node = std::move(node);
  return expr;
}

/// One or more of `rule`, with commas between them.
template <typename Rule>
auto ParseList(Cursor& in, Rule rule) {
  std::vector<decltype(rule(in))> items;
  do {
    items.push_back(rule(in));
  } while (in.Accept(","));
  return items;
}

template <typename Rule>
auto ParseBracketedList(Cursor& in, Rule rule) {
  in.Expect("(");
  auto items = ParseList(in, rule);
  if (!in.Accept(")")) in.Expected("',' or ')'");
  return items;
}

// names.cc
std::string ParseIdentifier(Cursor& in);
/// Appends one part, or all that an IDENTIFIER(…) gives.
void ParseNameParts(Cursor& in, std::vector<std::string>& parts);
ast::Name ParseName(Cursor& in);
ast::Name ParseTableName(Cursor& in);
/// Of a branch or tag.
std::string ParseRefName(Cursor& in);
/// These give nothing if there is no alias.
std::optional<std::string> ParseColumnAlias(Cursor& in);
std::string ParseTableAlias(Cursor& in);
/// Whether `expr` is nothing but `word`, without quotes.
bool IsBareWord(const Cursor& in, const ast::Expr& expr, std::string_view word);

// types.cc
/// The target of a cast.
DataType ParseType(Cursor& in);
/// Widens a length or precision that Iceberg lacks.
DataType ParseColumnType(Cursor& in);
/// What follows a column's name in its definition.
Field ParseColumnField(Cursor& in, std::string name);

// literals.cc
ast::ExprPtr TryLiteral(Cursor& in);
/// Joins strings that stand side by side, which `ParseOneString` does not.
std::string ParseString(Cursor& in);
std::string ParseOneString(Cursor& in);
ast::ExprPtr MakeString(Position position, std::string text);

// numbers.cc
/// Needs a number, or "-" and a number, to come next.
ast::Literal ParseNumber(Cursor& in);
/// `what` names it in the error, after "a".
int64_t ParseWholeNumber(Cursor& in, std::string_view what, int64_t min, int64_t max);
/// The string after Trino's DECIMAL, whose digits decide its type.
ast::Literal ParseDecimalString(Cursor& in);

// intervals.cc
bool AtInterval(const Cursor& in);
ast::Literal ParseInterval(Cursor& in);

// expressions.cc
ast::ExprPtr ParseExpression(Cursor& in);
/// Stops before AND, OR and predicates such as IN.
ast::ExprPtr ParseValueExpression(Cursor& in);
ast::ExprPtr ParseAliasedExpression(Cursor& in);
/// A value to store, where Spark would take DEFAULT too.
ast::ExprPtr ParseStoredValue(Cursor& in);
/// The fields of `(a, b)` without their aliases, or else `expr` alone.
std::vector<ast::ExprPtr> RowFields(const ast::ExprPtr& expr);

// primaries.cc
ast::ExprPtr ParsePrimary(Cursor& in);
ast::ExprPtr ParseSubquery(Cursor& in, Position position, ast::SubqueryKind kind,
                           std::vector<ast::ExprPtr> operands = {});

// calls.cc
ast::ExprPtr ParseCall(Cursor& in);
/// The same, where the function's name has been taken.
ast::ExprPtr ParseCallOf(Cursor& in, Position position, std::string_view name);
ast::ExprPtr MakeCall(Position position, std::string_view name,
                      std::vector<ast::ExprPtr> arguments);
ast::ExprPtr ParseArgument(Cursor& in);
/// Consumes DISTINCT or ALL, and says whether it was DISTINCT.
bool ParseQuantifier(Cursor& in);

// windows.cc
ast::SortKey ParseSortKey(Cursor& in);
/// What follows a sort key's expression.
ast::SortKey ParseDirection(Cursor& in, ast::ExprPtr expr);
void ParseWindow(Cursor& in, ast::Window& window);

// relations.cc
/// What follows FROM.
ast::RelationPtr ParseFrom(Cursor& in);
/// A table's name, or VALUES, with its alias.
ast::RelationPtr ParseRelation(Cursor& in);

// queries.cc
ast::QueryPtr ParseQuery(Cursor& in);
ast::QueryPtr ParseBracketedQuery(Cursor& in);
/// Gives nothing unless WITH comes next.
std::vector<ast::Cte> ParseWith(Cursor& in);
ast::QueryPtr ParseQueryAfter(Cursor& in, std::vector<ast::Cte> with);
ast::QueryPtr ParseValues(Cursor& in);
std::shared_ptr<ast::Query> SelectAllFrom(ast::RelationPtr from);
/// Whether words that are not reserved, but begin a clause of a query, come next.
bool AtQueryClause(const Cursor& in);
/// Throws if a clause of a query that Tarn lacks comes next.
void RefuseQueryClauses(const Cursor& in);

// table_layout.cc
ast::TransformTerm ParseTransformTerm(Cursor& in);
ast::SortTerm ParseSortTerm(Cursor& in);
/// These parse `text`, the content of a string, and point at `position` for all of it.
ast::TransformTerm ParseTransformTermIn(std::string_view text, const Dialect& dialect,
                                        Position position);
std::vector<ast::SortTerm> ParseSortTermsIn(std::string_view text, const Dialect& dialect,
                                            Position position);

// properties.cc
std::string ParsePropertyKey(Cursor& in);
/// The list after UNSET TBLPROPERTIES.
std::vector<std::string> ParsePropertyKeys(Cursor& in);
/// A list in brackets, none of whose keys may be in `properties` yet.
void ParseProperties(Cursor& in, ast::Properties& properties);
/// COMMENT and its text, or one of `keywords` and its list.
bool TryCommentOrProperties(Cursor& in, Phrases keywords, ast::Properties& properties);
std::string ParseLocation(Cursor& in);
/// Trino's WITH (…), and what follows its SET PROPERTIES.
void ParseWithProperties(Cursor& in, ast::CreateTable& create);
std::vector<ast::TableChange> ParseSetProperties(Cursor& in);

// ddl.cc
bool AcceptDatabaseWord(Cursor& in);
/// `mode`, unless IF NOT EXISTS comes next.
ast::CreateMode ParseIfNotExists(Cursor& in, ast::CreateMode mode);

// Each of these starts after the words that it is named for.

// ddl.cc
ast::Statement ParseCreate(Cursor& in);
ast::Statement ParseAlter(Cursor& in);
ast::Statement ParseDrop(Cursor& in);
ast::Statement ParseComment(Cursor& in);

// create_table.cc
ast::CreateTable ParseCreateTable(Cursor& in, ast::CreateMode mode);

// alter_table.cc
ast::Statement ParseAlterTable(Cursor& in);

// dml.cc
ast::Insert ParseInsert(Cursor& in, std::vector<ast::Cte> with);
ast::Update ParseUpdate(Cursor& in);
ast::Delete ParseDelete(Cursor& in);
ast::Merge ParseMerge(Cursor& in, std::vector<ast::Cte> with);
ast::Truncate ParseTruncate(Cursor& in);
ast::CopyInto ParseCopyInto(Cursor& in);

// export.cc
/// `(key = value, …)`, with the keys in lower case.
ast::Properties ParseFileOptions(Cursor& in);
/// After INSERT.
bool AtInsertDirectory(const Cursor& in);
ast::Export ParseInsertDirectory(Cursor& in, std::vector<ast::Cte> with);
ast::Export ParseCopyTo(Cursor& in);

// transactions.cc
std::optional<ast::TransactionControl> TryTransactionControl(Cursor& in);

// utility.cc
ast::Use ParseUse(Cursor& in);
ast::Statement ParseSet(Cursor& in);
ast::CallProcedure ParseCallProcedure(Cursor& in);
ast::SetOption ParseResetSession(Cursor& in);
ast::Show ParseShow(Cursor& in);
ast::Statement ParseDescribe(Cursor& in);

}  // namespace tarn::sql::parser
