// The printing half of value_text.h.

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <iterator>

#include "base/calendar.h"
#include "base/text.h"
#include "gateway/postgres/value_text.h"

namespace tarn::gateway::postgres {
namespace {

/// Returns whether it is before Christ, which is said after everything else.
bool AppendDay(int64_t days, std::string& out) {
  const CivilDate date = ToCivil(days);
  fmt::format_to(std::back_inserter(out), "{:04}-{:02}-{:02}",
                 date.year > 0 ? date.year : 1 - date.year, date.month, date.day);
  return date.year <= 0;
}

void AppendOffset(int64_t micros, std::string& out) {
  const int64_t seconds = std::abs(micros) / kMicrosPerSecond;
  const auto to = std::back_inserter(out);
  fmt::format_to(to, "{}{:02}", micros < 0 ? '-' : '+', seconds / 3600);
  if (seconds % 3600 != 0) fmt::format_to(to, ":{:02}", seconds / 60 % 60);
  if (seconds % 60 != 0) fmt::format_to(to, ":{:02}", seconds % 60);
}

void AppendUnits(int64_t count, std::string_view unit, std::string& out) {
  fmt::format_to(std::back_inserter(out), "{} {}{}", count, unit, count == 1 ? "" : "s");
}

}  // namespace

void AppendFloating(double value, bool single, std::string& out) {
  if (!std::isfinite(value)) {
    out += std::isnan(value) ? "NaN" : (value < 0 ? "-Infinity" : "Infinity");
    return;
  }
  const double size = std::abs(value);
  const bool is_plain =
      value == 0 || (single ? size >= 1e-4F && size < 1e6 : size >= 1e-4 && size < 1e15);
  const auto form = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 32> text{};
  char* const last = text.data() + text.size();
  out.append(text.data(),
             single ? std::to_chars(text.data(), last, static_cast<float>(value), form).ptr
                    : std::to_chars(text.data(), last, value, form).ptr);
}

void AppendDate(int64_t days, std::string& out) {
  if (AppendDay(days, out)) out += " BC";
}

void AppendTime(int64_t micros, std::string& out) {
  const int64_t seconds = micros / kMicrosPerSecond;
  const auto to = std::back_inserter(out);
  fmt::format_to(to, "{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
  if (micros % kMicrosPerSecond == 0) return;
  fmt::format_to(to, ".{:06}", micros % kMicrosPerSecond);
  out.erase(out.find_last_not_of('0') + 1);
}

void AppendTimestamp(int64_t micros, const TimeZone* zone, std::string& out) {
  const int64_t local = zone != nullptr ? zone->ToLocal(micros) : micros;
  const bool is_before_christ = AppendDay(FloorDiv(local, kMicrosPerDay), out);
  out += ' ';
  AppendTime(FloorMod(local, kMicrosPerDay), out);
  if (zone != nullptr) AppendOffset(local - micros, out);
  if (is_before_christ) out += " BC";
}

void AppendMonths(int64_t months, std::string& out) {
  if (months == 0) AppendTime(0, out);
  if (months / 12 != 0) AppendUnits(months / 12, "year", out);
  if (months % 12 == 0) return;
  if (months / 12 != 0) out += ' ';
  AppendUnits(months % 12, "mon", out);
}

void AppendDuration(int64_t micros, std::string& out) {
  const int64_t rest = micros % kMicrosPerDay;
  if (const int64_t days = micros / kMicrosPerDay; days != 0) {
    AppendUnits(days, "day", out);
    if (rest == 0) return;
    out += ' ';
  }
  if (rest < 0) out += '-';
  AppendTime(std::abs(rest), out);
}

void AppendElement(std::string_view text, std::string& out) {
  if (!text.empty() && text.find_first_of("\"\\{}, \t\n\r\v\f") == std::string_view::npos &&
      (text.size() != 4 || AsciiLower(text) != "null")) {
    out += text;
    return;
  }
  out += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    out += c;
  }
  out += '"';
}

}  // namespace tarn::gateway::postgres
