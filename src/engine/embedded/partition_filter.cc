#include "engine/embedded/partition_filter.h"

#include <duckdb/execution/expression_executor.hpp>
#include <duckdb/planner/expression/bound_columnref_expression.hpp>
#include <duckdb/planner/expression/bound_conjunction_expression.hpp>
#include <duckdb/planner/expression/bound_constant_expression.hpp>
#include <duckdb/planner/expression_iterator.hpp>

#include <algorithm>

#include "engine/embedded/kept_errors.h"
#include "engine/embedded/values.h"
#include "engine/pruning.h"

namespace tarn::engine {
namespace {

class PartitionJudge {
 public:
  PartitionJudge(duckdb::ClientContext& context, const Source& source,
                 std::span<const duckdb::column_t> column_ids, const Partition& partition)
      : context_(context), source_(source), column_ids_(column_ids), partition_(partition) {}

  bool MightHold(const duckdb::Expression& veiled) const {
    const duckdb::Expression& condition = Unveiled(veiled);
    if (condition.GetExpressionClass() == duckdb::ExpressionClass::BOUND_CONJUNCTION) {
      const auto& parts = condition.Cast<duckdb::BoundConjunctionExpression>().children;
      const auto might_hold = [&](const auto& part) { return MightHold(*part); };
      return condition.GetExpressionType() == duckdb::ExpressionType::CONJUNCTION_AND
                 ? std::ranges::all_of(parts, might_hold)
                 : std::ranges::any_of(parts, might_hold);
    }
    if (!IsKnown(condition)) return true;
    duckdb::unique_ptr<duckdb::Expression> constant = condition.Copy();
    Substitute(constant);
    // An error is left for the scan to raise, if the partition has a row.
    duckdb::Value truth;
    if (!constant->IsFoldable() ||
        !duckdb::ExpressionExecutor::TryEvaluateScalar(context_, *constant, truth)) {
      return true;
    }
    return !truth.IsNull() && truth.GetValue<bool>();
  }

 private:
  static bool IsColumn(const duckdb::Expression& expression) {
    return expression.GetExpressionClass() == duckdb::ExpressionClass::BOUND_COLUMN_REF;
  }

  size_t ColumnOf(const duckdb::Expression& reference) const {
    return column_ids_[reference.Cast<duckdb::BoundColumnRefExpression>().binding.column_index];
  }

  bool IsKnown(const duckdb::Expression& expression) const {
    if (IsColumn(expression)) return partition_.contains(ColumnOf(expression));
    bool known = true;
    duckdb::ExpressionIterator::EnumerateChildren(
        expression, [&](const duckdb::Expression& part) { known = known && IsKnown(part); });
    return known;
  }

  void Substitute(duckdb::unique_ptr<duckdb::Expression>& expression) const {
    if (IsColumn(*expression)) {
      expression = duckdb::make_uniq<duckdb::BoundConstantExpression>(
          PartitionConstant(source_, partition_, ColumnOf(*expression)));
      return;
    }
    duckdb::ExpressionIterator::EnumerateChildren(
        *expression, [&](duckdb::unique_ptr<duckdb::Expression>& part) { Substitute(part); });
  }

  duckdb::ClientContext& context_;
  const Source& source_;
  std::span<const duckdb::column_t> column_ids_;
  const Partition& partition_;
};

}  // namespace

duckdb::Value PartitionConstant(const Source& source, const Partition& partition, size_t column) {
  duckdb::Vector one(ToDuckType(source.columns()[column].type), 1);
  CopyToVector(*partition.at(column), one);
  return one.GetValue(0);
}

PartitionFilter ToPartitionFilter(
    duckdb::ClientContext& context, const Source& source,
    std::span<const duckdb::unique_ptr<duckdb::Expression>> conditions,
    std::span<const duckdb::column_t> column_ids) {
  // The files of a partition ask one after the other.
  return [&context, &source, conditions, column_ids, last = Partition(),
          answer = true](const Partition& partition) mutable {
    if (partition == last || !IsPruningOn()) return answer;
    const PartitionJudge judge(context, source, column_ids, partition);
    last = partition;
    answer = std::ranges::all_of(
        conditions, [&](const auto& condition) { return judge.MightHold(*condition); });
    return answer;
  };
}

}  // namespace tarn::engine
