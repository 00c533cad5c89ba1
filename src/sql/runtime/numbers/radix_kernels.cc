// Integers as digits in other bases.

#include <array>
#include <charconv>

#include "base/text.h"
#include "sql/runtime/kernel.h"
#include "sql/runtime/numbers/family.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;
using MaybeText = std::optional<std::string>;

bool IsRadix(int64_t radix) { return radix >= 2 && radix <= 36; }

std::nullopt_t RejectRadix(const Context& c, int64_t radix) {
  return c.Reject(ErrorCode::kInvalidArgument, "A radix must be from 2 to 36, not {}.", radix);
}

template <typename Integer>
std::string SpellInRadix(Integer value, int64_t radix) {
  std::array<char, 65> buffer{};
  return {buffer.begin(),
          std::to_chars(buffer.begin(), buffer.end(), value, static_cast<int>(radix)).ptr};
}

/// Reads digits as far as there are any. The result is unsigned unless `to` is negative.
MaybeText ConvertRadix(const Context& c, Text text, int64_t from, int64_t to) {
  const size_t start = text.find_first_not_of(' ');
  if (!IsRadix(from) || !IsRadix(std::abs(to)) || start == Text::npos) return std::nullopt;
  const bool has_minus = text[start] == '-';
  text.remove_prefix(start + (has_minus ? 1 : 0));
  uint64_t value = 0;
  if (std::from_chars(text.begin(), text.end(), value, static_cast<int>(from)).ec ==
      std::errc::result_out_of_range) {
    return c.Reject(ErrorCode::kOverflow, "The number given to conv does not fit in 64 bits.");
  }
  const bool has_top_bit = static_cast<int64_t>(value) < 0;
  if (to > 0) {
    if (has_minus) value = has_top_bit ? ~uint64_t{0} : -value;
    return AsciiUpper(SpellInRadix(value, to));
  }
  return (has_minus || has_top_bit ? "-" : "") +
         AsciiUpper(SpellInRadix(has_top_bit ? -value : value, -to));
}

std::optional<int64_t> FromBase(const Context& c, Text text, int64_t radix) {
  if (!IsRadix(radix)) return RejectRadix(c, radix);
  const Text digits = text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  int64_t value = 0;
  const auto [end, error] =
      std::from_chars(digits.begin(), digits.end(), value, static_cast<int>(radix));
  if (error == std::errc() && end == digits.end()) return value;
  return c.Reject(ErrorCode::kInvalidArgument, "'{}' is not a bigint in base {}.", text, radix);
}

}  // namespace

void AddRadixKernels(KernelTable& table) {
  table.Add("bin",
            [](Context&, int64_t value) { return SpellInRadix(static_cast<uint64_t>(value), 2); });
  table.Add("hex_number", [](Context&, int64_t value) {
    return fmt::format("{:X}", static_cast<uint64_t>(value));
  });
  table.AddFallible("conv", [](Context& c, Text text, int64_t from, int64_t to) {
    return ConvertRadix(c, text, from, to);
  });
  table.AddFallible("to_base", [](Context& c, int64_t value, int64_t radix) -> MaybeText {
    if (!IsRadix(radix)) return RejectRadix(c, radix);
    if (value == INT64_MIN && radix == 2) {
      return c.Reject(ErrorCode::kOverflow, "The result of to_base does not fit in varchar(64).");
    }
    return SpellInRadix(value, radix);
  });
  table.AddFallible("from_base",
                    [](Context& c, Text text, int64_t radix) { return FromBase(c, text, radix); });
}

}  // namespace tarn::sql::runtime
