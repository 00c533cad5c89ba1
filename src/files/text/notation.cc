#include "files/text/notation.h"

#include "base/display.h"
#include "files/text/options.h"
#include "sql/runtime/datetime/pattern.h"

namespace tarn::files {
namespace {

/// A pattern also settles the order in dates that it does not fit, such as those with a time.
std::shared_ptr<const sql::runtime::DatetimeParser> PatternOption(const FormatOptions& options,
                                                                  std::string_view key,
                                                                  DateOrder& order) {
  const std::optional<std::string> pattern = TextOption(options, {key});
  if (!pattern) return nullptr;
  if (order == DateOrder::kUnknown && pattern->starts_with('d')) order = DateOrder::kDayFirst;
  if (order == DateOrder::kUnknown && pattern->starts_with('M')) order = DateOrder::kMonthFirst;
  return std::make_shared<sql::runtime::DatetimeParser>(
      sql::runtime::DatetimeParser::For(*pattern));
}

}  // namespace

Notation Notation::From(const ReadOptions& options) {
  const FormatOptions& format = options.format;
  Notation notation;
  notation.lenient = options.detect;
  if (const std::optional<std::string> mark = TextOption(format, {"decimal"})) {
    if (mark != "." && mark != ",") {
      Fail(ErrorCode::kInvalidArgument, "The option decimal must be '.' or ',', not '{}'.", *mark);
    }
    notation.decimal_mark = mark->front();
  } else if (options.detect) {
    notation.decimal_mark = 0;
  }
  notation.date_pattern = PatternOption(format, "dateformat", notation.date_order);
  notation.timestamp_pattern = PatternOption(format, "timestampformat", notation.date_order);
  notation.timestamp_ntz_pattern = PatternOption(format, "timestampntzformat", notation.date_order);
  notation.zone = TimeZone::Get(TextOption(format, {"timezone"}).value_or(options.time_zone));
  return notation;
}

std::string_view TrimSpaces(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  }
  return text;
}

bool IsNullWord(std::string_view text) {
  return text == "NULL" || text == "null" || text == "\\N" || text == "NA";
}

std::string QuoteValue(std::string_view text) {
  size_t size = 60;
  if (text.size() <= size) return fmt::format("'{}'", Printable(text));
  while (size > 0 && ContinuesCharacter(text[size])) --size;
  return fmt::format("'{}…'", Printable(text.substr(0, size)));
}

std::string DescribeAmbiguity(std::string_view text, bool is_date) {
  if (is_date) {
    return fmt::format(
        "{0} is ambiguous: the day or the month may come first. Set the option dateformat to "
        "dd{1}MM{1}yyyy or MM{1}dd{1}yyyy.",
        QuoteValue(text), text.find('/') == std::string_view::npos ? '-' : '/');
  }
  return fmt::format(
      "{} is ambiguous: it may have a fraction, or be grouped in thousands. Set the option decimal "
      "to the file's decimal mark, '.' or ','.",
      QuoteValue(text));
}

}  // namespace tarn::files
