#pragma once

// Which types convert to which, and the conversions themselves.

#include <optional>
#include <span>
#include <string_view>

#include "sql/bound/expr.h"
#include "sql/functions/function.h"

namespace tarn::sql {

/// The type that both take where either may be the result: in CASE, UNION, VALUES and the like.
std::optional<DataType> CommonType(const Site& site, const DataType& a, const DataType& b);

/// Casts all of `values` to their common type, which it returns. `what` names them in the error if
/// there is none, as in "The branches of CASE".
DataType Unify(const Site& site, std::span<bound::ExprPtr> values, std::string_view what);

/// Casts both so that they can be compared.
void UnifyForComparison(const Site& site, bound::ExprPtr& left, bound::ExprPtr& right);

/// Whether values can be sorted, grouped and compared.
bool IsOrderable(const DataType& type);

/// CAST. Throws `kTypeMismatch` if the dialect has no such cast. The result fails when it runs on
/// a value that does not fit; that of `TryCast` gives NULL. Most constants are folded.
bound::ExprPtr Cast(const Site& site, const bound::ExprPtr& value, const DataType& to);
bound::ExprPtr TryCast(const Site& site, const bound::ExprPtr& value, const DataType& to);

/// `value` itself, unless it is a string literal that the dialect reads as a value like `to`.
bound::ExprPtr WithLiteralRead(const Site& site, const bound::ExprPtr& value, const DataType& to);

/// A cast that the dialect makes unasked. `what` names the value in the error, as in "WHERE".
bound::ExprPtr Coerce(const Site& site, const bound::ExprPtr& value, const DataType& to,
                      std::string_view what);

/// A cast for storing `value` in `column`, by the dialect's rules for assignment.
bound::ExprPtr Assign(const Site& site, const bound::ExprPtr& value, const Field& column);

/// The constant that `DATE '…'` and its kin stand for. Throws at once if the text is none.
bound::ExprPtr ParseTypedString(const Site& site, const DataType& type, std::string_view text);

}  // namespace tarn::sql
