#include <array>

#include "sql/functions/aggregates/family.h"
#include "sql/functions/declare.h"

namespace tarn::sql::aggregates {
namespace {

using bound::ExprPtr;
using enum TypeKind;

ExprPtr PositiveArgument(const Invocation& call, size_t index) {
  ExprPtr value = ConstantArgument(call, index, kInt);
  if (value->is_null() || std::get<int64_t>(value->value) < 1) {
    Fail(ErrorCode::kInvalidArgument, call.site.position, "Argument {} of {} must be at least 1.",
         index + 1, call.name);
  }
  return value;
}

/// The call of DuckDB's function of the same name.
ExprPtr Windowed(const Invocation& call, const DataType& type, std::vector<ExprPtr> operands) {
  const std::string pattern =
      fmt::format("{}({}{})", call.name, Placeholders(operands.size(), ", "),
                  call.ignore_nulls ? " IGNORE NULLS" : "");
  return call.aggregate(type, pattern, std::move(operands), nullptr);
}

/// For row_number, rank, dense_rank and ntile.
ExprPtr Numbering(const Invocation& call, TypeKind type, std::vector<ExprPtr> operands = {}) {
  return bound::Call(type, "CAST({0} AS {type})", {Windowed(call, kBigInt, std::move(operands))});
}

ExprPtr SparkNeighbour(const Invocation& call) {
  const DataType& type = call.arguments[0]->type;
  std::vector operands{call.arguments[0]};
  if (call.arguments.size() > 1) {
    operands.push_back(ConstantArgument(call, 1, kInt));
    if (operands.back()->is_null()) FailArgument(call, 1, "a number");
  }
  if (call.arguments.size() > 2) operands.push_back(Argument(call, 2, type));
  return Windowed(call, type, std::move(operands));
}

/// An argument that may differ from row to row, and fails on one where it is below `least`.
ExprPtr AtLeast(const Invocation& call, const ExprPtr& value, int least) {
  return CallKernel("window_argument", kBigInt,
                    {value, bound::Int(least), bound::String(std::string(call.name))});
}

/// The default may widen the result, and the offset may be neither negative nor NULL.
ExprPtr TrinoNeighbour(const Invocation& call) {
  std::vector operands = call.arguments;
  if (operands.size() > 1) {
    ExprPtr offset = Argument(call, 1, kBigInt);
    if (!offset->is_constant() || offset->is_null()) {
      offset = bound::Call(kBigInt, "coalesce({0}, -1)", {offset});
    }
    operands[1] = AtLeast(call, offset, 0);
  }
  if (operands.size() > 2) {
    std::array values{operands[0], operands[2]};
    const DataType type = Unify(call.site, values, "A value and its default");
    operands[0] = bound::Retype(values[0], type);
    operands[2] = values[1];
  }
  return Windowed(call, operands[0]->type, operands);
}

void DeclareWindow(Declarations& declare, std::string_view names, size_t min_arguments,
                   size_t max_arguments, Declarations::Bind bind, bool takes_ignore_nulls = false) {
  declare.Add(names, {.kind = FunctionKind::kWindow,
                      .min_arguments = min_arguments,
                      .max_arguments = max_arguments,
                      .bind = std::move(bind),
                      .takes_ignore_nulls = takes_ignore_nulls});
}

/// `number` is the type of a row's number or rank. `most` is how many arguments a rank may have,
/// all of which are ignored.
void DeclareSharedWindows(Declarations& declare, TypeKind number, size_t most) {
  const auto numbering = [number](Invocation& call) { return Numbering(call, number); };
  const auto fraction = [](Invocation& call) { return Windowed(call, kDouble, {}); };
  DeclareWindow(declare, "row_number", 0, 0, numbering);
  DeclareWindow(declare, "rank dense_rank", 0, most, numbering);
  DeclareWindow(declare, "percent_rank", 0, most, fraction);
  DeclareWindow(declare, "cume_dist", 0, 0, fraction);
}

}  // namespace

void DeclareSparkWindows(Declarations& declare) {
  DeclareSharedWindows(declare, kInt, kAnyCount);
  DeclareWindow(declare, "ntile", 0, 1, [](Invocation& call) {
    return Numbering(call, kInt,
                     {call.arguments.empty() ? bound::Int(1) : PositiveArgument(call, 0)});
  });
  const auto nth_value = [](Invocation& call) {
    return Windowed(call, call.arguments[0]->type, {call.arguments[0], PositiveArgument(call, 1)});
  };
  DeclareWindow(declare, "nth_value", 2, 2, nth_value, true);
  DeclareWindow(declare, "lag lead", 1, 3, SparkNeighbour, true);
}

void DeclareTrinoWindows(Declarations& declare) {
  DeclareSharedWindows(declare, kBigInt, 0);
  DeclareWindow(declare, "ntile", 1, 1, [](Invocation& call) {
    return Numbering(call, kBigInt, {AtLeast(call, Argument(call, 0, kBigInt), 1)});
  });
  const auto value_at = [](Invocation& call) {
    std::vector operands = call.arguments;
    if (operands.size() > 1) operands[1] = AtLeast(call, Argument(call, 1, kBigInt), 1);
    return Windowed(call, operands[0]->type, operands);
  };
  DeclareWindow(declare, "first_value last_value", 1, 1, value_at, true);
  DeclareWindow(declare, "nth_value", 2, 2, value_at, true);
  DeclareWindow(declare, "lag lead", 1, 3, TrinoNeighbour, true);
}

}  // namespace tarn::sql::aggregates
