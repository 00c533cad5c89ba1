// Reads a string literal as a value of another type.

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/ascii.h"
#include "base/text.h"
#include "sql/functions/json/casts.h"
#include "sql/functions/nested.h"
#include "sql/functions/type_rules.h"
#include "sql/postgres/functions.h"

namespace tarn::sql::postgres {
namespace {

using bound::ExprPtr;
using enum TypeKind;

constexpr std::string_view kBlanks = " \t\n\r\f\v";

std::string_view Trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// All that follow give null for a text that is not of their form.

ExprPtr ByCast(const Site& site, std::string_view text, const DataType& to) {
  const ExprPtr given = Folded(kString, std::string(text));
  return TryCast(site, given, to)->is_null() ? nullptr : Cast(site, given, to);
}

ExprPtr ReadBoolean(std::string_view text) {
  const std::string word = AsciiLower(text);
  for (const std::string_view yes : {"t", "true", "y", "yes", "on", "1"}) {
    if (word == yes) return Folded(kBoolean, true);
  }
  for (const std::string_view no : {"f", "false", "n", "no", "off", "0"}) {
    if (word == no) return Folded(kBoolean, false);
  }
  return nullptr;
}

ExprPtr ReadFloating(const Site& site, std::string_view text, const DataType& to) {
  const std::string word = AsciiLower(text);
  if (word == "nan") text = "NaN";
  if (word == "inf" || word == "infinity") text = "Infinity";
  if (word == "-inf" || word == "-infinity") text = "-Infinity";
  return ByCast(site, text, to);
}

/// In a type that has room for all of its digits.
ExprPtr ReadDecimal(const Site& site, std::string_view text) {
  const size_t mark = std::min(text.find_first_of("eE"), text.size());
  int16_t exponent = 0;
  if (mark < text.size()) {
    const std::string_view power = text.substr(mark + (text.substr(mark + 1, 1) == "+" ? 2 : 1));
    const auto [end, error] = std::from_chars(power.begin(), power.end(), exponent);
    if (error != std::errc() || end != power.end()) return nullptr;
  }
  std::string_view digits = text.substr(0, mark);
  digits.remove_prefix(std::min(digits.find_first_not_of("+-0"), digits.size()));
  const auto point = static_cast<int64_t>(std::min(digits.find('.'), digits.size()));
  const int64_t places = std::max<int64_t>(std::ssize(digits) - point - 1, 0);
  const int64_t scale = std::max<int64_t>(places - exponent, 0);
  const int64_t precision = std::max<int64_t>(std::max<int64_t>(point + exponent, 0) + scale, 1);
  if (precision > kMaxDecimalPrecision) return nullptr;
  return ByCast(site, text,
                DataType::Decimal(static_cast<int>(precision), static_cast<int>(scale)));
}

/// Takes a byte that is written with exactly `count` digits off the front of `text`.
std::optional<char> TakeByte(std::string_view& text, size_t count, int base) {
  const std::string_view digits = text.substr(0, count);
  uint8_t byte = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), byte, base);
  if (digits.size() != count || error != std::errc() || end != digits.end()) return std::nullopt;
  text.remove_prefix(count);
  return static_cast<char>(byte);
}

/// `\x00ff`, or else text with the escapes `\\` and `\377`.
ExprPtr ReadBytes(std::string_view text) {
  const bool is_hex = text.starts_with("\\x");
  if (is_hex) text.remove_prefix(2);
  std::string bytes;
  while (!text.empty()) {
    std::optional<char> byte = text[0];
    if (is_hex) {
      byte = TakeByte(text, 2, 16);
    } else if (text[0] != '\\' || text.starts_with("\\\\")) {
      text.remove_prefix(text[0] == '\\' ? 2 : 1);
    } else {
      text.remove_prefix(1);
      byte = TakeByte(text, 3, 8);
    }
    if (!byte) return nullptr;
    bytes += *byte;
  }
  return Folded(kBinary, std::move(bytes));
}

/// Drivers add their offset from UTC also where the type has no use for it.
ExprPtr ReadDatetime(const Site& site, std::string_view written, TypeKind kind) {
  std::string text(written);
  const size_t separator = text.find_first_not_of("-0123456789");
  if (separator < text.size() && text[separator] == 'T') text[separator] = ' ';
  if (kind == kTimestamp) return ByCast(site, text, kind);
  if (kind == kTime) text.insert(0, "1970-01-01 ");
  if (kind == kTime && written.find(':') > 2) return nullptr;
  // Only this cast checks what follows the time.
  if (!ByCast(site, text, kTimestamp)) return nullptr;
  const ExprPtr reading = ByCast(site, text, kTimestampNtz);
  return reading ? Cast(site, reading, kind) : nullptr;
}

/// Takes an element of an array off the front of `text`. False if there is none.
bool TakeElement(std::string_view& text, std::optional<std::string>& element) {
  text = Trimmed(text);
  if (!text.starts_with('"')) {
    const std::string_view bare = text.substr(0, text.find(','));
    text.remove_prefix(bare.size());
    if (AsciiUpper(Trimmed(bare)) != "NULL") element = Trimmed(bare);
    return !bare.empty() && bare.find_first_of("{}\"\\") == std::string_view::npos;
  }
  element.emplace();
  for (size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '"') {
      text = Trimmed(text.substr(i + 1));
      return text.empty() || text[0] == ',';
    }
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    *element += text[i];
  }
  return false;
}

/// `{1,NULL,"a b"}`
ExprPtr ReadArray(const Site& site, std::string_view text, const DataType& element_type) {
  if (!text.starts_with('{') || !text.ends_with('}')) return nullptr;
  text = Trimmed(text.substr(1, text.size() - 2));
  std::vector<ExprPtr> elements;
  for (bool more = !text.empty(); more;) {
    std::optional<std::string> element;
    if (!TakeElement(text, element)) return nullptr;
    const ExprPtr value = element ? ReadLiteral(site, *element, element_type) : bound::Null(kNull);
    elements.push_back(value ? value : Folded(kString, *element));
    more = !text.empty();
    if (more) text.remove_prefix(1);
  }
  const DataType type = Unify(site, elements, "The elements of an array");
  const ExprPtr array = MakeArray(type, std::move(elements));
  return type.is(kNull) ? Cast(site, array, DataType::Array(element_type)) : array;
}

ExprPtr ReadValue(const Site& site, std::string_view written, const DataType& to) {
  if (to.is(kBinary)) return ReadBytes(written);
  const std::string_view text = Trimmed(written);
  if (to.is(kBoolean)) return ReadBoolean(text);
  if (to.is(kDecimal)) return ReadDecimal(site, text);
  if (to.is_floating()) return ReadFloating(site, text, to);
  if (IsDatetime(to) || to.is(kTime)) return ReadDatetime(site, text, to.kind());
  if (to.is(kJson)) return JsonLiteral(site, text);
  if (to.is(kArray)) return ReadArray(site, text, to.element());
  return ByCast(site, text, to);
}

}  // namespace

bound::ExprPtr ReadLiteral(const Site& site, std::string_view text, const DataType& to) {
  const DataType& scalar = to.is(kArray) ? to.element() : to;
  if (to.is(kNull) || to.is(kString) || scalar.is_nested() || scalar.is_interval()) return nullptr;
  if (ExprPtr value = ReadValue(site, text, to)) return value;
  Fail(ErrorCode::kInvalidCast, site.position, "'{:.100}' is not a valid {}.", text,
       TypeName(site, to));
}

}  // namespace tarn::sql::postgres
