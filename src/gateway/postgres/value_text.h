#pragma once

// Values as PostgreSQL spells them, with DateStyle ISO and IntervalStyle postgres. Days and
// microseconds count from 1970. A parser gives nothing for text that is not such a value.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/time_zone.h"

namespace tarn::gateway::postgres {

/// With the fewest digits that tell it from its neighbours.
void AppendFloating(double value, bool single, std::string& out);
void AppendDate(int64_t days, std::string& out);
void AppendTime(int64_t micros, std::string& out);
/// With a `zone`, an instant as it is read there, and its offset.
void AppendTimestamp(int64_t micros, const TimeZone* zone, std::string& out);
void AppendMonths(int64_t months, std::string& out);
void AppendDuration(int64_t micros, std::string& out);
/// In quotes if an array needs them.
void AppendElement(std::string_view text, std::string& out);

/// A date, a time or both, perhaps with a zone.
struct Moment {
  std::optional<int64_t> days;
  std::optional<int64_t> micros_of_day;
  std::optional<TimeZone> zone;
};

struct Interval {
  int64_t months = 0;
  int64_t micros = 0;
};

std::optional<Moment> ParseMoment(std::string_view text);
/// Like "1 year -2 mons 3 days 04:05:06.7" or "1.5 seconds". A day has 24 hours.
std::optional<Interval> ParseInterval(std::string_view text);
/// In the hex or the escape format.
std::optional<std::string> ParseBytes(std::string_view text);
/// Its 16 bytes.
std::optional<std::string> ParseUuid(std::string_view text);
/// The elements of an array of one dimension. Stops at the first beyond `most`.
std::optional<std::vector<std::optional<std::string>>> ParseArray(std::string_view text,
                                                                  size_t most);

}  // namespace tarn::gateway::postgres
