#include "sql/parser/postgres_forms.h"

#include <utility>

#include "base/text.h"

namespace tarn::sql::parser {
namespace {

/// Whether `key` sorts by the first column of `query`.
bool IsFirstColumn(const ast::Query& query, const ast::Expr& key) {
  if (const auto* literal = std::get_if<ast::Literal>(&key.node)) {
    return literal->type.is_integral() && literal->value == Value(int64_t{1});
  }
  const auto* name = std::get_if<ast::ColumnName>(&key.node);
  const auto* select = std::get_if<ast::Select>(&query.body);
  if (name == nullptr || select == nullptr) return false;
  const auto* column = std::get_if<ast::ColumnName>(&select->items[0]->node);
  return column != nullptr && column->parts == name->parts;
}

}  // namespace

ast::ExprPtr ParsePostgresCast(Cursor& in, Position position, ast::ExprPtr operand, bool is_try) {
  in.Accept("PG_CATALOG .");
  if (!is_try && in.AtAny({"REGCLASS", "REGNAMESPACE", "REGPROC", "REGTYPE"})) {
    return MakeCall(position, AsciiLower(in.Take().text), {std::move(operand)});
  }
  if (!is_try && !in.AtAny({"(", "[", "ARRAY"}, 1) && in.AcceptAny({"NUMERIC", "DECIMAL"})) {
    return MakeCall(position, "numeric", {std::move(operand)});
  }
  DataType type = ParseType(in);
  const auto* inner = std::get_if<ast::Call>(&operand->node);
  if (inner != nullptr &&
      (inner->name == "regclass" || inner->name == "regnamespace" || inner->name == "regtype")) {
    ast::Call chosen = *inner;
    chosen.name += type.is(TypeKind::kString) ? "_name" : "_oid";
    operand = MakeExpr(operand->position, std::move(chosen));
  }
  return MakeExpr(position, ast::Cast{std::move(operand), std::move(type), is_try});
}

// As `coalesce((SELECT array_agg(e ORDER BY e) FROM (query) elements (e)), ARRAY[])`.
ast::ExprPtr ParseArrayOfQuery(Cursor& in) {
  const Position position = in.PositionOf(in.Take());
  const Cursor::Subtree below(in, 4);
  const ast::QueryPtr rows = ParseBracketedQuery(in);
  const ast::ExprPtr element = MakeExpr(position, ast::ColumnName{{"e"}});
  ast::Call gather{"array_agg", {element}};
  const ast::Query* sorted = rows.get();
  while (sorted->order_by.empty() && std::holds_alternative<ast::QueryPtr>(sorted->body)) {
    sorted = std::get<ast::QueryPtr>(sorted->body).get();
  }
  for (const ast::SortKey& key : sorted->order_by) {
    if (!IsFirstColumn(*sorted, *key.expr)) {
      Fail(ErrorCode::kNotSupported, key.expr->position,
           "ARRAY of a query can be ordered only by its own column. Use array_agg with ORDER BY.");
    }
    gather.order_by.push_back({element, key.descending, key.nulls_first});
  }
  auto from = std::make_shared<ast::Relation>(position);
  from->node = ast::DerivedTable{rows};
  from->alias = "elements";
  from->column_aliases = {"e"};
  const std::shared_ptr<ast::Query> query = SelectAllFrom(from);
  std::get<ast::Select>(query->body).items = {MakeExpr(position, std::move(gather))};
  return MakeCall(
      position, "coalesce",
      {MakeExpr(position, ast::Subquery{.query = query}), MakeCall(position, "array", {})});
}

void SkipCollation(Cursor& in) {
  if (!in.At("COLLATE") || !in.Peek(1).is_name() || in.AtReservedWord(1)) return;
  in.Take();
  in.Accept("PG_CATALOG .");
  const std::string name = AsciiUpper(NameOf(in.Peek()));
  if (name != "DEFAULT" && name != "C" && name != "POSIX") {
    in.Unsupported("A collation other than \"C\"");
  }
  in.Take();
}

}  // namespace tarn::sql::parser
