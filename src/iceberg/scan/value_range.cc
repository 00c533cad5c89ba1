#include "iceberg/scan/value_range.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "base/calendar.h"

namespace tarn::iceberg {
namespace {

using Op = Expression::Op;

bool Less(const Literal& a, const Literal& b) { return std::is_lt(Compare(a, b)); }

Range DecodeRange(const std::optional<std::string>& lower, const std::optional<std::string>& upper,
                  const Type& type) {
  Range range;
  if (lower) range.lower = DecodeLiteral(*lower, type);
  if (upper) range.upper = DecodeLiteral(*upper, type);
  // Old writers let NaN into bounds, or ordered bytes as signed. Then neither end can be trusted.
  if ((range.lower && IsNan(*range.lower)) || (range.upper && IsNan(*range.upper)) ||
      (range.lower && range.upper && Less(*range.upper, *range.lower))) {
    return {};
  }
  return range;
}

bool MightHoldAny(const Range& range, std::span<const Literal> sorted) {
  const auto first =
      range.lower ? std::ranges::lower_bound(sorted, *range.lower, Less) : sorted.begin();
  return first != sorted.end() && !(range.upper && Less(*range.upper, *first));
}

bool HoldsOnly(const Range& range, std::span<const Literal> sorted) {
  return range.lower && range.upper && !Less(*range.lower, *range.upper) &&
         std::ranges::binary_search(sorted, *range.lower, Less);
}

/// How `bound`, cut to the length of `prefix`, compares with it.
int ComparePrefix(const Literal& bound, const Literal& prefix) {
  const auto& text = std::get<std::string>(prefix);
  return std::get<std::string>(bound).compare(0, text.size(), text);
}

/// Whether a value in `range` might pass a predicate that has values.
bool RangeMightPass(const Range& range, Op op, std::span<const Literal> values) {
  const auto& [lower, upper] = range;
  switch (op) {
    case Op::kLess:
      return !lower || Less(*lower, values[0]);
    case Op::kLessOrEqual:
      return !lower || !Less(values[0], *lower);
    case Op::kGreater:
      return !upper || Less(values[0], *upper);
    case Op::kGreaterOrEqual:
      return !upper || !Less(*upper, values[0]);
    case Op::kEqual:
    case Op::kIn:
      return MightHoldAny(range, values);
    case Op::kNotEqual:
    case Op::kNotIn:
      return !HoldsOnly(range, values);
    case Op::kStartsWith:
      return (!lower || ComparePrefix(*lower, values[0]) <= 0) &&
             (!upper || ComparePrefix(*upper, values[0]) >= 0);
    case Op::kNotStartsWith:
      return !lower || !upper || ComparePrefix(*lower, values[0]) != 0 ||
             ComparePrefix(*upper, values[0]) != 0;
    default:
      return true;
  }
}

std::optional<Literal> IfLong(Int128 value) {
  if (value < INT64_MIN || value > INT64_MAX) return std::nullopt;
  return static_cast<int64_t>(value);
}

/// The first day or microsecond, as `source` counts, of a year, month, day or hour.
Int128 StartOfPeriod(TransformKind unit, int64_t period, const Type& source) {
  if (unit == TransformKind::kHour) return Int128{period} * kMicrosPerHour;
  int64_t days = period;
  if (unit != TransformKind::kDay) {
    const int64_t months = unit == TransformKind::kYear ? period * 12 : period;
    days = ToDays({1970 + FloorDiv(months, 12), static_cast<int>(FloorMod(months, 12)) + 1, 1});
  }
  return source.kind == TypeKind::kDate ? days : Int128{days} * kMicrosPerDay;
}

Range PeriodsRange(TransformKind unit, int64_t first, int64_t last, const Type& source) {
  // The hours of the most distant timestamps overflow an int, and land beyond this.
  constexpr int64_t kSafePeriods = 1'700'000'000;
  if (first < -kSafePeriods || last > kSafePeriods) return {};
  // Until version 0.11, Java's library rounded towards 1970, and so put earlier values into the
  // period after their own.
  const bool is_rounded = unit != TransformKind::kDay || source.kind != TypeKind::kDate;
  if (first <= 0 && is_rounded) --first;
  return {IfLong(StartOfPeriod(unit, first, source)),
          IfLong(StartOfPeriod(unit, last + 1, source) - 1)};
}

Range TruncatedIntegersRange(int64_t first, int64_t last, int32_t width) {
  // Java's formula overflows for any value with such a width.
  if (width > INT32_MAX / 2) return {};
  // With others, it turns the lowest values into the highest results. A long may have been an int.
  const auto might_have_wrapped = [&](int64_t max) { return first <= max && last > max - width; };
  Range range{first, IfLong(Int128{last} + width - 1)};
  if (might_have_wrapped(INT32_MAX) || might_have_wrapped(INT64_MAX)) range.lower.reset();
  return range;
}

/// Above everything that starts with `prefix`.
std::optional<Literal> AbovePrefix(std::string prefix, const Type& type) {
  // No UTF-8 holds this byte.
  if (type.kind == TypeKind::kString) return prefix + '\xff';
  while (prefix.ends_with('\xff')) prefix.pop_back();
  if (prefix.empty()) return std::nullopt;
  prefix.back() = static_cast<char>(static_cast<uint8_t>(prefix.back()) + 1);
  return prefix;
}

Range TruncatedRange(const Literal& first, const Literal& last, int32_t width, const Type& source) {
  if (const auto* prefix = std::get_if<std::string>(&last)) {
    return {first, AbovePrefix(*prefix, source)};
  }
  if (const auto* unscaled = std::get_if<Int128>(&last)) {
    return {first, std::min(*unscaled, PowerOfTen(kMaxDecimalPrecision)) + width - 1};
  }
  return TruncatedIntegersRange(std::get<int64_t>(first), std::get<int64_t>(last), width);
}

}  // namespace

Contents Describe(const ColumnMetrics* metrics, const Type& type, bool in_struct) {
  Contents contents{.nans = type.is_floating()};
  if (metrics == nullptr || type.is_nested()) return contents;
  // Some writers count a float's nulls without those that come from a null struct around it.
  contents.nulls = metrics->null_count != 0 || (in_struct && type.is_floating());
  if (metrics->nan_count == 0) contents.nans = false;
  if (metrics->value_count) {
    const int64_t not_null = *metrics->value_count - metrics->null_count.value_or(0);
    if (not_null == 0) contents.nans = false;
    contents.others = not_null != metrics->nan_count.value_or(0);
  }
  contents.range = DecodeRange(metrics->lower_bound, metrics->upper_bound, type);
  return contents;
}

Contents Describe(const std::optional<Literal>& partition_value, const Type& type) {
  if (!partition_value) return {.nans = false, .others = false};
  if (!Represents(*partition_value, type)) return {};
  if (IsNan(*partition_value)) return {.nulls = false, .others = false};
  return {.nulls = false, .nans = false, .range = {partition_value, partition_value}};
}

Contents Describe(const PartitionSummary& summary, const Type& type) {
  Contents contents{.nulls = summary.contains_null,
                    .nans = type.is_floating() && summary.contains_nan.value_or(true)};
  if (!summary.lower_bound && !summary.upper_bound) {
    // A summary that leaves room for no value at all was never filled in.
    if (!summary.contains_null && !summary.contains_nan.value_or(false)) return {};
    contents.others = false;
  } else if (type.kind != TypeKind::kUuid) {  // Java orders these as two signed numbers.
    contents.range = DecodeRange(summary.lower_bound, summary.upper_bound, type);
  }
  return contents;
}

Range SourceRange(const Transform& transform, const Range& results, const Type& source) {
  if (transform.kind == TransformKind::kIdentity) return results;
  if (!transform.preserves_order() || !results.lower || !results.upper) return {};
  if (transform.kind == TransformKind::kTruncate) {
    return TruncatedRange(*results.lower, *results.upper, transform.parameter, source);
  }
  return PeriodsRange(transform.kind, std::get<int64_t>(*results.lower),
                      std::get<int64_t>(*results.upper), source);
}

bool MightPass(const Contents& contents, Expression::Op op, std::span<const Literal> values) {
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  switch (op) {
    case Op::kIsNull:
      return contents.nulls;
    case Op::kNotNull:
      return contents.nans || contents.others;
    case Op::kIsNan:
      return contents.nans;
    case Op::kNotNan:
      return contents.nulls || contents.others;
    default:
      return (contents.others && RangeMightPass(contents.range, op, values)) ||
             (contents.nans && RangeMightPass(Range{kNan, kNan}, op, values));
  }
}

bool MightShareValue(const Contents& a, const Contents& b) {
  const auto is_below = [](const Range& low, const Range& high) {
    return low.upper && high.lower && Less(*low.upper, *high.lower);
  };
  return (a.nulls && b.nulls) || (a.nans && b.nans) ||
         (a.others && b.others && !is_below(a.range, b.range) && !is_below(b.range, a.range));
}

}  // namespace tarn::iceberg
