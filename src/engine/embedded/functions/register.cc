#include "engine/embedded/functions/register.h"

#include <duckdb/execution/expression_executor_state.hpp>
#include <duckdb/function/scalar_function.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/planner/expression/bound_function_expression.hpp>

#include <cstring>
#include <deque>

#include "engine/embedded/errors.h"
#include "engine/embedded/functions/far_dates.h"
#include "engine/embedded/functions/general.h"
#include "engine/embedded/functions/guard.h"
#include "engine/embedded/functions/moments.h"
#include "engine/embedded/functions/sums.h"
#include "engine/embedded/functions/tally.h"
#include "sql/runtime/kernel.h"

namespace tarn::engine {
namespace {

using duckdb::LogicalTypeId;
using duckdb::PhysicalType;
using duckdb::UnifiedVectorFormat;
using sql::DataType;
using sql::TypeKind;
using sql::runtime::TextList;

DataType ToDataType(const duckdb::LogicalType& type) {
  switch (type.id()) {
    case LogicalTypeId::BOOLEAN:
      return TypeKind::kBoolean;
    case LogicalTypeId::TINYINT:
      return TypeKind::kTinyInt;
    case LogicalTypeId::SMALLINT:
      return TypeKind::kSmallInt;
    case LogicalTypeId::INTEGER:
      return TypeKind::kInt;
    case LogicalTypeId::BIGINT:
      return TypeKind::kBigInt;
    case LogicalTypeId::HUGEINT:  // A sum of integers.
      return DataType::Decimal(kMaxDecimalPrecision, 0);
    case LogicalTypeId::DECIMAL:
      return DataType::Decimal(duckdb::DecimalType::GetWidth(type),
                               duckdb::DecimalType::GetScale(type));
    case LogicalTypeId::FLOAT:
      return TypeKind::kFloat;
    case LogicalTypeId::DOUBLE:
      return TypeKind::kDouble;
    case LogicalTypeId::VARCHAR:
      return TypeKind::kString;
    case LogicalTypeId::BLOB:
      return TypeKind::kBinary;
    case LogicalTypeId::DATE:
      return TypeKind::kDate;
    case LogicalTypeId::TIME:
      return TypeKind::kTime;
    case LogicalTypeId::TIMESTAMP:
      return TypeKind::kTimestampNtz;
    case LogicalTypeId::TIMESTAMP_TZ:
      return TypeKind::kTimestamp;
    case LogicalTypeId::LIST:
      return DataType::Array(ToDataType(duckdb::ListType::GetChildType(type)));
    default:
      return TypeKind::kNull;
  }
}

[[noreturn]] void FailOnType(const duckdb::Vector& vector) {
  Fail(ErrorCode::kInternal, "A function was given a {} that it cannot use.",
       vector.GetType().ToString());
}

/// Calls `action` with a value of the C++ type that has the layout of the vector's integers.
template <typename Action>
void WithIntegerType(const duckdb::Vector& vector, const Action& action) {
  switch (vector.GetType().InternalType()) {
    case PhysicalType::BOOL:
    case PhysicalType::INT8:
      return action(int8_t{});
    case PhysicalType::INT16:
      return action(int16_t{});
    case PhysicalType::INT32:
      return action(int32_t{});
    case PhysicalType::INT64:
      return action(int64_t{});
    case PhysicalType::INT128:
      return action(Int128{});
    default:
      FailOnType(vector);
  }
}

template <typename Action>
void WithFloatingType(const duckdb::Vector& vector, const Action& action) {
  switch (vector.GetType().InternalType()) {
    case PhysicalType::FLOAT:
      return action(float{});
    case PhysicalType::DOUBLE:
      return action(double{});
    default:
      FailOnType(vector);
  }
}

std::string_view TextAt(const UnifiedVectorFormat& format, size_t index) {
  const duckdb::string_t& text = UnifiedVectorFormat::GetData<duckdb::string_t>(format)[index];
  return {text.GetData(), text.GetSize()};
}

class VectorBatch final : public sql::runtime::Batch {
 public:
  VectorBatch(duckdb::DataChunk& input, duckdb::Vector& result)
      : input_(input),
        result_(result),
        constant_(input.AllConstant()),
        nulls_(constant_ ? 1 : input.size()),
        formats_(input.ColumnCount() - 1) {
    result_.SetVectorType(duckdb::VectorType::FLAT_VECTOR);
    for (size_t i = 0; i < formats_.size(); ++i) {
      UnifiedVectorFormat& format = formats_[i];
      Argument(i).ToUnifiedFormat(nulls_.size(), format);
      if (format.validity.AllValid()) continue;
      for (size_t row = 0; row < nulls_.size(); ++row) {
        if (!format.validity.RowIsValid(format.sel->get_index(row))) nulls_[row] = 1;
      }
    }
  }

  bool AllNull() const { return std::memchr(nulls_.data(), 0, nulls_.size()) == nullptr; }

  void Finish() {
    duckdb::ValidityMask& validity = duckdb::FlatVector::Validity(result_);
    validity.Reset();
    if (std::memchr(nulls_.data(), 1, nulls_.size()) != nullptr) {
      for (size_t row = 0; row < nulls_.size(); ++row) validity.Set(row, nulls_[row] == 0);
    }
    if (constant_) result_.SetVectorType(duckdb::VectorType::CONSTANT_VECTOR);
  }

  std::span<uint8_t> nulls() override { return nulls_; }

  void Read(size_t argument, int64_t* values) override {
    WithIntegerType(Argument(argument), [&]<typename T>(T) { Gather<T>(argument, values); });
  }
  void Read(size_t argument, Int128* values) override {
    WithIntegerType(Argument(argument), [&]<typename T>(T) { Gather<T>(argument, values); });
  }
  void Read(size_t argument, double* values) override {
    WithFloatingType(Argument(argument), [&]<typename T>(T) { Gather<T>(argument, values); });
  }

  void Read(size_t argument, std::string_view* values) override {
    const UnifiedVectorFormat& format = formats_[argument];
    for (size_t row = 0; row < nulls_.size(); ++row) {
      if (nulls_[row] == 0) values[row] = TextAt(format, format.sel->get_index(row));
    }
  }

  void Read(size_t argument, TextList* values) override {
    const UnifiedVectorFormat& format = formats_[argument];
    const size_t count = duckdb::ListVector::GetListSize(Argument(argument));
    UnifiedVectorFormat elements;
    duckdb::ListVector::GetEntry(Argument(argument)).ToUnifiedFormat(count, elements);
    auto& texts = list_elements_.emplace_back(count);
    const auto* lists = UnifiedVectorFormat::GetData<duckdb::list_entry_t>(format);
    for (size_t row = 0; row < nulls_.size(); ++row) {
      if (nulls_[row] != 0) continue;
      const duckdb::list_entry_t list = lists[format.sel->get_index(row)];
      for (size_t i = list.offset; i < list.offset + list.length; ++i) {
        const size_t index = elements.sel->get_index(i);
        if (elements.validity.RowIsValid(index)) texts[i] = TextAt(elements, index);
      }
      values[row] = list.length == 0 ? TextList() : TextList(&texts[list.offset], list.length);
    }
  }

  void Write(const int64_t* values) override {
    WithIntegerType(result_, [&]<typename T>(T) { Scatter<T>(values); });
  }
  void Write(const Int128* values) override {
    WithIntegerType(result_, [&]<typename T>(T) { Scatter<T>(values); });
  }
  void Write(const double* values) override {
    WithFloatingType(result_, [&]<typename T>(T) { Scatter<T>(values); });
  }

  void WriteRow(size_t row, std::string_view text) override { SetText(result_, row, text); }

  void WriteRow(size_t row, std::span<const std::string_view> texts) override {
    size_t end = duckdb::ListVector::GetListSize(result_);
    duckdb::FlatVector::GetData<duckdb::list_entry_t>(result_)[row] = {end, texts.size()};
    duckdb::ListVector::Reserve(result_, end + texts.size());
    duckdb::Vector& elements = duckdb::ListVector::GetEntry(result_);
    for (const std::string_view text : texts) SetText(elements, end++, text);
    duckdb::ListVector::SetListSize(result_, end);
  }

 private:
  static void SetText(duckdb::Vector& vector, size_t index, std::string_view text) {
    duckdb::FlatVector::GetData<duckdb::string_t>(vector)[index] =
        text.empty() ? duckdb::string_t("", 0)
                     : duckdb::StringVector::AddStringOrBlob(vector, text.data(), text.size());
  }

  duckdb::Vector& Argument(size_t index) { return input_.data[index + 1]; }

  // These two copy bytes, as DuckDB aligns its 128-bit integers less strictly than C++ does.
  template <typename Stored, typename T>
  void Gather(size_t argument, T* values) const {
    const UnifiedVectorFormat& format = formats_[argument];
    const duckdb::sel_t* selection = format.sel->data();
    const duckdb::data_t* data = format.data;
    for (size_t row = 0, count = nulls_.size(); row < count; ++row) {
      const size_t index = selection != nullptr ? selection[row] : row;
      Stored value;
      std::memcpy(&value, data + (index * sizeof value), sizeof value);
      values[row] = static_cast<T>(value);  // NOLINT(bugprone-signed-char-misuse): a TINYINT.
    }
  }

  template <typename Stored, typename T>
  void Scatter(const T* values) {
    duckdb::data_t* data = result_.GetData();
    for (size_t row = 0, count = nulls_.size(); row < count; ++row) {
      const auto value = static_cast<Stored>(values[row]);
      std::memcpy(data + (row * sizeof value), &value, sizeof value);
    }
  }

  duckdb::DataChunk& input_;
  duckdb::Vector& result_;
  bool constant_;
  std::vector<uint8_t> nulls_;
  std::vector<UnifiedVectorFormat> formats_;
  std::deque<std::vector<std::optional<std::string_view>>> list_elements_;
};

struct LocalState final : duckdb::FunctionLocalState {
  explicit LocalState(sql::runtime::Context initial) : context(std::move(initial)) {}
  sql::runtime::Context context;
};

template <bool kLenient>
duckdb::unique_ptr<duckdb::FunctionLocalState> MakeLocalState(
    duckdb::ExpressionState& /*state*/, const duckdb::BoundFunctionExpression& call,
    duckdb::FunctionData* /*data*/) {
  std::vector<DataType> arguments;
  for (size_t i = 1; i < call.children.size(); ++i) {
    arguments.push_back(ToDataType(call.children[i]->return_type));
  }
  return duckdb::make_uniq<LocalState>(
      sql::runtime::Context(std::move(arguments), ToDataType(call.return_type), kLenient));
}

duckdb::unique_ptr<duckdb::FunctionData> BindResultType(
    duckdb::ClientContext& /*context*/, duckdb::ScalarFunction& function,
    duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& arguments) {
  function.SetReturnType(arguments[0]->return_type);
  return nullptr;
}

duckdb::ScalarFunction Adapt(const std::string& name, const sql::runtime::Kernel& kernel,
                             bool lenient) {
  const auto run = [&kernel](duckdb::DataChunk& input, duckdb::ExpressionState& state,
                             duckdb::Vector& result) {
    auto& local = duckdb::ExecuteFunctionState::GetFunctionState(state)->Cast<LocalState>();
    VectorBatch batch(input, result);
    // An argument that DuckDB knows to be NULL may have lost its type, so it cannot be read.
    if (!batch.AllNull()) CarryErrors([&] { kernel.run(local.context, batch); });
    batch.Finish();
  };
  duckdb::ScalarFunction function(name, {LogicalTypeId::ANY}, LogicalTypeId::ANY, run,
                                  BindResultType);
  function.varargs = LogicalTypeId::ANY;
  function.SetInitStateCallback(lenient ? MakeLocalState<true> : MakeLocalState<false>);
  if (kernel.general) RunGeneralKernel(function, kernel, lenient);
  function.SetNullHandling(duckdb::FunctionNullHandling::SPECIAL_HANDLING);
  if (kernel.fallible) function.SetFallible();
  return function;
}

}  // namespace

void RegisterFunctions(duckdb::DatabaseInstance& database) {
  duckdb::ExtensionLoader loader(database, "tarn");
  loader.RegisterFunction(GuardFunction());
  RegisterMoments(loader);
  RegisterSums(loader);
  RegisterTally(loader);
  MendFieldsOfFarDates(loader);
  for (const auto& [name, kernel] : sql::runtime::Kernels().all()) {
    loader.RegisterFunction(Adapt("tarn_" + name, kernel, false));
    if (kernel.fallible) {
      loader.RegisterFunction(Adapt("tarn_try_" + name, kernel, true));
    }
  }
}

}  // namespace tarn::engine
