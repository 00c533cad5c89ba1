// Binds the statements that write as queries that give the rows to write.

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "sql/binder/binder_internal.h"
#include "sql/functions/coercion.h"

namespace tarn::sql {
namespace binder {
namespace {

DataType AsStored(const DataType& type) {
  if (type.is(TypeKind::kTinyInt) || type.is(TypeKind::kSmallInt)) return TypeKind::kInt;
  // A column has no length of text, no zone but UTC, and six digits of a second.
  if (type.is(TypeKind::kString) || type.is(TypeKind::kTime) || type.is_timestamp()) {
    return type.kind();
  }
  if (!type.is_nested()) return type;
  std::vector<Field> children;
  for (const Field& child : type.children()) {
    const bool is_key = type.is(TypeKind::kMap) && children.empty();
    children.push_back({child.name, AsStored(child.type), !is_key});
  }
  return DataType::Nested(type.kind(), std::move(children));
}

/// The VALUES that `query` consists of, if it has nothing else.
const ast::Values* AsBareValues(const ast::Query& query) {
  const bool is_bare =
      query.with.empty() && query.order_by.empty() && !query.limit && !query.offset;
  return is_bare ? std::get_if<ast::Values>(&query.body) : nullptr;
}

/// `values`, then the row's identity, for each row of `target` that `where` holds for.
bound::Query SelectRows(Binder& binder, const From& target, const ast::ExprPtr& where,
                        std::vector<NamedExpr> values) {
  for (const ScopeColumn& column : std::span(target.scope.columns()).last(kRowIdColumns)) {
    values.push_back({"", column.expr()});
  }
  bound::Select select{.input = target.relation};
  if (where)
    select.filter = BindCondition(binder, {.name = "WHERE", .scope = &target.scope}, *where);
  return Project(binder, std::move(select), values);
}

bound::Query NewTableRows(Binder& binder, const ast::Query& query) {
  const bound::Query rows = BindQuery(binder, nullptr, query);
  std::vector<NamedExpr> items = ItemsOf(rows, query.position);
  for (NamedExpr& item : items) {
    const DataType type = AsStored(item.expr->type);
    item.expr = bound::Retype(Cast(binder.At(query.position), item.expr, type), type);
  }
  return Project(binder, {.input = rows.relation}, items);
}

bound::Query InsertedRows(Binder& binder, const ast::Insert& insert, const ResolvedTable& target) {
  const std::vector<Field> columns = NamedColumns(target, &ColumnRestriction::insertable);
  const ast::Query& query = *insert.query;

  // PARTITION gives some columns one value for all rows. The query gives the others.
  const Scope nothing(nullptr);
  std::vector<ast::Name> fixed_names;
  std::vector<NamedExpr> fixed_values;
  for (const auto& [column, value] : insert.partition) {
    if (!value) continue;
    const Field& field = columns[FindTargets(columns, {column})[0]];
    const auto given = BindExpr(binder, {.name = "PARTITION", .scope = &nothing}, *value);
    if (given->has_volatile || given->has_subquery) {
      Fail(ErrorCode::kInvalidArgument, value->position, "PARTITION needs a constant.");
    }
    fixed_names.push_back(column);
    fixed_values.push_back(
        {"", Cast(binder.At(value->position), given, field.type), value->position});
  }
  // The query's columns, then the fixed ones.
  const auto find_targets = [&](std::vector<ast::Name> names) {
    const bool gives_the_rest = names.empty();
    for (const Field& column : columns) {
      const auto is_it = [&](const ast::Name& name) {
        return SameName(name.parts[0], column.name);
      };
      if (gives_the_rest && std::ranges::none_of(fixed_names, is_it)) {
        names.push_back({{column.name}, query.position});
      }
    }
    names.insert(names.end(), fixed_names.begin(), fixed_names.end());
    return FindTargets(columns, names);
  };

  std::vector<size_t> targets = find_targets(insert.columns);
  bound::Query rows;
  if (const ast::Values* values = AsBareValues(query); values != nullptr && !insert.by_name) {
    // Each value goes straight to its column's type. By way of a type common to its neighbours it
    // could lose digits.
    CheckWidth(values->rows[0].size(), targets.size() - fixed_names.size(), query.position);
    rows =
        BindValues(binder, nullptr, *values, [&](size_t i, const auto& value, Position position) {
          return Assign(binder.At(position), value, columns[targets[i]]);
        });
  } else {
    rows = BindQuery(binder, nullptr, query);
  }
  if (insert.by_name) {
    std::vector<ast::Name> names;
    names.reserve(rows.columns.size());
    for (const Field& column : rows.columns) names.push_back({{column.name}, query.position});
    targets = find_targets(std::move(names));
  }
  CheckWidth(rows.ids.size(), targets.size() - fixed_names.size(), query.position);
  std::vector<NamedExpr> values = ItemsOf(rows, query.position);
  values.insert(values.end(), fixed_values.begin(), fixed_values.end());
  return Project(binder, {.input = rows.relation},
                 NewRow(binder, target, targets, values, query.position));
}

bound::Query UpdatedRows(Binder& binder, const ast::Update& update, const ResolvedTable& target) {
  const BoundTable from = BindTable(binder, nullptr, target, update.alias);
  auto values = UpdatedRow(binder, {.name = "SET", .scope = &from.scope}, from, update.assignments);
  return SelectRows(binder, from, update.where, std::move(values));
}

bound::Query DeletedRows(Binder& binder, const ast::Delete& statement,
                         const ResolvedTable& target) {
  return SelectRows(binder, BindTable(binder, nullptr, target, statement.alias), statement.where,
                    {});
}

}  // namespace
}  // namespace binder

bound::Query BindNewTable(const BindOptions& options, const ast::Query& query) {
  return binder::BindStatement(
      options, [&](binder::Binder& binder) { return binder::NewTableRows(binder, query); });
}

bound::Query BindInsert(const BindOptions& options, const ast::Insert& insert,
                        const ResolvedTable& target) {
  return binder::BindStatement(options, [&](binder::Binder& binder) {
    return binder::InsertedRows(binder, insert, target);
  });
}

bound::Query BindUpdate(const BindOptions& options, const ast::Update& update,
                        const ResolvedTable& target) {
  return binder::BindStatement(
      options, [&](binder::Binder& binder) { return binder::UpdatedRows(binder, update, target); });
}

bound::Query BindDelete(const BindOptions& options, const ast::Delete& statement,
                        const ResolvedTable& target) {
  return binder::BindStatement(options, [&](binder::Binder& binder) {
    return binder::DeletedRows(binder, statement, target);
  });
}

}  // namespace tarn::sql
