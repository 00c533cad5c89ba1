#include "sql/functions/coercion.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "sql/functions/cast.h"
#include "sql/functions/comparison.h"
#include "sql/functions/kernel_call.h"
#include "sql/functions/semantics.h"
#include "sql/functions/type_rules.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql {
namespace {

using bound::ExprPtr;
using enum TypeKind;

/// The policy for assignment.
bool CanStore(const Site& site, const DataType& from, const DataType& to) {
  if (from == to || from.is(kNull)) return true;
  if (SameShape(from, to)) {
    return std::ranges::equal(from.children(), to.children(), [&](const Field& a, const Field& b) {
      return CanStore(site, a.type, b.type);
    });
  }
  return (from.is_numeric() && to.is_numeric()) || (IsDatetime(from) && IsDatetime(to)) ||
         (site.semantics.converts_freely && to.is(kString) && !from.is_nested()) ||
         (from.is(kString) && to.is(kUuid));
}

bool CanCoerce(const Site& site, const DataType& from, const DataType& to) {
  if (from == to) return true;
  if (!site.semantics.converts_freely) return CommonType(site, from, to) == to;
  return CanStore(site, from, to) || (from.is(kString) && !to.is_nested());
}

/// Whether a value of a type that is held like `to` can be stored just as it is.
bool StoresAsIs(const DataType& from, const DataType& to) {
  if (to.is(kBinary)) return to.length() == 0 || to.length() == from.length();
  return std::ranges::equal(from.children(), to.children(), [](const Field& a, const Field& b) {
    return SameName(a.name, b.name) && StoresAsIs(a.type, b.type);
  });
}

/// Where strings meet a char, which pads to the longest, constants need their lengths.
void MeasureConstants(std::span<ExprPtr> values) {
  if (std::ranges::none_of(values, [](const ExprPtr& value) { return value->type.is_char(); })) {
    return;
  }
  for (ExprPtr& value : values) {
    if (!value->is_constant() || !value->type.is(kString) || value->type.length() > 0) continue;
    const auto* text = std::get_if<std::string>(&value->value);
    const auto length = static_cast<int>(text != nullptr ? runtime::CountCharacters(*text) : 0);
    value = bound::Retype(value, DataType::Varchar(std::max(length, 1)));
  }
}

/// NULL has no zone of its own, so it takes that of the other instants.
void AlignNullInstants(const Site& site, std::span<ExprPtr> values) {
  const auto found = std::ranges::find_if(
      values, [](const ExprPtr& value) { return value->type.is(kTimestamp) && !value->is_null(); });
  const DataType zoned = found == values.end() ? SessionTimestamp(site) : (*found)->type;
  for (ExprPtr& value : values) {
    if (!value->is_null() || !value->type.is(kTimestamp)) continue;
    value = bound::Retype(value, zoned.WithFractionDigits(value->type.fraction_digits()));
  }
}

bool IsStringLiteral(const ExprPtr& value) {
  return value->type.is(kString) && IsLiteral(*value) && !value->is_null();
}

/// Gives string literals the type of the other values, in a dialect that does so.
void ReadLiterals(const Site& site, std::span<ExprPtr> values) {
  if (site.semantics.read_literal == nullptr) return;
  const auto typed = std::ranges::find_if(values, [](const ExprPtr& value) {
    return !value->type.is(kNull) && !IsStringLiteral(value);
  });
  if (typed == values.end()) return;
  DataType type = (*typed)->type;
  for (const ExprPtr& value : values) {
    if (!value->type.is(kString)) type = CommonType(site, type, value->type).value_or(type);
  }
  for (ExprPtr& value : values) value = WithLiteralRead(site, value, type);
}

}  // namespace

ExprPtr WithLiteralRead(const Site& site, const ExprPtr& value, const DataType& to) {
  if (site.semantics.read_literal == nullptr || !IsStringLiteral(value)) return value;
  const ExprPtr read = site.semantics.read_literal(site, std::get<std::string>(value->value), to);
  return read ? read : value;
}

DataType Unify(const Site& site, std::span<ExprPtr> values, std::string_view what) {
  ReadLiterals(site, values);
  MeasureConstants(values);
  AlignNullInstants(site, values);
  DataType type;
  for (const ExprPtr& value : values) {
    const std::optional<DataType> common = CommonType(site, type, value->type);
    if (!common) {
      Fail(ErrorCode::kTypeMismatch, site.position,
           "{} must have a common type, but {} and {} have none. Add a CAST.", what,
           TypeName(site, type), TypeName(site, value->type));
    }
    type = *common;
  }
  for (ExprPtr& value : values) value = Cast(site, value, type);
  return type;
}

void UnifyForComparison(const Site& site, ExprPtr& left, ExprPtr& right) {
  if (left->is_constant() && !right->is_constant()) return UnifyForComparison(site, right, left);
  const DataType left_type = left->type;
  left = NarrowLiteral(site, left, right->type);
  std::array operands{left, NarrowLiteral(site, right, left_type)};
  UnifyCompared(site, operands);
  left = operands[0];
  right = operands[1];
}

ExprPtr Coerce(const Site& site, const ExprPtr& value, const DataType& to, std::string_view what) {
  if (const ExprPtr read = WithLiteralRead(site, value, to); read != value) {
    return Coerce(site, read, to, what);
  }
  if (!CanCoerce(site, value->type, to)) {
    Fail(ErrorCode::kTypeMismatch, site.position, "{} must be of type {}, not {}.", what,
         TypeName(site, to), TypeName(site, value->type));
  }
  return Cast(site, value, Widened(to, value->type));
}

ExprPtr Assign(const Site& site, const ExprPtr& value, const Field& column) {
  const DataType& from = value->type;
  const DataType& to = column.type;
  if (const ExprPtr read = WithLiteralRead(site, value, to); read != value) {
    return Assign(site, read, column);
  }
  if (from == to && StoresAsIs(from, to)) return bound::Retype(value, to);
  if (SameShape(from, to)) {
    const bool by_name = site.semantics.stores_fields_by_name;
    return ConvertParts(site, value, to, by_name, [&](const ExprPtr& part, const Field& field) {
      return Assign(site, part, {.name = column.name + "." + field.name, .type = field.type});
    });
  }
  if (from.is(kBinary) && to.is(kBinary)) {
    return CallKernel("binary_to_fixed", to, {value, bound::Int(to.length())});
  }
  const bool spelled_out = value->is_constant() && from.is(kString);
  if (!CanStore(site, from, to) && !(spelled_out && (IsDatetime(to) || to.is(kTime)))) {
    Fail(ErrorCode::kTypeMismatch, site.position,
         "Cannot store a value of type {} in column {} of type {}. Add a CAST if that is meant.",
         TypeName(site, from), column.name, TypeName(site, to));
  }
  return bound::Retype(Cast(site, value, to), to);
}

}  // namespace tarn::sql
