// PostgreSQL's functions of arrays, and those that give a set of rows.

#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "sql/dialect.h"
#include "sql/functions/aggregates/parts.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/nested.h"
#include "sql/parser/parser.h"
#include "sql/postgres/functions.h"

namespace tarn::sql::postgres {
namespace {

using aggregates::CallFunction;
using bound::Call;
using bound::ExprPtr;
using collections::Operands;
using enum TypeKind;

/// An empty array has no dimensions, and so no bounds.
ExprPtr ArrayBound(Invocation& call) {
  const ExprPtr array = ArrayArgument(call, 0);
  if (array->type.element().is(kArray)) Refuse(call, "of an array of arrays");
  return Call(kInt,
              fmt::format("CAST(CASE WHEN {{1}} = 1 AND len({{0}}) > 0 THEN {} END AS {{type}})",
                          call.name == "array_lower" ? "1" : "len({0})"),
              {array, Argument(call, 1, kBigInt)});
}

/// A row for each element, whose one column is named after the function.
ExprPtr RowsOfElements(const Invocation& call, const ExprPtr& array) {
  const DataType row = DataType::Struct({{std::string(call.name), array->type.element()}});
  return collections::EachElement(
      call.site, array, [&](const Operands& element) { return bound::Struct(row, {element[0]}); });
}

ExprPtr GenerateSeries(Invocation& call) {
  const Operands ends = Arguments(call, {kBigInt, kBigInt, bound::BigInt(1)});
  return RowsOfElements(call, collections::Naming(call.site, ends, [&](const Operands& held) {
                          const ExprPtr numbers =
                              CallFunction(TrinoFunctions(), "sequence", call, held);
                          return Call(numbers->type,
                                      "CASE WHEN {2} = 0 OR {0} = {1} OR ({2} > 0) = ({0} < {1}) "
                                      "THEN {3} END",
                                      {held[0], held[1], held[2], numbers});
                        }));
}

/// Each element as `x`, with its place as `n`.
ExprPtr ExpandArray(Invocation& call) {
  const ExprPtr array = ArrayArgument(call, 0);
  const DataType row = DataType::Struct({{"x", array->type.element()}, {"n", kInt}});
  const auto pair = [&](const Operands& element) {
    return bound::Struct(row, {element[0], Call(kInt, "CAST({0} AS {type})", {element[1]})});
  };
  return collections::EachElement(call.site, array, pair, /*placed=*/true);
}

/// No relation is a partition of another.
ExprPtr PartitionAncestors(Invocation& call) {
  Argument(call, 0, kBigInt);
  return MakeArray(DataType::Struct({{"relid", kBigInt}}), {});
}

ExprPtr KeywordRows(Invocation& /*call*/) {
  const DataType row = DataType::Struct({{"word", kString}, {"catcode", kString}});
  std::vector<ExprPtr> rows;
  for (const std::string_view word : Keywords()) {
    const bool is_reserved = PostgresDialect().QuoteName(word) != word;
    rows.push_back(bound::Struct(
        row, {bound::String(AsciiLower(word)), bound::String(is_reserved ? "R" : "U")}));
  }
  return MakeArray(row, std::move(rows));
}

}  // namespace

void DeclareArrayFunctions(Declarations& declare) {
  declare.Under(Topic::kArrays);
  declare.Scalar("array_length array_lower array_upper", 2, 2, ArrayBound);
  declare.Alias("array_to_string", "array_join");

  declare.Under(Topic::kGenerators);
  constexpr FunctionKind kRows = FunctionKind::kGenerator;
  declare.Add("generate_series", {kRows, 2, 3, GenerateSeries});
  declare.Add("unnest", {kRows, 1, 1, [](Invocation& call) {
                           return RowsOfElements(call, ArrayArgument(call, 0));
                         }});
  declare.Add("_pg_expandarray", {kRows, 1, 1, ExpandArray});
  declare.Add("pg_partition_ancestors", {kRows, 1, 1, PartitionAncestors});
  declare.Add("pg_get_keywords", {kRows, 0, 0, KeywordRows});
}

}  // namespace tarn::sql::postgres
