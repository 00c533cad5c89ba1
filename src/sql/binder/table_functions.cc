// Binds the table functions that count: Spark's `range`, Trino's `sequence` and PostgreSQL's
// `generate_series`.

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/text.h"
#include "sql/binder/relations.h"
#include "sql/functions/coercion.h"

namespace tarn::sql::binder {
namespace {

bound::Query Numbers(Binder& binder, const std::string& name, bound::Range range) {
  const bound::ColumnId id = range.column = binder.NewColumn();
  return {bound::MakeRelation(std::move(range)), {id}, {{name, TypeKind::kBigInt}}};
}

bound::ExprPtr BindRangeEnd(Binder& binder, std::string_view function, const ast::Expr& expr) {
  const auto* literal = std::get_if<ast::Literal>(&expr.node);
  if (literal == nullptr || literal->type.is(TypeKind::kNull)) {
    return BindFixedInteger(binder, function, expr);
  }
  return Coerce(binder.At(expr.position), bound::Constant(literal->type, literal->value),
                TypeKind::kBigInt, function);
}

bound::Query BindRange(Binder& binder, const std::vector<ast::ExprPtr>& arguments,
                       Position position) {
  // The fourth is a number of partitions, which does not change the rows.
  if (arguments.empty() || arguments.size() > 4) {
    Fail(ErrorCode::kInvalidArgument, position, "range takes (end) or (start, end [, step]).");
  }
  std::vector<bound::ExprPtr> values;
  if (arguments.size() == 1) values.push_back(bound::BigInt(0));
  for (const ast::ExprPtr& argument : arguments) {
    values.push_back(BindRangeEnd(binder, "range", *argument));
  }
  if (values.size() == 2) values.push_back(bound::BigInt(1));
  if (values[2]->value == Value(int64_t{0})) {
    Fail(ErrorCode::kInvalidArgument, position, "The step of range cannot be 0.");
  }
  return Numbers(binder, "id", {.start = values[0], .end = values[1], .step = values[2]});
}

bound::Query BindSequence(Binder& binder, const std::vector<ast::ExprPtr>& arguments,
                          Position position) {
  constexpr std::array<std::string_view, 3> kNames = {"start", "stop", "step"};
  std::array<bound::ExprPtr, 3> values = {bound::BigInt(0), nullptr, bound::BigInt(1)};
  for (size_t i = 0; i < arguments.size(); ++i) {
    const auto* named = std::get_if<ast::NamedArgument>(&arguments[i]->node);
    const size_t place =
        named == nullptr ? i : std::ranges::find(kNames, AsciiLower(named->name)) - kNames.begin();
    if (place >= kNames.size()) {
      Fail(ErrorCode::kInvalidArgument, arguments[i]->position,
           "sequence takes start, stop and step.");
    }
    values[place] =
        BindRangeEnd(binder, "sequence", named == nullptr ? *arguments[i] : *named->value);
  }
  if (!values[1]) Fail(ErrorCode::kInvalidArgument, position, "sequence needs its stop.");
  const bound::ExprPtr end =
      bound::Call(TypeKind::kBigInt,
                  "CASE WHEN {2} > 0 AND {0} <= {1} THEN {1} + 1 WHEN {2} < 0 AND {0} >= {1} THEN "
                  "{1} - 1 ELSE error('The step of sequence must lead from start to stop.') END",
                  {values.begin(), values.end()});
  return Numbers(binder, "sequential_number", {.start = values[0], .end = end, .step = values[2]});
}

bound::Query BindCountedSeries(Binder& binder, const ast::TableFunction& function,
                               Position position) {
  std::array<bound::ExprPtr, 3> values = {nullptr, nullptr, bound::BigInt(1)};
  for (size_t i = 0; i < function.arguments.size(); ++i) {
    values[i] = BindRangeEnd(binder, function.name, *function.arguments[i]);
  }
  if (values[2]->value == Value(int64_t{0})) {
    Fail(ErrorCode::kInvalidArgument, position, "The step of generate_series cannot be 0.");
  }
  const bound::ExprPtr end =
      bound::Call(TypeKind::kBigInt, "{0} + sign({1})", {values[1], values[2]});
  return Numbers(binder, function.name, {.start = values[0], .end = end, .step = values[2]});
}

}  // namespace

bool IsCountedSeries(const Binder& binder, const ast::TableFunction& function) {
  const size_t count = function.arguments.size();
  return binder.dialect.postgres_forms && function.name == "generate_series" &&
         (count == 2 || count == 3) &&
         std::ranges::all_of(function.arguments, [](const ast::ExprPtr& argument) {
           const auto* literal = std::get_if<ast::Literal>(&argument->node);
           return literal != nullptr && literal->type.is_integral();
         });
}

bound::Query BindTableFunction(Binder& binder, const ast::TableFunction& function,
                               Position position) {
  if (IsCountedSeries(binder, function)) return BindCountedSeries(binder, function, position);
  if (function.name == "range") return BindRange(binder, function.arguments, position);
  if (function.name == "sequence" && binder.dialect.syntax == Syntax::kTrino) {
    return BindSequence(binder, function.arguments, position);
  }
  Fail(ErrorCode::kFunctionNotFound, position, "Table function {} is unknown, or not supported.",
       function.name);
}

}  // namespace tarn::sql::binder
