// Binds WITH, and the names that it defines.

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/text.h"
#include "sql/binder/relations.h"
#include "sql/functions/coercion.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql::binder {
namespace {

/// Rows that multiply at each level would fill the disk long before the last level.
constexpr int64_t kMaxRowsInLevel = 10'000'000;

/// The rows of a recursive CTE have one more column, last, which counts the steps that led to them.
bound::CteScan Scan(Binder& binder, const VisibleCte& cte) {
  bound::CteScan scan{cte.number};
  scan.columns.resize(cte.columns.size() + (cte.is_recursing ? 1 : 0));
  for (bound::ColumnId& id : scan.columns) id = binder.NewColumn();
  return scan;
}

bound::Query RowsOf(Binder& binder, const VisibleCte& cte) {
  const bound::CteScan scan = Scan(binder, cte);
  bound::Query rows{bound::MakeRelation(scan), scan.columns, cte.columns};
  rows.ids.resize(cte.columns.size());
  return rows;
}

/// The columns of `step`, in the types of the first rows. Gives `columns` any greater lengths.
std::vector<NamedExpr> FitStep(Binder& binder, const bound::Query& step,
                               std::vector<Field>& columns, Position position) {
  if (step.ids.size() != columns.size()) {
    Fail(ErrorCode::kTypeMismatch, position,
         "The queries of UNION must have equally many columns, but the first has {} and this has "
         "{}.",
         columns.size(), step.ids.size());
  }
  const Site site = binder.At(position);
  std::vector<NamedExpr> items = ItemsOf(step, position);
  for (size_t i = 0; i < items.size(); ++i) {
    const std::optional<DataType> common = CommonType(site, columns[i].type, items[i].expr->type);
    if (!common || *common != columns[i].type) {
      Fail(ErrorCode::kTypeMismatch, position,
           "Column {} starts as {}, but the recursive step gives {}. Cast one to the other.",
           columns[i].name, TypeName(site, columns[i].type), TypeName(site, items[i].expr->type));
    }
    columns[i].type = *common;
    items[i].expr = Cast(site, items[i].expr, *common);
  }
  return items;
}

/// `items` for each row of `step`, and then its count of steps, which fails beyond the limits.
bound::RelationPtr CountSteps(Binder& binder, const ast::Cte& written, const VisibleCte& cte,
                              const bound::Query& step, std::vector<NamedExpr> items) {
  const QueryRules& rules = RulesOf(binder);
  const int limit = written.max_level.value_or(
      binder.environment.recursion_limit.value_or(rules.recursion_limit));

  const bound::CteScan last = Scan(binder, cte);
  const bound::Output steps{
      binder.NewColumn(),
      bound::Make({.kind = bound::ExprKind::kAggregate,
                   .type = TypeKind::kBigInt,
                   .pattern = "max({0})",
                   .operands = {bound::Column(last.columns.back(), TypeKind::kBigInt)}})};
  const bound::RelationPtr so_far = bound::MakeRelation(
      bound::Aggregate{.input = bound::MakeRelation(last), .aggregates = {steps}});

  const bound::ExprPtr place = bound::Make({.kind = bound::ExprKind::kWindow,
                                            .type = TypeKind::kBigInt,
                                            .pattern = "row_number() OVER ()"});

  const std::string pattern = fmt::format(
      "CASE WHEN {{0}} >= {} THEN error('A recursive CTE went beyond its limit of {} levels. If "
      "it does end, raise the limit with {}.') WHEN {{1}} > {} THEN error('A level of a recursive "
      "CTE has more than {} rows.') ELSE {{0}} + 1 END",
      int64_t{limit} - (rules.counts_first_level ? 1 : 0), limit,
      binder.dialect.syntax == Syntax::kTrino ? "SET SESSION max_recursion_depth"
                                              : "MAX RECURSION LEVEL",
      kMaxRowsInLevel, kMaxRowsInLevel);
  items.push_back({.expr = bound::Call(TypeKind::kBigInt, pattern,
                                       {bound::Column(steps.id, TypeKind::kBigInt), place})});
  const auto input = bound::MakeRelation(bound::Join{.left = step.relation, .right = so_far});
  return Project(binder, {.input = input}, items).relation;
}

/// `binder.ctes[place]` is the CTE that `operation` defines, and its last operand may read it.
bound::Query BindRecursion(Binder& binder, const Scope* outer, const ast::Cte& written,
                           size_t place, const ast::SetOperation& operation, Position position) {
  std::vector<bound::Query> operands;
  for (const ast::QueryPtr& operand : operation.operands) {
    if (operands.size() + 1 < operation.operands.size()) {
      operands.push_back(BindQuery(binder, outer, *operand));
    }
  }
  bound::Query first = Combine(binder, operation, operands, position);
  Rename(first.columns, written.column_aliases, written.position);
  binder.ctes[place].columns = first.columns;
  const bound::Query step = BindQuery(binder, outer, *operation.operands.back());
  VisibleCte cte = binder.ctes[place];
  if (cte.uses == 0) {
    operands.push_back(step);
    return Combine(binder, operation, operands, position);
  }

  std::vector<NamedExpr> first_items = ItemsOf(first, position);
  first_items.push_back({.expr = bound::BigInt(0)});
  const auto items = FitStep(binder, step, cte.columns, operation.operands.back()->position);
  bound::With with;
  with.ctes.push_back({cte.number, Project(binder, {.input = first.relation}, first_items).relation,
                       CountSteps(binder, written, cte, step, items)});

  const bound::Query all = RowsOf(binder, cte);
  std::vector<NamedExpr> columns = ItemsOf(all, position);
  for (NamedExpr& column : columns) {
    if (!operation.all) column.expr = DistinctKey(binder, column.expr, "UNION", position);
  }
  bound::Query result =
      Project(binder, {.input = all.relation, .distinct = !operation.all}, columns);
  with.body = result.relation;
  result.relation = bound::MakeRelation(std::move(with));
  return result;
}

/// Finds the UNION that `query` is, under any brackets and WITH.
bound::Query BindRecursiveBody(Binder& binder, const Scope* outer, const ast::Cte& written,
                               size_t place, const ast::Query& query) {
  return WithCtes(binder, outer, query.with, [&] {
    if (SortsOrCuts(query)) return BindBody(binder, outer, query);
    if (const auto* inner = std::get_if<ast::QueryPtr>(&query.body)) {
      return BindRecursiveBody(binder, outer, written, place, **inner);
    }
    const auto* operation = std::get_if<ast::SetOperation>(&query.body);
    return operation != nullptr && operation->op == ast::SetOperator::kUnion
               ? BindRecursion(binder, outer, written, place, *operation, query.position)
               : BindBody(binder, outer, query);
  });
}

bound::Query BindCte(Binder& binder, const Scope* outer, const ast::Cte& cte) {
  if (!cte.recursive) return BindQuery(binder, outer, *cte.query);
  // It has no columns until its first rows are bound, and cannot be read before.
  binder.ctes.push_back({.name = cte.name, .number = ++binder.last_cte, .is_recursing = true});
  bound::Query body = BindRecursiveBody(binder, outer, cte, binder.ctes.size() - 1, *cte.query);
  binder.ctes.pop_back();
  return body;
}

}  // namespace

bound::Query WithCtes(Binder& binder, const Scope* outer, std::span<const ast::Cte> ctes,
                      const std::function<bound::Query()>& bind) {
  const size_t enclosing = binder.ctes.size();
  bound::With with;
  for (const ast::Cte& cte : ctes) {
    const auto is_twin = [&](const VisibleCte& other) { return SameName(other.name, cte.name); };
    if (std::ranges::any_of(std::span(binder.ctes).subspan(enclosing), is_twin)) {
      Fail(ErrorCode::kAlreadyExists, cte.position, "WITH defines {} twice.", cte.name);
    }
    bound::Query body;
    auto read = binder.OuterColumnsOf([&] { body = BindCte(binder, outer, cte); });
    Rename(body.columns, cte.column_aliases, cte.position);
    binder.ctes.push_back({cte.name, ++binder.last_cte, body.columns, std::move(read)});
    with.ctes.push_back({binder.last_cte, body.relation});
  }
  bound::Query result = bind();
  binder.ctes.resize(enclosing);
  if (!with.ctes.empty()) {
    with.body = result.relation;
    result.relation = bound::MakeRelation(std::move(with));
  }
  return result;
}

std::optional<From> ReadCte(Binder& binder, const Scope* outer, const ast::TableName& table) {
  const ast::Name& name = table.name;
  for (VisibleCte& cte : std::views::reverse(binder.ctes)) {
    if (name.parts.size() != 1 || !SameName(cte.name, name.parts[0])) continue;
    if (table.version || table.timestamp) {
      Fail(ErrorCode::kInvalidArgument, name.position, "AS OF needs a table, but {} is a CTE.",
           cte.name);
    }
    if (!table.options.empty()) {
      Fail(ErrorCode::kNotSupported, name.position, "WITH options are for files, but {} is a CTE.",
           cte.name);
    }
    if (cte.columns.empty()) {
      Fail(ErrorCode::kNotSupported, name.position,
           "The recursive CTE {} can read itself only in the last query of its UNION ALL, with no "
           "ORDER BY or LIMIT after that.",
           cte.name);
    }
    ++cte.uses;
    binder.columns_read.insert(binder.columns_read.end(), cte.outer_columns.begin(),
                               cte.outer_columns.end());
    return FromQuery(outer, RowsOf(binder, cte), {cte.name});
  }
  return std::nullopt;
}

}  // namespace tarn::sql::binder
