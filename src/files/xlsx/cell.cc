#include "files/xlsx/cell.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/ascii.h"
#include "base/calendar.h"
#include "base/text.h"
#include "sql/runtime/value_text.h"

namespace tarn::files {
namespace {

/// The first section of a format code, which is that for positive numbers.
struct FormatSection {
  explicit FormatSection(std::string_view code) {
    for (size_t i = 0; i < code.size() && code[i] != ';'; ++i) {
      const char c = code[i];
      if (c == '"' || c == '[') {
        const size_t end = std::min(code.find(c == '"' ? '"' : ']', i + 1), code.size());
        const std::string_view inner = code.substr(i + 1, end - i - 1);
        if (c == '"') {
          pattern += inner;
        } else if (!inner.empty() && inner.find_first_not_of("hmsHMS") == std::string_view::npos) {
          has_elapsed_time = true;
        }
        i = end;
      } else if (c == '\\' || c == '_' || c == '*') {
        if (++i < code.size() && c == '\\') pattern += code[i];
      } else {
        pattern += c == '0' ? '\0' : c;
        symbols += c;
      }
    }
    symbols = AsciiLower(symbols);
  }

  bool HasAny(std::string_view letters) const {
    return symbols.find_first_of(letters) != std::string::npos;
  }

  /// What is neither quoted nor in brackets, in lower case.
  std::string symbols;
  std::string pattern;
  bool has_elapsed_time = false;
};

/// In the fewest digits that give it back, and without an exponent where a sheet shows none.
std::string ShortestText(double value) {
  std::array<char, 64> text{};
  const double size = std::abs(value);
  const auto format = size == 0 || (size >= 1e-9 && size < 1e15) ? std::chars_format::fixed
                                                                 : std::chars_format::scientific;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

std::string ClockText(int64_t micros) {
  const int64_t size = std::abs(micros);
  const std::string within_hour = sql::runtime::TrimFraction(FormatTime(size % kMicrosPerHour));
  return fmt::format("{}{:02}{}", micros < 0 ? "-" : "", size / kMicrosPerHour,
                     within_hour.substr(2));
}

}  // namespace

NumberFormat NumberFormat::Parse(std::string_view code) {
  FormatSection section(code);
  if (section.symbols == "@") return NumberFormat(Meaning::kText);
  if (section.has_elapsed_time) return NumberFormat(Meaning::kDuration);
  if (section.symbols.find("general") != std::string::npos) return {};
  const bool has_time = section.HasAny("hs");
  // A unit may lack its quotes, as in 0.0 m.
  const size_t first_digit = section.symbols.find_first_of("0#?");
  if (section.symbols.find_first_of("ymdhs") < first_digit) {
    if (!has_time) return NumberFormat(Meaning::kDate);
    return NumberFormat(section.HasAny("yd") ? Meaning::kDateTime : Meaning::kTime);
  }
  if (std::ranges::count(section.symbols, '0') < 2 || section.HasAny(".,#?%/e")) return {};
  NumberFormat format(Meaning::kCode);
  format.pattern_ = std::move(section.pattern);
  return format;
}

NumberFormat NumberFormat::BuiltIn(uint32_t id) {
  const auto within = [&](uint32_t first, uint32_t last) { return id >= first && id <= last; };
  if (id == 49) return NumberFormat(Meaning::kText);
  if (id == 46 || id == 79) return NumberFormat(Meaning::kDuration);
  if (id == 22 || id == 77) return NumberFormat(Meaning::kDateTime);
  if (within(18, 21) || within(32, 33) || within(45, 47) || within(75, 80)) {
    return NumberFormat(Meaning::kTime);
  }
  // From 27 on they are East Asian and Thai.
  if (within(14, 17) || within(27, 36) || within(50, 58) || within(71, 81)) {
    return NumberFormat(Meaning::kDate);
  }
  return {};
}

bool NumberFormat::Apply(std::string_view stored, bool counts_from_1904, Cell& cell) const {
  double value = 0;
  const char* const end = std::to_address(stored.end());
  const auto [stop, error] = std::from_chars(std::to_address(stored.begin()), end, value);
  if (error != std::errc() || stop != end) return false;
  if (meaning_ >= Meaning::kDate) {
    ApplyToSerial(value, counts_from_1904, cell);
    return true;
  }
  // Programs write whole numbers with more digits than a double has.
  const std::string_view size = stored.substr(stored.starts_with('-') ? 1 : 0);
  const bool is_whole = !size.starts_with('0') && std::ranges::all_of(size, IsDigit);
  cell.kind = Cell::Kind::kNumber;
  cell.text = is_whole ? std::string(stored) : ShortestText(value);
  if (meaning_ == Meaning::kCode && std::ranges::all_of(cell.text, IsDigit)) {
    cell.kind = Cell::Kind::kCode;
    cell.text = Padded(cell.text);
  }
  return true;
}

std::string NumberFormat::Padded(std::string_view digits) const {
  std::string text = pattern_;
  for (size_t i = text.size(); i-- > 0;) {
    if (text[i] != '\0') continue;
    text[i] = digits.empty() ? '0' : digits.back();
    if (!digits.empty()) digits.remove_suffix(1);
  }
  return text.insert(pattern_.find('\0'), digits);
}

void NumberFormat::ApplyToSerial(double serial, bool counts_from_1904, Cell& cell) const {
  const auto refuse = [&] {
    cell.kind = Cell::Kind::kError;
    cell.text = fmt::format("the number {}, which is formatted as a date but is none", serial);
  };
  if (!(std::abs(serial) < 1e7)) return refuse();
  // A sheet keeps times to the millisecond. The rest is the noise of a double.
  const int64_t micros = std::llround(serial * 86'400'000) * 1000;
  int64_t day = FloorDiv(micros, kMicrosPerDay);
  const int64_t time = FloorMod(micros, kMicrosPerDay);
  // A clock's format hides whole days. Those of less than a year are rather a duration than a date.
  if (meaning_ == Meaning::kDuration || (meaning_ == Meaning::kTime && day < 366) ||
      (day == 0 && !counts_from_1904 && (time != 0 || meaning_ == Meaning::kDateTime))) {
    cell.kind = Cell::Kind::kTime;
    cell.text = ClockText(micros);
    return;
  }
  if (!counts_from_1904) {
    // These are the days 0 January and 29 February 1900.
    if (day == 0 || day == 60) return refuse();
    if (day > 0 && day < 60) ++day;
  }
  day += counts_from_1904 ? ToDays({1904, 1, 1}) : ToDays({1899, 12, 30});
  if (day < ToDays({1, 1, 1}) || day > ToDays({9999, 12, 31})) return refuse();
  cell.kind = Cell::Kind::kDate;
  cell.text = FormatDate(day);
  if (time != 0 || meaning_ != Meaning::kDate) cell.text += ' ' + ClockText(time);
}

std::string ColumnLetters(size_t index) {
  const auto last = static_cast<char>('A' + index % 26);
  return (index < 26 ? "" : ColumnLetters(index / 26 - 1)) + last;
}

}  // namespace tarn::files
