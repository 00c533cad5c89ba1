// Binds Spark's pipe syntax. Each step is given the scope of the one before, aliases and all.

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "sql/binder/relations.h"
#include "sql/functions/datetime/comparisons.h"

namespace tarn::sql::binder {
namespace {

template <typename Node>
ast::ExprPtr Written(Position position, Node node) {
  return std::make_shared<const ast::Expr>(position, std::move(node));
}

/// The FROM clause of a query that is no more than `SELECT * FROM …`.
const ast::Relation* AsBareFrom(const ast::Query& query) {
  const auto* select = std::get_if<ast::Select>(&query.body);
  if (select == nullptr || select->items.size() != 1 || select->distinct || select->where ||
      select->group_by || select->having || SortsOrCuts(query)) {
    return nullptr;
  }
  const auto* star = std::get_if<ast::Star>(&select->items[0]->node);
  const bool is_all =
      star != nullptr && star->qualifier.empty() && star->except.empty() && !star->base;
  return is_all ? select->from.get() : nullptr;
}

/// A column that `select` passes on keeps the name of its table.
From Select(Binder& binder, const From& input, const ast::Select& select, Position position) {
  const bound::Query query = BindSelectOver(binder, input, select, {position});
  const auto& outputs = std::get<bound::Select>(query.relation->node).outputs;
  From result{query.relation, Scope(input.scope.outer())};
  for (size_t i = 0; i < outputs.size(); ++i) {
    ScopeColumn column{query.columns[i].name, {}, query.ids[i], query.columns[i].type};
    for (const ScopeColumn& source : input.scope.columns()) {
      if (source.name == column.name && !source.qualifier.empty() &&
          bound::Same(*source.expr(), *outputs[i].expr)) {
        column.qualifier = source.qualifier;
      }
    }
    result.scope.Add(std::move(column));
  }
  return result;
}

From Extend(Binder& binder, const From& input, const ast::pipe::Extend& extend, Position position) {
  ast::Select select{.items = extend.items};
  select.items.insert(select.items.begin(), Written(position, ast::Star{}));
  return Select(binder, input, select, position);
}

/// Each new value sees those before it.
From Set(Binder& binder, From rows, const ast::pipe::Set& set) {
  for (const ast::ExprPtr& item : set.items) {
    const std::span name(&std::get<ast::Alias>(item->node).name, 1);
    const auto match = rows.scope.Find(name, item->position);
    if (!match) rows.scope.FailUnknown(name, item->position);
    const bound::Output value{
        binder.NewColumn(),
        BindSelected(binder, {.name = "SET", .scope = &rows.scope, .allows_windows = true},
                     *std::get<ast::Alias>(item->node).expr)};
    Scope scope(rows.scope.outer());
    for (const ScopeColumn& column : rows.scope.columns()) {
      scope.Add(&column == match->column ? ScopeColumn{name[0], {}, value.id, value.expr->type}
                                         : column);
    }
    rows = {bound::MakeRelation(
                bound::Select{.input = rows.relation, .keeps_input = true, .outputs = {value}}),
            std::move(scope)};
  }
  return rows;
}

From Where(Binder& binder, const From& input, const ast::Expr& condition) {
  const auto filter = WithDatetimeBounds(
      BindCondition(binder, {.name = "WHERE", .scope = &input.scope}, condition));
  return {bound::MakeRelation(
              bound::Select{.input = input.relation, .filter = filter, .keeps_input = true}),
          input.scope};
}

/// The keys come first in the result. A number among them counts the columns of the input.
From Aggregate(Binder& binder, const From& input, const ast::pipe::Aggregate& aggregate,
               Position position) {
  std::vector<ScopeColumn> visible = input.scope.columns();
  std::erase_if(visible, [](const ScopeColumn& column) { return !column.is_visible(); });
  const std::vector<NamedExpr> columns = VisibleItems(input.scope, position);
  ast::Select select;
  ast::GroupBy& group_by = select.group_by.emplace();
  for (ast::ExprPtr key : aggregate.keys) {
    if (const NamedExpr* found = FindOrdinal({.name = "GROUP BY", .aliases = columns}, *key)) {
      const ScopeColumn& column = visible[found - columns.data()];
      ast::ColumnName name{column.qualifier};
      name.parts.push_back(column.name);
      key = Written(key->position, std::move(name));
    }
    select.items.push_back(key);
    group_by.keys.push_back(Written(
        key->position, ast::Literal{TypeKind::kInt, static_cast<int64_t>(select.items.size())}));
  }
  select.items.insert(select.items.end(), aggregate.items.begin(), aggregate.items.end());
  return Select(binder, input, select, position);
}

From Order(Binder& binder, const From& input, const ast::Query& query) {
  const std::vector<NamedExpr> columns = VisibleItems(input.scope, query.position);
  bound::Select select{
      .input = input.relation,
      .keeps_input = true,
      .order = BindOrder(
          binder, {.scope = &input.scope, .allows_windows = true, .aliases = columns}, query)};
  FinishOrder(binder, query, select);
  return {bound::MakeRelation(std::move(select)), input.scope};
}

[[gnu::noinline]] From BindStep(Binder& binder, const From& input, const ast::Piped& piped,
                                Position position) {
  namespace pipe = ast::pipe;
  return std::visit(
      Overloaded{
          [&](const ast::Select& step) { return Select(binder, input, step, position); },
          [&](const pipe::Extend& step) { return Extend(binder, input, step, position); },
          [&](const pipe::Set& step) { return Set(binder, input, step); },
          [&](const pipe::Drop& step) {
            const ast::ExprPtr rest = Written(position, ast::Star{.except = step.columns});
            return Select(binder, input, {.items = {rest}}, position);
          },
          [&](const pipe::As& step) { return Aliased(input, step.alias, {}, position); },
          [&](const pipe::Where& step) { return Where(binder, input, *step.condition); },
          [&](const pipe::Aggregate& step) { return Aggregate(binder, input, step, position); },
          [&](const pipe::Order&) { return input; },
          [&](const ast::Join& step) { return BindJoin(binder, input, step, position); },
          [&](const ast::Pivot& step) { return BindPivot(binder, input, step, position); },
          [&](const ast::Unpivot& step) { return BindUnpivot(binder, input, step, position); },
          [&](const ast::Sample& step) {
            return From{BindSample(binder, input.relation, step), input.scope};
          }},
      piped.step);
}

From BindInput(Binder& binder, const Scope* outer, const ast::Query& query);

From BindSteps(Binder& binder, const Scope* outer, const ast::Query& query) {
  const auto& piped = std::get<ast::Piped>(query.body);
  From rows = BindStep(binder, BindInput(binder, outer, *piped.input), piped, query.position);
  if (!SortsOrCuts(query)) return rows;
  return Order(binder, rows, query);
}

From BindInput(Binder& binder, const Scope* outer, const ast::Query& query) {
  if (std::holds_alternative<ast::Piped>(query.body)) return BindSteps(binder, outer, query);
  if (const ast::Relation* from = AsBareFrom(query)) return BindFrom(binder, outer, *from);
  return FromQuery(outer, BindQuery(binder, outer, query));
}

}  // namespace

bound::Query BindPiped(Binder& binder, const Scope* outer, const ast::Query& query) {
  const From rows = BindSteps(binder, outer, query);
  return Project(binder, {.input = rows.relation}, VisibleItems(rows.scope, query.position));
}

}  // namespace tarn::sql::binder
