#include "sql/functions/datetime/trino_arguments.h"

#include "sql/functions/declare.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql {

using bound::ExprPtr;
using enum TypeKind;

void InferInstant(const Invocation& call, size_t index) {
  const ExprPtr& value = call.arguments[index];
  if (value->wanted) Cast(call.site, value, SessionTimestamp(call.site));
}

ExprPtr MomentArgument(const Invocation& call, size_t index) {
  InferInstant(call, index);
  const ExprPtr& value = call.arguments[index];
  if (value->type.is(kNull)) {
    return Cast(call.site, value, DataType(kTimestampNtz).WithFractionDigits(3));
  }
  if (!IsDatetime(value->type)) FailArgument(call, index, "a date or a timestamp");
  return value;
}

ExprPtr TimestampArgument(const Invocation& call, size_t index) {
  ExprPtr value = MomentArgument(call, index);
  if (!value->type.is(kDate)) return value;
  return Cast(call.site, value, DataType(kTimestampNtz).WithFractionDigits(0));
}

ExprPtr InstantArgument(const Invocation& call, size_t index) {
  ExprPtr value = MomentArgument(call, index);
  if (value->type.is(kTimestamp)) return value;
  const bool is_date = value->type.is(kDate);
  return CallKernel(
      is_date ? "trino_date_to_instant" : "trino_to_instant",
      SessionTimestamp(call.site).WithFractionDigits(is_date ? 0 : value->type.fraction_digits()),
      {value, SessionZone(call.site)});
}

}  // namespace tarn::sql
