#pragma once

// What the files that bind the parts of a query share.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sql/binder/binder_internal.h"

namespace tarn::sql::binder {

/// Where the dialects give one query different meanings.
struct QueryRules {
  /// The default limit of a recursive CTE, and whether its first rows count as a level.
  int recursion_limit = 0;
  bool counts_first_level = false;
  /// Whether the grouping set `()` gives a row even if there is none to group.
  bool totals_empty_input = false;
  /// Whether `grouping` needs ROLLUP, CUBE or GROUPING SETS.
  bool grouping_needs_sets = false;
  /// Whether `t.*` starts with the columns that USING merged. If not, it leaves them out.
  bool star_has_merged_columns = false;
  /// Whether a struct that is a whole row of VALUES stands for its fields.
  bool values_spread_structs = false;
};

// queries.cc

const QueryRules& RulesOf(const Binder& binder);
/// Binds all of `query` but its WITH.
bound::Query BindBody(Binder& binder, const Scope* outer, const ast::Query& query);

// ctes.cc

/// What `bind` gives while it can read `ctes`.
bound::Query WithCtes(Binder& binder, const Scope* outer, std::span<const ast::Cte> ctes,
                      const std::function<bound::Query()>& bind);
/// Empty unless `table` names a CTE.
std::optional<From> ReadCte(Binder& binder, const Scope* outer, const ast::TableName& table);

// set_operations.cc

/// Casts each column of `rows` to one type, and returns those types.
std::vector<DataType> UnifyColumns(Binder& binder, std::vector<std::vector<bound::ExprPtr>>& rows,
                                   std::string_view what, Position position);
/// Applies `operation` to `operands`, which are its own first few, bound.
bound::Query Combine(Binder& binder, const ast::SetOperation& operation,
                     std::span<const bound::Query> operands, Position position);
/// `value` in the form in which rows are told apart. Throws if `what`, a clause, cannot do that.
bound::ExprPtr DistinctKey(Binder& binder, const bound::ExprPtr& value, std::string_view what,
                           Position position);

// select.cc

/// `expr` without its alias, if it has one.
const ast::Expr& Unaliased(const ast::Expr& expr);
/// As `BindSelect`, with `from` in the place of the FROM clause.
bound::Query BindSelectOver(Binder& binder, const From& from, const ast::Select& select,
                            const ast::Query& query);

// time_windows.cc

/// As `BindSelectOver`, but empty unless `select` groups by `window(…)`.
std::optional<bound::Query> BindTimeWindows(Binder& binder, const From& from,
                                            const ast::Select& select, const ast::Query& query);

// ordering.cc

/// Whether `query` has ORDER BY, LIMIT or one of their kin.
bool SortsOrCuts(const ast::Query& query);
/// The count of rows that `expr` gives `clause_name`. Null if `expr` is.
bound::ExprPtr BindRowCount(Binder& binder, std::string_view clause_name, const ast::ExprPtr& expr);

// from.cc

/// The name of the column at `place`, in a dialect that numbers those without one.
std::string NumberedName(size_t place);
From FromQuery(const Scope* outer, const bound::Query& query,
               const std::vector<std::string>& qualifier = {});
/// `from` as the table `alias`. Either kind of alias may be empty.
From Aliased(const From& from, const std::string& alias,
             const std::vector<std::string>& column_aliases, Position position);
/// The names that `relation` gives the columns of `from`, which is its source. Perhaps none.
std::vector<std::string> ColumnAliases(const Binder& binder, const ast::Relation& relation,
                                       const From& from);
/// The columns that `*` gives.
std::vector<NamedExpr> VisibleItems(const Scope& scope, Position position);

// names.cc

/// Whether `BindName` would find a column or an alias.
bool IsKnownName(Binder& binder, const Clause& clause, std::span<const std::string> parts,
                 Position position);

// joins.cc

/// Does not look at `join.left`.
From BindJoin(Binder& binder, const From& left, const ast::Join& join, Position position);

// expansions.cc

/// Makes any number of rows out of one.
struct Expansion {
  /// What is computed once for the row.
  std::vector<bound::Output> values;
  /// Arrays made of `values`, each under the id of its element. The longest sets the count of rows.
  std::vector<bound::Output> arrays;
  /// The new columns, made of the elements. Some may have no name.
  std::vector<NamedExpr> columns;

  /// These return the value, and the array's element.
  bound::ExprPtr AddValue(Binder& binder, const bound::ExprPtr& value);
  bound::ExprPtr AddArray(Binder& binder, const bound::ExprPtr& array);
  /// Makes it give a row of NULLs where it would give none.
  void KeepEmpty(Binder& binder);
};

bool IsGenerator(const Binder& binder, std::string_view name);
Expansion BindGenerator(Binder& binder, Clause clause, const ast::Call& call, Position position);
/// Empty unless `relation` is UNNEST or a generator. Does not look at its aliases.
std::optional<Expansion> BindExpansion(Binder& binder, const Scope* outer,
                                       const ast::Relation& relation);
/// The columns of `rows`, and the elements of `expansion`.
bound::RelationPtr Expand(bound::Select rows, const Expansion& expansion);
/// Its rows keep the columns of `input`, which may be null, but its scope has only the new ones.
From ExpandedRows(Binder& binder, const Scope* outer, const bound::RelationPtr& input,
                  const Expansion& expansion);
From BindLateralView(Binder& binder, const From& input, const ast::LateralView& view,
                     Position position);

// table_functions.cc

/// Whether `function` is a generate_series of literals, which is counted and not made as an array.
bool IsCountedSeries(const Binder& binder, const ast::TableFunction& function);
/// For that, and for those that are no generators.
bound::Query BindTableFunction(Binder& binder, const ast::TableFunction& function,
                               Position position);

// pivots.cc. These do not look at the `input` of what was written.

From BindPivot(Binder& binder, const From& input, const ast::Pivot& pivot, Position position);
From BindUnpivot(Binder& binder, const From& input, const ast::Unpivot& unpivot, Position position);

// samples.cc

bound::RelationPtr BindSample(Binder& binder, const bound::RelationPtr& input,
                              const ast::Sample& sample);

// pipes.cc

/// Binds all but the WITH of a query whose body is `ast::Piped`.
bound::Query BindPiped(Binder& binder, const Scope* outer, const ast::Query& query);

}  // namespace tarn::sql::binder
