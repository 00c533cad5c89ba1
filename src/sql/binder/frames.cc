#include "sql/binder/frames.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/calendar.h"
#include "sql/functions/coercion.h"
#include "sql/functions/kernel_call.h"
#include "sql/functions/type_rules.h"

namespace tarn::sql::binder {
namespace {

using ast::FrameEdge;
using bound::ExprPtr;
using Offsets = std::span<ExprPtr* const>;
using enum TypeKind;

/// The opposite of a constant that is negative, or else null.
ExprPtr OppositeOfNegative(const bound::Expr& offset) {
  return std::visit(
      [&]<typename T>(const T& number) -> ExprPtr {
        if constexpr (std::is_same_v<T, int64_t>) {
          if (number >= 0) return nullptr;
          return bound::Constant(offset.type.is_integral() ? kBigInt : offset.type,
                                 -std::max(number, -INT64_MAX));
        } else if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Int128>) {
          return number < 0 ? bound::Constant(offset.type, -number) : nullptr;
        } else {
          return nullptr;
        }
      },
      offset.value);
}

FrameBound BindBound(Binder& binder, const Clause& clause, const ast::FrameBound& written,
                     ast::FrameUnit unit) {
  if (!written.offset) return {written.edge};
  const Site site = binder.At(written.offset->position);
  ExprPtr offset = BindExpr(binder, clause, *written.offset);
  const DataType& type = offset->type;
  if (unit == ast::FrameUnit::kRange ? !type.is_numeric() && !type.is_interval()
                                     : !IsExact(type) || type.scale() != 0) {
    Fail(ErrorCode::kTypeMismatch, site.position, "This frame's offset must be {}, not {}.",
         unit == ast::FrameUnit::kRange ? "a number or an interval" : "a whole number",
         TypeName(site, type));
  }
  if (unit != ast::FrameUnit::kRange) offset = Cast(site, offset, kBigInt);
  if (offset->has_volatile || offset->has_subquery) {
    Fail(ErrorCode::kNotSupported, site.position,
         "A frame's offset that is random, or holds a subquery, is not supported.");
  }
  if (unit == ast::FrameUnit::kRows && offset->value == Value(int64_t{0})) {
    return {FrameEdge::kCurrentRow};
  }
  // In Spark, -1 PRECEDING is 1 FOLLOWING.
  if (ExprPtr opposite = OppositeOfNegative(*offset);
      opposite && binder.dialect.syntax == Syntax::kSpark) {
    return {written.edge == FrameEdge::kPreceding ? FrameEdge::kFollowing : FrameEdge::kPreceding,
            std::move(opposite)};
  }
  return {written.edge, CallKernel("frame_offset", offset->type, {offset})};
}

[[noreturn]] void RefuseRange(const Site& site, const DataType& key, const DataType& offset) {
  Fail(ErrorCode::kNotSupported, site.position,
       "A RANGE frame over {} with an offset of type {} is not supported.", TypeName(site, key),
       TypeName(site, offset));
}

/// Wide enough that a key near its type's end does not overflow.
void Widen(ExprPtr& key, Offsets offsets, int scale) {
  const auto widen = [&](ExprPtr& value) {
    value =
        bound::Call(DataType::Decimal(kMaxDecimalPrecision, scale), "CAST({0} AS {type})", {value});
  };
  widen(key);
  for (ExprPtr* offset : offsets) widen(*offset);
}

void UnifyNumbers(const Site& site, ExprPtr& key, Offsets offsets) {
  DataType type = key->type;
  for (const ExprPtr* offset : offsets) {
    const DataType& by = (*offset)->type;
    if (!by.is_numeric()) RefuseRange(site, key->type, by);
    // A dialect that converts freely rounds the offset to fit the key.
    if (!site.semantics.converts_freely) type = CommonType(site, type, by).value_or(type);
  }
  key = Cast(site, key, type);
  for (ExprPtr* offset : offsets) *offset = Cast(site, *offset, type);
  if (IsExact(type)) Widen(key, offsets, type.scale());
}

/// Whether adding `offset` to instants gives the same in their zone as in UTC.
bool IgnoresZone(const Site& site, const DataType& type, const bound::Expr& offset) {
  if (offset.type.is(kDayTimeInterval)) {
    // Only Spark adds days by the calendar.
    const auto* micros = std::get_if<int64_t>(&offset.value);
    if (site.semantics.instants_keep_zone || (micros != nullptr && *micros < kMicrosPerDay)) {
      return true;
    }
  }
  return std::get<std::string>(ZoneOf(site, type)->value) == "UTC";
}

void UnifyDatetimes(const Site& site, ExprPtr& key, Offsets offsets) {
  const DataType type = key->type;
  bool has_months = false;
  for (ExprPtr* offset : offsets) {
    const DataType by = (*offset)->type;
    has_months |= by.is(kYearMonthInterval);
    if (type.is(kDate) && by.is_integral()) {
      *offset = bound::Call(kDayTimeInterval, "{0} * {1}", {*offset, bound::BigInt(kMicrosPerDay)});
      continue;
    }
    const auto* micros = std::get_if<int64_t>(&(*offset)->value);
    const bool splits_day = by.is(kDayTimeInterval) && !by.counts_days() &&
                            (micros == nullptr || *micros % kMicrosPerDay != 0);
    if (!by.is_interval() || (type.is(kDate) && splits_day && !site.semantics.converts_freely)) {
      RefuseRange(site, type, by);
    }
    if (type.is(kTimestamp) && !IgnoresZone(site, type, **offset)) {
      Fail(ErrorCode::kNotSupported, site.position,
           "A RANGE frame of days or months over {} is supported only in UTC, where all days are "
           "equally long. Order by {} or a date.",
           TypeName(site, type), TypeName(site, kTimestampNtz));
    }
  }
  // DuckDB's `epoch_us` gives NULL for the values that it takes for infinity.
  if (type.is(kDate)) key = Cast(site, key, kTimestampNtz);
  key = CallKernel("floor_units", kBigInt, {key, bound::BigInt(1)});
  if (!has_months) return;
  // These offsets are DuckDB's own intervals, and go nowhere but into the frame.
  key = bound::Call(kTimestampNtz, "make_timestamp({0})", {key});
  for (ExprPtr* offset : offsets) {
    const DataType& by = (*offset)->type;
    *offset = bound::Call(by, by.is(kYearMonthInterval) ? "to_months({0})" : "to_microseconds({0})",
                          {*offset});
  }
}

void UnifyRange(const Site& site, std::vector<bound::SortKey>& order, Offsets offsets) {
  if (order.size() != 1) {
    Fail(ErrorCode::kInvalidArgument, site.position,
         "A RANGE frame with an offset needs exactly one ORDER BY expression.");
  }
  ExprPtr& key = order[0].expr;
  if (key->type.is_numeric()) {
    UnifyNumbers(site, key, offsets);
  } else if (IsDatetime(key->type)) {
    UnifyDatetimes(site, key, offsets);
  } else {
    for (const ExprPtr* offset : offsets) {
      if (!key->type.is_interval() || (*offset)->type != key->type) {
        RefuseRange(site, key->type, (*offset)->type);
      }
    }
    Widen(key, offsets, 0);
  }
}

}  // namespace

std::vector<FrameBound> BindFrame(Binder& binder, const Clause& clause, const ast::Frame& frame,
                                  std::vector<bound::SortKey>& order, Position position) {
  std::vector<FrameBound> bounds = {BindBound(binder, clause, frame.start, frame.unit),
                                    BindBound(binder, clause, frame.end, frame.unit)};
  if (bounds[0].edge > bounds[1].edge || bounds[0].edge == FrameEdge::kUnboundedFollowing ||
      bounds[1].edge == FrameEdge::kUnboundedPreceding) {
    Fail(ErrorCode::kInvalidArgument, position, "The window frame starts after its end.");
  }
  std::vector<ExprPtr*> offsets;
  for (FrameBound& bound : bounds) {
    if (bound.offset) offsets.push_back(&bound.offset);
  }
  if (offsets.empty()) return bounds;
  if (frame.unit == ast::FrameUnit::kRange) UnifyRange(binder.At(position), order, offsets);
  if (frame.unit == ast::FrameUnit::kGroups && order.empty()) {
    Fail(ErrorCode::kInvalidArgument, position, "A GROUPS frame with an offset needs ORDER BY.");
  }
  return bounds;
}

}  // namespace tarn::sql::binder
