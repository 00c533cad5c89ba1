#include "files/text/number_text.h"

#include <algorithm>
#include <array>
#include <limits>

#include "base/ascii.h"
#include "base/text.h"
#include "files/text/notation.h"

namespace tarn::files {
namespace {

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

size_t MoveDigits(std::string_view& text, std::string& out) {
  const size_t count = std::ranges::find_if_not(text, IsDigit) - text.begin();
  out += text.substr(0, count);
  text.remove_prefix(count);
  return count;
}

/// Moves the digits of ",234,567". False if a group has not three.
bool MoveGroups(std::string_view& text, char mark, std::string& out) {
  const std::array<std::string_view, 6> separators = {
      mark == '.' ? "," : ".", " ", "\u00a0", "\u202f", "'", "\u2019"};
  for (const std::string_view separator : separators) {
    if (!text.starts_with(separator)) continue;
    while (TakePrefix(text, separator)) {
      if (MoveDigits(text, out) != 3) return false;
    }
    break;
  }
  return true;
}

}  // namespace

std::optional<std::string> ToPlainNumber(std::string_view text, char mark, bool lenient) {
  std::string plain;
  bool needs_fraction = false;
  if (TakePrefix(text, "-") || (lenient && TakePrefix(text, "\u2212"))) {
    plain = "-";
  } else if (lenient && (text.ends_with(')') ? TakePrefix(text, "(") : text.ends_with('-'))) {
    text.remove_suffix(1);
    plain = "-";
    needs_fraction = true;
  } else {
    TakePrefix(text, "+");
  }
  const bool starts_with_zero = text.starts_with('0');
  const size_t whole = MoveDigits(text, plain);
  if (lenient && whole >= 1 && whole <= 3 && !starts_with_zero && !MoveGroups(text, mark, plain)) {
    return std::nullopt;
  }
  size_t fraction = 0;
  if (TakePrefix(text, {&mark, 1})) {
    plain += whole == 0 ? "0." : ".";
    fraction = MoveDigits(text, plain);
    if (fraction == 0) plain.pop_back();
  }
  if (whole + fraction == 0 || (needs_fraction && fraction == 0)) return std::nullopt;
  if (TakePrefix(text, "e") || TakePrefix(text, "E")) {
    plain += 'e';
    if (!TakePrefix(text, "+") && TakePrefix(text, "-")) plain += '-';
    const size_t count = MoveDigits(text, plain);
    if (count == 0 || count > 4) return std::nullopt;
  }
  return text.empty() ? std::optional(std::move(plain)) : std::nullopt;
}

bool IsAmountWithUnit(std::string_view text) {
  for (const std::string_view unit : {"$", "€", "£", "¥", "%"}) {
    const size_t at = text.find(unit);
    if (at == std::string_view::npos) continue;
    const std::string rest = std::string(text).erase(at, unit.size());
    const std::string_view number = TrimSpaces(rest);
    return ToPlainNumber(number, '.', true) || ToPlainNumber(number, ',', true);
  }
  return false;
}

std::optional<double> ParseNonFinite(std::string_view text) {
  const bool negative = TakePrefix(text, "-");
  if (!negative) TakePrefix(text, "+");
  if (text.size() != 3 && text.size() != 8) return std::nullopt;
  const std::string word = AsciiLower(text);
  if (word == "nan") return std::numeric_limits<double>::quiet_NaN();
  if (word != "inf" && word != "infinity") return std::nullopt;
  return (negative ? -1 : 1) * std::numeric_limits<double>::infinity();
}

Significand Significand::Of(std::string_view plain) {
  Significand number;
  number.negative = TakePrefix(plain, "-");
  MoveDigits(plain, number.digits);
  if (TakePrefix(plain, ".")) number.exponent = -static_cast<int>(MoveDigits(plain, number.digits));
  if (TakePrefix(plain, "e")) number.exponent += std::stoi(std::string(plain));
  const size_t kept = number.digits.find_last_not_of('0') + 1;
  if (kept == 0) return {};
  number.exponent += static_cast<int>(number.digits.size() - kept);
  number.digits.resize(kept);
  number.digits.erase(0, number.digits.find_first_not_of('0'));
  return number;
}

std::optional<Int128> Significand::AtScale(int scale) const {
  const int zeros = exponent + scale;
  if (zeros < 0 || digits.size() + zeros > kMaxDecimalPrecision) return std::nullopt;
  Int128 value = 0;
  for (const char digit : digits) value = value * 10 + (digit - '0');
  value *= PowerOfTen(zeros);
  return negative ? -value : value;
}

}  // namespace tarn::files
