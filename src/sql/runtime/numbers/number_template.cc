#include "sql/runtime/numbers/number_template.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;

bool SkipPrefix(Text& text, Text prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

int TakePlaceholders(Text& format) {
  const size_t count = std::min(format.find_first_not_of("09"), format.size());
  format.remove_prefix(count);
  return static_cast<int>(count);
}

/// Moves digits of any script to `digits`, passing over white space, and gives their count.
int TakeDigits(Text& text, std::string& digits) {
  int count = 0;
  for (Text rest = text; !rest.empty(); text = rest) {
    const int32_t code = TakeCodePoint(rest);
    if (u_isWhitespace(code) != 0) continue;
    if (code > 0xffff || u_isdigit(code) == 0) break;
    digits += static_cast<char>('0' + u_charDigitValue(code));
    ++count;
  }
  return count;
}

/// A sign stays next to the digits, so padding goes before it.
void PadInsideSigns(std::string& text) { text.insert(text.find_last_not_of("+-<") + 1, " "); }
void AppendSign(std::string& text, char sign) {
  text.insert(text.find_last_not_of(' ') + 1, 1, sign);
}

}  // namespace

NumberTemplate NumberTemplate::Parse(Text format) {
  const std::string upper = AsciiUpper(format);
  Text rest = upper;
  const auto take_sign = [&] {
    if (SkipPrefix(rest, "S")) return Sign::kPlusOrMinus;
    return SkipPrefix(rest, "MI") ? Sign::kMinus : Sign::kNone;
  };
  NumberTemplate result;
  result.leading_ = take_sign();
  result.has_dollar_ = SkipPrefix(rest, "$");
  do {
    const bool is_fixed = rest.starts_with('0');
    result.groups_.push_back({.size = TakePlaceholders(rest), .is_fixed = is_fixed});
    result.whole_digits_ += result.groups_.back().size;
  } while (SkipPrefix(rest, ",") || SkipPrefix(rest, "G"));
  if (result.groups_.size() == 1 && result.whole_digits_ == 0) result.groups_.clear();
  result.has_point_ = SkipPrefix(rest, ".") || SkipPrefix(rest, "D");
  result.places_ = TakePlaceholders(rest);
  result.trailing_ = SkipPrefix(rest, "PR") ? Sign::kBrackets : take_sign();
  if (!rest.empty() || result.precision() == 0 ||
      std::ranges::count(result.groups_, 0, &Group::size) > 0 ||
      (result.leading_ != Sign::kNone && result.leading_ == result.trailing_)) {
    Fail(ErrorCode::kInvalidArgument,
         "'{}' is not a valid number format. It may have, in this order: S or MI; $; 0s and 9s, "
         "with commas between; a point; 0s and 9s; S, MI or PR.",
         format);
  }
  return result;
}

bool NumberTemplate::ReadWhole(Text& text, std::string& digits) const {
  if (groups_.empty()) return true;
  std::vector<int> sizes;
  do {
    sizes.push_back(TakeDigits(text, digits));
  } while (SkipPrefix(text, ","));
  if (sizes.size() > groups_.size()) return false;
  sizes.insert(sizes.begin(), groups_.size() - sizes.size(), 0);
  return std::ranges::equal(sizes, groups_, [](int size, const Group& group) {
    return group.is_fixed ? size == group.size : size <= group.size;
  });
}

std::optional<Int128> NumberTemplate::Read(Text text) const {
  bool negative = false;
  const auto take_sign = [&](Sign sign) {
    if (sign == Sign::kPlusOrMinus && SkipPrefix(text, "+")) return;
    if ((sign == Sign::kPlusOrMinus || sign == Sign::kMinus) && SkipPrefix(text, "-"))
      negative = !negative;
  };
  const bool is_bracketed = trailing_ == Sign::kBrackets && SkipPrefix(text, "<");
  take_sign(leading_);
  if (has_dollar_ && !SkipPrefix(text, "$")) return std::nullopt;
  std::string digits;
  if (!ReadWhole(text, digits)) return std::nullopt;
  const bool has_point = has_point_ && SkipPrefix(text, ".");
  const int after = places_ > 0 ? TakeDigits(text, digits) : 0;
  take_sign(trailing_);
  if ((is_bracketed && !SkipPrefix(text, ">")) || !text.empty() || digits.empty() ||
      after > places_) {
    return std::nullopt;
  }
  Int128 value = 0;
  for (const char digit : digits) value = (value * 10) + (digit - '0');
  // Digits where the format has only places are whole ones, for which only zero has room.
  if (!has_point && after > 0 && value != 0) return std::nullopt;
  value *= kPowersOfTen.at(places_ - after);
  return negative != is_bracketed ? -value : value;
}

void NumberTemplate::WriteWhole(Text digits, std::string& text) const {
  auto missing = whole_digits_ - std::ssize(digits);
  for (const Group& group : groups_) {
    if (&group != &groups_.front()) {
      if (text.back() >= '0' && text.back() <= '9') {
        text += ',';
      } else {
        PadInsideSigns(text);
      }
    }
    for (int i = 0; i < group.size; ++i, --missing) {
      if (missing <= 0) {
        text += digits[-missing];
      } else if (group.is_fixed) {
        text += '0';
      } else {
        PadInsideSigns(text);
      }
    }
  }
}

std::string NumberTemplate::Write(Decimal value) const {
  const bool negative = value.digits < 0;
  std::string whole = FormatDecimal(negative ? -value.digits : value.digits, value.scale);
  std::string places = whole.substr(whole.size() - value.scale);
  whole = whole.substr(0, whole.find('.'));
  if (whole == "0") whole.clear();
  places.erase(places.find_last_not_of('0') + 1);
  if (std::ssize(whole) > whole_digits_ || std::ssize(places) > places_) {
    whole.assign(whole_digits_, '#');
    places.assign(places_, '#');
  }
  places.resize(places_, '0');

  std::string text = negative && trailing_ == Sign::kBrackets ? "<" : "";
  const auto write_sign = [&](Sign sign) {
    if (sign == Sign::kNone) return;
    if (negative) return AppendSign(text, sign == Sign::kBrackets ? '>' : '-');
    if (sign == Sign::kPlusOrMinus) return AppendSign(text, '+');
    text += sign == Sign::kBrackets ? "  " : " ";
  };
  write_sign(leading_);
  if (has_dollar_) text += '$';
  WriteWhole(whole, text);
  if (has_point_) {
    if (text.ends_with(' ')) text.back() = '0';
    text += places.empty() ? " " : "." + places;
  }
  write_sign(trailing_);
  return text;
}

}  // namespace tarn::sql::runtime
