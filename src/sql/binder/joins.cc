// Binds joins.

#include <algorithm>
#include <utility>

#include "sql/binder/relations.h"
#include "sql/bound/rewrite.h"

namespace tarn::sql::binder {
namespace {

using ast::JoinKind;

/// The columns of the two sides that USING or NATURAL makes equal.
using JoinKey = std::pair<const ScopeColumn*, const ScopeColumn*>;

std::vector<JoinKey> FindJoinKeys(const ast::Join& join, const Scope& left, const Scope& right,
                                  Position position) {
  std::vector<ast::Name> names = join.using_columns;
  if (join.natural) {
    for (const ScopeColumn& column : left.columns()) {
      if (column.needs_qualifier || !right.Find({&column.name, 1}, position)) continue;
      names.push_back({{column.name}, position});
    }
  }
  std::vector<JoinKey> keys;
  for (const ast::Name& name : names) {
    const auto find = [&](const Scope& side) {
      const auto match = side.Find(name.parts, name.position);
      if (!match || match->parts_used != name.parts.size()) {
        side.FailUnknown(name.parts, name.position);
      }
      return match->column;
    };
    keys.emplace_back(find(left), find(right));
  }
  return keys;
}

/// Adds the columns of one side. Only a qualifier reaches its `keys`, unless `scope` has them.
void AddSide(Scope& scope, const Scope& side, const std::vector<JoinKey>& keys,
             const ScopeColumn* JoinKey::* which) {
  for (const JoinKey& key : keys) {
    ScopeColumn hidden = *(key.*which);
    hidden.needs_qualifier = true;
    const auto is_it = [&](const ScopeColumn& column) {
      return column.id == hidden.id && column.qualifier == hidden.qualifier;
    };
    if (std::ranges::none_of(scope.columns(), is_it)) scope.Add(std::move(hidden));
  }
  for (const ScopeColumn& column : side.columns()) {
    if (std::ranges::count(keys, &column, which) == 0) scope.Add(column);
  }
}

bool IsLateral(const ast::Relation& relation) {
  if (const auto* table = std::get_if<ast::DerivedTable>(&relation.node)) return table->lateral;
  if (const auto* call = std::get_if<ast::TableFunction>(&relation.node)) return call->lateral;
  return std::holds_alternative<ast::Unnest>(relation.node);
}

bool MatchesAll(const ast::Join& join) {
  if (!join.on) return !join.natural && join.using_columns.empty();
  const auto* literal = std::get_if<ast::Literal>(&join.on->node);
  return literal != nullptr && literal->value == Value(true);
}

/// Whether `relation` is one generator that may give no rows, or a query of nothing else.
bool IsBareGenerator(const Binder& binder, const ast::Relation& relation) {
  const auto may_give_none = [&](const std::string& name) {
    return IsGenerator(binder, name) && name != "stack" && name != "json_tuple" &&
           !name.ends_with("_outer");
  };
  if (const auto* call = std::get_if<ast::TableFunction>(&relation.node)) {
    return may_give_none(call->name);
  }
  const auto* table = std::get_if<ast::DerivedTable>(&relation.node);
  const auto* select = table != nullptr ? std::get_if<ast::Select>(&table->query->body) : nullptr;
  if (select == nullptr || select->from || select->items.size() != 1) return false;
  const auto* call = std::get_if<ast::Call>(&Unaliased(*select->items[0]).node);
  return call != nullptr && may_give_none(call->name);
}

struct RightSide : From {
  /// Whether its rows are made from those of the left side, and already have their columns.
  bool holds_left = false;
  bool reads_left = false;
};

RightSide BindRight(Binder& binder, const From& left, const ast::Join& join, Position position) {
  const ast::Relation& right = *join.right;
  if (!IsLateral(right)) return {BindFrom(binder, left.scope.outer(), right)};

  const bool is_left = join.kind == JoinKind::kLeft;
  // Spark runs this as an inner join, which nobody who writes it means.
  if (is_left && !join.on && MatchesAll(join) && IsBareGenerator(binder, right)) {
    Fail(ErrorCode::kNotSupported, position,
         "LEFT JOIN LATERAL of a generator with no condition is not supported. Add ON true.");
  }
  // This streams, where a lateral join would first gather the distinct arrays.
  if (!right.sample && (join.kind == JoinKind::kInner || (is_left && MatchesAll(join)))) {
    if (auto expansion = BindExpansion(binder, &left.scope, right)) {
      if (is_left) expansion->KeepEmpty(binder);
      const From rows = ExpandedRows(binder, &left.scope, left.relation, *expansion);
      return {Aliased(rows, right.alias, ColumnAliases(binder, right, rows), right.position),
              /*holds_left=*/true};
    }
  }
  RightSide side{{nullptr, Scope(nullptr)}};
  const auto read = binder.OuterColumnsOf([&] { side = {BindFrom(binder, &left.scope, right)}; });
  side.reads_left = std::ranges::any_of(left.scope.columns(), [&](const ScopeColumn& column) {
    return std::ranges::count(read, column.id) > 0;
  });
  if (side.reads_left && join.kind != JoinKind::kInner && !is_left) {
    Fail(ErrorCode::kNotSupported, position, "LATERAL works only with inner and left joins.");
  }
  return side;
}

/// DuckDB takes few subqueries in the condition of an outer join, so each that reads only one side
/// is computed on that side.
void HoistSubqueries(Binder& binder, const Scope& left, const Scope& right, bound::Join& join) {
  bound::Select on_left{.input = join.left, .keeps_input = true};
  bound::Select on_right{.input = join.right, .keeps_input = true};
  join.condition = bound::Rewriter([&](const bound::ExprPtr& expr) -> bound::ExprPtr {
    // A subquery reads no parameter of a lambda that a translation has put it in, so it may leave.
    if (!expr->has_subquery) return expr;
    if (expr->kind != bound::ExprKind::kSubquery || expr->has_volatile) return nullptr;
    const auto is_read = [&](const ScopeColumn& column) { return bound::Reads(*expr, column.id); };
    const bool reads_left = std::ranges::any_of(left.columns(), is_read);
    if (reads_left && std::ranges::any_of(right.columns(), is_read)) return nullptr;
    auto& outputs = (reads_left ? on_left : on_right).outputs;
    return bound::Column(outputs.emplace_back(binder.NewColumn(), expr).id, expr->type);
  })(join.condition);
  if (!on_left.outputs.empty()) join.left = bound::MakeRelation(std::move(on_left));
  if (!on_right.outputs.empty()) join.right = bound::MakeRelation(std::move(on_right));
}

bound::RelationPtr JoinRows(Binder& binder, JoinKind kind, const From& left, const RightSide& right,
                            const bound::ExprPtr& condition) {
  if (!right.holds_left && !right.reads_left) {
    bound::Join join{kind, left.relation, right.relation, condition};
    if (kind != JoinKind::kInner && condition)
      HoistSubqueries(binder, left.scope, right.scope, join);
    return bound::MakeRelation(std::move(join));
  }
  // DuckDB's outer lateral join takes only comparisons, but its right side takes any filter.
  bound::RelationPtr rows = right.relation;
  if (condition) {
    rows =
        bound::MakeRelation(bound::Select{.input = rows, .filter = condition, .keeps_input = true});
  }
  return right.holds_left ? rows : bound::MakeRelation(bound::Join{kind, left.relation, rows});
}

}  // namespace

From BindJoin(Binder& binder, const From& left, const ast::Join& join, Position position) {
  const RightSide right = BindRight(binder, left, join, position);

  // USING puts one column for each key first, and hides the two that it came from.
  Scope scope(left.scope.outer());
  bound::Select merged{.keeps_input = true};
  std::vector<bound::ExprPtr> conditions;
  const std::vector<JoinKey> keys = FindJoinKeys(join, left.scope, right.scope, position);
  for (const auto& [from_left, from_right] : keys) {
    conditions.push_back(Apply(binder, "=", {from_left->expr(), from_right->expr()}, position));
    ScopeColumn key = join.kind == JoinKind::kRight ? *from_right : *from_left;
    if (!RulesOf(binder).star_has_merged_columns) key.qualifier.clear();
    if (join.kind == JoinKind::kFull ||
        (binder.dialect.semantics().using_unifies_types && from_left->type != from_right->type)) {
      const auto either =
          Apply(binder, "coalesce", {from_left->expr(), from_right->expr()}, position);
      key = {.name = key.name, .id = binder.NewColumn(), .type = either->type};
      merged.outputs.push_back({key.id, either});
    }
    scope.Add(std::move(key));
  }
  AddSide(scope, left.scope, keys, &JoinKey::first);
  Scope left_only = scope;
  AddSide(scope, right.scope, keys, &JoinKey::second);
  if (join.on) {
    conditions.push_back(BindCondition(binder, {.name = "ON", .scope = &scope}, *join.on));
  }

  bound::ExprPtr condition;
  if (!conditions.empty()) {
    condition = conditions.size() == 1 ? conditions[0] : Apply(binder, "and", conditions, position);
  }
  merged.input = JoinRows(binder, join.kind, left, right, condition);
  const bool keeps_right = join.kind != JoinKind::kSemi && join.kind != JoinKind::kAnti;
  return {merged.outputs.empty() ? merged.input : bound::MakeRelation(merged),
          keeps_right ? std::move(scope) : std::move(left_only)};
}

}  // namespace tarn::sql::binder
