#include "sql/functions/datetime/arithmetic.h"

#include <algorithm>
#include <utility>

#include "base/calendar.h"
#include "sql/functions/coercion.h"
#include "sql/functions/datetime/calendar_intervals.h"
#include "sql/functions/datetime/zones.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql {
namespace {

using bound::ExprPtr;
using enum TypeKind;

ExprPtr Difference(const Site& site, const ExprPtr& left, const ExprPtr& right, OnError on_error) {
  const std::optional<DataType> type = CommonType(site, left->type, right->type);
  if (!type || !IsDatetime(*type)) return nullptr;
  std::vector operands{Cast(site, left, *type), Cast(site, right, *type)};
  if (type->is(kDate)) return CallKernel("date_minus", DataType::Days(), operands, on_error);
  operands.push_back(ZoneOf(site, *type));
  return CallKernel("timestamp_minus", kDayTimeInterval, operands, on_error);
}

ExprPtr Shift(const Site& site, ExprPtr moment, Sign sign, ExprPtr amount, OnError on_error) {
  const bool is_date = moment->type.is(kDate);
  if (is_date && amount->type.counts_days()) {
    amount = CallKernel("div", kInt, {amount, bound::BigInt(kMicrosPerDay)});
  }
  if (amount->type.is_integral()) {
    if (!is_date) return nullptr;
    return CallKernel(sign == Sign::kPlus ? "add" : "subtract", kDate, {moment, amount}, on_error);
  }
  if (sign == Sign::kMinus) amount = CallKernel("negate", amount->type, {amount}, on_error);
  const bool months = amount->type.is(kYearMonthInterval);
  if (is_date && months) return CallKernel("date_plus_months", kDate, {moment, amount}, on_error);
  if (is_date) moment = Cast(site, moment, kTimestamp);
  return CallKernel(months ? "timestamp_plus_months" : "timestamp_plus_micros", moment->type,
                    {moment, amount, ZoneOf(site, moment->type)}, on_error);
}

/// A date, a timestamp, its text or another calendar interval, plus or minus a calendar interval.
ExprPtr AddCalendarInterval(const Site& site, const ExprPtr& left, Sign sign,
                            CalendarInterval amount, OnError on_error) {
  if (sign == Sign::kMinus) amount = amount.Negated(on_error);
  if (const auto other = CalendarInterval::Of(left)) return other->Plus(amount, on_error).Text();
  const bool is_text = left->type.is(kString);
  if (!is_text && !IsDatetime(left->type) && !left->type.is(kNull)) {
    Fail(ErrorCode::kTypeMismatch, site.position, "Cannot add a calendar interval to {}.",
         left->type);
  }
  const ExprPtr moment = IsDatetime(left->type) ? left : Cast(site, left, kTimestamp);
  const ExprPtr moved = CallKernel(
      "plus_calendar_interval", moment->type,
      {moment, amount.months, amount.days, amount.micros, ZoneOf(site, moment->type)}, on_error);
  return is_text ? Cast(site, moved, kString) : moved;
}

/// A day is always 24 hours, and the result has at least the interval's three digits.
ExprPtr TrinoShift(const Site& site, const ExprPtr& moment, Sign sign, const ExprPtr& amount) {
  const DataType& type = moment->type;
  const bool in_months = amount->type.is(kYearMonthInterval);
  if (type.is(kDate)) {
    return Shift(site, moment, sign,
                 in_months ? amount : CallKernel("whole_days", kBigInt, {amount}), OnError::kFail);
  }
  if (!in_months) {
    return CallKernel("trino_plus_micros",
                      type.WithFractionDigits(std::max(type.fraction_digits(), 3)),
                      {moment, amount, bound::BigInt(sign == Sign::kPlus ? 1 : -1)});
  }
  const ExprPtr months =
      sign == Sign::kPlus ? amount : CallKernel("negate", amount->type, {amount});
  return CallKernel("timestamp_plus_months", type, {moment, months, ZoneOfValue(site, moment)});
}

}  // namespace

ExprPtr DatetimeArithmetic(const Site& site, ExprPtr left, Sign sign, ExprPtr right,
                           OnError on_error) {
  if (sign == Sign::kPlus &&
      (IsDatetime(right->type) || left->type.is_interval() || CalendarInterval::Of(left))) {
    std::swap(left, right);
  }
  if (const auto amount = CalendarInterval::Of(right)) {
    return AddCalendarInterval(site, left, sign, *amount, on_error);
  }
  if (left->type.is(kString) && right->type.is(kDayTimeInterval)) {
    return Cast(site, Shift(site, Cast(site, left, kTimestamp), sign, right, on_error), kString);
  }
  if (sign == Sign::kPlus && IsDatetime(left->type) && right->type.is(kNull)) {
    right = Cast(site, right, kDayTimeInterval);
  }
  if (IsDatetime(left->type) && (right->type.is_interval() || right->type.is_integral())) {
    return Shift(site, left, sign, right, on_error);
  }
  return sign == Sign::kMinus ? Difference(site, left, right, on_error) : nullptr;
}

ExprPtr TrinoDatetimeArithmetic(const Site& site, ExprPtr left, Sign sign, ExprPtr right) {
  if (sign == Sign::kPlus && left->type.is_interval()) std::swap(left, right);
  if (!IsDatetime(left->type) && !left->type.is(kTime)) return nullptr;
  if (right->type.is(kDayTimeInterval) || (right->type.is_interval() && !left->type.is(kTime))) {
    return KeepZone(left, TrinoShift(site, left, sign, right));
  }
  const std::optional<DataType> type = CommonType(site, left->type, right->type);
  if (sign == Sign::kPlus || !type) return nullptr;
  return CallKernel(type->is(kDate) ? "date_minus" : "millis_between", kDayTimeInterval,
                    {Cast(site, left, *type), Cast(site, right, *type)});
}

}  // namespace tarn::sql
