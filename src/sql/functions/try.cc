#include "sql/functions/try.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "sql/functions/kernel_call.h"
#include "sql/runtime/kernel.h"

namespace tarn::sql {
namespace {

using KernelArguments = std::span<const bound::ExprPtr>;

/// Whether `expr` calls the general kernel `kernel`, with arguments that pass `test` if there is
/// one.
bool Calls(const bound::ExprPtr& expr, std::string_view kernel,
           bool (*test)(KernelArguments) = nullptr) {
  if (expr->kind != bound::ExprKind::kCall && expr->kind != bound::ExprKind::kLambda) return false;
  // The first operand is the signature.
  if (expr->pattern.starts_with(fmt::format("tarn_{}(", kernel)) &&
      (test == nullptr || test(KernelArguments(expr->operands).subspan(1)))) {
    return true;
  }
  return std::ranges::any_of(expr->operands,
                             [&](const auto& operand) { return Calls(operand, kernel, test); });
}

// The arguments of the SQL/JSON functions are as parser/json_calls.h lays them out.

template <size_t... kBehaviours>
bool AsksForError(KernelArguments arguments) {
  return ((arguments[kBehaviours]->value == Value(std::string("ERROR"))) || ...);
}

/// Whether one of the elements or members, of `kStride` arguments each, has FORMAT JSON.
template <size_t kStride>
bool ReadsJsonText(KernelArguments arguments) {
  for (size_t i = kStride; i < arguments.size(); i += kStride) {
    if (arguments[i]->value != Value(false)) return true;
  }
  return false;
}

bool MayRepeatKey(KernelArguments arguments) {
  const size_t members = arguments.size() / 3;
  std::set<std::string_view> keys;
  for (size_t i = 1; i < arguments.size(); i += 3) {
    if (const auto* key = std::get_if<std::string>(&arguments[i]->value)) keys.insert(*key);
  }
  return members > 1 && keys.size() < members;
}

/// The form in `value`, if any, whose errors Trino lets through. The guard could not tell them from
/// a bad argument.
std::string_view FormThatEscapesTry(const bound::ExprPtr& value) {
  if (Calls(value, "raise_error")) return "fail";
  if (Calls(value, "trino_order_of_nested") || Calls(value, "trino_extreme_of_nested")) {
    return "Ordering arrays or rows";
  }
  if (Calls(value, "standard_json_exists", AsksForError<3>) ||
      Calls(value, "standard_json_value", AsksForError<3, 5>) ||
      Calls(value, "standard_json_query", AsksForError<5, 6>)) {
    return "ERROR ON EMPTY or ERROR ON ERROR";
  }
  if (Calls(value, "standard_json_array", ReadsJsonText<2>) ||
      Calls(value, "standard_json_object", ReadsJsonText<3>)) {
    return "json_array or json_object of a value in JSON's format";
  }
  if (Calls(value, "standard_json_object", MayRepeatKey)) {
    return "json_object with keys that may be equal";
  }
  return {};
}

/// Catching an error is slow. If `value` is one call of a kernel, as most casts are, this is the
/// form of it that gives NULL instead.
bound::ExprPtr WithLenientKernel(const bound::ExprPtr& value) {
  constexpr std::string_view kPrefix = "tarn_";
  constexpr std::string_view kArguments = "(CAST(NULL AS {type}), {0...})";
  std::string_view name = value->pattern;
  if (!name.starts_with(kPrefix) || !name.ends_with(kArguments)) return value;
  name.remove_prefix(kPrefix.size());
  name.remove_suffix(kArguments.size());
  const auto& kernels = runtime::Kernels().all();
  const auto found = kernels.find(name);
  if (found == kernels.end() || !found->second.fallible || found->second.general) return value;
  return CallKernel(name, value->type, value->operands, OnError::kNull);
}

}  // namespace

bound::ExprPtr Try(const Site& site, const bound::ExprPtr& value) {
  if (value->kind != bound::ExprKind::kCall) return value;
  if (const std::string_view form = FormThatEscapesTry(value); !form.empty()) {
    Fail(ErrorCode::kNotSupported, site.position, "{} inside TRY is not supported.", form);
  }
  return bound::Call(value->type, "tarn_guard({0})", {WithLenientKernel(value)});
}

}  // namespace tarn::sql
