#include "sql/functions/collections/lambdas.h"

#include <algorithm>
#include <utility>

#include "sql/bound/rewrite.h"
#include "sql/functions/nested.h"

namespace tarn::sql::collections {
namespace {

using bound::ExprPtr;

/// The first state goes in front of the list. If DuckDB is given it as an argument, it lets the
/// lambda read the columns of other rows.
constexpr std::string_view kFoldPattern = "CAST(list_reduce([{2}] || {0}, {1}) AS {type})";

constexpr size_t kLargestRepeatedInLambda = 16;

bool IsCheap(const ExprPtr& value) {
  return value->size <= kLargestRepeatedInLambda && value->kind != bound::ExprKind::kLambda &&
         !value->has_volatile && !value->has_subquery && !value->has_window &&
         std::ranges::all_of(value->operands, IsCheap);
}

ExprPtr MakeLambda(const Site& site, const std::vector<DataType>& types, const Body& body) {
  std::vector<bound::ColumnId> ids;
  Operands parameters;
  parameters.reserve(types.size());
  for (const DataType& type : types) {
    parameters.push_back(bound::Column(ids.emplace_back(site.new_column()), type));
  }
  return bound::Lambda(std::move(ids), body(parameters));
}

ExprPtr ElementLambda(const Site& site, const ExprPtr& array, const Body& body, bool placed) {
  std::vector types{array->type.element()};
  if (placed) types.emplace_back(TypeKind::kBigInt);
  return MakeLambda(site, types, body);
}

}  // namespace

void DeclareHigherOrder(Declarations& declare, std::string_view names, size_t values,
                        size_t min_arguments, size_t max_arguments, Declarations::Bind bind) {
  const auto checked = [values, bind = std::move(bind)](Invocation& call) {
    for (size_t i = 0; i < values; ++i) {
      if (call.arguments[i]) continue;
      Fail(ErrorCode::kTypeMismatch, call.site.position,
           "Argument {} of {} must be a value, not a lambda.", i + 1, call.name);
    }
    return bind(call);
  };
  declare.Add(names, {.min_arguments = min_arguments,
                      .max_arguments = max_arguments,
                      .bind = checked,
                      .takes_lambdas = true});
}

Lambda::Lambda(const Invocation& call, size_t index, const std::vector<DataType>& parameters,
               size_t optional)
    : body_(call.arguments[index]) {
  if (!body_) {
    const ExprPtr lambda = call.bind_lambda(index, parameters, parameters.size() - optional);
    parameters_ = lambda->columns;
    body_ = lambda->operands[0];
  }
  if (body_->has_subquery || body_->has_window) {
    Refuse(call, "with a subquery or a window function in its lambda");
  }
}

Lambda& Lambda::Giving(const Invocation& call, const DataType& type) {
  body_ = Coerce(call.site, body_, type, fmt::format("The lambda of {}", call.name));
  return *this;
}

ExprPtr Lambda::operator()(const Operands& values) const {
  return bound::Rewriter([&](const ExprPtr& part) -> ExprPtr {
    if (!part->has_column) return part;
    if (part->kind != bound::ExprKind::kColumn) return nullptr;
    const auto found = std::ranges::find(parameters_, part->columns[0]);
    if (found == parameters_.end()) return part;
    return bound::Retype(values[found - parameters_.begin()], part->type);
  })(body_);
}

ExprPtr Holding(const Site& site, const Operands& values, const Body& use) {
  const auto is_plain = [](const ExprPtr& value) {
    return value->is_constant() || value->kind == bound::ExprKind::kColumn;
  };
  if (std::ranges::all_of(values, is_plain)) return use(values);
  const ExprPtr tuple = MakeTuple(values);
  const ExprPtr results =
      EachElement(site, MakeArray(tuple->type, {tuple}), OfFields([&](Operands named) {
                    for (size_t i = 0; i < values.size(); ++i) {
                      if (values[i]->is_constant()) named[i] = values[i];
                    }
                    return use(named);
                  }));
  return ElementAt(results, bound::Int(1));
}

ExprPtr Naming(const Site& site, const Operands& values, const Body& use) {
  return std::ranges::all_of(values, IsCheap) ? use(values) : Holding(site, values, use);
}

ExprPtr EachElement(const Site& site, const ExprPtr& array, const Body& body, bool placed) {
  const ExprPtr lambda = ElementLambda(site, array, body, placed);
  return Typed(DataType::Array(lambda->type), "list_transform({0}, {1})", {array, lambda});
}

ExprPtr ElementsWhere(const Site& site, const ExprPtr& array, const Body& test, bool placed) {
  return Typed(array->type, "list_filter({0}, {1})",
               {array, ElementLambda(site, array, test, placed)});
}

Body OfFields(Body body) {
  return [body = std::move(body)](const Operands& values) {
    Operands fields;
    for (size_t i = 0; i < values[0]->type.children().size(); ++i) {
      fields.push_back(bound::StructField(values[0], i));
    }
    return body(fields);
  };
}

ExprPtr Fold(const Site& site, const ExprPtr& array, const ExprPtr& initial, const Body& step) {
  // DuckDB wants the state and the elements to be of one type, so each is half of a pair.
  const ExprPtr no_element = bound::Null(array->type.element());
  const ExprPtr pairs = EachElement(site, array, [&](const Operands& element) {
    return MakeTuple({bound::Null(initial->type), element[0]});
  });
  const DataType& pair = pairs->type.element();
  const ExprPtr lambda = MakeLambda(site, {pair, pair}, [&](const Operands& both) {
    return MakeTuple(
        {step({bound::StructField(both[0], 0), bound::StructField(both[1], 1)}), no_element});
  });
  return bound::Call(pair, std::string(kFoldPattern),
                     {pairs, lambda, MakeTuple({initial, no_element})});
}

int FoldDepth(const bound::Expr& expr) {
  int depth = 0;
  for (const ExprPtr& operand : expr.operands) depth = std::max(depth, FoldDepth(*operand));
  return expr.pattern == kFoldPattern ? depth + 1 : depth;
}

}  // namespace tarn::sql::collections
