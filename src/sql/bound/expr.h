#pragma once

// Expressions with every name resolved, every type known and every coercion explicit.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sql/ast/expr.h"
#include "sql/data_type.h"
#include "sql/value.h"

namespace tarn::sql::bound {

/// Names a column, or a lambda's parameter. Unique within a statement.
enum class ColumnId : uint32_t {};

struct Expr;
struct Relation;
using ExprPtr = std::shared_ptr<const Expr>;
using RelationPtr = std::shared_ptr<const Relation>;

enum class ExprKind { kConstant, kColumn, kCall, kAggregate, kWindow, kLambda, kSubquery };

/// Immutable, so parts are shared freely. Make one with the functions below.
///
/// All but constants and columns are printed by filling in their `pattern`, which is DuckDB SQL
/// and never holds text that a user wrote:
///
///     {0} {1} …   an operand, bracketed as needed. One that a call uses twice is evaluated once.
///     {1...}      the operands from that one on, with commas between them
///     {type}      the expression's own type
///     {query}     a subquery's query
struct Expr {
  ExprKind kind = ExprKind::kConstant;
  DataType type;
  std::string pattern;
  std::vector<ExprPtr> operands;
  /// A constant's value.
  Value value;
  /// The column itself, a lambda's parameters, or the outer columns that a subquery reads.
  std::vector<ColumnId> columns;
  RelationPtr query;
  /// Set on a call that may give another value each time, such as `rand()`.
  bool is_volatile = false;
  /// Set on the NULL that stands in for a parameter. Gets the first type that it is converted to.
  std::shared_ptr<DataType> wanted;

  // `Make` works out the rest, over the whole tree but not inside subqueries.
  bool has_aggregate = false;
  bool has_window = false;
  bool has_volatile = false;
  bool has_subquery = false;
  bool has_column = false;
  size_t hash = 0;
  size_t depth = 1;
  size_t size = 1;

  bool is_constant() const { return kind == ExprKind::kConstant; }
  bool is_null() const { return is_constant() && value.index() == 0; }
};

/// Completes and freezes `expr`. Throws `kLimitExceeded` if it has grown too large to run.
ExprPtr Make(Expr expr);

ExprPtr Constant(DataType type, Value value);
ExprPtr Null(DataType type);
ExprPtr Boolean(bool value);
ExprPtr Int(int32_t value);
ExprPtr BigInt(int64_t value);
ExprPtr String(std::string value);
ExprPtr Column(ColumnId id, DataType type);

/// DuckDB must give `pattern` exactly the type `type`. Where it may not, write
/// "CAST(… AS {type})", which costs nothing when the types agree.
ExprPtr Call(DataType type, std::string pattern, std::vector<ExprPtr> operands);

/// Prints as DuckDB's `lambda a, b: body`, and has the body's type.
ExprPtr Lambda(std::vector<ColumnId> parameters, ExprPtr body);

/// The same value under another type that is held alike, such as a struct with other field names.
ExprPtr Retype(const ExprPtr& expr, DataType type);

/// A struct of the given type, and the field of a struct by its index.
ExprPtr Struct(DataType type, std::vector<ExprPtr> fields);
ExprPtr StructField(const ExprPtr& value, size_t index);

/// Whether the two are the same computation.
bool Same(const Expr& a, const Expr& b);

}  // namespace tarn::sql::bound
