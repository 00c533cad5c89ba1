#include "iceberg/schema/default_value.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "base/calendar.h"
#include "iceberg/json.h"

namespace tarn::iceberg {
namespace {

void RequireFit(bool holds) {
  if (!holds) Fail(ErrorCode::kCorruptFile, "It is malformed.");
}

/// Takes the specification's spellings of values from the front of a text.
class TextReader {
 public:
  explicit TextReader(std::string_view text) : rest_(text) {}

  Literal Read(const Type& type) {
    Literal value = Value(type);
    RequireFit(rest_.empty());
    return value;
  }

 private:
  Literal Value(const Type& type) {
    switch (type.kind) {
      case TypeKind::kDecimal:
        return Decimal(type);
      case TypeKind::kDate:
        return Date();
      case TypeKind::kTime:
        return Time();
      case TypeKind::kTimestamp:
      case TypeKind::kTimestampTz:
        return Timestamp();
      case TypeKind::kString:
        return std::string(std::exchange(rest_, {}));
      default:
        return Bytes(type);
    }
  }

  bool Skip(char c) {
    const bool found = rest_.starts_with(c);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  int Sign() { return !Skip('+') && Skip('-') ? -1 : 1; }

  std::string_view Digits() {
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    RequireFit(!digits.empty());
    rest_.remove_prefix(digits.size());
    return digits;
  }

  static Int128 ToNumber(std::string_view digits) {
    Int128 value = 0;
    for (const char digit : digits) {
      RequireFit(value < PowerOfTen(kMaxDecimalPrecision - 1));
      value = (value * 10) + (digit - '0');
    }
    return value;
  }

  int64_t Number(int min, int max) {
    const Int128 value = ToNumber(Digits());
    RequireFit(value >= min && value <= max);
    return static_cast<int64_t>(value);
  }

  /// `digits` times ten to the `exponent`, which must be whole.
  static Int128 Shift(std::string digits, int64_t exponent) {
    for (; exponent < 0 && digits.ends_with('0'); ++exponent) digits.pop_back();
    RequireFit(exponent >= 0 || digits.empty());
    return ToNumber(digits.append(std::max<int64_t>(exponent, 0), '0'));
  }

  Int128 Decimal(const Type& type) {
    const int sign = Sign();
    std::string digits(Digits());
    const std::string_view fraction = Skip('.') ? Digits() : "";
    int64_t exponent = type.scale - std::ssize(fraction);
    if (Skip('E') || Skip('e')) {
      const int direction = Sign();
      exponent += direction * Number(0, 2 * kMaxDecimalPrecision);
    }
    const Int128 unscaled = Shift(digits.append(fraction), exponent);
    RequireFit(unscaled < PowerOfTen(type.precision));
    return sign * unscaled;
  }

  int64_t Date() {
    constexpr int kMaxYear = 290'000;
    const int sign = Sign();
    CivilDate date{.year = sign * Number(0, kMaxYear)};
    RequireFit(Skip('-'));
    date.month = static_cast<int>(Number(1, 12));
    RequireFit(Skip('-'));
    date.day = static_cast<int>(Number(1, DaysInMonth(date.year, date.month)));
    return ToDays(date);
  }

  int64_t Time() {
    int64_t micros = Number(0, 23) * kMicrosPerHour;
    RequireFit(Skip(':'));
    micros += Number(0, 59) * kMicrosPerMinute;
    if (Skip(':')) micros += Number(0, 59) * kMicrosPerSecond;
    if (!Skip('.')) return micros;
    const std::string_view fraction = Digits();
    return micros + static_cast<int64_t>(Shift(std::string(fraction), 6 - std::ssize(fraction)));
  }

  /// A column that was promoted from date may still have a date.
  int64_t Timestamp() {
    int64_t micros = Date() * kMicrosPerDay;
    if (Skip('T')) micros += Time();
    if (rest_.empty() || Skip('Z')) return micros;
    const int sign = Sign();
    return micros - (sign * Time());
  }

  std::string Bytes(const Type& type) {
    std::string bytes;
    while (!rest_.empty()) {
      if (type.kind == TypeKind::kUuid) Skip('-');
      RequireFit(rest_.size() >= 2);
      uint8_t byte = 0;
      const char* start = std::to_address(rest_.begin());
      RequireFit(std::from_chars(start, start + 2, byte, 16).ptr == start + 2);
      bytes.push_back(static_cast<char>(byte));
      rest_.remove_prefix(2);
    }
    RequireFit(type.kind != TypeKind::kFixed || std::ssize(bytes) == type.length);
    return bytes;
  }

  std::string_view rest_;
};

double ParseFloating(const Json& json, const Type& type) {
  using Limits = std::numeric_limits<double>;
  if (json == "NaN") return Limits::quiet_NaN();
  if (json == "Infinity") return Limits::infinity();
  if (json == "-Infinity") return -Limits::infinity();
  RequireFit(json.is_number());
  return type.kind == TypeKind::kFloat ? json.get<float>() : json.get<double>();
}

Literal ParseLiteral(const Json& json, const Type& type) {
  if (type.is_floating()) return ParseFloating(json, type);
  if (type.kind == TypeKind::kBoolean) return As<bool>(json, "default");
  if (type.kind == TypeKind::kInt) return int64_t{As<int32_t>(json, "default")};
  if (type.kind == TypeKind::kLong) return As<int64_t>(json, "default");
  Literal value = TextReader(As<std::string>(json, "default")).Read(type);
  RequireFit(Represents(value, type));
  return value;
}

Datum Parse(const Json& json, const Type& type) {
  if (json.is_null()) return {};
  Datum datum{.is_null = false};
  if (type.kind == TypeKind::kStruct) {
    for (const Field& field : type.fields) {
      const Json* value = FindMember(json, std::to_string(Value(field.id)));
      datum.parts.push_back(value != nullptr ? Parse(*value, field.type) : InitialDefault(field));
    }
  } else if (type.kind == TypeKind::kList) {
    RequireFit(json.is_array());
    for (const Json& element : json) datum.parts.push_back(Parse(element, type.fields[0].type));
  } else if (type.kind == TypeKind::kMap) {
    const Json::array_t& keys = Elements(json, "keys");
    const Json::array_t& values = Elements(json, "values");
    RequireFit(keys.size() == values.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      RequireFit(!keys[i].is_null());
      datum.parts.push_back(Parse(keys[i], type.fields[0].type));
      datum.parts.push_back(Parse(values[i], type.fields[1].type));
    }
  } else {
    datum.literal = ParseLiteral(json, type);
  }
  return datum;
}

}  // namespace

Datum InitialDefault(const Field& field) {
  if (field.initial_default.empty()) return {};
  try {
    return Parse(ParseJson(field.initial_default), field.type);
  } catch (const Error&) {
    Fail(ErrorCode::kCorruptFile, "The default {} of the field {} is not a value of type {}.",
         field.initial_default, field.name, TypeName(field.type));
  }
}

}  // namespace tarn::iceberg
