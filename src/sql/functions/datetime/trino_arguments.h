#pragma once

// The arguments of Trino's functions on dates and times, which keep their digits and their zone.

#include <cstddef>

#include "sql/bound/expr.h"
#include "sql/functions/function.h"

namespace tarn::sql {

/// If the argument is a parameter whose type is still open, makes it an instant. Any other type
/// would drop the offset that its value may come with.
void InferInstant(const Invocation& call, size_t index);

/// A date or a timestamp of either kind. NULL counts as a timestamp.
bound::ExprPtr MomentArgument(const Invocation& call, size_t index);

/// The same, but a date becomes its midnight.
bound::ExprPtr TimestampArgument(const Invocation& call, size_t index);

/// The same, and a local time becomes an instant in the session's zone.
bound::ExprPtr InstantArgument(const Invocation& call, size_t index);

}  // namespace tarn::sql
