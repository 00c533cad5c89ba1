#include "engine/embedded/conversion.h"

#include <duckdb/common/vector_operations/vector_operations.hpp>
#include <duckdb/planner/expression/bound_function_expression.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "base/text.h"

namespace tarn::engine {
namespace {

using duckdb::FlatVector;
using duckdb::idx_t;
using duckdb::ListVector;
using duckdb::LogicalTypeId;
using duckdb::Vector;

void Fill(const duckdb::Value& constant, Vector& out, idx_t count) {
  const Vector one(constant);
  duckdb::SelectionVector zeros(count);
  std::fill_n(zeros.data(), count, 0);
  duckdb::VectorOperations::Copy(one, out, zeros, count, 0, 0);
}

/// Between strings and binary values, whose casts would read and write escapes.
void KeepBytes(Vector& in, Vector& out, idx_t count) {
  const auto* values = FlatVector::GetData<duckdb::string_t>(in);
  for (idx_t row = 0; out.GetType().id() == LogicalTypeId::VARCHAR && row < count; ++row) {
    if (FlatVector::IsNull(in, row)) continue;
    if (FindInvalidUtf8({values[row].GetData(), values[row].GetSize()}) != std::string_view::npos) {
      throw duckdb::InvalidInputException("a column that is read as a string is not UTF-8");
    }
  }
  out.Reinterpret(in);
}

/// Makes microseconds of the two values that DuckDB left in nanoseconds, as infinite.
void ScaleInfinities(Vector& timestamps, idx_t count) {
  auto* values = reinterpret_cast<int64_t*>(timestamps.GetData());
  for (idx_t row = 0; row < count; ++row) {
    if (values[row] == INT64_MAX || values[row] == -INT64_MAX) values[row] /= 1000;
  }
}

/// `out` must be flat, with room for `count` values.
void Apply(duckdb::ClientContext& context, const Conversion& conversion, Vector& in, Vector& out,
           idx_t count) {
  if (count == 0) return;
  in.Flatten(count);
  if (conversion.parts.empty()) {
    if (in.GetType() == out.GetType()) {
      out.Reference(in);
    } else if (in.GetType().InternalType() == duckdb::PhysicalType::VARCHAR &&
               out.GetType().InternalType() == duckdb::PhysicalType::VARCHAR) {
      KeepBytes(in, out, count);
    } else {
      duckdb::VectorOperations::Cast(context, in, out, count);
    }
    if (conversion.from_nanoseconds || in.GetType().id() == LogicalTypeId::TIMESTAMP_NS) {
      ScaleInfinities(out, count);
    }
    return;
  }

  FlatVector::Validity(out).Copy(FlatVector::Validity(in), count);
  const auto apply_part = [&](const Conversion& part, Vector& from, Vector& to, idx_t size) {
    if (part.place) {
      Apply(context, part, from, to, size);
    } else if (size > 0) {
      Fill(part.constant, to, size);
    }
  };
  if (conversion.type.id() != LogicalTypeId::STRUCT) {
    std::copy_n(FlatVector::GetData<duckdb::list_entry_t>(in), count,
                FlatVector::GetData<duckdb::list_entry_t>(out));
    const idx_t size = ListVector::GetListSize(in);
    ListVector::Reserve(out, size);
    apply_part(conversion.parts[0], ListVector::GetEntry(in), ListVector::GetEntry(out), size);
    ListVector::SetListSize(out, size);
    return;
  }
  for (size_t i = 0; i < conversion.parts.size(); ++i) {
    const Conversion& part = conversion.parts[i];
    Vector& field = *duckdb::StructVector::GetEntries(out)[i];
    apply_part(part, *duckdb::StructVector::GetEntries(in)[part.place.value_or(0)], field, count);
  }
  // DuckDB relies on the fields of a null struct being null, which defaults are not.
  if (FlatVector::Validity(in).AllValid()) return;
  for (idx_t row = 0; row < count; ++row) {
    if (FlatVector::IsNull(in, row)) FlatVector::SetNull(out, row, true);
  }
}

struct ConversionData final : duckdb::FunctionData {
  explicit ConversionData(std::shared_ptr<const Conversion> shared)
      : conversion(std::move(shared)) {}

  duckdb::unique_ptr<FunctionData> Copy() const override {
    return duckdb::make_uniq<ConversionData>(conversion);
  }
  bool Equals(const FunctionData& other) const override {
    return conversion == other.Cast<ConversionData>().conversion;
  }

  std::shared_ptr<const Conversion> conversion;
};

void Execute(duckdb::DataChunk& arguments, duckdb::ExpressionState& state, Vector& result) {
  const auto& call = state.expr.Cast<duckdb::BoundFunctionExpression>();
  // The vector that is handed in may share its buffers with an earlier result.
  Vector converted(result.GetType());
  Apply(state.GetContext(), *call.bind_info->Cast<ConversionData>().conversion, arguments.data[0],
        converted, arguments.size());
  result.Reference(converted);
}

}  // namespace

duckdb::ColumnIndex PartsToRead(const Conversion& conversion, const duckdb::ColumnIndex& needed) {
  if (conversion.type.id() != LogicalTypeId::STRUCT) return duckdb::ColumnIndex(*conversion.place);
  duckdb::vector<duckdb::ColumnIndex> parts;
  for (idx_t i = 0; i < conversion.parts.size(); ++i) {
    if (!conversion.parts[i].place) continue;
    if (!needed.HasChildren()) {
      parts.push_back(PartsToRead(conversion.parts[i], needed));
      continue;
    }
    const auto& fields = needed.GetChildIndexes();
    const auto field = std::ranges::find(fields, i, &duckdb::ColumnIndex::GetPrimaryIndex);
    if (field != fields.end()) parts.push_back(PartsToRead(conversion.parts[i], *field));
  }
  // Only its stored fields tell whether a struct is null.
  if (parts.empty()) parts.emplace_back(0);
  return duckdb::ColumnIndex(*conversion.place, std::move(parts));
}

duckdb::unique_ptr<duckdb::Expression> Convert(duckdb::unique_ptr<duckdb::Expression> stored,
                                               const Conversion& conversion) {
  duckdb::ScalarFunction function("tarn_convert", {stored->return_type}, conversion.type, Execute);
  function.SetNullHandling(duckdb::FunctionNullHandling::SPECIAL_HANDLING);
  // Keeps DuckDB from applying it to a whole dictionary, which may hold more than a vector's rows.
  function.SetFallible();
  duckdb::vector<duckdb::unique_ptr<duckdb::Expression>> arguments;
  arguments.push_back(std::move(stored));
  return duckdb::make_uniq<duckdb::BoundFunctionExpression>(
      conversion.type, std::move(function), std::move(arguments),
      duckdb::make_uniq<ConversionData>(std::make_shared<const Conversion>(conversion)));
}

}  // namespace tarn::engine
