#include "iceberg/schema/literal.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/calendar.h"
#include "base/error.h"

namespace tarn::iceberg {
namespace {

static_assert(std::endian::native == std::endian::little);

template <typename T>
std::string LittleEndianBytes(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <typename Stored, typename Held>
std::optional<Literal> FromLittleEndian(std::string_view bytes) {
  if (bytes.size() != sizeof(Stored)) return std::nullopt;
  Stored value{};
  std::memcpy(&value, bytes.data(), bytes.size());
  return Literal(static_cast<Held>(value));
}

std::string EncodeDecimal(Int128 value) {
  int width = 1;
  for (Int128 rest = value >> 7; rest != 0 && rest != -1; rest >>= 8) ++width;
  return BigEndianBytes(value, width);
}

std::optional<Literal> DecodeDecimal(std::string_view bytes) {
  if (bytes.empty() || bytes.size() > sizeof(Int128)) return std::nullopt;
  Int128 value = static_cast<uint8_t>(bytes[0]) >= 0x80 ? -1 : 0;
  for (const char byte : bytes) value = (value << 8) | static_cast<uint8_t>(byte);
  return Literal(value);
}

/// Four bytes are a date, from before the column was promoted.
std::optional<Literal> DecodeTimestamp(std::string_view bytes) {
  const auto days = FromLittleEndian<int32_t, int64_t>(bytes);
  if (!days) return FromLittleEndian<int64_t, int64_t>(bytes);
  int64_t micros = 0;
  if (__builtin_mul_overflow(std::get<int64_t>(*days), kMicrosPerDay, &micros)) return std::nullopt;
  return micros;
}

}  // namespace

bool Represents(const Literal& literal, const Type& type) {
  switch (type.kind) {
    case TypeKind::kBoolean:
      return std::holds_alternative<bool>(literal);
    case TypeKind::kInt:
    case TypeKind::kLong:
    case TypeKind::kDate:
    case TypeKind::kTime:
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampTz:
      return std::holds_alternative<int64_t>(literal);
    case TypeKind::kFloat:
    case TypeKind::kDouble:
      return std::holds_alternative<double>(literal);
    case TypeKind::kDecimal:
      return std::holds_alternative<Int128>(literal);
    case TypeKind::kUuid:
      return std::holds_alternative<std::string>(literal) &&
             std::get<std::string>(literal).size() == kUuidSize;
    case TypeKind::kUnknown:
      return false;
    default:
      return !type.is_nested() && std::holds_alternative<std::string>(literal);
  }
}

bool IsNan(const Literal& literal) {
  const auto* number = std::get_if<double>(&literal);
  return number != nullptr && std::isnan(*number);
}

std::weak_ordering Compare(const Literal& a, const Literal& b) {
  if (a.index() != b.index()) {
    Fail(ErrorCode::kInternal, "Values of different types cannot be compared.");
  }
  if (IsNan(a) || IsNan(b)) return static_cast<int>(IsNan(a)) <=> static_cast<int>(IsNan(b));
  const std::partial_ordering order = a <=> b;
  if (std::is_lt(order)) return std::weak_ordering::less;
  return std::is_gt(order) ? std::weak_ordering::greater : std::weak_ordering::equivalent;
}

std::string EncodeLiteral(const Literal& literal, const Type& type) {
  if (!Represents(literal, type)) {
    Fail(ErrorCode::kInternal, "A value does not have its type, {}.", TypeName(type));
  }
  switch (type.kind) {
    case TypeKind::kBoolean:
      return LittleEndianBytes(std::get<bool>(literal));
    case TypeKind::kInt:
    case TypeKind::kDate:
      return LittleEndianBytes(static_cast<int32_t>(std::get<int64_t>(literal)));
    case TypeKind::kLong:
    case TypeKind::kTime:
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampTz:
      return LittleEndianBytes(std::get<int64_t>(literal));
    case TypeKind::kFloat:
      return LittleEndianBytes(static_cast<float>(std::get<double>(literal)));
    case TypeKind::kDouble:
      return LittleEndianBytes(std::get<double>(literal));
    case TypeKind::kDecimal:
      return EncodeDecimal(std::get<Int128>(literal));
    default:
      return std::get<std::string>(literal);
  }
}

std::optional<Literal> DecodeLiteral(std::string_view bytes, const Type& type) {
  switch (type.kind) {
    case TypeKind::kBoolean:
      return FromLittleEndian<uint8_t, bool>(bytes);
    case TypeKind::kInt:
    case TypeKind::kDate:
      return FromLittleEndian<int32_t, int64_t>(bytes);
    case TypeKind::kLong:
      if (bytes.size() == sizeof(int32_t)) return FromLittleEndian<int32_t, int64_t>(bytes);
      [[fallthrough]];
    case TypeKind::kTime:
    case TypeKind::kTimestampTz:
      return FromLittleEndian<int64_t, int64_t>(bytes);
    case TypeKind::kTimestamp:
      return DecodeTimestamp(bytes);
    case TypeKind::kUuid:
      return bytes.size() == kUuidSize ? std::optional<Literal>(std::string(bytes)) : std::nullopt;
    case TypeKind::kUnknown:
      return std::nullopt;
    case TypeKind::kDouble:
      if (bytes.size() == sizeof(double)) return FromLittleEndian<double, double>(bytes);
      [[fallthrough]];
    case TypeKind::kFloat:
      return FromLittleEndian<float, double>(bytes);
    case TypeKind::kDecimal:
      return DecodeDecimal(bytes);
    default:
      return Literal(std::string(bytes));
  }
}

std::string BigEndianBytes(Int128 value, int width) {
  std::string bytes(width, '\0');
  for (int i = width - 1; i >= 0; --i, value >>= 8) bytes[i] = static_cast<char>(value);
  return bytes;
}

}  // namespace tarn::iceberg
