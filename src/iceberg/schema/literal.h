#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/decimal.h"
#include "iceberg/schema/type.h"

namespace tarn::iceberg {

inline constexpr size_t kUuidSize = 16;

/// A primitive value that is not null. The type of its column gives it meaning:
///
///   bool         boolean
///   int64_t      int, long, date (days), time, timestamp and timestamptz (microseconds)
///   double       float (widened exactly), double
///   Int128       decimal, unscaled at the column's scale
///   std::string  string (UTF-8), uuid (16 bytes, big-endian), fixed, binary
using Literal = std::variant<bool, int64_t, double, Int128, std::string>;

/// Whether `literal` holds the alternative that the table above gives for `type`.
bool Represents(const Literal& literal, const Type& type);

bool IsNan(const Literal& literal);

/// SQL's order: NaN equals itself and is above all else, -0.0 equals 0.0, and bytes are unsigned.
/// Both must hold the same alternative.
std::weak_ordering Compare(const Literal& a, const Literal& b);

/// The specification's binary single-value form, in which bounds are stored.
std::string EncodeLiteral(const Literal& literal, const Type& type);

/// Also takes what was encoded before the column was promoted to `type`. Empty if the bytes have
/// an impossible length.
std::optional<Literal> DecodeLiteral(std::string_view bytes, const Type& type);

/// Two's complement, big-endian, in `width` bytes, which must be from 1 to 16.
std::string BigEndianBytes(Int128 value, int width);

}  // namespace tarn::iceberg
