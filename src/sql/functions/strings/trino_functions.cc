#include <algorithm>
#include <limits>
#include <utility>

#include "sql/functions/collections/concatenation.h"
#include "sql/functions/strings/family.h"
#include "sql/functions/strings/shared.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

/// What Java calls white space, which leaves out the spaces that do not break.
constexpr const char* kWhiteSpace =
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a"
    "\u2028\u2029\u205f\u3000";

constexpr int64_t kMaxCharLength = 65'536;

ExprPtr TrinoUnlimited() { return bound::BigInt(std::numeric_limits<int32_t>::max()); }

bool IsBinary(const ExprPtr& value) { return value->type.is(kBinary); }
bool IsChar(const ExprPtr& value) { return value->type.is_char(); }

/// A varchar that meets a char is padded to its own type's length.
ExprPtr ConcatChars(const Invocation& call) {
  if (call.arguments.size() > 2) FailArguments(call);
  std::vector<ExprPtr> parts = Arguments(call, {kString, kString});
  int64_t total = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    const ExprPtr& given = call.arguments[i];
    int64_t length = given->type.length();
    if (length == 0 && (!IsLiteral(*given) || given->is_null())) {
      Refuse(call, "of a char and a varchar of no known length");
    }
    if (length == 0) length = runtime::CountCharacters(std::get<std::string>(given->value));
    parts[i] = CallKernel("rpad", kString, {parts[i], bound::BigInt(length), bound::String(" ")});
    total += length;
  }
  if (total > kMaxCharLength) Refuse(call, "that gives a char of over 65536 characters");
  return Call(DataType::Char(static_cast<int>(total)), "CAST({0} || {1} AS VARCHAR)", parts);
}

ExprPtr Concat(Invocation& call) {
  if (HasArrayArgument(call)) return TrinoConcatArrays(call);
  return std::ranges::any_of(call.arguments, IsChar) ? ConcatChars(call) : ConcatTexts(call);
}

ExprPtr TrinoConcatWithSeparator(const Invocation& call) {
  if (call.arguments.size() == 2 && call.arguments[1]->type.is(kArray)) {
    return CallKernel("array_join", kString,
                      {Argument(call, 1, DataType::Array(kString)), Argument(call, 0, kString)});
  }
  return Call(kString, "CAST(concat_ws({0...}) AS {type})",
              Arguments(call, std::vector<Parameter>(call.arguments.size(), kString)));
}

ExprPtr TrinoReverse(const Invocation& call) {
  if (HasArrayArgument(call)) return ReverseArray(call);
  if (OnBytes(call)) return CallKernel("reverse_bytes", kBinary, call.arguments);
  return CallKernel("reverse", kString, Arguments(call, {kString}));
}

ExprPtr ChangeCase(const Invocation& call) {
  const DataType type = IsChar(call.arguments[0]) ? call.arguments[0]->type : kString;
  return CallKernel(call.name == "upper" ? "simple_upper" : "simple_lower", type,
                    Arguments(call, {kString}));
}

/// The padding of a char goes first, whatever is to be trimmed. What is left of it never ends in a
/// space either.
ExprPtr TrinoTrim(const Invocation& call) {
  const auto unpadded = [&](const ExprPtr& text) {
    return IsChar(call.arguments[0]) ? Call(kString, "rtrim({0}, ' ')", {text}) : text;
  };
  const std::vector<ExprPtr> arguments = Arguments(call, {kString, bound::String(kWhiteSpace)});
  return unpadded(Call(kString, fmt::format("{}({{0}}, {{1}})", call.name),
                       {unpadded(arguments[0]), arguments[1]}));
}

ExprPtr StringPosition(const Invocation& call) {
  if (call.arguments.size() == 2) {
    return Call(kBigInt, "instr({0}, {1})", Arguments(call, {kString, kString}));
  }
  return CallKernel("strpos", kBigInt, Arguments(call, {kString, kString, kBigInt}));
}

ExprPtr WordStem(const Invocation& call) {
  if (call.arguments.size() > 1 && call.arguments[1]->value != Value(std::string("en"))) {
    Refuse(call, "in a language other than 'en'");
  }
  return CallKernel("english_stem", kString, Arguments(call, {kString}));
}

ExprPtr TrinoSubstring(const Invocation& call) {
  const bool on_bytes = OnBytes(call);
  const TypeKind kind = on_bytes ? kBinary : kString;
  std::vector<ExprPtr> arguments = Arguments(call, {kind, kBigInt, TrinoUnlimited()});
  const auto* position = std::get_if<int64_t>(&arguments[1]->value);
  const auto* length = std::get_if<int64_t>(&arguments[2]->value);
  // The usual forms keep the kernel that cannot fail, which the optimiser may move.
  const bool is_safe = call.arguments.size() == 2 ||
                       (!on_bytes && position != nullptr && *position >= 0) ||
                       (length != nullptr && *length <= std::numeric_limits<int32_t>::max() / 2);
  return CallKernel(
      fmt::format("trino_{}substring{}", is_safe ? "" : "checked_", on_bytes ? "_bytes" : ""), kind,
      std::move(arguments));
}

/// Declares a function that is the kernel trino_NAME, or its twin for bytes if `has_twin`.
void DeclareOwn(Declarations& declare, std::string_view names,
                const std::vector<Parameter>& parameters, const DataType& result,
                bool has_twin = false) {
  const std::string kernel = fmt::format("trino_{}", names.substr(0, names.find(' ')));
  const size_t required = std::ranges::count(parameters, nullptr, &Parameter::fallback);
  declare.Scalar(names, required, parameters.size(), [=](Invocation& call) {
    if (!has_twin || std::ranges::none_of(call.arguments, IsBinary)) {
      return CallKernel(kernel, result, Arguments(call, parameters));
    }
    std::vector<Parameter> binary = parameters;
    for (Parameter& parameter : binary) {
      if (parameter.type.is(kString)) parameter = kBinary;
    }
    return CallKernel(kernel + "_bytes", kBinary, Arguments(call, binary));
  });
}

}  // namespace

void DeclareTrinoStrings(Declarations& declare) {
  declare.Scalar("concat ||", 2, kAnyCount, Concat);
  declare.Scalar("concat_ws", 2, kAnyCount, TrinoConcatWithSeparator);
  DeclareOwn(declare, "chr", {kBigInt}, kString);

  declare.Scalar("substring substr", 2, 3, TrinoSubstring);
  DeclareOwn(declare, "lpad", {kString, kBigInt, kString}, kString, true);
  DeclareOwn(declare, "rpad", {kString, kBigInt, kString}, kString, true);
  DeclareOwn(declare, "split", {kString, kString, TrinoUnlimited()}, DataType::Array(kString));
  DeclareOwn(declare, "split_part", {kString, kString, kBigInt}, kString);
  declare.Scalar("trim ltrim rtrim", 1, 2, TrinoTrim);

  declare.Scalar("upper lower", 1, 1, ChangeCase);
  declare.Scalar("replace", 2, 3,
                 [](Invocation& call) { return ReplaceText(call, "trino_replace"); });
  DeclareOwn(declare, "translate", {kString, kString, kString}, kString);
  declare.Scalar("reverse", 1, 1, TrinoReverse);
  declare.Kernel("normalize", {kString, bound::String("NFC")}, kString);
  DeclareOwn(declare, "soundex", {kString}, kString);
  declare.Scalar("word_stem", 1, 2, WordStem);

  declare.Scalar("length", 1, 1, [](Invocation& call) { return LengthOfArgument(call, kBigInt); });
  declare.Kernel("codepoint", {kString}, kInt);
  declare.Scalar("strpos", 2, 3, StringPosition);
  declare.Sql("starts_with", {kString, kString}, kBoolean, "prefix({0}, {1})");
  declare.Kernel("hamming_distance", {kString, kString}, kBigInt);
  declare.Kernel("levenshtein_distance", {kString, kString}, kBigInt);
  DeclareOwn(declare, "luhn_check", {kString}, kBoolean);
}

}  // namespace tarn::sql
