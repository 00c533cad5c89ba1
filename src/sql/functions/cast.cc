#include "sql/functions/cast.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "sql/calendar_interval_type.h"
#include "sql/functions/coercion.h"
#include "sql/functions/json/casts.h"
#include "sql/functions/nested.h"
#include "sql/functions/semantics.h"
#include "sql/functions/type_rules.h"
#include "sql/runtime/trino_text.h"

namespace tarn::sql {
namespace {

using bound::ExprPtr;
using enum TypeKind;

/// For each field of `to`, the index of the field of `from` that it takes.
std::vector<size_t> MatchFields(const DataType& from, const DataType& to, bool by_name) {
  std::vector<size_t> positions(to.children().size());
  std::iota(positions.begin(), positions.end(), 0);
  if (!by_name) return positions;
  std::vector<size_t> matches;
  for (const Field& target : to.children()) {
    const auto found = std::ranges::find_if(
        from.children(), [&](const Field& field) { return SameName(field.name, target.name); });
    matches.push_back(found - from.children().begin());
  }
  return std::ranges::is_permutation(matches, positions) ? matches : positions;
}

ExprPtr Convert(const Site& site, const ExprPtr& value, const DataType& to, OnError on_error) {
  if (ExprPtr result = site.semantics.cast(site, value, to, on_error)) return result;
  Fail(ErrorCode::kTypeMismatch, site.position, "Cannot cast {} to {}.",
       TypeName(site, value->type), TypeName(site, to));
}

/// In Trino the text of a time or timestamp decides its precision and zone.
std::optional<DataType> LiteralType(const Site& site, const DataType& type, std::string_view text) {
  if (!site.semantics.instants_keep_zone || !(type.is_timestamp() || type.is(kTime))) return type;
  try {
    return runtime::TrinoLiteralType(type.is(kTime) ? kTime : kTimestampNtz, text);
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), site.position);
  }
}

}  // namespace

bool ChangesValues(const DataType& from, const DataType& to) {
  if (to.is(kString)) {
    if (IsCalendarInterval(to)) return !IsCalendarInterval(from);
    if (to.is_char()) return !from.is_char() || from.length() != to.length();
    return to.length() > 0 && (from.length() == 0 || from.length() > to.length());
  }
  if (to.is_timestamp() || to.is(kTime)) {
    return to.fraction_digits() < std::min(from.fraction_digits(), DataType().fraction_digits());
  }
  if (to.is_interval()) return to.last_field() < from.last_field();
  return !std::ranges::equal(from.children(), to.children(), std::not_fn(ChangesValues),
                             &Field::type, &Field::type);
}

ExprPtr ConvertParts(const Site& site, const ExprPtr& value, const DataType& to, bool by_name,
                     const std::function<ExprPtr(const ExprPtr&, const Field&)>& convert) {
  std::vector<Field> children = to.children();
  const auto result_type = [&] { return DataType::Nested(to.kind(), children); };
  const auto convert_all = [&](const ExprPtr& array, size_t child) {
    ExprPtr converted = TransformElements(
        site, array, [&](const ExprPtr& part) { return convert(part, to.children()[child]); });
    children[child].type = converted->type.element();
    return converted;
  };
  if (to.is(kArray)) {
    const ExprPtr array = convert_all(value, 0);
    return bound::Retype(array, result_type());
  }
  if (to.is(kMap)) {
    return Let(site, value, [&](const ExprPtr& map) {
      const ExprPtr made = MakeMap(convert_all(MapKeys(map), 0), convert_all(MapValues(map), 1));
      return bound::Retype(made, result_type());
    });
  }
  return WithFields(site, value, [&](const std::vector<ExprPtr>& fields) {
    std::vector<ExprPtr> converted;
    for (const size_t source : MatchFields(value->type, to, by_name)) {
      Field& child = children[converted.size()];
      converted.push_back(convert(fields[source], child));
      child.type = converted.back()->type;
    }
    return bound::Struct(result_type(), std::move(converted));
  });
}

ExprPtr Cast(const Site& site, const ExprPtr& value, const DataType& to) {
  if (value->wanted && value->wanted->is(kNull)) *value->wanted = to;
  return Convert(site, value, to, OnError::kFail);
}

ExprPtr TryCast(const Site& site, const ExprPtr& value, const DataType& to) {
  return Convert(site, value, to, OnError::kNull);
}

ExprPtr ParseTypedString(const Site& site, const DataType& type, std::string_view text) {
  if (type.is(kJson)) return JsonLiteral(site, text);
  const std::optional<DataType> exact = LiteralType(site, type, text);
  ExprPtr value = exact ? TryCast(site, bound::String(std::string(text)), *exact) : nullptr;
  if (!value || value->is_null()) {
    Fail(ErrorCode::kInvalidCast, site.position, "'{}' is not a valid {}.", text,
         TypeName(site, type));
  }
  return value;
}

}  // namespace tarn::sql
