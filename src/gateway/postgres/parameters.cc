#include "gateway/postgres/parameters.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <memory>
#include <utility>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/text.h"
#include "gateway/postgres/errors.h"
#include "gateway/postgres/value_text.h"
#include "gateway/postgres/wire.h"
#include "query/parameters.h"
#include "sql/postgres/types.h"
#include "sql/runtime/value_text.h"

namespace tarn::gateway::postgres {
namespace {

namespace oid = sql::oid;
using query::ParameterValue;
using sql::DataType;
using sql::TypeKind;
using sql::ast::ExprPtr;

/// In all arrays of one statement.
constexpr size_t kMaxElements = 100'000;

[[noreturn]] void FailOnValue(uint32_t type) {
  Fail(ErrorCode::kInvalidCast, "The value is not of type {}, or is out of its range.",
       sql::FindPostgresType(type)->name);
}

template <typename T>
T Valid(std::optional<T> value, uint32_t type) {
  if (!value) FailOnValue(type);
  return *std::move(value);
}

template <typename Integer>
int64_t Within(Int128 value, uint32_t type) {
  if (value != static_cast<Integer>(value)) FailOnValue(type);
  return static_cast<int64_t>(value);
}

ExprPtr CallOf(std::string name, std::vector<ExprPtr> arguments) {
  return std::make_shared<sql::ast::Expr>(Position(),
                                          sql::ast::Call{std::move(name), std::move(arguments)});
}

/// With just the digits that `text` has, so that nothing is rounded.
ExprPtr NumericValue(std::string_view text) {
  text = sql::runtime::TrimBlanks(text);
  const size_t mark = std::min(text.find_first_of("eE"), text.size());
  const size_t point = std::min(text.find('.'), mark);
  const auto exponent = Within<int16_t>(
      mark < text.size() ? Valid(sql::runtime::ParseInteger(text.substr(mark + 1)), oid::kNumeric)
                         : 0,
      oid::kNumeric);
  std::string_view fraction = text.substr(point, mark - point);
  for (int attempt = 0; attempt < 2; ++attempt) {
    const int64_t scale = std::max<int64_t>(0, std::ranges::count_if(fraction, IsDigit) - exponent);
    const auto digits = scale <= kMaxDecimalPrecision
                            ? sql::runtime::ParseDecimal(text, static_cast<int>(scale))
                            : std::nullopt;
    if (digits) {
      const int64_t precision = std::ssize(FormatDecimal(*digits < 0 ? -*digits : *digits, 0));
      return ParameterValue(
          DataType::Decimal(static_cast<int>(std::max(precision, scale)), static_cast<int>(scale)),
          *digits);
    }
    fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
  }
  Fail(ErrorCode::kInvalidCast, "A numeric must be a finite number of at most 38 digits.");
}

std::string NumericText(Fields& in) {
  const size_t groups = in.Count();
  const int weight = in.Int16();
  const size_t sign = in.Count();
  const size_t scale = in.Count();
  if (sign != 0 && sign != 0x4000) return "NaN";
  if (std::abs(weight) > kMaxDecimalPrecision) FailOnValue(oid::kNumeric);
  std::string digits(4 * static_cast<size_t>(std::max(0, -1 - weight)), '0');
  for (size_t i = 0; i < groups; ++i) {
    const size_t group = in.Count();
    if (group > 9999) in.Refuse("a digit is too large");
    digits += fmt::format("{:04}", group);
  }
  const size_t whole = 4 * static_cast<size_t>(std::max(0, weight + 1));
  // More zeros than that are of no use.
  digits.resize(whole + std::min<size_t>(scale, (4 * groups) + 200), '0');
  return fmt::format("{}0{}.{}", sign == 0 ? "" : "-", digits.substr(0, whole),
                     digits.substr(whole));
}

ExprPtr IntervalValue(Interval interval) {
  if (interval.months == 0) return ParameterValue(TypeKind::kDayTimeInterval, interval.micros);
  if (interval.micros == 0) return ParameterValue(TypeKind::kYearMonthInterval, interval.months);
  Fail(ErrorCode::kNotSupported, "An interval of both months and days or less is not supported.");
}

ExprPtr TimeValue(int64_t micros) {
  if (micros < 0 || micros >= kMicrosPerDay) FailOnValue(oid::kTime);
  return ParameterValue(TypeKind::kTime, micros);
}

int64_t IntegerOf(std::string_view text, uint32_t type) {
  const int64_t value = Valid(sql::runtime::ParseInteger(text), type);
  if (type == oid::kInt2) return Within<int16_t>(value, type);
  return type == oid::kInt4 ? Within<int32_t>(value, type) : value;
}

bool BooleanOf(std::string_view text) {
  const std::string word = AsciiLower(sql::runtime::TrimBlanks(text));
  if (word == "on" || word == "off") return word == "on";
  return Valid(sql::runtime::ParseBoolean(word), oid::kBool);
}

double FloatingOf(std::string_view text, uint32_t type) {
  const double value = Valid(sql::runtime::ParseFloating(text, type == oid::kFloat4), type);
  if (std::isinf(value) && std::ranges::any_of(text, IsDigit)) FailOnValue(type);
  return value;
}

/// As in PostgreSQL, the parts that the type has no use for are ignored.
ExprPtr MomentValue(std::string_view text, uint32_t type, const TimeZone& zone) {
  const Moment moment = Valid(ParseMoment(text), type);
  if (type == oid::kTime) return TimeValue(Valid(moment.micros_of_day, type));
  const int64_t days = Within<int32_t>(Valid(moment.days, type), type);
  if (type == oid::kDate) return ParameterValue(TypeKind::kDate, days);
  const int64_t local =
      Within<int64_t>((Int128{days} * kMicrosPerDay) + moment.micros_of_day.value_or(0), type);
  return ParameterValue(TypeOfParameter(type), type == oid::kTimestamp
                                                   ? local
                                                   : moment.zone.value_or(zone).ToInstant(local));
}

ExprPtr FromText(std::string_view text, uint32_t type, const TimeZone& zone) {
  RequireUtf8(text, "The value");
  const auto value = [&](sql::Value held) {
    return ParameterValue(TypeOfParameter(type), std::move(held));
  };
  switch (type) {
    case oid::kBool:
      return value(BooleanOf(text));
    case oid::kInt2:
    case oid::kInt4:
    case oid::kInt8:
    case oid::kOid:
      return value(IntegerOf(text, type));
    case oid::kFloat4:
    case oid::kFloat8:
      return value(FloatingOf(text, type));
    case oid::kNumeric:
      return NumericValue(text);
    case oid::kBytea:
      return value(Valid(ParseBytes(text), type));
    case oid::kUuid:
      return value(Valid(ParseUuid(text), type));
    case oid::kDate:
    case oid::kTime:
    case oid::kTimestamp:
    case oid::kTimestampTz:
      return MomentValue(text, type, zone);
    case oid::kInterval:
      return IntervalValue(Valid(ParseInterval(text), type));
    case oid::kJson:
    case oid::kJsonb:
      return CallOf("json_parse", {ParameterValue(TypeKind::kString, std::string(text))});
    default:
      return value(std::string(text));
  }
}

/// The least and the greatest number stand for the infinities.
template <typename Integer>
int64_t Since1970(Integer value, int64_t epoch, uint32_t type) {
  if (value == std::numeric_limits<Integer>::min()) FailOnValue(type);
  return Within<Integer>(Int128{value} + epoch, type);
}

ExprPtr FromBinary(Fields& in, size_t size, uint32_t type, const TimeZone& zone) {
  const auto value = [&](sql::Value held) {
    return ParameterValue(TypeOfParameter(type), std::move(held));
  };
  switch (type) {
    case oid::kBool:
      return value(in.Byte() != 0);
    case oid::kInt2:
      return value(int64_t{in.Int16()});
    case oid::kInt4:
      return value(int64_t{in.Int32()});
    case oid::kInt8:
      return value(in.Int64());
    case oid::kOid:
      return value(int64_t{static_cast<uint32_t>(in.Int32())});
    case oid::kFloat4:
      return value(double{std::bit_cast<float>(in.Int32())});
    case oid::kFloat8:
      return value(std::bit_cast<double>(in.Int64()));
    case oid::kNumeric:
      return NumericValue(NumericText(in));
    case oid::kBytea:
      return value(std::string(in.Bytes(size)));
    case oid::kUuid:
      return value(std::string(in.Bytes(16)));
    case oid::kDate:
      return value(Since1970(in.Int32(), kEpochDays, type));
    case oid::kTime:
      return TimeValue(in.Int64());
    case oid::kTimestamp:
    case oid::kTimestampTz:
      return value(Since1970(in.Int64(), kEpochDays * kMicrosPerDay, type));
    case oid::kInterval: {
      Int128 micros = in.Int64();
      micros += Int128{in.Int32()} * kMicrosPerDay;
      return IntervalValue({in.Int32(), Within<int64_t>(micros, type)});
    }
    case oid::kJsonb:
      if (in.Byte() != 1) in.Refuse("its version of jsonb is unknown");
      return FromText(in.Bytes(size - 1), type, zone);
    default:
      return FromText(in.Bytes(size), type, zone);
  }
}

[[noreturn]] void FailOnArray() {
  Fail(ErrorCode::kInvalidCast,
       "An array must have one dimension that starts at 1, as in {{1,2}}. Send others as json.");
}

/// Stops at the first element beyond `most`.
std::vector<std::optional<std::string>> BinaryElements(std::string_view bytes, uint32_t type,
                                                       size_t most) {
  Fields in(bytes, Fields::Of::kValue);
  const int dimensions = in.Int32();
  in.Int32();
  if (std::cmp_not_equal(in.Int32(), type)) in.Refuse("its elements are of another type");
  const auto count = static_cast<uint32_t>(dimensions == 0 ? 0 : in.Int32());
  if (dimensions != 0 && (dimensions != 1 || (in.Int32() != 1 && count > 0))) FailOnArray();
  std::vector<std::optional<std::string>> elements;
  while (elements.size() < count) {
    if (elements.size() > most) return elements;
    const int32_t size = in.Int32();
    elements.emplace_back();
    if (size != -1) elements.back() = in.Bytes(static_cast<uint32_t>(size));
  }
  in.RequireEnd();
  return elements;
}

}  // namespace

DataType TypeOfParameter(uint32_t type) {
  const sql::PostgresType* known = sql::FindPostgresType(type);
  if (known == nullptr) {
    Fail(ErrorCode::kNotSupported, "Parameters of the type with OID {} are not supported.", type);
  }
  if (known->element_oid != 0) return DataType::Array(TypeOfParameter(known->element_oid));
  switch (type) {
    case oid::kBool:
      return TypeKind::kBoolean;
    case oid::kInt2:
      return TypeKind::kSmallInt;
    case oid::kInt4:
      return TypeKind::kInt;
    case oid::kInt8:
    case oid::kOid:
      return TypeKind::kBigInt;
    case oid::kFloat4:
      return TypeKind::kFloat;
    case oid::kFloat8:
      return TypeKind::kDouble;
    case oid::kNumeric:
      return DataType::Decimal(1, 0);
    case oid::kBytea:
      return TypeKind::kBinary;
    case oid::kUuid:
      return TypeKind::kUuid;
    case oid::kDate:
      return TypeKind::kDate;
    case oid::kTime:
      return TypeKind::kTime;
    case oid::kTimestamp:
      return TypeKind::kTimestampNtz;
    case oid::kTimestampTz:
      return DataType::Timestamp(sql::OwnZone::kSession);
    case oid::kInterval:
      return TypeKind::kDayTimeInterval;
    case oid::kJson:
    case oid::kJsonb:
      return TypeKind::kJson;
    default:
      return TypeKind::kString;
  }
}

ExprPtr ParameterReader::Read(std::optional<std::string_view> bytes, bool is_binary,
                              uint32_t type) {
  bytes_ += sizeof(sql::ast::Expr) + bytes.value_or("").size();
  if (!bytes) return ParameterValue(TypeOfParameter(type), {});
  if (const uint32_t element = sql::FindPostgresType(type)->element_oid) {
    return ReadArray(*bytes, is_binary, element);
  }
  if (!is_binary) return FromText(*bytes, type, zone_);
  Fields in(*bytes, Fields::Of::kValue);
  ExprPtr value = FromBinary(in, bytes->size(), type, zone_);
  in.RequireEnd();
  return value;
}

ExprPtr ParameterReader::ReadAs(std::optional<std::string_view> bytes, bool is_binary,
                                const DataType& type) {
  if (!bytes) {
    bytes_ += sizeof(sql::ast::Expr);
    return ParameterValue(type, {});
  }
  const uint32_t shown = sql::PostgresOid(type);
  ExprPtr value = Read(bytes, is_binary, shown);
  return type.is_nested() && shown == oid::kJson ? query::CastParameter(value, type) : value;
}

ExprPtr ParameterReader::ReadArray(std::string_view bytes, bool is_binary, uint32_t element_oid) {
  const auto parts = is_binary ? BinaryElements(bytes, element_oid, kMaxElements)
                               : ParseArray(bytes, kMaxElements);
  if (!parts) FailOnArray();
  elements_ += parts->size();
  if (elements_ > kMaxElements) {
    Fail(ErrorCode::kLimitExceeded, "A statement's arrays may have {} elements in all.",
         kMaxElements);
  }
  std::vector<ExprPtr> elements;
  elements.reserve(parts->size());
  for (const auto& part : *parts) {
    // A NULL leaves the kind of interval to its neighbours.
    elements.push_back(part ? Read(part, is_binary, element_oid) : ReadAs({}, is_binary, {}));
  }
  ExprPtr array = CallOf("array", std::move(elements));
  if (std::ranges::any_of(*parts, [](const auto& part) { return part.has_value(); })) return array;
  return query::CastParameter(array, DataType::Array(TypeOfParameter(element_oid)));
}

}  // namespace tarn::gateway::postgres
