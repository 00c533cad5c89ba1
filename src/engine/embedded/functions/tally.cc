#include "engine/embedded/functions/tally.h"

#include <duckdb/function/aggregate_function.hpp>
#include <duckdb/function/create_sort_key.hpp>
#include <duckdb/main/extension/extension_loader.hpp>
#include <duckdb/planner/expression_binder.hpp>

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace tarn::engine {
namespace {

using duckdb::idx_t;

/// Values of any type are held as their sort keys.
class Tally {
 public:
  using Entry = std::pair<const std::string, int64_t>;

  void Add(const std::string& key, int64_t count) {
    const auto [entry, is_new] = counts_.try_emplace(key, 0);
    if (is_new) in_order_.push_back(&*entry);
    entry->second += count;
  }

  const std::vector<const Entry*>& in_order() const { return in_order_; }

 private:
  std::unordered_map<std::string, int64_t> counts_;
  std::vector<const Entry*> in_order_;
};

duckdb::OrderModifiers KeyOrder() {
  return {duckdb::OrderType::ASCENDING, duckdb::OrderByNullType::NULLS_LAST};
}

/// The members and their parameters are those that DuckDB calls.
struct TallyOperation {
  using State = std::unique_ptr<Tally>;

  static void Initialize(State& state) { std::construct_at(&state); }

  template <typename>
  static void Destroy(State& state, duckdb::AggregateInputData& /*input*/) {
    std::destroy_at(&state);
  }

  static void Add(State& state, const std::string& key, int64_t count) {
    if (!state) state = std::make_unique<Tally>();
    state->Add(key, count);
  }

  static void Update(duckdb::Vector* inputs, duckdb::AggregateInputData& /*input*/,
                     idx_t /*input_count*/, duckdb::Vector& states, idx_t count) {
    duckdb::Vector keys(duckdb::LogicalTypeId::BLOB, count);
    duckdb::CreateSortKeyHelpers::CreateSortKey(*inputs, count, KeyOrder(), keys);
    const auto view = [&](duckdb::Vector& vector) {
      duckdb::UnifiedVectorFormat format;
      vector.ToUnifiedFormat(count, format);
      return format;
    };
    const auto values = view(*inputs);
    const auto key_view = view(keys);
    const auto state_view = view(states);
    std::string key;
    for (idx_t row = 0; row < count; ++row) {
      if (!values.validity.RowIsValid(values.sel->get_index(row))) continue;
      const auto& bytes = key_view.GetData<duckdb::string_t>()[key_view.sel->get_index(row)];
      key.assign(bytes.GetData(), bytes.GetSize());
      Add(*state_view.GetData<State*>()[state_view.sel->get_index(row)], key, 1);
    }
  }

  template <typename, typename>
  static void Combine(const State& source, State& target, duckdb::AggregateInputData& /*input*/) {
    if (!source) return;
    for (const Tally::Entry* entry : source->in_order()) Add(target, entry->first, entry->second);
  }

  template <typename, typename>
  static void Finalize(State& state, duckdb::list_entry_t& result,
                       duckdb::AggregateFinalizeData& data) {
    if (!state) return data.ReturnNull();
    idx_t end = duckdb::ListVector::GetListSize(data.result);
    result = {end, state->in_order().size()};
    duckdb::ListVector::Reserve(data.result, end + result.length);
    duckdb::Vector& keys = duckdb::MapVector::GetKeys(data.result);
    auto* counts = duckdb::FlatVector::GetData<int64_t>(duckdb::MapVector::GetValues(data.result));
    for (const Tally::Entry* entry : state->in_order()) {
      duckdb::CreateSortKeyHelpers::DecodeSortKey(entry->first, keys, end, KeyOrder());
      counts[end++] = entry->second;
    }
    duckdb::ListVector::SetListSize(data.result, end);
  }
};

duckdb::unique_ptr<duckdb::FunctionData> BindTally(
    duckdb::ClientContext& /*context*/, duckdb::AggregateFunction& function,
    duckdb::vector<duckdb::unique_ptr<duckdb::Expression>>& arguments) {
  function.arguments[0] = duckdb::ExpressionBinder::ExchangeNullType(arguments[0]->return_type);
  function.SetReturnType(
      duckdb::LogicalType::MAP(function.arguments[0], duckdb::LogicalTypeId::BIGINT));
  return nullptr;
}

}  // namespace

void RegisterTally(duckdb::ExtensionLoader& loader) {
  using Function = duckdb::AggregateFunction;
  using State = TallyOperation::State;
  loader.RegisterFunction(Function(
      "tarn_tally", {duckdb::LogicalTypeId::ANY}, duckdb::LogicalTypeId::MAP,
      Function::StateSize<State>,
      Function::StateInitialize<State, TallyOperation, duckdb::AggregateDestructorType::LEGACY>,
      TallyOperation::Update, Function::StateCombine<State, TallyOperation>,
      Function::StateFinalize<State, duckdb::list_entry_t, TallyOperation>, nullptr, BindTally,
      Function::StateDestroy<State, TallyOperation>));
}

}  // namespace tarn::engine
