#include "engine/embedded/functions/general.h"

#include <duckdb/common/types/data_chunk.hpp>
#include <duckdb/execution/expression_executor_state.hpp>
#include <duckdb/function/scalar_function.hpp>

#include <cstring>

#include "engine/embedded/errors.h"
#include "sql/runtime/datum.h"

namespace tarn::engine {
namespace {

using duckdb::FlatVector;
using duckdb::ListVector;
using duckdb::LogicalTypeId;
using duckdb::PhysicalType;
using duckdb::Vector;
using sql::runtime::Datum;

constexpr size_t kFirstArgument = 2;
constexpr size_t kUuidBytes = 16;

/// DuckDB holds a UUID as a number whose top bit is flipped, so that it sorts as a signed one.
constexpr uint8_t kTopBit = 0x80;

// These two copy bytes, as DuckDB aligns its 128-bit integers less strictly than C++ does.
template <typename T>
T Load(Vector& vector, size_t index) {
  T value;
  std::memcpy(&value, vector.GetData() + (index * sizeof value), sizeof value);
  return value;
}

template <typename T>
void Store(Vector& vector, size_t index, T value) {
  std::memcpy(vector.GetData() + (index * sizeof value), &value, sizeof value);
}

[[noreturn]] void FailOnVector(const Vector& vector) {
  Fail(ErrorCode::kInternal, "A function cannot use a {}.", vector.GetType().ToString());
}

void FlattenDeeply(Vector& vector, size_t count) {
  vector.Flatten(count);
  if (vector.GetType().InternalType() == PhysicalType::LIST) {
    FlattenDeeply(ListVector::GetEntry(vector), ListVector::GetListSize(vector));
  } else if (vector.GetType().InternalType() == PhysicalType::STRUCT) {
    for (const auto& field : duckdb::StructVector::GetEntries(vector)) FlattenDeeply(*field, count);
  }
}

Datum ReadExact(Vector& vector, Int128 number) {
  switch (vector.GetType().id()) {
    case LogicalTypeId::DECIMAL:
    case LogicalTypeId::HUGEINT:
      return number;
    case LogicalTypeId::UUID: {
      std::string bytes(kUuidBytes, '\0');
      for (size_t i = kUuidBytes; i-- > 0; number >>= 8) bytes[i] = static_cast<char>(number);
      bytes[0] = static_cast<char>(bytes[0] ^ kTopBit);
      return bytes;
    }
    default:
      return static_cast<int64_t>(number);
  }
}

Datum Read(Vector& vector, size_t index) {
  if (FlatVector::IsNull(vector, index)) return {};
  Datum::List items;
  switch (vector.GetType().InternalType()) {
    case PhysicalType::BOOL:
      return Load<int8_t>(vector, index) != 0;
    case PhysicalType::INT8:
      return ReadExact(vector, Load<int8_t>(vector, index));
    case PhysicalType::INT16:
      return ReadExact(vector, Load<int16_t>(vector, index));
    case PhysicalType::INT32:
      return ReadExact(vector, Load<int32_t>(vector, index));
    case PhysicalType::INT64:
      return ReadExact(vector, Load<int64_t>(vector, index));
    case PhysicalType::INT128:
      return ReadExact(vector, Load<Int128>(vector, index));
    case PhysicalType::FLOAT:
      return double{Load<float>(vector, index)};
    case PhysicalType::DOUBLE:
      return Load<double>(vector, index);
    case PhysicalType::VARCHAR:
      return FlatVector::GetData<duckdb::string_t>(vector)[index].GetString();
    case PhysicalType::LIST: {
      const auto list = Load<duckdb::list_entry_t>(vector, index);
      Vector& elements = ListVector::GetEntry(vector);
      items.reserve(list.length);
      for (size_t i = 0; i < list.length; ++i) items.push_back(Read(elements, list.offset + i));
      return items;
    }
    case PhysicalType::STRUCT:
      for (const auto& field : duckdb::StructVector::GetEntries(vector)) {
        items.push_back(Read(*field, index));
      }
      return items;
    default:
      FailOnVector(vector);
  }
}

Int128 Exact(const Datum& datum) {
  if (const auto* integer = std::get_if<int64_t>(&datum.value())) return *integer;
  const auto* uuid = std::get_if<std::string>(&datum.value());
  if (uuid == nullptr) return datum.digits();
  unsigned __int128 number = static_cast<uint8_t>(uuid->at(0)) ^ kTopBit;
  for (size_t i = 1; i < kUuidBytes; ++i)
    number = (number << 8) | static_cast<uint8_t>(uuid->at(i));
  return static_cast<Int128>(number);
}

void Write(Vector& vector, size_t index, const Datum& datum) {
  if (datum.is_null()) return FlatVector::SetNull(vector, index, true);
  switch (vector.GetType().InternalType()) {
    case PhysicalType::BOOL:
      return Store(vector, index, datum.flag());
    case PhysicalType::INT8:
      return Store(vector, index, static_cast<int8_t>(Exact(datum)));
    case PhysicalType::INT16:
      return Store(vector, index, static_cast<int16_t>(Exact(datum)));
    case PhysicalType::INT32:
      return Store(vector, index, static_cast<int32_t>(Exact(datum)));
    case PhysicalType::INT64:
      return Store(vector, index, static_cast<int64_t>(Exact(datum)));
    case PhysicalType::INT128:
      return Store(vector, index, Exact(datum));
    case PhysicalType::FLOAT:
      return Store(vector, index, static_cast<float>(datum.real()));
    case PhysicalType::DOUBLE:
      return Store(vector, index, datum.real());
    case PhysicalType::VARCHAR:
      return Store(
          vector, index,
          duckdb::StringVector::AddStringOrBlob(vector, datum.text().data(), datum.text().size()));
    case PhysicalType::LIST: {
      size_t end = ListVector::GetListSize(vector);
      Store(vector, index, duckdb::list_entry_t(end, datum.items().size()));
      ListVector::Reserve(vector, end + datum.items().size());
      for (const Datum& item : datum.items()) Write(ListVector::GetEntry(vector), end++, item);
      return ListVector::SetListSize(vector, end);
    }
    case PhysicalType::STRUCT: {
      auto& fields = duckdb::StructVector::GetEntries(vector);
      for (size_t i = 0; i < fields.size(); ++i) Write(*fields[i], index, datum.items().at(i));
      return;
    }
    default:
      FailOnVector(vector);
  }
}

struct LazyContext final : duckdb::FunctionLocalState {
  std::optional<sql::runtime::Context> context;
};

duckdb::unique_ptr<duckdb::FunctionLocalState> MakeLazyContext(
    duckdb::ExpressionState& /*state*/, const duckdb::BoundFunctionExpression& /*call*/,
    duckdb::FunctionData* /*data*/) {
  return duckdb::make_uniq<LazyContext>();
}

sql::runtime::Context MakeContext(const Vector& signature, bool lenient) {
  const auto types = sql::DataType::Decode(duckdb::StringValue::Get(signature.GetValue(0)));
  std::vector<sql::DataType> arguments;
  for (size_t i = 1; i < types.children().size(); ++i)
    arguments.push_back(types.children()[i].type);
  return {std::move(arguments), types.children().at(0).type, lenient};
}

void Run(const sql::runtime::Kernel& kernel, sql::runtime::Context& context,
         duckdb::DataChunk& input, Vector& result) {
  const bool all_constant = input.AllConstant();
  const size_t rows = all_constant ? 1 : input.size();
  Datum::List arguments(input.ColumnCount() - kFirstArgument);
  std::vector<std::pair<size_t, Vector>> varying;
  for (size_t i = 0; i < arguments.size(); ++i) {
    Vector vector(input.data[kFirstArgument + i]);
    const bool is_constant = vector.GetVectorType() == duckdb::VectorType::CONSTANT_VECTOR;
    if (is_constant && duckdb::ConstantVector::IsNull(vector)) continue;
    FlattenDeeply(vector, is_constant ? 1 : rows);
    if (is_constant) {
      arguments[i] = Read(vector, 0);
    } else {
      varying.emplace_back(i, std::move(vector));
    }
  }
  // Written apart, as `result` may still hold the flags and the elements of an earlier batch.
  Vector written(result.GetType());
  for (size_t row = 0; row < rows; ++row) {
    for (auto& [i, vector] : varying) arguments[i] = Read(vector, row);
    Write(written, row, kernel.general(context, arguments));
  }
  if (all_constant) written.SetVectorType(duckdb::VectorType::CONSTANT_VECTOR);
  result.Reference(written);
}

}  // namespace

void RunGeneralKernel(duckdb::ScalarFunction& function, const sql::runtime::Kernel& kernel,
                      bool lenient) {
  function.SetInitStateCallback(MakeLazyContext);
  function.SetFunctionCallback(
      [&kernel, lenient](duckdb::DataChunk& input, duckdb::ExpressionState& state, Vector& result) {
        if (input.size() == 0) return;
        auto& local = duckdb::ExecuteFunctionState::GetFunctionState(state)->Cast<LazyContext>();
        if (!local.context) local.context = MakeContext(input.data[1], lenient);
        CarryErrors([&] { Run(kernel, *local.context, input, result); });
      });
}

}  // namespace tarn::engine
