// Numbers as text for people to read, and back.

#include <algorithm>
#include <array>
#include <cmath>

#include "sql/runtime/numbers.h"
#include "sql/runtime/numbers/decimal_format.h"
#include "sql/runtime/numbers/family.h"
#include "sql/runtime/numbers/number_template.h"
#include "sql/runtime/numbers/saturate.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;
using MaybeText = std::optional<std::string>;
using Exact = std::optional<Int128>;

constexpr int64_t kMaxFormattedPlaces = 10'000;

std::string FormatFirst(const Context& /*context*/, const DecimalFormat& format, double value) {
  return format.Format(value);
}

std::string FormatFirst(const Context& c, const DecimalFormat& format, Int128 value) {
  if (c.argument(0).is_integral()) return format.Format(static_cast<int64_t>(value));
  return format.Format(DecimalAt(c, 0, value));
}

template <typename Number>
void AddSparkFormats(KernelTable& table, const std::string& kind) {
  table.AddFallible(
      "format_places_" + kind, [](Context& c, Number value, int64_t places) -> MaybeText {
        if (places < 0) return std::nullopt;
        if (places > kMaxFormattedPlaces) {
          Fail(ErrorCode::kLimitExceeded, "format_number writes at most {} places.",
               kMaxFormattedPlaces);
        }
        const auto count = static_cast<int>(places);
        return FormatFirst(c, {.min_places = count, .max_places = count, .group = 3}, value);
      });
  table.AddFallible("format_pattern_" + kind, [](Context& c, Number value, Text pattern) {
    return FormatFirst(c, c.Prepared(pattern.empty() ? "#,##0" : pattern, DecimalFormat::Parse),
                       value);
  });
}

/// As "1.23K". A positive number has three digits, and a negative one two places.
std::string Abbreviate(int64_t count) {
  constexpr auto kUnits = std::to_array<Text>({"", "K", "M", "B", "T", "Q"});
  auto value = static_cast<double>(count);
  size_t unit = 0;
  for (; std::abs(value) >= 1000 && unit + 1 < kUnits.size(); ++unit) value /= 1000;
  const int places = value < 10 ? 2 : static_cast<int>(value < 100);
  return DecimalFormat{.max_places = places, .rounds_half_up = true}.Format(value).append(
      kUnits.at(unit));
}

/// The whole bytes in a size such as "2.3MB".
Exact ParseDataSize(const Context& c, Text text) {
  constexpr auto kUnits =
      std::to_array<Text>({"B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB"});
  std::string digits(text.substr(0, text.find_first_not_of("0123456789.")));
  const auto* unit = std::ranges::find(kUnits, text.substr(digits.size()));
  const size_t point = std::min(digits.find('.'), digits.size());
  if (std::erase(digits, '.') > 1 || digits.empty() || unit == kUnits.end()) {
    return c.Reject(ErrorCode::kInvalidArgument, "'{}' is not a data size, such as '2.3MB'.", text);
  }
  // Any number of places may count, so this is long multiplication.
  const Int128 factor = Int128{1} << (10 * (unit - kUnits.begin()));
  Int128 carry = 0;
  for (size_t i = digits.size(); i > point; --i)
    carry = (carry + (factor * (digits[i - 1] - '0'))) / 10;
  Int128 bytes = 0;
  for (size_t i = 0; i < point; ++i) {
    if (!FitsPrecision(bytes, kMaxDecimalPrecision - 1)) return Checked(c, std::nullopt);
    bytes = (bytes * 10) + (factor * (digits[i] - '0'));
  }
  return Checked(c, bytes + carry);
}

}  // namespace

void AddNumberFormatKernels(KernelTable& table) {
  AddSparkFormats<Int128>(table, "exact");
  AddSparkFormats<double>(table, "real");
  table.Add("number_to_char", [](Context& c, Int128 value, Text format) {
    return c.Prepared(format, NumberTemplate::Parse).Write(DecimalAt(c, 0, value));
  });
  table.AddFallible("to_number", [](Context& c, Text text, Text format) -> Exact {
    if (const Exact value = c.Prepared(format, NumberTemplate::Parse).Read(text)) return value;
    return c.Reject(ErrorCode::kInvalidCast,
                    "'{}' does not match the format '{}'. Use try_to_number to get NULL.", text,
                    format);
  });

  table.Add("abbreviate_exact", [](Context&, int64_t count) { return Abbreviate(count); });
  table.Add("abbreviate_real",
            [](Context&, double count) { return Abbreviate(SaturateToBigInt(count)); });
  table.AddFallible("parse_data_size",
                    [](Context& c, Text text) { return ParseDataSize(c, text); });
}

}  // namespace tarn::sql::runtime
