#include "engine/embedded/functions/sums.h"

#include <duckdb/function/aggregate_function.hpp>
#include <duckdb/main/extension/extension_loader.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "base/decimal.h"

namespace tarn::engine {
namespace {

using duckdb::hugeint_t;
using duckdb::LogicalTypeId;

// DuckDB aligns the states of aggregates to eight bytes.
#pragma pack(push, 8)

struct IntegerSteps {
  void Add(int64_t value) { overflowed |= __builtin_add_overflow(sum, value, &sum); }
  void Append(const IntegerSteps& other) {
    overflowed |= other.overflowed;
    Add(other.sum);
  }
  std::optional<Int128> Total() const {
    return overflowed ? std::nullopt : std::optional<Int128>(sum);
  }

  int64_t sum;
  bool overflowed;
  bool has_rows;
};

struct DecimalSteps {
  void Add(Int128 value) {
    constexpr Int128 kLimit = PowerOfTen(kMaxDecimalPrecision);
    Int128 next = 0;
    if (__builtin_add_overflow(sum, value, &next) || next >= kLimit || next <= -kLimit) {
      overflowed = true;
    }
    sum = next;
  }
  void Append(const DecimalSteps& other) {
    overflowed |= other.overflowed;
    Add(other.sum);
  }
  std::optional<Int128> Total() const {
    return overflowed ? std::nullopt : std::optional(Int128{sum});
  }

  Int128 sum;
  bool overflowed;
  bool has_rows;
};

template <typename Range>
struct RunningTotals {
  void Add(int64_t value) {
    sum += value;
    if (sum < least) least = sum;
    if (sum > greatest) greatest = sum;
  }
  void Append(const RunningTotals& other) {
    least = std::min(Int128{least}, sum + other.least);
    greatest = std::max(Int128{greatest}, sum + other.greatest);
    sum += other.sum;
  }
  std::optional<Int128> Total() const {
    using Limits = std::numeric_limits<Range>;
    if (least < Limits::min() || greatest > Limits::max()) return std::nullopt;
    return Int128{sum};
  }

  Int128 sum;
  Int128 least;
  Int128 greatest;
  bool has_rows;
};

struct CarryingSum {
  void Add(Int128 value) {
    Int128 next = 0;
    if (__builtin_add_overflow(sum, value, &next)) carries += value < 0 ? -1 : 1;
    sum = next;
  }
  void Append(const CarryingSum& other) {
    carries += other.carries;
    Add(other.sum);
  }
  std::optional<Int128> Total() const {
    return carries != 0 ? std::nullopt : std::optional(Int128{sum});
  }

  Int128 sum;
  int64_t carries;
  bool has_rows;
};

#pragma pack(pop)

/// The members and their parameters are those that DuckDB calls.
struct SumOperation {
  static bool IgnoreNull() { return true; }

  template <typename State>
  static void Initialize(State& state) {
    state = {};
  }

  template <typename Value, typename State, typename Self>
  static void Operation(State& state, const Value& value, duckdb::AggregateUnaryInput& /*input*/) {
    state.has_rows = true;
    if constexpr (std::is_same_v<Value, hugeint_t>) {
      state.Add((Int128{value.upper} << 64) | value.lower);
    } else {
      state.Add(value);
    }
  }

  template <typename Value, typename State, typename Self>
  static void ConstantOperation(State& state, const Value& value,
                                duckdb::AggregateUnaryInput& input, duckdb::idx_t count) {
    State local = state;
    for (duckdb::idx_t i = 0; i < count; ++i) Operation<Value, State, Self>(local, value, input);
    state = local;
  }

  template <typename State, typename Self>
  static void Combine(const State& source, State& target, duckdb::AggregateInputData& /*input*/) {
    target.has_rows |= source.has_rows;
    target.Append(source);
  }

  template <typename Result, typename State>
  static void Finalize(State& state, Result& result, duckdb::AggregateFinalizeData& data) {
    result = duckdb::NumericLimits<hugeint_t>::Maximum();
    if (const std::optional<Int128> total = state.Total()) {
      result = hugeint_t(static_cast<int64_t>(*total >> 64), static_cast<uint64_t>(*total));
    }
    if (!state.has_rows) data.ReturnNull();
  }
};

template <typename State, typename Value>
duckdb::AggregateFunction SumOf(LogicalTypeId type) {
  return duckdb::AggregateFunction::UnaryAggregate<State, Value, hugeint_t, SumOperation>(
      type, LogicalTypeId::HUGEINT);
}

template <typename State>
duckdb::AggregateFunction SumOfDecimals() {
  duckdb::AggregateFunction function = SumOf<State, hugeint_t>(LogicalTypeId::DECIMAL);
  function.SetBindCallback([](duckdb::ClientContext& /*context*/, duckdb::AggregateFunction& bound,
                              duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& arguments) {
    const duckdb::LogicalType& given = arguments[0]->return_type;
    const bool is_decimal = given.id() == LogicalTypeId::DECIMAL;
    const auto widest = duckdb::LogicalType::DECIMAL(
        kMaxDecimalPrecision, is_decimal ? duckdb::DecimalType::GetScale(given) : 0);
    bound.arguments[0] = given.InternalType() == duckdb::PhysicalType::INT128 ? given : widest;
    bound.SetReturnType(widest);
    return duckdb::unique_ptr<duckdb::FunctionData>();
  });
  return function;
}

void RegisterSum(duckdb::ExtensionLoader& loader, const std::string& name,
                 std::initializer_list<duckdb::AggregateFunction> overloads) {
  duckdb::AggregateFunctionSet set(name);
  for (duckdb::AggregateFunction function : overloads) {
    function.name = name;
    set.AddFunction(std::move(function));
  }
  loader.RegisterFunction(std::move(set));
}

}  // namespace

void RegisterSums(duckdb::ExtensionLoader& loader) {
  RegisterSum(loader, "tarn_step_sum",
              {SumOf<IntegerSteps, int32_t>(LogicalTypeId::INTEGER),
               SumOf<IntegerSteps, int64_t>(LogicalTypeId::BIGINT), SumOfDecimals<DecimalSteps>()});
  RegisterSum(loader, "tarn_ordered_sum_32",
              {SumOf<RunningTotals<int32_t>, int64_t>(LogicalTypeId::BIGINT)});
  RegisterSum(loader, "tarn_ordered_sum_64",
              {SumOf<RunningTotals<int64_t>, int64_t>(LogicalTypeId::BIGINT)});
  RegisterSum(loader, "tarn_wide_sum", {SumOfDecimals<CarryingSum>()});
}

}  // namespace tarn::engine
