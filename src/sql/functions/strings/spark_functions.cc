#include <algorithm>
#include <limits>
#include <utility>

#include "base/text.h"
#include "sql/functions/collections/concatenation.h"
#include "sql/functions/nested.h"
#include "sql/functions/refusal.h"
#include "sql/functions/strings/family.h"
#include "sql/functions/strings/shared.h"
#include "sql/runtime/strings/text.h"

namespace tarn::sql {
namespace {

using bound::Call;
using bound::ExprPtr;
using enum TypeKind;

ExprPtr Unlimited() { return bound::Int(std::numeric_limits<int32_t>::max()); }

ExprPtr SubstringIndex(const Invocation& call) {
  std::vector<ExprPtr> arguments = Arguments(call, {kString, kString, kInt});
  arguments[2] = RefuseValue(arguments[2], bound::Int(std::numeric_limits<int32_t>::min()),
                             "substring_index with the lowest int for a count is not supported.");
  return CallKernel("substring_index", kString, std::move(arguments));
}

ExprPtr Levenshtein(const Invocation& call) {
  std::vector<ExprPtr> arguments = Arguments(call, {kString, kString, Unlimited()});
  // Spark's compiled code gives NULL for it, and its interpreter takes it for 0.
  if (!arguments[2]->is_constant()) {
    arguments[2] = RefuseNull(
        arguments[2],
        "levenshtein with a threshold that is NULL in a row is not supported. Use coalesce.");
  }
  return CallKernel("levenshtein", kInt, std::move(arguments));
}

ExprPtr ConcatWithSeparator(const Invocation& call) {
  if (call.arguments.size() > 1 && !HasArrayArgument(call)) {
    return Call(kString, "CAST(concat_ws({0...}) AS {type})",
                Arguments(call, std::vector<Parameter>(call.arguments.size(), kString)));
  }
  const DataType strings = DataType::Array(kString);
  std::vector<ExprPtr> parts{MakeArray(kString, {})};
  for (size_t i = 1; i < call.arguments.size(); ++i) {
    const bool is_array = call.arguments[i]->type.is(kArray);
    parts.push_back(is_array ? Argument(call, i, strings)
                             : MakeArray(kString, {Argument(call, i, kString)}));
  }
  // Unlike ||, list_concat passes over a NULL array.
  const ExprPtr all = Call(strings, "list_concat({0...})", std::move(parts));
  return CallKernel("array_join", kString, {all, Argument(call, 0, kString)});
}

ExprPtr Elt(const Invocation& call) {
  const size_t count = call.arguments.size() - 1;
  const auto is_binary = [](const ExprPtr& value) { return value->type.is(kBinary); };
  const TypeKind type =
      std::ranges::all_of(std::span(call.arguments).subspan(1), is_binary) ? kBinary : kString;
  std::vector<ExprPtr> operands{CallKernel(
      "elt_index", kInt, {Argument(call, 0, kInt), bound::BigInt(static_cast<int64_t>(count))})};
  std::string pattern = "CASE";
  for (size_t i = 1; i <= count; ++i) {
    operands.push_back(Argument(call, i, type));
    pattern += fmt::format(" WHEN {{0}} = {0} THEN {{{0}}}", i);
  }
  return Call(type, "CAST(" + pattern + " END AS {type})", std::move(operands));
}

/// Declares a kernel that has a twin for bytes. That is used if all strings given are binary.
void DeclareForBytesToo(Declarations& declare, std::string_view names, size_t required,
                        const std::vector<Parameter>& parameters) {
  const std::string kernel(names.substr(0, names.find(' ')));
  declare.Scalar(names, required, parameters.size(), [=](Invocation& call) {
    std::vector<Parameter> binary = parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (!parameters[i].type.is(kString)) continue;
      if (i < call.arguments.size() && !call.arguments[i]->type.is(kBinary)) {
        return CallKernel(kernel, kString, Arguments(call, parameters));
      }
      binary[i] = bound::Constant(kBinary, std::string(1, '\0'));
    }
    return CallKernel(kernel + "_bytes", kBinary, Arguments(call, binary));
  });
}

void DeclareTest(Declarations& declare, const std::string& name, const std::string& pattern) {
  declare.Scalar(name, 2, 2, [=](Invocation& call) {
    if (OnBytes(call) && call.arguments[1]->type.is(kBinary)) {
      return CallKernel(name + "_bytes", kBoolean, call.arguments);
    }
    return Call(kBoolean, pattern, Arguments(call, {kString, kString}));
  });
}

ExprPtr ByteLength(const Invocation& call) {
  return CallKernel("octet_length", kInt, {TextOrBytesArgument(call)});
}

ExprPtr Reverse(const Invocation& call) {
  if (HasArrayArgument(call)) return ReverseArray(call);
  return CallKernel("reverse", kString, Arguments(call, {kString}));
}

/// For trim, ltrim and rtrim, which take the characters to remove first.
ExprPtr Trim(const Invocation& call) {
  const bool spaces = call.arguments.size() == 1;
  return Call(kString, fmt::format("{}({{0}}, {{1}})", call.name),
              {Argument(call, spaces ? 0 : 1, kString),
               spaces ? bound::String(" ") : Argument(call, 0, kString)});
}

ExprPtr Locate(const Invocation& call) {
  const std::vector<ExprPtr> arguments = Arguments(call, {kString, kString, bound::Int(1)});
  return Let(call.site, arguments[2], [&](const ExprPtr& start) {
    const ExprPtr found = CallKernel("locate", kInt, {arguments[0], arguments[1], start});
    return Call(kInt, "CASE WHEN {0} IS NULL THEN 0 ELSE {1} END", {start, found});
  });
}

/// The kernel takes the empty string for NULL, which keeps characters as they are.
ExprPtr MaskCharacter(const Invocation& call, size_t index, const char* fallback) {
  if (index >= call.arguments.size() || !call.arguments[index]) return bound::String(fallback);
  ExprPtr mask = ConstantArgument(call, index, kString);
  if (mask->is_null()) return bound::String("");
  if (runtime::strings::CountJavaChars(std::get<std::string>(mask->value)) != 1) {
    Fail(ErrorCode::kInvalidArgument, call.site.position,
         "Argument {} of mask must be one character, or NULL.", index + 1);
  }
  return mask;
}

ExprPtr Mask(const Invocation& call) {
  if (!call.arguments[0]) {
    Fail(ErrorCode::kInvalidArgument, call.site.position, "mask needs the argument str.");
  }
  return CallKernel(
      "mask_characters", kString,
      {Argument(call, 0, kString), MaskCharacter(call, 1, "X"), MaskCharacter(call, 2, "x"),
       MaskCharacter(call, 3, "n"), MaskCharacter(call, 4, "")});
}

ExprPtr Sentences(const Invocation& call) {
  const ExprPtr none = bound::String("");
  const std::vector<ExprPtr> arguments = Arguments(call, {kString, none, none});
  // Thai alone has rules of its own.
  const auto* language = std::get_if<std::string>(&arguments[1]->value);
  if (language != nullptr && AsciiLower(*language) == "th") Refuse(call, "in Thai");
  return CallKernel("sentences", DataType::Array(DataType::Array(kString)), {arguments[0]});
}

ExprPtr Collate(const Invocation& call) {
  const ExprPtr name = ConstantArgument(call, 1, kString);
  if (name->is_null()) FailArgument(call, 1, "the name of a collation");
  const std::string collation = AsciiUpper(std::get<std::string>(name->value));
  if (collation != "UTF8_BINARY" && collation != "SYSTEM.BUILTIN.UTF8_BINARY") {
    Fail(ErrorCode::kNotSupported, call.site.position,
         "The collation {} is not supported. Strings compare as in UTF8_BINARY.", collation);
  }
  return Argument(call, 0, kString);
}

/// A string is always valid here, so these matter for binary values, which they take unconverted.
void DeclareValidation(Declarations& declare) {
  const auto kernel = [&](std::string_view name, std::string_view kernel_name, TypeKind result,
                          OnError on_error) {
    declare.Scalar(name, 1, 1, [=](Invocation& call) {
      return CallKernel(kernel_name, result, {TextOrBytesArgument(call)}, on_error);
    });
  };
  kernel("is_valid_utf8", "is_valid_utf8", kBoolean, OnError::kFail);
  kernel("make_valid_utf8", "make_valid_utf8", kString, OnError::kFail);
  kernel("validate_utf8", "validate_utf8", kString, OnError::kFail);
  kernel("try_validate_utf8", "validate_utf8", kString, OnError::kNull);
}

void DeclareSlicing(Declarations& declare) {
  const ExprPtr space = bound::String(" ");
  DeclareForBytesToo(declare, "substring substr", 2, {kString, kInt, Unlimited()});
  DeclareForBytesToo(declare, "left", 2, {kString, kInt});
  DeclareForBytesToo(declare, "lpad", 2, {kString, kInt, space});
  DeclareForBytesToo(declare, "rpad", 2, {kString, kInt, space});
  DeclareForBytesToo(declare, "overlay", 3, {kString, kString, kInt, bound::Int(-1)});
  declare.Kernel("right", {kString, kInt}, kString);
  declare.Scalar("substring_index", 3, 3, SubstringIndex);
  declare.Kernel("split_part", {kString, kString, kInt}, kString);
  declare.Scalar("sentences", 1, 3, Sentences);
  declare.Scalar("trim ltrim rtrim", 1, 2, Trim);
  declare.Sql("btrim", {kString, space}, kString, "trim({0}, {1})");
}

void DeclareMaking(Declarations& declare) {
  declare.Scalar("concat ||", 0, kAnyCount, [](Invocation& call) {
    return HasArrayArgument(call) ? ConcatArrays(call) : ConcatTexts(call);
  });
  declare.Scalar("concat_ws", 1, kAnyCount, ConcatWithSeparator);
  declare.Scalar("elt", 2, kAnyCount, Elt);
  declare.Kernel("repeat", {kString, kInt}, kString);
  declare.Scalar("space", 1, 1, [](Invocation& call) {
    return CallKernel("repeat", kString, {bound::String(" "), Argument(call, 0, kInt)});
  });
  declare.Kernel("chr char", {kBigInt}, kString);
}

void DeclareRewriting(Declarations& declare) {
  declare.Kernel("upper ucase", {kString}, kString);
  declare.Kernel("lower lcase", {kString}, kString);
  declare.Kernel("initcap", {kString}, kString);
  declare.Scalar("replace", 2, 3, [](Invocation& call) { return ReplaceText(call, "replace"); });
  declare.Kernel("translate", {kString, kString, kString}, kString);
  declare.Scalar("reverse", 1, 1, Reverse);
  declare.Kernel("quote", {kString}, kString);
  declare.Kernel("soundex", {kString}, kString);
  declare.Add("mask",
              {.min_arguments = 1,
               .max_arguments = 5,
               .bind = Mask,
               .parameter_names = {"str", "upperChar", "lowerChar", "digitChar", "otherChar"}});
  declare.Scalar("collate", 2, 2, Collate);
}

void DeclareInspecting(Declarations& declare) {
  declare.Scalar("length len char_length character_length", 1, 1,
                 [](Invocation& call) { return LengthOfArgument(call, kInt); });
  declare.Scalar("octet_length", 1, 1, ByteLength);
  declare.Scalar("bit_length", 1, 1,
                 [](Invocation& call) { return Call(kInt, "{0} * 8", {ByteLength(call)}); });
  declare.Kernel("ascii", {kString}, kInt);
  declare.Sql("instr", {kString, kString}, kInt, "CAST(instr({0}, {1}) AS {type})");
  declare.Scalar("locate position", 2, 3, Locate);
  declare.Kernel("find_in_set", {kString, kString}, kInt);
  DeclareTest(declare, "contains", "contains({0}, {1})");
  DeclareTest(declare, "startswith", "prefix({0}, {1})");
  DeclareTest(declare, "endswith", "suffix({0}, {1})");
  declare.Scalar("levenshtein", 2, 3, Levenshtein);
  declare.Kernel("luhn_check", {kString}, kBoolean);
  declare.Scalar("collation", 1, 1, [](Invocation& call) {
    Argument(call, 0, kString);
    return Folded(kString, std::string("SYSTEM.BUILTIN.UTF8_BINARY"));
  });
}

}  // namespace

void DeclareSparkStrings(Declarations& declare) {
  DeclareMaking(declare);
  DeclareSlicing(declare);
  DeclareRewriting(declare);
  DeclareInspecting(declare);
  DeclareValidation(declare);
}

}  // namespace tarn::sql
