#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "sql/bound/expr.h"
#include "sql/environment.h"

namespace tarn::sql {

/// A dialect's rules for types and names: see semantics.h.
struct Semantics;

const Semantics& SparkSemantics();
const Semantics& TrinoSemantics();

/// Where an expression is being bound.
struct Site {
  const Environment& environment;
  const Semantics& semantics;
  /// Where errors point.
  Position position;
  /// Gives an id that is new in this statement, for a lambda's parameter.
  std::function<bound::ColumnId()> new_column;
};

struct OrderKey {
  bound::ExprPtr expr;
  bool descending = false;
  bool nulls_first = false;
};

/// One use of a function or operator.
struct Invocation {
  Site site;
  std::string_view name;
  /// Null in the place of a lambda, unless the function does not take lambdas.
  std::vector<bound::ExprPtr> arguments;
  /// For each argument, the name that it would give a struct's field, or nothing.
  std::vector<std::string> argument_names;
  bool distinct = false;
  bool ignore_nulls = false;
  /// An aggregate's ORDER BY, from among its arguments or from WITHIN GROUP. `aggregate` passes on
  /// what this holds when it is called, so a function that uses the keys itself clears it first.
  std::vector<OrderKey> order;
  bool within_group = false;
  /// Whether an aggregate is used with OVER.
  bool is_windowed = false;

  /// Binds the lambda at `index` with as many of `parameters` as it declares, which must be at
  /// least `required`. The result's `columns` are its parameters, and its operand is its body.
  std::function<bound::ExprPtr(size_t index, std::vector<DataType> parameters, size_t required)>
      bind_lambda;

  /// For aggregate and window functions: makes one DuckDB aggregate or window function call, such
  /// as "sum({0})", under this use's DISTINCT, FILTER and OVER. Only rows for which `filter`, if
  /// given, is true count. A function may make several and combine them with `bound::Call`, which
  /// is also the place for a cast of the result.
  std::function<bound::ExprPtr(DataType type, std::string pattern,
                               std::vector<bound::ExprPtr> operands, bound::ExprPtr filter)>
      aggregate;

  /// The last column of that row of `query`, a text in the dialect, whose other columns are `keys`.
  /// NULL if there is none. Not for operators.
  std::function<bound::ExprPtr(std::string_view query, std::vector<bound::ExprPtr> keys)> look_up;
};

enum class FunctionKind {
  kScalar,
  /// May be used with OVER too.
  kAggregate,
  /// Needs OVER with ORDER BY.
  kWindow,
  /// Gives an array of structs, each of which is a row.
  kGenerator,
};

/// The heading that a function is listed under.
enum class Topic {
  kConditionals,
  kConversions,
  kMaths,
  kBits,
  kStrings,
  kRegularExpressions,
  kDatetimes,
  kArrays,
  kMaps,
  kStructs,
  kGenerators,
  kJson,
  kUrls,
  kHashes,
  kEncodings,
  kAggregates,
  kWindows,
  kOther,
};

constexpr size_t kAnyCount = SIZE_MAX;

struct Function {
  FunctionKind kind = FunctionKind::kScalar;
  size_t min_arguments = 0;
  size_t max_arguments = 0;
  /// Checks and coerces the arguments, and gives the translation. Throws an `Error` at the site's
  /// position if the call is wrong or cannot be translated faithfully.
  std::function<bound::ExprPtr(Invocation&)> bind;
  bool takes_lambdas = false;
  bool takes_ignore_nulls = false;
  bool takes_within_group = false;
  /// If set, arguments may be given by these names, as in `name => value`. One that is left out
  /// before another that is given is null in `Invocation::arguments`.
  std::vector<std::string_view> parameter_names;
  /// Set on what the parser calls for a piece of syntax, and the dialect has no function for. It is
  /// left out of lists of functions.
  bool is_internal = false;
  Topic topic = Topic::kOther;
};

/// A dialect's functions and operators (see `ast::Operator`) by their lower-case names. What is
/// not here cannot be called.
using FunctionTable = std::map<std::string, Function, std::less<>>;

const FunctionTable& SparkFunctions();
const FunctionTable& TrinoFunctions();

}  // namespace tarn::sql
