// PostgreSQL's operators that Trino lacks, or defines otherwise.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "sql/functions/aggregates/parts.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/comparison.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"
#include "sql/postgres/functions.h"

namespace tarn::sql::postgres {
namespace {

using aggregates::CallFunction;
using bound::Call;
using bound::ExprPtr;
using collections::Operands;
using enum TypeKind;

/// Drivers escape the `_` in a name with a backslash, and add no ESCAPE.
ExprPtr LikeWithBackslash(Invocation& call) {
  if (call.arguments.size() == 2) call.arguments.push_back(bound::String("\\"));
  return TrinoFunctions().at("like").bind(call);
}

/// `~~` is LIKE, `~~*` is ILIKE, and `!` negates either.
ExprPtr LikeAsSymbol(Invocation& call) {
  const bool negated = call.name.starts_with('!');
  call.name = call.name.ends_with('*') ? "ilike" : "like";
  const ExprPtr found = LikeWithBackslash(call);
  return negated ? Call(kBoolean, "NOT {0}", {found}) : found;
}

/// `~`, `~*`, `!~` and `!~*`.
ExprPtr Matches(Invocation& call) {
  Operands operands = Arguments(call, {kString, kString});
  // As in PostgreSQL, a dot matches a newline too.
  const ExprPtr flags = bound::String(call.name.ends_with('*') ? "(?si)" : "(?s)");
  const auto* pattern = std::get_if<std::string>(&operands[1]->value);
  operands[1] = pattern != nullptr
                    ? Folded(kString, std::get<std::string>(flags->value) + *pattern)
                    : Call(kString, "CAST({0} || {1} AS {type})", {flags, operands[1]});
  const ExprPtr found = CallFunction(TrinoFunctions(), "regexp_like", call, std::move(operands));
  return call.name.starts_with('!') ? Call(kBoolean, "NOT {0}", {found}) : found;
}

ExprPtr ConcatWithIntegers(Invocation& call) {
  const bool has_text = std::ranges::any_of(
      call.arguments, [](const ExprPtr& operand) { return operand->type.is(kString); });
  for (ExprPtr& operand : call.arguments) {
    if (has_text && operand->type.is_integral()) operand = Cast(call.site, operand, kString);
  }
  return TrinoFunctions().at("||").bind(call);
}

/// `value = ANY (array)` and its kin.
ExprPtr CompareWithElements(Invocation& call) {
  const std::string_view symbol = call.name.substr(0, call.name.find(' '));
  const bool all = call.name.ends_with("all");
  const DataType wanted = DataType::Array(call.arguments[0]->type);
  ExprPtr& given = call.arguments[1];
  given = given->type.is(kNull) ? Cast(call.site, given, wanted)
                                : WithLiteralRead(call.site, given, wanted);
  const ExprPtr array = ArrayArgument(call, 1);
  // As IN, it skips files.
  if (symbol == (all ? "<>" : "=") && IsArrayConstructor(*array) && !array->operands.empty()) {
    Operands operands = array->operands;
    operands.insert(operands.begin(), call.arguments[0]);
    const ExprPtr found = CallFunction(TrinoFunctions(), "in", call, std::move(operands));
    return all ? Call(kBoolean, "NOT {0}", {found}) : found;
  }
  const ExprPtr value = WithLiteralRead(call.site, call.arguments[0], array->type.element());
  // Both pass through a lambda, as DuckDB fails on one that reads columns of two nested queries.
  const ExprPtr pair = MakeTuple({value, array});
  const auto compare_each = collections::OfFields([&](const Operands& held) {
    return collections::EachElement(call.site, held[1], [&](const Operands& element) {
      return Compare(call.site, value->is_constant() ? value : held[0], symbol, element[0]);
    });
  });
  const ExprPtr answers = collections::ElementAt(
      collections::EachElement(call.site, MakeArray(pair->type, {pair}), compare_each),
      bound::Int(1));
  return Call(kBoolean,
              "CASE WHEN list_contains({0}, {1}) THEN {1} WHEN list_count({0}) = len({0}) THEN NOT "
              "{1} END",
              {answers, bound::Boolean(!all)});
}

/// A cast to numeric with no precision, which keeps all digits.
ExprPtr ToNumeric(Invocation& call) {
  const DataType widest = DataType::Decimal(kMaxDecimalPrecision, 0);
  const ExprPtr value = WithLiteralRead(call.site, call.arguments[0], widest);
  const DataType& type = value->type;
  if (type.is(kNull)) return Cast(call.site, value, widest);
  if (IsExact(type)) return Cast(call.site, value, AsDecimal(call.site, type));
  Fail(ErrorCode::kNotSupported, call.site.position,
       "A cast of {} to numeric needs a precision and a scale, as in numeric(18, 2).",
       TypeName(call.site, type));
}

}  // namespace

void DeclareOperators(FunctionTable& table) {
  const auto put = [&](std::string name, size_t least, size_t most, Declarations::Bind bind) {
    table[std::move(name)] = {.min_arguments = least,
                              .max_arguments = most,
                              .bind = std::move(bind),
                              .is_internal = true};
  };
  for (const char* name : {"like", "ilike"}) put(name, 2, 3, LikeWithBackslash);
  for (const char* name : {"~~", "~~*", "!~~", "!~~*"}) put(name, 2, 2, LikeAsSymbol);
  for (const char* name : {"~", "~*", "!~", "!~*"}) put(name, 2, 2, Matches);
  for (const std::string symbol : {"=", "<>", "<", "<=", ">", ">="}) {
    put(symbol + " any", 2, 2, CompareWithElements);
    put(symbol + " all", 2, 2, CompareWithElements);
  }
  put("||", 2, 2, ConcatWithIntegers);
  put("&", 2, 2, table.at("bitwise_and").bind);
  put("numeric", 1, 1, ToNumeric);
}

}  // namespace tarn::sql::postgres
