// Making, measuring and rearranging arrays.

#include <algorithm>
#include <limits>
#include <utility>

#include "sql/functions/collections/family.h"
#include "sql/functions/collections/lambdas.h"
#include "sql/functions/declare.h"
#include "sql/functions/nested.h"

namespace tarn::sql {
namespace {

using namespace collections;
using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr Array(Invocation& call) {
  const DataType type = Unify(call.site, call.arguments, "The elements of an array");
  return MakeArray(type, call.arguments);
}

ExprPtr Size(const Invocation& call, TypeKind type) {
  const ExprPtr& value = call.arguments[0];
  const ExprPtr array = value->type.is(kMap) ? MapKeys(value) : ArrayArgument(call, 0);
  return Typed(type, "{0}", {Length(array)});
}

ExprPtr Slice(const Invocation& call, TypeKind index) {
  const Operands arguments{ArrayArgument(call, 0), Argument(call, 1, index),
                           Argument(call, 2, index)};
  int64_t limit = std::numeric_limits<int64_t>::max() - 1;
  // Spark's end wraps around only in its interpreter, which is what works out constants.
  if (index == kInt && std::ranges::none_of(arguments, [](const ExprPtr& argument) {
        return argument->has_column || argument->has_subquery || argument->has_aggregate ||
               argument->has_window || argument->has_volatile;
      })) {
    limit = std::numeric_limits<int32_t>::max();
  }
  return Naming(call.site, arguments, [&](const Operands& named) {
    const ExprPtr length = Length(named[0]);
    return Typed(
        named[0]->type, "list_slice({0...})",
        {named[0], CallKernel("slice_first", kBigInt, {named[1], length}),
         CallKernel("slice_last", kBigInt, {named[1], named[2], length, bound::BigInt(limit)})});
  });
}

ExprPtr TrimArray(const Invocation& call) {
  const Operands arguments{ArrayArgument(call, 0), Argument(call, 1, kBigInt)};
  return Naming(call.site, arguments, [](const Operands& named) {
    return Typed(named[0]->type, "list_slice({0}, 1, {1})",
                 {named[0], CallKernel("trimmed_length", kBigInt, {named[1], Length(named[0])})});
  });
}

/// `pattern` takes an array of arrays.
ExprPtr Flatten(const Invocation& call, std::string_view pattern) {
  ExprPtr arrays = ArrayArgument(call, 0);
  if (arrays->type.element().is(kNull)) arrays = Argument(call, 0, DataType::Array(arrays->type));
  if (!arrays->type.element().is(kArray)) FailArgument(call, 0, "an array of arrays");
  return Typed(arrays->type.element(), pattern, {arrays});
}

/// `pattern` takes the array and the new element.
ExprPtr Extend(const Invocation& call, std::string_view pattern) {
  const Operands operands = WithElement(call, ArrayArgument(call, 0), 1);
  return Typed(operands[0]->type, pattern, operands);
}

ExprPtr Insert(const Invocation& call) {
  const Operands operands = WithElement(call, ArrayArgument(call, 0), 2);
  return CallKernel("array_insert", operands[0]->type,
                    {operands[0], Argument(call, 1, kInt), operands[1]});
}

ExprPtr Compact(const Invocation& call) {
  return ElementsWhere(call.site, ArrayArgument(call, 0), [](const Operands& element) {
    return Call(kBoolean, "{0} IS NOT NULL", element);
  });
}

ExprPtr Repeat(const ExprPtr& element, const ExprPtr& count) {
  return CallKernel("array_repeat", DataType::Array(element->type), {element, count});
}

ExprPtr Shuffle(const Invocation& call) {
  if (call.arguments.size() > 1) Refuse(call, "with a seed");
  const ExprPtr array = ArrayArgument(call, 0);
  const ExprPtr seed = bound::Make({.kind = bound::ExprKind::kCall,
                                    .type = kDouble,
                                    .pattern = "random()",
                                    .is_volatile = true});
  return CallKernel("shuffle", array->type, {array, seed});
}

/// For the kernels that pick groups of a given size from an array.
ExprPtr Groups(const Invocation& call) {
  const ExprPtr array = ArrayArgument(call, 0);
  return CallKernel(call.name, DataType::Array(array->type), {array, Argument(call, 1, kInt)});
}

ExprPtr ZipArguments(const Invocation& call) {
  Operands arrays;
  arrays.reserve(call.arguments.size());
  for (size_t i = 0; i < call.arguments.size(); ++i) arrays.push_back(ArrayArgument(call, i));
  return Zip(arrays);
}

/// A field is named as its array is, or else by its number.
ExprPtr ZipWithNames(const Invocation& call) {
  if (call.arguments.empty()) Refuse(call, "of no arrays");
  const ExprPtr zipped = ZipArguments(call);
  std::vector<Field> fields = zipped->type.element().children();
  for (size_t i = 0; i < fields.size(); ++i) {
    fields[i].name = call.argument_names[i].empty() ? fmt::to_string(i) : call.argument_names[i];
  }
  return bound::Retype(zipped, DataType::Array(DataType::Struct(std::move(fields))));
}

ExprPtr JoinElements(const Invocation& call) {
  Operands arguments{Cast(call.site, ArrayArgument(call, 0), DataType::Array(kString)),
                     Argument(call, 1, kString)};
  if (call.arguments.size() == 2) return CallKernel("array_join", kString, arguments);
  arguments.push_back(Argument(call, 2, kString));
  return CallKernel("array_join_filled", kString, arguments);
}

}  // namespace

void DeclareSparkArrays(Declarations& declare) {
  declare.Scalar("array", 0, kAnyCount, Array);
  declare.Scalar("size cardinality array_size", 1, 1,
                 [](Invocation& call) { return Size(call, kInt); });
  declare.Scalar("slice", 3, 3, [](Invocation& call) { return Slice(call, kInt); });
  declare.Scalar("flatten", 1, 1, [](Invocation& call) {
    return Flatten(call, "CASE WHEN list_count({0}) = len({0}) THEN flatten({0}) END");
  });
  declare.Scalar("array_append", 2, 2,
                 [](Invocation& call) { return Extend(call, "{0} || [{1}]"); });
  declare.Scalar("array_prepend", 2, 2,
                 [](Invocation& call) { return Extend(call, "[{1}] || {0}"); });
  declare.Scalar("array_insert", 3, 3, Insert);
  declare.Scalar("array_compact", 1, 1, Compact);
  declare.Scalar("array_repeat", 2, 2, [](Invocation& call) {
    return Repeat(call.arguments[0], Argument(call, 1, kInt));
  });
  declare.Scalar("shuffle", 1, 2, Shuffle);
  declare.Scalar("arrays_zip", 0, kAnyCount, ZipWithNames);
  declare.Scalar("array_join", 2, 3, JoinElements);
}

void DeclareTrinoArrays(Declarations& declare) {
  // The parser gives `ARRAY[a, b]` this name.
  declare.Add("array", {.max_arguments = kAnyCount, .bind = Array, .is_internal = true});
  declare.Scalar("cardinality", 1, 1, [](Invocation& call) { return Size(call, kBigInt); });
  declare.Scalar("slice", 3, 3, [](Invocation& call) { return Slice(call, kBigInt); });
  declare.Scalar("trim_array", 2, 2, TrimArray);
  declare.Scalar("flatten", 1, 1, [](Invocation& call) { return Flatten(call, "flatten({0})"); });
  declare.Scalar("repeat", 2, 2, [](Invocation& call) {
    return Repeat(call.arguments[0],
                  CallKernel("array_repeat_count", kInt, {Argument(call, 1, kBigInt)}));
  });
  declare.Scalar("shuffle", 1, 1, Shuffle);
  declare.Scalar("ngrams combinations", 2, 2, Groups);
  declare.Scalar("zip", 2, kAnyCount, ZipArguments);
  declare.Scalar("array_join", 2, 3, JoinElements);
}

}  // namespace tarn::sql
