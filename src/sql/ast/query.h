#pragma once

// Queries as they were written, in any dialect.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sql/ast/expr.h"

namespace tarn::sql::ast {

struct Relation;
using RelationPtr = std::shared_ptr<const Relation>;

/// A table, a view, a metadata table such as `db.t.snapshots`, a CTE, or files as in
/// parquet.`path`.
struct TableName {
  Name name;
  /// VERSION AS OF: a snapshot's id, or the name of a branch or tag.
  ExprPtr version;
  /// TIMESTAMP AS OF.
  ExprPtr timestamp;
  /// `WITH ('header' = 'true')`, for files. Keys are in lower case.
  std::map<std::string, std::string> options;
};

/// `range(10)`, `explode(a)`, or Trino's `TABLE(sequence(…))`.
struct TableFunction {
  std::string name;  ///< In lower case.
  std::vector<ExprPtr> arguments;
  bool lateral = false;
};

/// Trino's. It may always read the relations to its left.
struct Unnest {
  std::vector<ExprPtr> arguments;
  bool with_ordinality = false;
};

/// A query in brackets, or bare VALUES.
struct DerivedTable {
  QueryPtr query;
  bool lateral = false;
};

/// A comma, CROSS JOIN and a JOIN with no condition are all `kInner`.
enum class JoinKind { kInner, kLeft, kRight, kFull, kSemi, kAnti };

struct Join {
  JoinKind kind = JoinKind::kInner;
  RelationPtr left;
  RelationPtr right;
  ExprPtr on;
  std::vector<Name> using_columns;
  bool natural = false;
};

/// `input LATERAL VIEW [OUTER] generator(…) alias AS column, …`
struct LateralView {
  RelationPtr input;
  bool outer = false;
  TableFunction generator;
  std::string alias;
  std::vector<std::string> column_aliases;
};

/// `input PIVOT (aggregates FOR columns IN (values))`. Aggregates and values may have aliases.
struct Pivot {
  RelationPtr input;
  std::vector<ExprPtr> aggregates;
  std::vector<Name> columns;
  std::vector<ExprPtr> values;
};

/// The columns that UNPIVOT makes one row of.
struct UnpivotGroup {
  std::vector<Name> columns;
  std::string alias;
};

/// `input UNPIVOT (value_columns FOR name_column IN (groups))`
struct Unpivot {
  RelationPtr input;
  bool include_nulls = false;
  std::vector<std::string> value_columns;
  std::string name_column;
  std::vector<UnpivotGroup> groups;
};

/// The first three are Spark's, and the others Trino's, whose amounts are percentages.
enum class SampleMethod { kPercent, kRows, kBucket, kBernoulli, kSystem };

/// TABLESAMPLE
struct Sample {
  SampleMethod method = SampleMethod::kPercent;
  ExprPtr amount;
  /// What follows OUT OF.
  ExprPtr buckets;
  /// What follows REPEATABLE.
  ExprPtr seed;
};

struct Relation {
  Position position;
  std::variant<TableName, TableFunction, DerivedTable, Join, Unnest, LateralView, Pivot, Unpivot>
      node;
  std::string alias;
  std::vector<std::string> column_aliases;
  std::optional<Sample> sample;
};

struct GroupBy {
  bool all = false;
  std::vector<ExprPtr> keys;
  /// ROLLUP, CUBE and GROUPING SETS, expanded into lists of indexes into `keys`. Empty for a plain
  /// GROUP BY.
  std::vector<std::vector<size_t>> sets;
  /// Trino's GROUP BY DISTINCT: equal sets count once.
  bool distinct = false;
};

struct NamedWindow {
  std::string name;
  Window window;
};

/// Also `FROM t SELECT …`. `TABLE t` and a bare `FROM t` are `SELECT * FROM t`.
struct Select {
  bool distinct = false;
  std::vector<ExprPtr> items;
  RelationPtr from;
  ExprPtr where;
  std::optional<GroupBy> group_by;
  ExprPtr having;
  std::vector<NamedWindow> windows;
};

struct Values {
  std::vector<std::vector<ExprPtr>> rows;
  /// Whether each row is one expression, and none is written as `(a, b)` or `ROW(a)`.
  bool is_bare = false;
};

enum class SetOperator { kUnion, kIntersect, kExcept };

/// A run of one operator is one node, applied from the left.
struct SetOperation {
  SetOperator op = SetOperator::kUnion;
  bool all = false;
  std::vector<QueryPtr> operands;
};

/// The operators after `|>` that have no like in other queries.
namespace pipe {

struct Extend {
  std::vector<ExprPtr> items;
};

/// `SET name = value, …`, each held as `value AS name`.
struct Set {
  std::vector<ExprPtr> items;
};

struct Drop {
  std::vector<Name> columns;
};

struct As {
  std::string alias;
};

struct Where {
  ExprPtr condition;
};

/// Both items and keys may have aliases.
struct Aggregate {
  std::vector<ExprPtr> items;
  std::vector<ExprPtr> keys;
};

/// ORDER BY, LIMIT and their kin, which the enclosing `Query` holds.
struct Order {};

}  // namespace pipe

/// `input |> step`. The step's own `from`, `left` or `input` is null. `a |> UNION b` is a
/// `SetOperation`.
struct Piped {
  QueryPtr input;
  std::variant<Select, pipe::Extend, pipe::Set, pipe::Drop, pipe::As, pipe::Where, pipe::Aggregate,
               pipe::Order, Join, Pivot, Unpivot, Sample>
      step;
};

struct Cte {
  Position position;
  std::string name;
  std::vector<std::string> column_aliases;
  QueryPtr query;
  /// Set on every CTE of a WITH RECURSIVE.
  bool recursive = false;
  /// Spark's MAX RECURSION LEVEL.
  std::optional<int> max_level;
};

enum class SortClause { kOrderBy, kSortBy, kClusterBy };

struct Query {
  Position position;
  std::vector<Cte> with;
  /// A `QueryPtr` is a query in brackets.
  std::variant<Select, Values, SetOperation, QueryPtr, Piped> body;
  std::vector<SortKey> order_by;
  ExprPtr limit;
  ExprPtr offset;
  /// Whether `limit` is that of FETCH … WITH TIES.
  bool with_ties = false;
  /// The words that `order_by` follows.
  SortClause sort_clause = SortClause::kOrderBy;
  std::vector<ExprPtr> distribute_by;
};

}  // namespace tarn::sql::ast
