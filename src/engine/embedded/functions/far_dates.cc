#include "engine/embedded/functions/far_dates.h"

#include <duckdb/catalog/catalog_entry/scalar_function_catalog_entry.hpp>
#include <duckdb/common/vector_operations/vector_operations.hpp>
#include <duckdb/main/extension/extension_loader.hpp>

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "base/calendar.h"

namespace tarn::engine {
namespace {

/// The calendar repeats after this long, weekdays included.
constexpr int64_t kYearsOfRepeat = 400;
constexpr int32_t kDaysOfRepeat = 146'097;

/// 1 or -1 if `value` is within `repeat` of the last or the first of its type, and else 0.
template <typename T>
int NearEnd(T value, T repeat) {
  const T limit = std::numeric_limits<T>::max() - repeat;
  return static_cast<int>(value > limit) - static_cast<int>(value < -limit);
}

/// May also be true for what lies under a NULL.
template <typename T>
bool AnyNearEnd(duckdb::Vector& values, duckdb::idx_t count, T repeat) {
  duckdb::UnifiedVectorFormat format;
  values.ToUnifiedFormat(count, format);
  const auto* data = reinterpret_cast<const T*>(format.data);
  const duckdb::sel_t* selection = format.sel->data();
  int found = 0;
  for (duckdb::idx_t row = 0; row < count; ++row) {
    found |= NearEnd(data[selection != nullptr ? selection[row] : row], repeat);
  }
  return found != 0;
}

/// Has `field` see the values near an end one repeat closer to 1970.
template <typename T>
duckdb::scalar_function_t AwayFromEnds(duckdb::scalar_function_t field, T repeat, bool is_year) {
  return [field = std::move(field), repeat, is_year](
             duckdb::DataChunk& input, duckdb::ExpressionState& state, duckdb::Vector& result) {
    const duckdb::idx_t count = input.size();
    if (!AnyNearEnd(input.data[0], count, repeat)) return field(input, state, result);
    duckdb::DataChunk moved;
    moved.Initialize(duckdb::Allocator::DefaultAllocator(), input.GetTypes(), count);
    duckdb::VectorOperations::Copy(input.data[0], moved.data[0], count, 0, 0);
    moved.SetCardinality(count);
    auto* values = reinterpret_cast<T*>(moved.data[0].GetData());
    std::vector<int> ends(count);
    for (duckdb::idx_t row = 0; row < count; ++row) {
      if (duckdb::FlatVector::IsNull(moved.data[0], row)) continue;
      ends[row] = NearEnd(values[row], repeat);
      values[row] -= ends[row] * repeat;
    }
    field(moved, state, result);
    if (is_year) {
      auto* years = duckdb::FlatVector::GetData<int64_t>(result);
      for (duckdb::idx_t row = 0; row < count; ++row) years[row] += ends[row] * kYearsOfRepeat;
    }
    if (input.AllConstant()) result.SetVectorType(duckdb::VectorType::CONSTANT_VECTOR);
  };
}

}  // namespace

void MendFieldsOfFarDates(duckdb::ExtensionLoader& loader) {
  for (const std::string name :
       {"year", "isoyear", "quarter", "month", "monthname", "week", "day", "dayname", "dayofweek",
        "isodow", "dayofyear", "hour", "minute", "second"}) {
    const bool is_year = name == "year" || name == "isoyear";
    for (duckdb::ScalarFunction& overload : loader.GetFunction(name).functions.functions) {
      const duckdb::scalar_function_t field = overload.GetFunctionCallback();
      const duckdb::LogicalTypeId type = overload.arguments.at(0).id();
      if (type == duckdb::LogicalTypeId::DATE) {
        overload.SetFunctionCallback(AwayFromEnds(field, kDaysOfRepeat, is_year));
      } else if (type == duckdb::LogicalTypeId::TIMESTAMP) {
        overload.SetFunctionCallback(AwayFromEnds(field, kDaysOfRepeat * kMicrosPerDay, is_year));
      }
      // Its statistics are the field of a column's bounds, which fails in the first year.
      if (name == "isoyear") overload.SetStatisticsCallback(nullptr);
    }
  }
}

}  // namespace tarn::engine
