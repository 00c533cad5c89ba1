// Binds one SELECT, clause by clause.

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/text.h"
#include "sql/ast/printer.h"
#include "sql/binder/grouping.h"
#include "sql/binder/relations.h"
#include "sql/bound/rewrite.h"
#include "sql/functions/datetime/comparisons.h"

namespace tarn::sql::binder {
namespace {

/// Each generator is a step over the one before.
constexpr size_t kMaxGenerators = 100;

struct SelectList {
  std::vector<NamedExpr> items;
  /// What makes the rows that its generators give, after grouping and before windows.
  std::vector<Expansion> generators;
};

/// Empty if the dialect numbers such a column.
std::string OwnName(Binder& binder, const Clause& clause, const ast::Expr& item) {
  const bool numbers = binder.dialect.numbers_unnamed_columns;
  if (const auto* column = std::get_if<ast::ColumnName>(&item.node)) {
    if (IsKnownName(binder, clause, column->parts, item.position)) return ast::ColumnNameFor(item);
    // It is a function that needs no brackets.
    std::string name = AsciiLower(column->parts[0]);
    if (name == "grouping__id") return name;
    return numbers ? "" : fmt::format("{}()", name == "user" ? "current_user" : name);
  }
  if (!numbers) return ast::ColumnNameFor(item);
  const auto* access = std::get_if<ast::FieldAccess>(&item.node);
  return access != nullptr ? access->field : "";
}

/// PostgreSQL's generators give one column, which is a row if they have several. Those of a select
/// list advance side by side. `access`, if not null, takes a field of that row.
NamedExpr BindSetReturning(Binder& binder, const Clause& clause, const ast::Call& call,
                           const ast::FieldAccess* access, Position position,
                           std::vector<Expansion>& generators) {
  const Expansion added = BindGenerator(binder, clause, call, position);
  Expansion& all = generators.empty() ? generators.emplace_back() : generators[0];
  all.values.push_back(added.values[0]);
  all.arrays.push_back(added.arrays[0]);
  all.columns.push_back(added.columns[0]);
  const bound::Output& rows = added.arrays[0];
  const bound::ExprPtr value = added.columns.size() == 1
                                   ? added.columns[0].expr
                                   : bound::Column(rows.id, rows.expr->type.element());
  if (access == nullptr) return {call.name, value, position};
  return {access->field, BindField(binder, value, access->field, position), position};
}

/// The columns that one item gives, before any alias.
std::vector<NamedExpr> BindItem(Binder& binder, const Clause& clause, const ast::Expr& item,
                                bool needs_name, std::vector<Expansion>& generators) {
  if (const auto* star = std::get_if<ast::Star>(&item.node)) {
    return ExpandStar(binder, clause, *star, item.position);
  }
  const bool is_postgres = binder.dialect.postgres_forms;
  const auto* access = is_postgres ? std::get_if<ast::FieldAccess>(&item.node) : nullptr;
  const auto* call = std::get_if<ast::Call>(access != nullptr ? &access->base->node : &item.node);
  if (call != nullptr && IsGenerator(binder, call->name)) {
    if (is_postgres) {
      return {BindSetReturning(binder, clause, *call, access, item.position, generators)};
    }
    if (generators.size() == kMaxGenerators) {
      Fail(ErrorCode::kLimitExceeded, item.position,
           "A select list may hold at most {} generators.", kMaxGenerators);
    }
    return generators.emplace_back(BindGenerator(binder, clause, *call, item.position)).columns;
  }
  return {{needs_name ? OwnName(binder, clause, item) : "", BindSelected(binder, clause, item),
           item.position}};
}

void ApplyAlias(std::vector<NamedExpr>& columns, const ast::Alias& alias, Position position) {
  const std::vector<std::string> names =
      alias.names.empty() ? std::vector{alias.name} : alias.names;
  std::vector<Field> fields(columns.size());
  Rename(fields, names, position);
  for (size_t i = 0; i < columns.size(); ++i) columns[i] = {names[i], columns[i].expr, position};
}

SelectList BindItems(Binder& binder, Clause clause, const ast::Select& select) {
  SelectList list;
  std::vector<NamedExpr> aliases;
  for (const ast::ExprPtr& item : select.items) {
    const auto* alias = std::get_if<ast::Alias>(&item->node);
    const size_t generators = list.generators.size();
    std::vector<NamedExpr> columns =
        BindItem(binder, clause, Unaliased(*item), alias == nullptr, list.generators);
    if (alias != nullptr) ApplyAlias(columns, *alias, item->position);
    // Later items may use these by their names.
    if (alias != nullptr || list.generators.size() > generators) {
      aliases.insert(aliases.end(), columns.begin(), columns.end());
      clause.aliases = aliases;
    }
    for (NamedExpr& column : columns) {
      if (column.name.empty() && binder.dialect.numbers_unnamed_columns) {
        column.name = NumberedName(list.items.size());
      }
      list.items.push_back(std::move(column));
    }
  }
  if (list.items.empty()) {
    Fail(ErrorCode::kNotSupported, select.items[0]->position, "The query would have no columns.");
  }
  return list;
}

bool HasAggregate(const SelectList& list, const std::vector<bound::SortKey>& order) {
  const auto has_aggregate = [](const auto& holder) { return holder.expr->has_aggregate; };
  return std::ranges::any_of(list.items, has_aggregate) ||
         std::ranges::any_of(order, has_aggregate) ||
         std::ranges::any_of(list.generators, [&](const Expansion& generator) {
           return std::ranges::any_of(generator.values, has_aggregate);
         });
}

/// Makes the generators read the groups. Throws if the groups or `having` read the generators.
void LiftGenerators(Grouping& grouping, const bound::ExprPtr& having,
                    std::vector<Expansion>& generators) {
  // A generator may aggregate what those before it give.
  for (Expansion& generator : std::views::reverse(generators)) {
    if (std::ranges::any_of(generator.arrays, [&](const bound::Output& element) {
          return grouping.Reads(element.id) || (having && bound::Reads(*having, element.id));
        })) {
      Fail(ErrorCode::kInvalidGrouping, generator.columns[0].position,
           "A generator in the select list runs after grouping. To group or aggregate what it "
           "gives, use LATERAL VIEW.");
    }
    for (bound::Output& value : generator.values) {
      value.expr = grouping.Lift(value.expr, generator.columns[0].position);
    }
  }
}

/// Sorts above the select list, so that a key which is also an item is computed once.
bound::Query ProjectSorted(Binder& binder, bound::Select select, std::span<const NamedExpr> items,
                           std::vector<bound::SortKey> order, const ast::Query& query) {
  const bool distinct = select.distinct;
  select.keeps_input = !distinct;
  const bound::Query computed = Project(binder, std::move(select), items);

  bound::Rewriter over_items([&](const bound::ExprPtr& expr) -> bound::ExprPtr {
    for (size_t i = 0; i < items.size(); ++i) {
      if (bound::Same(*items[i].expr, *expr)) return computed.column(i);
    }
    if (distinct && expr->kind != bound::ExprKind::kLambda && !expr->columns.empty()) {
      Fail(ErrorCode::kInvalidGrouping, query.order_by[0].expr->position,
           "With SELECT DISTINCT, ORDER BY can use only what is in the select list.");
    }
    return nullptr;
  });
  for (bound::SortKey& key : order) key.expr = over_items(key.expr);

  bound::Select sorted{.input = computed.relation, .order = std::move(order)};
  FinishOrder(binder, query, sorted);
  return Project(binder, std::move(sorted), ItemsOf(computed, query.position));
}

}  // namespace

const ast::Expr& Unaliased(const ast::Expr& expr) {
  const auto* alias = std::get_if<ast::Alias>(&expr.node);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is part of a statement's tree.
  return alias != nullptr ? *alias->expr : expr;
}

bound::Query BindSelectOver(Binder& binder, const From& from, const ast::Select& select,
                            const ast::Query& query) {
  if (auto windowed = BindTimeWindows(binder, from, select, query)) return *std::move(windowed);
  bound::Select rows{.input = from.relation};
  if (select.where) {
    rows.filter = WithDatetimeBounds(
        BindCondition(binder, {.name = "WHERE", .scope = &from.scope}, *select.where));
  }

  Clause clause{.name = "the select list",
                .scope = &from.scope,
                .allows_aggregates = true,
                .allows_windows = true,
                .windows = select.windows};
  SelectList list = BindItems(binder, clause, select);
  std::vector<NamedExpr>& items = list.items;
  clause.aliases = items;
  Grouping grouping(binder, clause, select.group_by ? &*select.group_by : nullptr);
  std::vector<bound::SortKey> order = BindOrder(binder, clause, query);

  if (select.group_by || select.having || HasAggregate(list, order)) {
    const bound::ExprPtr having =
        select.having ? grouping.BindHaving(clause, *select.having) : nullptr;
    for (NamedExpr& item : items) item.expr = grouping.Lift(item.expr, item.position);
    for (bound::SortKey& key : order) {
      key.expr = grouping.Lift(key.expr, query.order_by[0].expr->position);
    }
    LiftGenerators(grouping, having, list.generators);
    rows = {.input = grouping.Finish(std::move(rows)), .filter = having};
  }
  for (const Expansion& generator : list.generators) rows = {.input = Expand(rows, generator)};

  rows.distinct = select.distinct;
  for (NamedExpr& item : items) {
    if (select.distinct) item.expr = DistinctKey(binder, item.expr, "DISTINCT", item.position);
  }
  if (!order.empty()) return ProjectSorted(binder, std::move(rows), items, std::move(order), query);
  FinishOrder(binder, query, rows);
  return Project(binder, std::move(rows), items);
}

bound::Query BindSelect(Binder& binder, const Scope* outer, const ast::Select& select,
                        const ast::Query& query) {
  const From from =
      select.from ? BindFrom(binder, outer, *select.from) : From{nullptr, Scope(outer)};
  return BindSelectOver(binder, from, select, query);
}

}  // namespace tarn::sql::binder
