// DuckDB's own TRY sees no parameter of a lambda and takes no window function, and its optimiser
// moves a subexpression that is used twice out of it. This function takes the expression out of the
// plan instead, and keeps only its inputs as arguments.

#include "engine/embedded/functions/guard.h"

#include <duckdb/common/error_data.hpp>
#include <duckdb/common/serializer/deserializer.hpp>
#include <duckdb/common/serializer/serializer.hpp>
#include <duckdb/common/vector_operations/vector_operations.hpp>
#include <duckdb/execution/expression_executor.hpp>
#include <duckdb/function/scalar_function.hpp>
#include <duckdb/planner/expression/bound_function_expression.hpp>

#include <algorithm>
#include <utility>

#include "engine/embedded/enclosure.h"
#include "engine/embedded/errors.h"
#include "engine/embedded/short_circuits.h"

namespace tarn::engine {
namespace {

using duckdb::idx_t;
using ExpressionPtr = duckdb::unique_ptr<duckdb::Expression>;
using DataPtr = duckdb::unique_ptr<duckdb::FunctionData>;

/// Into how many parts rows are cut when one of them fails.
constexpr idx_t kParts = 16;
constexpr duckdb::field_id_t kBodyField = 100;

DataPtr Adopt(duckdb::ScalarFunction& function, ExpressionPtr body) {
  function.SetReturnType(body->return_type);
  if (body->IsVolatile()) function.SetStability(duckdb::FunctionStability::VOLATILE);
  return duckdb::make_uniq<Enclosure>(std::move(body));
}

DataPtr Bind(duckdb::ClientContext& /*context*/, duckdb::ScalarFunction& function,
             duckdb::vector<ExpressionPtr>& arguments) {
  ExpressionPtr body = std::move(arguments[0]);
  arguments = TakeInputs(body);
  return Adopt(function, std::move(body));
}

// The optimiser copies and compares plans in their serialised form.
void SerializeGuard(duckdb::Serializer& out, const duckdb::optional_ptr<duckdb::FunctionData> data,
                    const duckdb::ScalarFunction& /*function*/) {
  out.WriteProperty(kBodyField, "body", data->Cast<Enclosure>().body);
}

DataPtr DeserializeGuard(duckdb::Deserializer& in, duckdb::ScalarFunction& function) {
  return Adopt(function, in.ReadProperty<ExpressionPtr>(kBodyField, "body"));
}

/// A guard of constants is run while the plan is still being optimised.
ExpressionPtr ShortCircuited(const duckdb::Expression& body) {
  ExpressionPtr copy = body.Copy();
  ShortCircuit(copy);
  return copy;
}

class Evaluator final : public duckdb::FunctionLocalState {
 public:
  Evaluator(duckdb::ClientContext& context, const duckdb::Expression& body)
      : body_(ShortCircuited(body)), executor_(context, *body_), is_volatile_(body.IsVolatile()) {}

  void Run(duckdb::DataChunk& input, duckdb::Vector& result) {
    const bool is_constant = input.AllConstant() && !is_volatile_;
    result.SetVectorType(duckdb::VectorType::FLAT_VECTOR);
    const idx_t count = is_constant ? 1 : input.size();
    // A second attempt at a random value would favour those that succeed.
    RunInSteps(input, 0, count, is_volatile_ ? 1 : count, result);
    if (is_constant) result.SetVectorType(duckdb::VectorType::CONSTANT_VECTOR);
  }

 private:
  void RunInSteps(duckdb::DataChunk& input, idx_t begin, idx_t end, idx_t step,
                  duckdb::Vector& result) {
    for (idx_t first = begin; first < end; first += step) {
      const idx_t count = std::min(step, end - first);
      if (Attempt(input, first, count, result)) continue;
      if (count == 1) {
        duckdb::FlatVector::SetNull(result, first, true);
      } else {
        RunInSteps(input, first, first + count, (count + kParts - 1) / kParts, result);
      }
    }
  }

  bool Attempt(duckdb::DataChunk& input, idx_t first, idx_t count, duckdb::Vector& result) {
    duckdb::DataChunk rows;
    rows.InitializeEmpty(input.GetTypes());
    rows.Slice(input, duckdb::SelectionVector(first, count), count);
    duckdb::Vector values(result.GetType());
    try {
      executor_.ExecuteExpression(rows, values);
    } catch (const std::exception& failure) {
      if (!BlamesValue(ToError(duckdb::ErrorData(failure)).code())) throw;
      return false;
    }
    duckdb::VectorOperations::Copy(values, result, count, 0, first);
    return true;
  }

  ExpressionPtr body_;
  duckdb::ExpressionExecutor executor_;
  bool is_volatile_;
};

duckdb::unique_ptr<duckdb::FunctionLocalState> MakeEvaluator(
    duckdb::ExpressionState& state, const duckdb::BoundFunctionExpression& /*call*/,
    duckdb::FunctionData* data) {
  return duckdb::make_uniq<Evaluator>(state.GetContext(), *data->Cast<Enclosure>().body);
}

void ExecuteGuard(duckdb::DataChunk& input, duckdb::ExpressionState& state,
                  duckdb::Vector& result) {
  duckdb::ExecuteFunctionState::GetFunctionState(state)->Cast<Evaluator>().Run(input, result);
}

}  // namespace

duckdb::ScalarFunction GuardFunction() {
  using duckdb::LogicalTypeId;
  duckdb::ScalarFunction function("tarn_guard", {LogicalTypeId::ANY}, LogicalTypeId::ANY,
                                  ExecuteGuard, Bind);
  function.varargs = LogicalTypeId::ANY;
  function.SetInitStateCallback(MakeEvaluator);
  function.SetSerializeCallback(SerializeGuard);
  function.SetDeserializeCallback(DeserializeGuard);
  function.SetNullHandling(duckdb::FunctionNullHandling::SPECIAL_HANDLING);
  function.SetFallible();
  return function;
}

}  // namespace tarn::engine
