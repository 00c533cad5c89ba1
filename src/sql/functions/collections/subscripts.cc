// Taking one element from an array, a map or a struct.

#include <algorithm>

#include "base/text.h"
#include "sql/functions/collections/family.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/comparison.h"
#include "sql/functions/declare.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql {
namespace {

using namespace collections;
using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// `kernel` checks the index, and gives the element's place.
ExprPtr ArrayElement(const Invocation& call, std::string_view kernel) {
  const DataType& type = call.arguments[0]->type;
  if (!type.is(kArray) && !type.is(kNull)) FailArgument(call, 0, "an array or a map");
  const ExprPtr index = Argument(call, 1, kBigInt);
  return Naming(call.site, {ArrayArgument(call, 0), index}, [&](const Operands& named) {
    return ElementAt(named[0], CallKernel(kernel, kBigInt, {named[1], Length(named[0])}));
  });
}

enum class IfAbsent : uint8_t { kNull, kFail };

/// Takes a map and a key of its type.
ExprPtr MapValue(const Site& site, const Operands& operands, IfAbsent if_absent) {
  const bool is_native = ComparesNatively(site, operands[1]->type);
  if (is_native && if_absent == IfAbsent::kNull) {
    return Typed(operands[0]->type.value(), "map_extract_value({0}, {1})", operands);
  }
  return Naming(site, operands, [&](const Operands& named) {
    const Operands sought{MapKeys(named[0]), named[1]};
    ExprPtr place =
        is_native ? UnlessNull(named, Call(kInt, "coalesce(list_position({0}, {1}), 0)", sought))
                  : CallKernel("place_among_keys", kBigInt, sought);
    if (if_absent == IfAbsent::kFail) place = CallKernel("place_of_key", kBigInt, {place});
    return ElementAt(MapValues(named[0]), place);
  });
}

ExprPtr Element(const Invocation& call, std::string_view kernel,
                IfAbsent if_absent = IfAbsent::kNull) {
  if (!call.arguments[0]->type.is(kMap)) return ArrayElement(call, kernel);
  return MapValue(call.site, WithSought(call, call.arguments[0]), if_absent);
}

ExprPtr NamedField(const Invocation& call, const ExprPtr& value) {
  const ExprPtr name = ConstantArgument(call, 1, kString);
  if (name->is_null()) FailArgument(call, 1, "a field's name");
  const auto& text = std::get<std::string>(name->value);
  const auto matches = [&](const Field& field) { return SameName(field.name, text); };
  const std::vector<Field>& fields = value->type.children();
  const auto count = std::ranges::count_if(fields, matches);
  if (count != 1) {
    Fail(count == 0 ? ErrorCode::kColumnNotFound : ErrorCode::kAmbiguousName, call.site.position,
         "There is {} field named {} in {}.", count == 0 ? "no" : "more than one", text,
         TypeName(call.site, value->type));
  }
  return bound::StructField(value, std::ranges::find_if(fields, matches) - fields.begin());
}

ExprPtr Subscript(const Invocation& call) {
  const ExprPtr& value = call.arguments[0];
  const DataType& type = value->type;
  if (type.is(kStruct)) return NamedField(call, value);
  if (type.is(kArray) && type.element().is(kStruct) && call.arguments[1]->type.is(kString)) {
    return EachElement(call.site, value,
                       [&](const Operands& element) { return NamedField(call, element[0]); });
  }
  // Unlike `element_at`, this converts the key to the type of the map's, even a narrower one.
  if (type.is(kMap) && !type.key().is(kNull)) {
    return MapValue(call.site, {value, Argument(call, 1, type.key())}, IfAbsent::kNull);
  }
  return Element(call, "index_from_zero");
}

ExprPtr TrinoSubscript(const Invocation& call) {
  const ExprPtr& value = call.arguments[0];
  if (!value->type.is(kStruct)) return Element(call, "positive_index", IfAbsent::kFail);
  const ExprPtr size = bound::BigInt(std::ssize(value->type.children()));
  const ExprPtr place = CallKernel("positive_index", kBigInt, {Argument(call, 1, kBigInt), size});
  if (!place->is_constant() || place->is_null()) {
    FailArgument(call, 1, "a constant that counts one of the row's fields from 1");
  }
  return bound::StructField(value, std::get<int64_t>(place->value) - 1);
}

}  // namespace

void DeclareSparkSubscripts(Declarations& declare) {
  declare.Add("[]",
              {.min_arguments = 2, .max_arguments = 2, .bind = Subscript, .is_internal = true});
  declare.Scalar("element_at", 2, 2,
                 [](Invocation& call) { return Element(call, "index_from_one"); });
  declare.Scalar("try_element_at", 2, 2,
                 [](Invocation& call) { return Element(call, "index_or_null"); });
  declare.Scalar("get", 2, 2, [](Invocation& call) {
    ArrayArgument(call, 0);
    call.arguments[1] = Argument(call, 1, kInt);
    return ArrayElement(call, "index_from_zero_or_null");
  });
}

void DeclareTrinoSubscripts(Declarations& declare) {
  declare.Add(
      "[]", {.min_arguments = 2, .max_arguments = 2, .bind = TrinoSubscript, .is_internal = true});
  declare.Scalar("element_at", 2, 2,
                 [](Invocation& call) { return Element(call, "long_index_or_null"); });
}

}  // namespace tarn::sql
