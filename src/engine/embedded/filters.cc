#include "engine/embedded/filters.h"

#include <duckdb/function/scalar/struct_utils.hpp>
#include <duckdb/planner/expression/bound_between_expression.hpp>
#include <duckdb/planner/expression/bound_cast_expression.hpp>
#include <duckdb/planner/expression/bound_columnref_expression.hpp>
#include <duckdb/planner/expression/bound_comparison_expression.hpp>
#include <duckdb/planner/expression/bound_conjunction_expression.hpp>
#include <duckdb/planner/expression/bound_constant_expression.hpp>
#include <duckdb/planner/expression/bound_function_expression.hpp>
#include <duckdb/planner/expression/bound_operator_expression.hpp>

#include <optional>
#include <utility>
#include <vector>

#include "engine/embedded/kept_errors.h"
#include "engine/embedded/values.h"

namespace tarn::engine {
namespace {

using duckdb::ExpressionClass;
using duckdb::ExpressionType;
using duckdb::LogicalTypeId;
using Filter = iceberg::Expression;
using Op = Filter::Op;

std::optional<iceberg::Literal> AsLiteral(const duckdb::Expression& expression) {
  if (expression.GetExpressionClass() != ExpressionClass::BOUND_CONSTANT) return std::nullopt;
  return ToLiteral(expression.Cast<duckdb::BoundConstantExpression>().value);
}

/// Whether the cast leaves the value's literal as it is.
bool KeepsLiteral(const duckdb::LogicalType& from, const duckdb::LogicalType& to) {
  using duckdb::DecimalType;
  switch (from.id()) {
    case LogicalTypeId::INTEGER:
      return to.id() == LogicalTypeId::BIGINT;
    case LogicalTypeId::FLOAT:
      return to.id() == LogicalTypeId::DOUBLE;
    case LogicalTypeId::DECIMAL:
      return to.id() == LogicalTypeId::DECIMAL &&
             DecimalType::GetScale(to) == DecimalType::GetScale(from) &&
             DecimalType::GetWidth(to) >= DecimalType::GetWidth(from);
    default:
      return false;
  }
}

/// Each method gives a filter for the rows on which a condition has the value `wanted`, or for
/// more. Asking for false, and not negating the answer for true, keeps that safe under NOT.
class Translator {
 public:
  Translator(const iceberg::Schema& schema, std::span<const duckdb::column_t> column_ids)
      : schema_(schema), column_ids_(column_ids) {}

  Filter Translate(const duckdb::Expression& condition, bool wanted) const {
    switch (condition.GetExpressionClass()) {
      case ExpressionClass::BOUND_CONJUNCTION: {
        std::vector<Filter> parts;
        for (const auto& part : condition.Cast<duckdb::BoundConjunctionExpression>().children) {
          parts.push_back(Translate(Unveiled(*part), wanted));
        }
        const bool is_and = condition.GetExpressionType() == ExpressionType::CONJUNCTION_AND;
        return Connect(is_and == wanted, std::move(parts));
      }
      case ExpressionClass::BOUND_BETWEEN: {
        const auto& between = condition.Cast<duckdb::BoundBetweenExpression>();
        return Connect(
            wanted,
            {Compare(between.LowerComparisonType(), *between.input, *between.lower, wanted),
             Compare(between.UpperComparisonType(), *between.input, *between.upper, wanted)});
      }
      case ExpressionClass::BOUND_COMPARISON: {
        const auto& comparison = condition.Cast<duckdb::BoundComparisonExpression>();
        const ExpressionType type = comparison.GetExpressionType();
        if (AsLiteral(*comparison.left)) {
          return Compare(FlipComparisonExpression(type), *comparison.right, *comparison.left,
                         wanted);
        }
        return Compare(type, *comparison.left, *comparison.right, wanted);
      }
      case ExpressionClass::BOUND_OPERATOR:
        return Operator(condition.Cast<duckdb::BoundOperatorExpression>(), wanted);
      case ExpressionClass::BOUND_FUNCTION: {
        const auto& call = condition.Cast<duckdb::BoundFunctionExpression>();
        if (call.function.name == "prefix" || call.function.name == "starts_with") {
          return TestAgainstRest(Op::kStartsWith, call.children, wanted);
        }
        if (call.function.name == "isnan") return Test(Op::kIsNan, *call.children[0], {}, wanted);
        return Test(Op::kEqual, condition, {true}, wanted);
      }
      default:
        return Test(Op::kEqual, condition, {true}, wanted);
    }
  }

 private:
  using Operands = duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>;

  static Filter Connect(bool all, std::vector<Filter> parts) {
    return all ? Filter::And(std::move(parts)) : Filter::Or(std::move(parts));
  }

  Filter Operator(const duckdb::BoundOperatorExpression& condition, bool wanted) const {
    switch (condition.GetExpressionType()) {
      case ExpressionType::OPERATOR_NOT:
        return Translate(*condition.children[0], !wanted);
      case ExpressionType::OPERATOR_IS_NULL:
        return Test(Op::kIsNull, *condition.children[0], {}, wanted);
      case ExpressionType::OPERATOR_IS_NOT_NULL:
        return Test(Op::kNotNull, *condition.children[0], {}, wanted);
      case ExpressionType::COMPARE_IN:
        return TestAgainstRest(Op::kIn, condition.children, wanted);
      case ExpressionType::COMPARE_NOT_IN:
        return TestAgainstRest(Op::kNotIn, condition.children, wanted);
      default:
        return Filter::True();
    }
  }

  Filter Compare(ExpressionType type, const duckdb::Expression& left,
                 const duckdb::Expression& right, bool wanted) const {
    const std::optional<iceberg::Literal> value = AsLiteral(right);
    if (!value) return Filter::True();
    const auto test = [&](Op op) { return Test(op, left, {*value}, wanted); };
    switch (type) {
      case ExpressionType::COMPARE_EQUAL:
        return test(Op::kEqual);
      case ExpressionType::COMPARE_NOTEQUAL:
        return test(Op::kNotEqual);
      case ExpressionType::COMPARE_LESSTHAN:
        return test(Op::kLess);
      case ExpressionType::COMPARE_LESSTHANOREQUALTO:
        return test(Op::kLessOrEqual);
      case ExpressionType::COMPARE_GREATERTHAN:
        return test(Op::kGreater);
      case ExpressionType::COMPARE_GREATERTHANOREQUALTO:
        return test(Op::kGreaterOrEqual);
      case ExpressionType::COMPARE_NOT_DISTINCT_FROM:
        return Connect(wanted, {test(Op::kEqual), Test(Op::kNotNull, left, {}, wanted)});
      case ExpressionType::COMPARE_DISTINCT_FROM:
        return Compare(ExpressionType::COMPARE_NOT_DISTINCT_FROM, left, right, !wanted);
      default:
        return Filter::True();
    }
  }

  Filter TestAgainstRest(Op op, const Operands& operands, bool wanted) const {
    std::vector<iceberg::Literal> values;
    for (size_t i = 1; i < operands.size(); ++i) {
      std::optional<iceberg::Literal> value = AsLiteral(*operands[i]);
      if (!value) return Filter::True();
      values.push_back(*std::move(value));
    }
    return Test(op, *operands[0], std::move(values), wanted);
  }

  Filter Test(Op op, const duckdb::Expression& operand, std::vector<iceberg::Literal> values,
              bool wanted) const {
    const iceberg::Field* field = FindField(operand);
    if (field == nullptr || field->type.is_nested() ||
        field->type.kind == iceberg::TypeKind::kUnknown) {
      return Filter::True();
    }
    const Filter filter = Filter::Predicate(op, field->id, std::move(values));
    return wanted ? filter : Filter::Not(filter);
  }

  /// The column, or the field in its structs, that `expression` is. Null if it is anything else.
  const iceberg::Field* FindField(const duckdb::Expression& expression) const {
    switch (expression.GetExpressionClass()) {
      case ExpressionClass::BOUND_COLUMN_REF: {
        const auto& reference = expression.Cast<duckdb::BoundColumnRefExpression>();
        const duckdb::column_t column = column_ids_[reference.binding.column_index];
        return column < schema_.fields.size() ? &schema_.fields[column] : nullptr;
      }
      case ExpressionClass::BOUND_CAST: {
        const auto& cast = expression.Cast<duckdb::BoundCastExpression>();
        return KeepsLiteral(cast.child->return_type, cast.return_type) ? FindField(*cast.child)
                                                                       : nullptr;
      }
      case ExpressionClass::BOUND_FUNCTION: {
        const auto& call = expression.Cast<duckdb::BoundFunctionExpression>();
        if (call.function.name != "struct_extract" && call.function.name != "struct_extract_at") {
          return nullptr;
        }
        const iceberg::Field* parent = FindField(*call.children[0]);
        if (parent == nullptr) return nullptr;
        return &parent->type.fields.at(call.bind_info->Cast<duckdb::StructExtractBindData>().index);
      }
      default:
        return nullptr;
    }
  }

  const iceberg::Schema& schema_;
  std::span<const duckdb::column_t> column_ids_;
};

}  // namespace

Filter ToIcebergFilter(const duckdb::Expression& condition, const iceberg::Schema& schema,
                       std::span<const duckdb::column_t> column_ids) {
  return Translator(schema, column_ids).Translate(Unveiled(condition), true);
}

void KeepNullsFromPruning(duckdb::Expression& condition) {
  if (condition.GetExpressionType() != ExpressionType::CONJUNCTION_OR) return;
  for (auto& part : condition.Cast<duckdb::BoundConjunctionExpression>().children) {
    if (part->GetExpressionType() != ExpressionType::COMPARE_DISTINCT_FROM) continue;
    part->SetExpressionTypeUnsafe(ExpressionType::COMPARE_NOT_DISTINCT_FROM);
    auto negation = duckdb::make_uniq<duckdb::BoundOperatorExpression>(ExpressionType::OPERATOR_NOT,
                                                                       LogicalTypeId::BOOLEAN);
    negation->children.push_back(std::move(part));
    part = std::move(negation);
  }
}

}  // namespace tarn::engine
