#pragma once

// Expressions as they were written, in any dialect. The parser bounds a tree's depth, so it is
// safe to walk by recursion.

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "sql/data_type.h"
#include "sql/value.h"

namespace tarn::sql::ast {

struct Expr;
struct Query;
using ExprPtr = std::shared_ptr<const Expr>;
using QueryPtr = std::shared_ptr<const Query>;

/// A dotted name, without its quotes and in the case it was written.
struct Name {
  std::vector<std::string> parts;
  Position position;
};

/// NULL, a boolean, a number with its sign, a string, binary or an interval.
struct Literal {
  DataType type;
  Value value;
};

/// `DATE '2024-01-31'` and the like, whose value may depend on the session's time zone.
struct TypedString {
  DataType type;
  std::string text;
};

/// A column, perhaps with a table before it and struct fields after it. Also `current_date` and
/// its kin without brackets.
struct ColumnName {
  std::vector<std::string> parts;
};

/// `*` or `t.*`, in a select list or among a call's arguments.
struct Star {
  std::vector<std::string> qualifier;
  std::vector<Name> except;
  /// Set in place of a qualifier for `(expr).*`.
  ExprPtr base;
};

/// `?`, `:name` or `$1`.
struct Parameter {
  /// Empty for `?`. That of `$1` has the dollar.
  std::string name;
  /// What was given for it, which sees no name of the statement. Null if nothing was.
  ExprPtr value;
  /// If set, this stands in for a value that is yet to come: see `bound::Expr::wanted`.
  std::shared_ptr<DataType> wanted;
};

/// `name => value`, among a call's arguments.
struct NamedArgument {
  std::string name;
  ExprPtr value;
};

/// `.field` after something that is not a name.
struct FieldAccess {
  ExprPtr base;
  std::string field;
};

/// `expr AS name`, in a select list or among the arguments of `struct`.
struct Alias {
  ExprPtr expr;
  std::string name;
  /// Set in place of `name` for `AS (a, b)`, after a generator.
  std::vector<std::string> names;
};

/// An operator, under the name that the function table has for it.
///
///     1 operand:   not  negative  positive  ~  isnull  isnotnull
///     2 operands:  +  -  *  /  %  div  &  |  ^  ||  =  <>  <  <=  >  >=  <=>  []  rlike
///                  <<  >>  >>>
///     2 or 3:      like  ilike (the third is the escape character)
///     3:           between
///     2 or more:   and  or  in (the first is the value sought)
///
/// Other forms are made of these: `a IS DISTINCT FROM b` is `not(a <=> b)`, `a IS TRUE` is
/// `a <=> true`, `a NOT IN (…)` is `not(in(a, …))`.
struct Operator {
  std::string name;
  std::vector<ExprPtr> operands;
};

struct SortKey {
  ExprPtr expr;
  bool descending = false;
  /// Unset where the statement leaves it to the dialect.
  std::optional<bool> nulls_first;
};

/// In the order of the rows that they stand for.
enum class FrameEdge {
  kUnboundedPreceding,
  kPreceding,
  kCurrentRow,
  kFollowing,
  kUnboundedFollowing
};

struct FrameBound {
  FrameEdge edge = FrameEdge::kCurrentRow;
  ExprPtr offset;  ///< For `kPreceding` and `kFollowing`.
};

enum class FrameUnit { kRows, kRange, kGroups };

struct Frame {
  FrameUnit unit = FrameUnit::kRange;
  FrameBound start;
  FrameBound end;
};

struct Window {
  /// If set, the entry of the WINDOW clause that the rest adds to.
  std::string name;
  std::vector<ExprPtr> partition_by;
  std::vector<SortKey> order_by;
  std::optional<Frame> frame;
};

/// Calls with a syntax of their own (EXTRACT, TRIM, SUBSTRING, POSITION, OVERLAY, TIMESTAMPADD,
/// NORMALIZE, AT TIME ZONE) arrive as the plain calls that they stand for. `(a, b)` is
/// `struct(a, b)`, and `count(*)` is `count(1)`.
struct Call {
  std::string name;  ///< In lower case.
  std::vector<ExprPtr> arguments;
  bool distinct = false;
  bool ignore_nulls = false;
  ExprPtr filter;
  std::optional<Window> over;
  /// From after the last argument, or else from WITHIN GROUP.
  std::vector<SortKey> order_by;
  bool within_group = false;
};

struct Cast {
  ExprPtr operand;
  DataType type;
  bool is_try = false;
};

struct When {
  ExprPtr condition;
  ExprPtr result;
};

struct Case {
  ExprPtr operand;  ///< Null in a searched CASE.
  std::vector<When> whens;
  ExprPtr otherwise;
};

struct Lambda {
  std::vector<std::string> parameters;
  ExprPtr body;
};

enum class SubqueryKind { kScalar, kExists, kIn, kAny, kAll };

struct Subquery {
  SubqueryKind kind = SubqueryKind::kScalar;
  /// What is sought or compared: several in `(a, b) IN (SELECT …)`.
  std::vector<ExprPtr> operands;
  QueryPtr query;
  /// The operator before ANY or ALL.
  std::string comparison;
};

struct Expr {
  Position position;
  std::variant<Literal, TypedString, ColumnName, Star, FieldAccess, Alias, Operator, Call, Cast,
               Case, Lambda, Subquery, Parameter, NamedArgument>
      node;
};

}  // namespace tarn::sql::ast
