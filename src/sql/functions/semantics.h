#pragma once

#include <string>

#include "sql/bound/expr.h"
#include "sql/functions/function.h"
#include "sql/functions/kernel_call.h"

namespace tarn::sql {

/// Where the dialects give one expression different meanings, apart from their tables of functions.
struct Semantics {
  /// One cast, or null if the dialect has none between those types.
  bound::ExprPtr (*cast)(const Site& site, const bound::ExprPtr& value, const DataType& to,
                         OnError on_error) = nullptr;
  /// If set, a string literal takes the type `to` that its place calls for. This gives its value in
  /// a type of that kind that loses none of it, or null if it stays a string.
  bound::ExprPtr (*read_literal)(const Site& site, std::string_view text,
                                 const DataType& to) = nullptr;
  /// Spells a type for the user, as `Dialect::type_text` does.
  std::string (*type_text)(const DataType&) = nullptr;

  /// Whether strings convert to and from other types unasked, and arguments to narrower types.
  bool converts_freely = false;
  /// The common type of a float and an exact number.
  TypeKind float_with_exact = TypeKind::kDouble;
  /// The precision of a bigint that meets a decimal.
  int bigint_digits = 0;
  /// Whether an integer literal that meets a decimal has only as many digits as it shows.
  bool narrows_literals = false;
  /// Whether a decimal type of over 38 digits gives up decimal places, and not whole digits.
  bool drops_decimal_places = false;
  /// Whether a struct is stored in a column by the names of its fields, where those match.
  bool stores_fields_by_name = false;
  /// Whether an instant is read in the zone that it came with (see `DataType::zone`), and not in
  /// the session's.
  bool instants_keep_zone = false;
  /// Whether NaN, and NULL inside an array or struct, compare like any other value. If not, NaN is
  /// equal to nothing, and such a NULL makes equality unknown and has no order.
  bool compares_totally = false;
  /// Whether maps can be tested for equality. They never have an order.
  bool equates_maps = false;

  /// Whether aliases of the select list hide an outer query's columns, and in HAVING those that are
  /// not grouped. In ORDER BY they always do.
  bool aliases_hide_columns = false;
  /// Whether a column of USING has the common type of the two sides in every kind of join.
  bool using_unifies_types = false;
  /// Whether `a.b` also looks up a key of a map, and a field of each element of an array.
  bool dots_enter_collections = false;
  /// Whether `grouping` takes several columns and gives an int, and not one and a tinyint.
  bool grouping_takes_several = false;
  /// Whether `row_number` and its kin need ORDER BY in their window.
  bool window_functions_need_order = false;
};

}  // namespace tarn::sql
