#pragma once

// What the files of the binder share. Queries and expressions nest in each other, so they call
// each other through this header.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sql/binder/binder.h"
#include "sql/binder/scope.h"
#include "sql/dialect.h"
#include "sql/functions/semantics.h"

namespace tarn::sql::binder {

struct VisibleCte {
  std::string name;
  size_t number = 0;
  std::vector<Field> columns;
  /// The columns of enclosing queries that it reads.
  std::vector<bound::ColumnId> outer_columns;
  /// Set while its own query is bound, which `uses` then counts the mentions in.
  bool is_recursing = false;
  size_t uses = 0;
};

/// The items of select lists that are made of Spark's IN with a subquery. See truth.cc.
struct InFlags {
  /// Only a column from this one on can hold such an item.
  std::optional<bound::ColumnId> first_column;
  bool may_be_negated = false;
  bool refuses_unknown = false;
  /// Those that give the result of a cast or a choice that is being bound under NOT.
  std::vector<const ast::Subquery*> negated_results;
};

/// The state of binding one statement.
struct Binder : BindOptions {
  explicit Binder(const BindOptions& options) : BindOptions(options) {}

  bound::ColumnId NewColumn() { return bound::ColumnId{++last_column}; }
  Site At(Position position) {
    return {environment, dialect.semantics(), position, [this] { return NewColumn(); }};
  }

  /// Runs `bind`, and returns the columns that it read but did not make.
  std::vector<bound::ColumnId> OuterColumnsOf(const std::function<void()>& bind);

  /// Inside a view: that view, the binder of the query that reads it, and where the stack stood.
  const View* view = nullptr;
  const Binder* parent = nullptr;
  uintptr_t stack_frame = 0;

  /// Inside a policy: the columns of its table, which a subquery reaches only by qualified names.
  const Scope* policy_scope = nullptr;

  uint32_t last_column = 0;
  size_t last_cte = 0;
  /// The innermost is last.
  std::vector<VisibleCte> ctes;
  /// Every column that a name has resolved to so far.
  std::vector<bound::ColumnId> columns_read;
  /// Shared with the binders of the statement's views.
  std::shared_ptr<InFlags> in_flags = std::make_shared<InFlags>();
};

struct NamedExpr {
  std::string name;
  bound::ExprPtr expr;
  Position position;
};

/// What an expression may use, which depends on the clause that it stands in.
struct Clause {
  /// For errors: "WHERE".
  std::string_view name;
  const Scope* scope = nullptr;
  bool allows_aggregates = false;
  bool allows_windows = false;
  std::span<const ast::NamedWindow> windows;

  /// The select list, whose names stand for its expressions.
  std::span<const NamedExpr> aliases;
  /// Says whether an alias wins over a column of the same name. If empty, it does not.
  std::function<bool(const ScopeColumn&)> prefers_alias;
  /// Whether naming an alias reuses its value, as it must for `rand()`.
  bool shares_aliases = false;

  /// The parameters of the enclosing lambdas.
  const Scope* parameters = nullptr;

  /// The one call that may be of a generator.
  const ast::Call* generator = nullptr;
};

/// A FROM clause: its rows, and the names of their columns.
struct From {
  bound::RelationPtr relation;
  Scope scope;
};

// names.cc

bound::ExprPtr BindName(Binder& binder, const Clause& clause, std::span<const std::string> parts,
                        Position position);
bound::ExprPtr BindField(Binder& binder, const bound::ExprPtr& base, const std::string& field,
                         Position position);
std::vector<NamedExpr> ExpandStar(Binder& binder, const Clause& clause, const ast::Star& star,
                                  Position position);

// expressions.cc

bound::ExprPtr BindExpr(Binder& binder, const Clause& clause, const ast::Expr& expr);
/// A BIGINT that depends on no row.
bound::ExprPtr BindFixedInteger(Binder& binder, std::string_view clause_name,
                                const ast::Expr& expr);

// truth.cc

/// Whether `node` is AND, OR, NOT, or a comparison with TRUE or FALSE.
bool IsLogical(const ast::Operator& node);
/// For a subquery, or an operator that is logical.
bound::ExprPtr BindTruth(Binder& binder, const Clause& clause, const ast::Expr& expr);
/// For a whole item of a select list, of any type.
bound::ExprPtr BindSelected(Binder& binder, const Clause& clause, const ast::Expr& expr);
/// For the operand of `node`, which WHEN false negates.
bound::ExprPtr BindCaseOperand(Binder& binder, const Clause& clause, const ast::Case& node);
/// For a place where only true counts, so that NULL and false need not be told apart.
bound::ExprPtr BindCondition(Binder& binder, const Clause& clause, const ast::Expr& expr);
/// Runs `bind` with a new binder, and again if what it found changes how earlier parts are bound.
bound::Query BindStatement(const BindOptions& options,
                           const std::function<bound::Query(Binder&)>& bind);

// subqueries.cc

bound::ExprPtr BindSubquery(Binder& binder, const Clause& clause, const ast::Subquery& subquery,
                            Position position, bool only_true_counts);

// look_ups.cc

/// As `Invocation::look_up`.
bound::ExprPtr BindLookUp(Binder& binder, const Clause& clause, const Invocation& call,
                          std::string_view text, std::vector<bound::ExprPtr> keys);

// calls.cc

bound::ExprPtr BindCall(Binder& binder, const Clause& clause, const ast::Call& call,
                        Position position);
/// Calls a scalar function or operator of the dialect.
bound::ExprPtr Apply(Binder& binder, std::string_view name, std::vector<bound::ExprPtr> arguments,
                     Position position);

// windows.cc

/// Appends an OVER clause to the pattern and operands of `function`.
using WindowAppender = std::function<void(bound::Expr& function)>;
WindowAppender BindWindow(Binder& binder, const Clause& clause, const ast::Call& call,
                          FunctionKind kind, Position position);

// from.cc

From BindFrom(Binder& binder, const Scope* outer, const ast::Relation& relation);
/// Gives `columns` the names in `aliases`, if there are any.
void Rename(std::vector<Field>& columns, const std::vector<std::string>& aliases,
            Position position);

// tables.cc

/// A table in a FROM clause, or the target of a change. Its scope has the readable columns, masked.
struct BoundTable : From {
  const ResolvedTable& table;
  std::vector<std::string> qualifier;
  /// Each column's real value, which may only be written back to where it came from.
  std::vector<bound::ExprPtr> stored;
};

/// `alias` may be empty.
BoundTable BindTable(Binder& binder, const Scope* outer, const ResolvedTable& table,
                     const std::string& alias, Position position = {});
ColumnRestriction RestrictionOf(const ResolvedTable& table, size_t column);

// views.cc

bound::Query BindView(Binder& binder, const View& view, Position position);

// assignments.cc

/// The columns of `table` that a statement can name as the place for a value.
std::vector<Field> NamedColumns(const ResolvedTable& table, bool ColumnRestriction::* permission);
/// For each column that an INSERT gives, its index in `columns`: all of them if it names none.
std::vector<size_t> FindTargets(std::span<const Field> columns,
                                const std::vector<ast::Name>& named);
void CheckWidth(size_t given, size_t wanted, Position position);
/// A row of `table`, where those of its `NamedColumns` at `targets` get `values`, the others NULL.
std::vector<NamedExpr> NewRow(Binder& binder, const ResolvedTable& table,
                              const std::vector<size_t>& targets, std::span<const NamedExpr> values,
                              Position position);
/// The row of `target` after SET.
std::vector<NamedExpr> UpdatedRow(Binder& binder, const Clause& clause, const BoundTable& target,
                                  const std::vector<ast::Assignment>& assignments);
/// The row of `target` after SET *, which takes the values from the columns of `source`.
std::vector<NamedExpr> ReplacedRow(Binder& binder, const Clause& source, const BoundTable& target,
                                   Position position);

// select.cc

/// Binds a SELECT with the ORDER BY, LIMIT and OFFSET of the `query` that it is the body of.
bound::Query BindSelect(Binder& binder, const Scope* outer, const ast::Select& select,
                        const ast::Query& query);

// ordering.cc

/// Throws unless rows can be told apart by `type`. `what` is the clause that needs it.
void RequireOrderable(const DataType& type, std::string_view what, Position position);
/// `key` with `expr` for its expression, and with the dialect's place for NULLs.
bound::SortKey MakeSortKey(Binder& binder, const ast::SortKey& key, bound::ExprPtr expr);
/// The item of the select list that `expr` stands for, if it is a number.
const NamedExpr* FindOrdinal(const Clause& clause, const ast::Expr& expr);
std::vector<bound::SortKey> BindOrder(Binder& binder, Clause clause, const ast::Query& query);
/// Readies the sort keys of `select` to run, and gives it the LIMIT and OFFSET of `query`.
void FinishOrder(Binder& binder, const ast::Query& query, bound::Select& select);

// queries.cc

bound::Query BindQuery(Binder& binder, const Scope* outer, const ast::Query& query);
/// `convert`, if not empty, is applied to each value before the columns' types are settled.
using CellConverter =
    std::function<bound::ExprPtr(size_t column, const bound::ExprPtr& value, Position position)>;
bound::Query BindValues(Binder& binder, const Scope* outer, const ast::Values& values,
                        const CellConverter& convert);
/// Completes `select` with `items` as its outputs.
bound::Query Project(Binder& binder, bound::Select select, std::span<const NamedExpr> items);
/// The columns of `query`, as expressions.
std::vector<NamedExpr> ItemsOf(const bound::Query& query, Position position);

}  // namespace tarn::sql::binder
