#pragma once

// Refusals that depend on the data.

#include <string>
#include <utility>

#include "sql/bound/expr.h"
#include "sql/functions/kernel_call.h"

namespace tarn::sql {

/// `value`, but on a row where it is `refused`, which may be NULL, the statement fails with
/// `kNotSupported` and `message`. TRY does not catch that.
inline bound::ExprPtr RefuseValue(const bound::ExprPtr& value, bound::ExprPtr refused,
                                  std::string message) {
  return CallKernel("unless_refused", value->type,
                    {value, std::move(refused), bound::String(std::move(message))});
}

inline bound::ExprPtr RefuseNull(const bound::ExprPtr& value, std::string message) {
  return RefuseValue(value, bound::Null(value->type), std::move(message));
}

}  // namespace tarn::sql
