// Binds a whole query by the kind of its body.

#include <utility>

#include "sql/binder/relations.h"
#include "sql/functions/coercion.h"

namespace tarn::sql::binder {
namespace {

bound::Query BindSetOperation(Binder& binder, const Scope* outer,
                              const ast::SetOperation& operation, Position position) {
  std::vector<bound::Query> operands;
  operands.reserve(operation.operands.size());
  for (const ast::QueryPtr& operand : operation.operands) {
    operands.push_back(BindQuery(binder, outer, *operand));
  }
  return Combine(binder, operation, operands, position);
}

/// The values of one row of VALUES.
std::vector<NamedExpr> BindRow(Binder& binder, const Clause& clause, const ast::Values& values,
                               const std::vector<ast::ExprPtr>& written) {
  std::vector<NamedExpr> cells;
  for (const ast::ExprPtr& cell : written) {
    const bound::ExprPtr value = BindExpr(binder, clause, *cell);
    if (!values.is_bare || !value->type.is(TypeKind::kStruct) ||
        !RulesOf(binder).values_spread_structs) {
      cells.push_back({.expr = value, .position = cell->position});
      continue;
    }
    for (size_t i = 0; i < value->type.children().size(); ++i) {
      cells.push_back({.expr = bound::StructField(value, i), .position = cell->position});
    }
  }
  return cells;
}

/// The SELECT that `query` is, if it has nothing else but brackets.
const ast::Select* AsBareSelect(const ast::Query& query) {
  if (!query.with.empty() || SortsOrCuts(query)) return nullptr;
  const auto* inner = std::get_if<ast::QueryPtr>(&query.body);
  return inner != nullptr ? AsBareSelect(**inner) : std::get_if<ast::Select>(&query.body);
}

/// The columns of `body` that its first SELECT wrote as `t.c`, under those names.
Scope QualifiedColumns(const Scope* outer, const bound::Query& body, const ast::Query& query) {
  Scope scope(outer);
  const ast::Query* first = &query;
  while (const auto* operation = std::get_if<ast::SetOperation>(&first->body)) {
    first = operation->operands[0].get();
  }
  const ast::Select* select = AsBareSelect(*first);
  if (select == nullptr || select->items.size() != body.ids.size()) return scope;
  for (size_t i = 0; i < body.ids.size(); ++i) {
    const auto* name = std::get_if<ast::ColumnName>(&select->items[i]->node);
    if (name == nullptr || name->parts.size() < 2) continue;
    scope.Add({.name = name->parts.back(),
               .qualifier = {name->parts.begin(), name->parts.end() - 1},
               .id = body.ids[i],
               .type = body.columns[i].type,
               .needs_qualifier = true});
  }
  return scope;
}

/// ORDER BY, LIMIT and OFFSET over a body that is no SELECT.
bound::Query SortAndCut(Binder& binder, const Scope* outer, const bound::Query& body,
                        const ast::Query& query) {
  if (!SortsOrCuts(query)) return body;
  const std::vector<NamedExpr> items = ItemsOf(body, query.position);
  const Scope scope = QualifiedColumns(outer, body, query);
  bound::Select select{
      .input = body.relation,
      .order =
          BindOrder(binder, {.scope = &scope, .allows_windows = true, .aliases = items}, query)};
  FinishOrder(binder, query, select);
  return Project(binder, std::move(select), items);
}

}  // namespace

const QueryRules& RulesOf(const Binder& binder) {
  static constexpr QueryRules kSpark = {.recursion_limit = 100,
                                        .counts_first_level = true,
                                        .grouping_needs_sets = true,
                                        .star_has_merged_columns = true};
  static constexpr QueryRules kTrino = {
      .recursion_limit = 10, .totals_empty_input = true, .values_spread_structs = true};
  return binder.dialect.syntax == Syntax::kTrino ? kTrino : kSpark;
}

bound::Query BindBody(Binder& binder, const Scope* outer, const ast::Query& query) {
  const auto* select = std::get_if<ast::Select>(&query.body);
  // Brackets hide no column from ORDER BY.
  if (const auto* inner = std::get_if<ast::QueryPtr>(&query.body)) select = AsBareSelect(**inner);
  if (select != nullptr) return BindSelect(binder, outer, *select, query);
  if (std::holds_alternative<ast::Piped>(query.body)) return BindPiped(binder, outer, query);
  bound::Query body;
  if (const auto* values = std::get_if<ast::Values>(&query.body)) {
    body = BindValues(binder, outer, *values, nullptr);
  } else if (const auto* operation = std::get_if<ast::SetOperation>(&query.body)) {
    body = BindSetOperation(binder, outer, *operation, query.position);
  } else {
    body = BindQuery(binder, outer, *std::get<ast::QueryPtr>(query.body));
  }
  return SortAndCut(binder, outer, body, query);
}

bound::Query BindValues(Binder& binder, const Scope* outer, const ast::Values& values,
                        const CellConverter& convert) {
  const Scope nothing(outer);
  const Clause clause{.name = "VALUES", .scope = &nothing};
  bound::Values node;
  for (const std::vector<ast::ExprPtr>& written : values.rows) {
    auto& row = node.rows.emplace_back();
    const std::vector<NamedExpr> cells = BindRow(binder, clause, values, written);
    if (node.rows.size() > 1 && cells.size() != node.rows[0].size()) {
      Fail(ErrorCode::kTypeMismatch, written[0]->position,
           "This row of VALUES has {} values, but the first has {}.", cells.size(),
           node.rows[0].size());
    }
    for (const NamedExpr& cell : cells) {
      row.push_back(convert ? convert(row.size(), cell.expr, cell.position) : cell.expr);
    }
  }
  bound::Query query;
  const Position position = values.rows[0][0]->position;
  for (const DataType& type : UnifyColumns(binder, node.rows, "VALUES", position)) {
    const size_t place = query.ids.size();
    query.ids.push_back(binder.NewColumn());
    query.columns.push_back({binder.dialect.numbers_unnamed_columns
                                 ? NumberedName(place)
                                 : fmt::format("col{}", place + 1),
                             type});
  }
  node.columns = query.ids;
  query.relation = bound::MakeRelation(std::move(node));
  return query;
}

bound::Query Project(Binder& binder, bound::Select select, std::span<const NamedExpr> items) {
  bound::Query query;
  for (const NamedExpr& item : items) {
    query.ids.push_back(binder.NewColumn());
    query.columns.push_back({item.name, item.expr->type});
    select.outputs.push_back({query.ids.back(), item.expr});
  }
  query.relation = bound::MakeRelation(std::move(select));
  return query;
}

std::vector<NamedExpr> ItemsOf(const bound::Query& query, Position position) {
  std::vector<NamedExpr> items;
  items.reserve(query.ids.size());
  for (size_t i = 0; i < query.ids.size(); ++i) {
    items.push_back({query.columns[i].name, query.column(i), position});
  }
  return items;
}

bound::Query BindQuery(Binder& binder, const Scope* outer, const ast::Query& query) {
  if (query.with.empty()) return BindBody(binder, outer, query);
  return WithCtes(binder, outer, query.with, [&] { return BindBody(binder, outer, query); });
}

}  // namespace tarn::sql::binder

namespace tarn::sql {

bound::Query BindQuery(const BindOptions& options, const ast::Query& query) {
  return binder::BindStatement(
      options, [&](binder::Binder& binder) { return binder::BindQuery(binder, nullptr, query); });
}

bound::Query BindConstant(const BindOptions& options, const ast::Expr& expr, const DataType& type,
                          std::string_view what) {
  binder::Binder binder(options);
  const binder::Scope nothing(nullptr);
  const Site site = binder.At(expr.position);
  const bound::ExprPtr value = BindExpr(binder, {.name = what, .scope = &nothing}, expr);
  if (value->has_volatile ||
      (type.is_integral() && value->type.is_numeric() && !value->type.is_integral())) {
    Fail(ErrorCode::kInvalidArgument, expr.position, "{} needs a constant of type {}.", what, type);
  }
  // A number of seconds stands for a time where the dialect can cast it.
  const binder::NamedExpr item{.expr = type.is_timestamp() ? Cast(site, value, type)
                                                           : Coerce(site, value, type, what)};
  return Project(binder, {}, {&item, 1});
}

}  // namespace tarn::sql
