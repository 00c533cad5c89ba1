// Binds scalar subqueries, EXISTS, IN and quantified comparisons.

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "sql/binder/binder_internal.h"
#include "sql/functions/coercion.h"
#include "sql/functions/comparison.h"
#include "sql/functions/declare.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"
#include "sql/printer/duckdb_printer.h"

namespace tarn::sql::binder {
namespace {

using bound::ExprPtr;
using enum TypeKind;

class SubqueryBinder {
 public:
  SubqueryBinder(Binder& binder, const Clause& clause, const ast::Query& query, Position position)
      : binder_(binder), site_(binder.At(position)) {
    outer_columns_ =
        binder.OuterColumnsOf([&] { query_ = BindQuery(binder, clause.scope, query); });
  }

  ExprPtr Exists() const { return Make(kBoolean, "EXISTS ({query})"); }

  ExprPtr Scalar() {
    Fit(1);
    const DataType& type = query_.columns[0].type;
    ExprPtr value = Make(type, "({query})");
    if (!is_packed_) return value;
    // Where the query gives no row, Trino has a row of NULLs.
    std::vector<ExprPtr> nulls;
    for (const Field& field : type.children()) nulls.push_back(bound::Null(field.type));
    return bound::Call(type, "coalesce({0}, {1})", {value, bound::Struct(type, std::move(nulls))});
  }

  ExprPtr In(std::vector<ExprPtr> sought, bool only_true_counts) {
    Unify(sought);
    // Trino looks values up in a table that finds NaN, and NULL inside a row or an array, unless it
    // can make a join of the subquery.
    const bool finds_all = is_trino() && !only_true_counts && outer_columns_.empty();
    if (sought.size() == 1 && (finds_all || ComparesNatively(site_, sought[0]->type))) {
      return Make(kBoolean, "{0} IN ({query})", std::move(sought));
    }
    // DuckDB's own IN over several columns gives NULL where a row differs in one column and is NULL
    // in another, which should be false.
    std::vector<ExprPtr> tests;
    tests.reserve(sought.size());
    for (const ExprPtr& value : sought) {
      tests.push_back(Apply(binder_, finds_all ? "<=>" : "=", {value, query_.column(tests.size())},
                            site_.position));
    }
    if (std::ranges::any_of(sought, &bound::Expr::has_volatile) ||
        std::ranges::any_of(sought, &bound::Expr::has_window)) {
      Refuse("IN with a subquery, for a value that is random or from a window function,");
    }
    const std::string any_row =
        "EXISTS (SELECT 1 FROM ({query}) WHERE (" + Placeholders(tests.size(), " AND ");
    if (only_true_counts || finds_all) return Make(kBoolean, any_row + "))", std::move(tests));
    if (is_trino()) {
      // Only a value that is NULL as a whole makes the answer unknown, and a written row never is.
      if (sought.size() > 1) return Make(kBoolean, any_row + "))", std::move(tests));
      return Make(kBoolean,
                  "CASE WHEN " + any_row +
                      ")) THEN true WHEN EXISTS (SELECT 1 FROM ({query}) WHERE {1} IS NULL OR {2} "
                      "IS NULL) THEN NULL ELSE false END",
                  {tests[0], sought[0], query_.column(0)});
    }
    return Make(kBoolean,
                fmt::format("CASE WHEN {0})) THEN true WHEN {0}) IS NULL) THEN NULL ELSE false END",
                            any_row),
                std::move(tests));
  }

  ExprPtr Quantified(ExprPtr value, const std::string& comparison, bool all) {
    std::vector<ExprPtr> operands = {std::move(value)};
    Unify(operands);
    const DataType type = operands[0]->type;
    RequireOrderable(type, all ? "ALL" : "ANY", site_.position);
    if (type.is_nested()) Refuse("A comparison of arrays or rows with ANY or ALL");
    if (!ComparesNatively(site_, type)) return CompareWithExtremes(operands[0], comparison, all);
    return Make(kBoolean, fmt::format("{{0}} {} {} ({{query}})", comparison, all ? "ALL" : "ANY"),
                std::move(operands));
  }

 private:
  bool is_trino() const { return binder_.dialect.syntax == Syntax::kTrino; }

  [[noreturn]] void Refuse(std::string_view what) const {
    Fail(ErrorCode::kNotSupported, site_.position, "{} is not supported.", what);
  }

  ExprPtr Make(DataType type, std::string pattern, std::vector<ExprPtr> operands = {}) const {
    return bound::Make({.kind = bound::ExprKind::kSubquery,
                        .type = std::move(type),
                        .pattern = std::move(pattern),
                        .operands = std::move(operands),
                        .columns = outer_columns_,
                        .query = query_.relation});
  }

  /// Sees that the query has `wanted` columns. In Trino, several can be one row.
  void Fit(size_t wanted) {
    const size_t given = query_.columns.size();
    if (given == wanted) return;
    if (wanted != 1 || !is_trino()) {
      Fail(ErrorCode::kTypeMismatch, site_.position,
           "The subquery must give {} column{}, but gives {}.", wanted, wanted == 1 ? "" : "s",
           given);
    }
    std::vector<Field> fields;
    std::vector<ExprPtr> values;
    for (const NamedExpr& item : ItemsOf(query_, site_.position)) {
      const bool is_unnamed = item.name == fmt::format("_col{}", fields.size());
      fields.push_back({is_unnamed ? "" : AsciiLower(item.name), item.expr->type});
      values.push_back(item.expr);
    }
    const NamedExpr row{"", bound::Struct(DataType::Struct(std::move(fields)), std::move(values))};
    query_ = Project(binder_, {.input = query_.relation}, {&row, 1});
    is_packed_ = true;
  }

  /// Gives each of `values` one type with its column of the query.
  void Unify(std::vector<ExprPtr>& values) {
    Fit(values.size());
    std::vector<NamedExpr> items = ItemsOf(query_, site_.position);
    for (size_t i = 0; i < values.size(); ++i) {
      UnifyForComparison(site_, values[i], items[i].expr);
      values[i] = GroupingKey(site_, values[i]);
      items[i].expr = GroupingKey(site_, items[i].expr);
    }
    query_ = Project(binder_, {.input = query_.relation}, items);
  }

  /// Trino compares with the least or the greatest value, which is NaN only if all are.
  ExprPtr CompareWithExtremes(const ExprPtr& value, const std::string& comparison, bool all) const {
    const DataType summary_type =
        DataType::Struct({{"", value->type}, {"", value->type}, {"", kBoolean}, {"", kBoolean}});
    const ExprPtr summary = Make(
        summary_type,
        fmt::format("(SELECT struct_pack(f1 := min({0}), f2 := -min(-{0}), f3 := count(*) = 0, "
                    "f4 := count(*) > count({0})) FROM ({{query}}))",
                    DuckDbName(query_.ids[0])));
    const auto part = [&](size_t index) { return bound::StructField(summary, index); };
    ExprPtr test;
    if (comparison == "=" || comparison == "<>") {
      test =
          bound::Call(kBoolean, all ? "{0} AND {1}" : "NOT ({0} AND {1})",
                      {Compare(site_, part(0), "=", part(1)), Compare(site_, value, "=", part(1))});
    } else {
      test = Compare(site_, value, comparison, part(comparison.starts_with('<') == all ? 0 : 1));
    }
    return bound::Call(
        kBoolean,
        all ? "{0} OR ({1} AND nullif(NOT {2}, false))" : "NOT {0} AND ({1} OR nullif({2}, true))",
        {part(2), test, part(3)});
  }

  Binder& binder_;
  Site site_;
  bound::Query query_;
  std::vector<bound::ColumnId> outer_columns_;
  bool is_packed_ = false;
};

}  // namespace

ExprPtr BindSubquery(Binder& binder, const Clause& clause, const ast::Subquery& subquery,
                     Position position, bool only_true_counts) {
  using enum ast::SubqueryKind;
  if (clause.parameters != nullptr) {
    Fail(ErrorCode::kNotSupported, position, "A lambda cannot hold a subquery.");
  }
  SubqueryBinder bound_query(binder, clause, *subquery.query, position);
  if (subquery.kind == kScalar) return bound_query.Scalar();
  if (subquery.kind == kExists) return bound_query.Exists();
  std::vector<ExprPtr> operands;
  operands.reserve(subquery.operands.size());
  for (const ast::ExprPtr& operand : subquery.operands) {
    operands.push_back(BindExpr(binder, clause, *operand));
  }
  if (subquery.kind == kIn) return bound_query.In(std::move(operands), only_true_counts);
  return bound_query.Quantified(operands[0], subquery.comparison, subquery.kind == kAll);
}

}  // namespace tarn::sql::binder
