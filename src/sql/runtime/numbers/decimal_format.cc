#include "sql/runtime/numbers/decimal_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tarn::sql::runtime {
namespace {

/// The magnitude 0.DIGITS × 10^point, with no zero at either end of its digits.
struct PatternDigits {
  std::string digits;
  int point = 0;

  static PatternDigits Of(Decimal value) {
    if (value.digits == 0) return {};
    PatternDigits number{fmt::to_string(value.digits < 0 ? -value.digits : value.digits)};
    number.point = number.size() - value.scale;
    number.Trim();
    return number;
  }

  /// All the digits of a binary fraction, and not just those that tell it from its neighbours.
  static PatternDigits Exactly(double magnitude) {
    const std::string text = fmt::format("{:.766e}", magnitude);
    const size_t exponent_at = text.find('e');
    PatternDigits number{text[0] + text.substr(2, exponent_at - 2),
                         std::stoi(text.substr(exponent_at + 1)) + 1};
    number.Trim();
    return number;
  }

  int size() const { return static_cast<int>(digits.size()); }
  char At(int index) const { return index >= 0 && index < size() ? digits[index] : '0'; }
  bool IsTie(int kept) const { return kept + 1 == size() && At(kept) == '5'; }

  void Trim() {
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.empty()) point = 0;
  }

  void Round(int kept, bool half_up) {
    if (kept >= size()) return;
    const bool goes_up = IsTie(kept) ? half_up || At(kept - 1) % 2 == 1 : At(kept) >= '5';
    digits.resize(std::max(kept, 0));
    if (!goes_up) return Trim();
    digits.erase(digits.find_last_not_of('9') + 1);
    if (digits.empty()) {
      digits = "0";
      ++point;
    }
    ++digits.back();
  }
};

int DigitsKept(const DecimalFormat& format, const PatternDigits& number) {
  return format.max_places + (format.exponent_digits > 0 ? format.max_whole : number.point);
}

std::string PlainByPattern(const DecimalFormat& format, const PatternDigits& number,
                           int place_limit) {
  std::string text;
  for (int left = std::max(format.min_whole, number.point); left > 0; --left) {
    text += number.At(number.point - left);
    if (format.group > 0 && left > 1 && (left - 1) % format.group == 0) text += ',';
  }
  const int places =
      std::max(std::min(format.min_places, place_limit), number.size() - number.point);
  if (text.empty() && places == 0) text = "0";
  if (places > 0 || format.always_shows_point) text += '.';
  for (int i = 0; i < places; ++i) text += number.At(number.point + i);
  return text;
}

std::string ScientificByPattern(const DecimalFormat& format, const PatternDigits& number) {
  int whole = format.min_whole;
  // With optional whole digits, the exponent is a multiple of how many there may be.
  if (const int step = format.max_whole; step > std::max(1, format.min_whole)) {
    whole = number.digits.empty() ? 1 : ((((number.point - 1) % step) + step) % step) + 1;
  }
  const int count = std::max({format.min_whole + format.min_places, whole, number.size()});
  std::string text;
  for (int i = 0; i < count; ++i) text += number.At(i);
  if (count > whole || format.always_shows_point) text.insert(whole, ".");
  const int exponent = number.digits.empty() ? 0 : number.point - whole;
  return fmt::format("{}E{}{:0{}}", text, exponent < 0 ? "-" : "", std::abs(exponent),
                     format.exponent_digits);
}

std::string Enclose(const DecimalFormat& format, bool negative, const std::string& body) {
  return negative ? format.negative_prefix + body + format.negative_suffix
                  : format.prefix + body + format.suffix;
}

std::string Write(const DecimalFormat& format, bool negative, PatternDigits number,
                  int place_limit) {
  number.Round(DigitsKept(format, number), format.rounds_half_up);
  return Enclose(format, negative,
                 format.exponent_digits > 0 ? ScientificByPattern(format, number)
                                            : PlainByPattern(format, number, place_limit));
}

}  // namespace

std::string DecimalFormat::Format(int64_t value) const {
  return Write(*this, value < 0, PatternDigits::Of({value, -shift}), kMaxPrimitivePlaces);
}

std::string DecimalFormat::Format(Decimal value) const {
  return Write(*this, value.digits < 0, PatternDigits::Of({value.digits, value.scale - shift}),
               min_places);
}

std::string DecimalFormat::Format(double value) const {
  if (std::isnan(value)) return "NaN";
  const double magnitude = std::abs(value) * static_cast<double>(kPowersOfTen.at(shift));
  if (std::isinf(magnitude)) return Enclose(*this, value < 0, "∞");
  PatternDigits number = PatternDigits::Of(ShortestDecimal(magnitude));
  // What looks like a tie may lie on either side of it. Java overlooks that below 0.001, where no
  // digit is kept.
  const int kept = DigitsKept(*this, number);
  if (number.IsTie(kept) && (kept > 0 || magnitude >= 0.001))
    number = PatternDigits::Exactly(magnitude);
  return Write(*this, std::signbit(value), std::move(number), kMaxPrimitivePlaces);
}

}  // namespace tarn::sql::runtime
