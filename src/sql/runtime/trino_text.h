#pragma once

// Values as Trino's CAST reads and writes them, where that differs from value_text.h.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/time_zone.h"
#include "sql/data_type.h"

namespace tarn::sql::runtime {

/// The digits of a second that a time or timestamp holds.
inline constexpr int kHeldDigits = 6;

/// False for the spellings of a boolean, number or UUID that only Spark takes, such as 'yes'.
bool IsTrinoSpelling(std::string_view text, const DataType& type);

/// "1.0E2", "0E0", "NaN". With `single`, at most seven digits.
std::string FormatScientific(double value, bool single);

/// A time or timestamp rounded half up to the digits of `type`. A time wraps around at midnight.
int64_t RoundToFraction(int64_t micros, const DataType& type);

/// A time, timestamp or interval, with as many digits of a second as `type` has. Only an instant
/// uses `zone`, whose name ends its text.
std::string FormatTrinoDatetime(int64_t value, const DataType& type, const TimeZone& zone);

/// The zones that Trino knows, under its names for them: "GMT+2" is "+02:00", and "Z" is "UTC".
/// `GetTrinoZone` throws `kInvalidArgument` where `FindTrinoZone` gives nothing.
std::optional<TimeZone> FindTrinoZone(std::string_view name);
TimeZone GetTrinoZone(std::string_view name);

/// Days since 1970, and microseconds since midnight, rounded to at most `digits` of a second.
std::optional<int64_t> ParseTrinoDate(std::string_view text);
std::optional<int64_t> ParseTrinoTime(std::string_view text, int digits = 6);

struct TrinoTimestamp {
  int64_t days = 0;
  /// Rounding may make this a whole day.
  int64_t micros = 0;
  /// Whatever follows the time, as a part of the text.
  std::string_view zone;
};

std::optional<TrinoTimestamp> ParseTrinoTimestamp(std::string_view text, int digits = 6);

/// The type of `TIME 'text'` or `TIMESTAMP 'text'`: its digits, and for a timestamp whether it has
/// a zone, and which. Nothing if the text is no such literal. Throws `kNotSupported`, without a
/// position, for a time with a zone and for a digit other than 0 beyond the sixth.
std::optional<DataType> TrinoLiteralType(TypeKind kind, std::string_view text);

/// The type of instants that all have `zone`.
DataType InstantsIn(const TimeZone& zone);

}  // namespace tarn::sql::runtime
