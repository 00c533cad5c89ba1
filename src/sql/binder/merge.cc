// Binds MERGE as a join of its target and its source, in which each row picks one clause.

#include <algorithm>
#include <utility>

#include "sql/binder/binder_internal.h"

namespace tarn::sql {
namespace binder {
namespace {

using When = ast::MergeClause::When;
using Action = ast::MergeClause::Action;

bound::ExprPtr ActionConstant(MergeAction action) {
  return bound::Constant(TypeKind::kTinyInt, static_cast<int64_t>(action));
}

/// A CASE over pairs of a condition and a result, which `otherwise` follows. Unlike AND, it never
/// evaluates for a row what is not meant for that row.
bound::ExprPtr Case(std::vector<bound::ExprPtr> pairs, const bound::ExprPtr& otherwise) {
  if (pairs.empty()) return otherwise;
  std::string pattern = "CASE";
  for (size_t i = 0; i < pairs.size(); i += 2) {
    pattern += fmt::format(" WHEN {{{}}} THEN {{{}}}", i, i + 1);
  }
  pattern += fmt::format(" ELSE {{{}}} END", pairs.size());
  pairs.push_back(otherwise);
  return bound::Call(otherwise->type, std::move(pattern), std::move(pairs));
}

bound::ExprPtr IsPresent(const bound::ExprPtr& marker) {
  return bound::Call(TypeKind::kBoolean, "{0} IS NOT NULL", {marker});
}

class MergeBinder {
 public:
  MergeBinder(Binder& binder, const ast::Merge& merge, const ResolvedTable& table)
      : binder_(binder),
        merge_(merge),
        columns_(std::span(table.columns).first(table.columns.size() - kRowIdColumns)),
        target_(BindTable(binder, nullptr, table, merge.alias)),
        source_(BindFrom(binder, nullptr, *merge.source)),
        both_(target_.scope) {
    for (const ScopeColumn& column : source_.scope.columns()) both_.Add(column);
  }

  bound::Query Bind() {
    const bound::Output marker{binder_.NewColumn(), bound::Boolean(true)};
    const auto in_source = IsPresent(bound::Column(marker.id, TypeKind::kBoolean));
    const auto in_target = IsPresent(target_.scope.columns().back().expr());
    const auto matched = bound::Call(TypeKind::kBoolean, "{0} AND {1}", {in_target, in_source});
    const bound::Join join{
        JoinKind(), target_.relation,
        bound::MakeRelation(
            bound::Select{.input = source_.relation, .keeps_input = true, .outputs = {marker}}),
        BindCondition(binder_, {.name = "ON", .scope = &both_}, *merge_.on)};

    // Clauses are numbered from 1. A matched row that no clause takes is kept, as number 0, so that
    // a second match of it is noticed. All other rows without a clause are dropped.
    const auto none = bound::Null(TypeKind::kInt);
    const bound::Output choice{
        binder_.NewColumn(),
        Case({matched, Choose(When::kMatched, Has(When::kMatched) ? bound::Int(0) : none),
              in_source, Choose(When::kNotMatched, none)},
             Choose(When::kNotMatchedBySource, none))};
    const auto chosen = bound::Column(choice.id, TypeKind::kInt);
    const bound::Select rows{
        .input = bound::MakeRelation(bound::Select{
            .input = bound::MakeRelation(join), .keeps_input = true, .outputs = {choice}}),
        .filter = IsPresent(chosen)};
    return Project(binder_, rows, Outputs(chosen));
  }

 private:
  bool Has(When when) const {
    return std::ranges::count(merge_.clauses, when, &ast::MergeClause::when) > 0;
  }

  ast::JoinKind JoinKind() const {
    if (Has(When::kNotMatchedBySource)) {
      return Has(When::kNotMatched) ? ast::JoinKind::kFull : ast::JoinKind::kLeft;
    }
    return Has(When::kNotMatched) ? ast::JoinKind::kRight : ast::JoinKind::kInner;
  }

  /// A clause sees only the sides that its rows have.
  Clause ClauseFor(When when) const {
    if (when == When::kMatched) return {.name = "WHEN MATCHED", .scope = &both_};
    if (when == When::kNotMatched) return {.name = "WHEN NOT MATCHED", .scope = &source_.scope};
    return {.name = "WHEN NOT MATCHED BY SOURCE", .scope = &target_.scope};
  }

  /// The number of the first clause of this kind whose condition holds.
  bound::ExprPtr Choose(When when, bound::ExprPtr otherwise) {
    std::vector<bound::ExprPtr> pairs;
    bool is_settled = false;
    for (int32_t number = 1; const ast::MergeClause& clause : merge_.clauses) {
      const bound::ExprPtr result = bound::Int(number++);
      if (clause.when != when) continue;
      if (is_settled) {
        Fail(ErrorCode::kInvalidArgument, clause.position,
             "This clause can never apply: an earlier {} has no condition.", ClauseFor(when).name);
      }
      is_settled = !clause.condition;
      if (is_settled) {
        otherwise = result;
      } else {
        pairs.push_back(BindCondition(binder_, ClauseFor(when), *clause.condition));
        pairs.push_back(result);
      }
    }
    return Case(std::move(pairs), otherwise);
  }

  std::vector<NamedExpr> RowOf(const ast::MergeClause& clause) {
    const Clause scope = ClauseFor(clause.when);
    if (clause.action == Action::kUpdate) {
      return clause.star
                 ? ReplacedRow(binder_, ClauseFor(When::kNotMatched), target_, clause.position)
                 : UpdatedRow(binder_, scope, target_, clause.assignments);
    }
    const std::vector<Field> named = NamedColumns(target_.table, &ColumnRestriction::insertable);
    std::vector<ast::Name> names;
    std::vector<NamedExpr> values;
    if (clause.star) {
      for (const Field& column : named) {
        values.push_back(
            {"",
             BindName(binder_, ClauseFor(When::kNotMatched), {&column.name, 1}, clause.position),
             clause.position});
      }
    }
    for (const auto& [target, value] : clause.assignments) {
      if (!target.parts.empty()) {
        const auto match = target_.scope.Find(target.parts, target.position);
        const bool is_column = match && match->parts_used == target.parts.size();
        names.push_back(is_column ? ast::Name{{match->column->name}, target.position} : target);
      }
      values.push_back({"", BindExpr(binder_, scope, *value), value->position});
    }
    return NewRow(binder_, target_.table, FindTargets(named, names), values, clause.position);
  }

  MergeAction ActionOf(const ast::MergeClause& clause) const {
    if (clause.action != Action::kDelete) return MergeAction::kWrite;
    const bool always =
        clause.when == When::kMatched && !clause.condition &&
        std::ranges::count(merge_.clauses, When::kMatched, &ast::MergeClause::when) == 1;
    return always ? MergeAction::kDeleteAlways : MergeAction::kDelete;
  }

  std::vector<NamedExpr> Outputs(const bound::ExprPtr& chosen) {
    std::vector<std::vector<bound::ExprPtr>> values(columns_.size());
    std::vector<bound::ExprPtr> actions;
    for (int32_t number = 1; const ast::MergeClause& clause : merge_.clauses) {
      const auto applies =
          bound::Call(TypeKind::kBoolean, "{0} = {1}", {chosen, bound::Int(number++)});
      actions.insert(actions.end(), {applies, ActionConstant(ActionOf(clause))});
      if (clause.action == Action::kDelete) continue;
      const std::vector<NamedExpr> row = RowOf(clause);
      for (size_t i = 0; i < row.size(); ++i)
        values[i].insert(values[i].end(), {applies, row[i].expr});
    }
    std::vector<NamedExpr> outputs;
    outputs.reserve(columns_.size() + 1 + kRowIdColumns);
    for (size_t i = 0; i < columns_.size(); ++i) {
      outputs.push_back(
          {columns_[i].name, Case(std::move(values[i]), bound::Null(columns_[i].type))});
    }
    outputs.push_back({"", Case(std::move(actions), ActionConstant(MergeAction::kKeep))});
    for (const ScopeColumn& column : std::span(target_.scope.columns()).last(kRowIdColumns)) {
      outputs.push_back({"", column.expr()});
    }
    return outputs;
  }

  Binder& binder_;
  const ast::Merge& merge_;
  const std::span<const Field> columns_;
  const BoundTable target_;
  const From source_;
  Scope both_;
};

}  // namespace
}  // namespace binder

bound::Query BindMerge(const BindOptions& options, const ast::Merge& merge,
                       const ResolvedTable& target) {
  return binder::BindStatement(options, [&](binder::Binder& binder) {
    return binder::MergeBinder(binder, merge, target).Bind();
  });
}

}  // namespace tarn::sql
