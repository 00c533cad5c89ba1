// Binds a FROM clause by its kind, and gives it its aliases.

#include <utility>

#include "base/overloaded.h"
#include "sql/binder/relations.h"

namespace tarn::sql::binder {
namespace {

From BindTableName(Binder& binder, const Scope* outer, const ast::TableName& table) {
  if (std::optional<From> cte = ReadCte(binder, outer, table)) return *std::move(cte);
  const Position position = table.name.position;
  const ResolvedTable resolved = binder.tables.Resolve(table, binder.view);
  if (!resolved.view || resolved.restrictions) {
    const BoundTable bound = BindTable(binder, outer, resolved, "", position);
    return {bound.relation, bound.scope};
  }
  return FromQuery(outer, BindView(binder, *resolved.view, position), resolved.name);
}

From BindSource(Binder& binder, const Scope* outer, const ast::Relation& relation) {
  const Position position = relation.position;
  const auto input = [&](const ast::RelationPtr& written) {
    return written ? BindFrom(binder, outer, *written) : From{nullptr, Scope(outer)};
  };
  const auto generated = [&] {
    if (const auto expansion = BindExpansion(binder, outer, relation)) {
      return ExpandedRows(binder, outer, nullptr, *expansion);
    }
    return FromQuery(
        outer, BindTableFunction(binder, std::get<ast::TableFunction>(relation.node), position));
  };
  return std::visit(
      Overloaded{
          [&](const ast::TableName& node) { return BindTableName(binder, outer, node); },
          [&](const ast::TableFunction&) { return generated(); },
          [&](const ast::Unnest&) { return generated(); },
          [&](const ast::DerivedTable& node) {
            return FromQuery(outer, BindQuery(binder, outer, *node.query));
          },
          [&](const ast::Join& node) { return BindJoin(binder, input(node.left), node, position); },
          [&](const ast::LateralView& node) {
            return BindLateralView(binder, input(node.input), node, position);
          },
          [&](const ast::Pivot& node) {
            return BindPivot(binder, input(node.input), node, position);
          },
          [&](const ast::Unpivot& node) {
            return BindUnpivot(binder, input(node.input), node, position);
          }},
      relation.node);
}

void CheckAliasCount(const std::vector<std::string>& aliases, size_t columns, Position position) {
  if (!aliases.empty() && aliases.size() != columns) {
    Fail(ErrorCode::kInvalidArgument, position, "There are {} column names for {} columns.",
         aliases.size(), columns);
  }
}

}  // namespace

std::string NumberedName(size_t place) { return fmt::format("_col{}", place); }

From FromQuery(const Scope* outer, const bound::Query& query,
               const std::vector<std::string>& qualifier) {
  From from{query.relation, Scope(outer)};
  for (size_t i = 0; i < query.ids.size(); ++i) {
    const Field& column = query.columns[i];
    from.scope.Add({.name = column.name,
                    .qualifier = qualifier,
                    .id = query.ids[i],
                    .type = column.type,
                    .is_numbered = column.name == NumberedName(i)});
  }
  return from;
}

void Rename(std::vector<Field>& columns, const std::vector<std::string>& aliases,
            Position position) {
  CheckAliasCount(aliases, columns.size(), position);
  for (size_t i = 0; i < aliases.size(); ++i) columns[i].name = aliases[i];
}

From Aliased(const From& from, const std::string& alias,
             const std::vector<std::string>& column_aliases, Position position) {
  if (alias.empty() && column_aliases.empty()) return from;
  std::vector<ScopeColumn> columns = from.scope.columns();
  std::erase_if(columns, [](const ScopeColumn& column) { return column.needs_qualifier; });
  CheckAliasCount(column_aliases, columns.size(), position);
  for (size_t i = 0; i < column_aliases.size(); ++i) {
    columns[i].name = column_aliases[i];
    columns[i].is_numbered = false;
  }
  From aliased{from.relation, Scope(from.scope.outer())};
  for (ScopeColumn& column : columns) {
    if (!alias.empty()) column.qualifier = {alias};
    aliased.scope.Add(std::move(column));
  }
  return aliased;
}

std::vector<std::string> ColumnAliases(const Binder& binder, const ast::Relation& relation,
                                       const From& from) {
  const std::vector<ScopeColumn>& columns = from.scope.columns();
  if (!binder.dialect.postgres_forms || relation.alias.empty() ||
      !relation.column_aliases.empty() || columns.size() != 1) {
    return relation.column_aliases;
  }
  // In PostgreSQL, the alias of a function that gives plain values names those too.
  const auto* function = std::get_if<ast::TableFunction>(&relation.node);
  const bool is_plain = function != nullptr ? function->name == columns[0].name
                                            : std::holds_alternative<ast::Unnest>(relation.node) &&
                                                  columns[0].is_numbered;
  return is_plain ? std::vector{relation.alias} : relation.column_aliases;
}

std::vector<NamedExpr> VisibleItems(const Scope& scope, Position position) {
  std::vector<NamedExpr> items;
  for (const ScopeColumn& column : scope.columns()) {
    if (column.is_visible()) items.push_back({column.name, column.expr(), position});
  }
  return items;
}

From BindFrom(Binder& binder, const Scope* outer, const ast::Relation& relation) {
  From from = BindSource(binder, outer, relation);
  if (relation.sample) from.relation = BindSample(binder, from.relation, *relation.sample);
  if (relation.alias.empty()) return from;
  return Aliased(from, relation.alias, ColumnAliases(binder, relation, from), relation.position);
}

}  // namespace tarn::sql::binder
