#include "sql/runtime/csv/fields.h"

#include <cstdint>

#include "base/error.h"

namespace tarn::sql::runtime::csv {
namespace {

using Text = std::string_view;

bool IsBlank(char byte) { return static_cast<uint8_t>(byte) <= ' '; }

Text WithoutLastBlanks(Text text) {
  while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
  return text;
}

class Splitter {
 public:
  Splitter(Text line, const Options& options) : rest_(line), options_(options) {}

  std::vector<std::optional<std::string>> Run() {
    std::vector<std::optional<std::string>> fields;
    if (rest_.empty()) return fields;
    while (true) {
      fields.push_back(TakeField());
      if (rest_.empty()) return fields;
      rest_.remove_prefix(options_.separator.size());
    }
  }

 private:
  bool AtEnd() const { return rest_.empty() || rest_.starts_with(options_.separator); }

  bool Take(std::optional<char> byte) {
    if (!byte || !rest_.starts_with(*byte)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void SkipBlanks() {
    while (!AtEnd() && IsBlank(rest_[0])) rest_.remove_prefix(1);
  }

  Text TakePlain() {
    const Text text = rest_.substr(0, rest_.find(options_.separator));
    rest_.remove_prefix(text.size());
    return options_.trims_end.value_or(false) ? WithoutLastBlanks(text) : text;
  }

  std::optional<std::string> TakeField() {
    if (options_.trims_start.value_or(false)) SkipBlanks();
    const std::optional<char> quote = options_.quote;
    if (quote && rest_.size() > 1 && Take(quote)) {
      const std::string text = TakeQuoted(*quote);
      return text.empty() ? options_.empty_text.value_or("") : text;
    }
    const Text text = TakePlain();
    return text.empty() ? std::nullopt : std::optional<std::string>(text);
  }

  std::string TakeQuoted(char quote) {
    const std::optional<char> escape = options_.escape;
    std::string text;
    while (!rest_.empty()) {
      if (Take(quote)) {
        if (escape == quote && Take(quote)) {
          text += quote;
          continue;
        }
        while (Take(quote)) text += quote;
        return AfterQuote(std::move(text), quote);
      }
      if (escape && Take(escape)) {
        if (rest_.empty()) break;
        if (rest_[0] != quote && rest_[0] != *escape) text += *escape;
      }
      text += rest_[0];
      rest_.remove_prefix(1);
    }
    return text;
  }

  /// If more than blanks follow, the quotes are a part of the text after all.
  std::string AfterQuote(std::string text, char quote) {
    if (!AtEnd() && Take(options_.escape)) {
      Fail(ErrorCode::kNotSupported,
           "A CSV field with an escape straight after its closing quote is not supported.");
    }
    const Text after = rest_;
    SkipBlanks();
    if (AtEnd()) return text;
    const bool has_gap = rest_.size() < after.size();
    rest_ = after;
    const Text tail = TakePlain();
    // Spark's parser may then add a quote of its own.
    if (has_gap && rest_.empty() && tail.find(quote) != Text::npos) {
      Fail(ErrorCode::kNotSupported,
           "A last CSV field with a blank and more quotes after its closing quote is not "
           "supported.");
    }
    return fmt::format("{0}{1}{0}{2}", quote, text, tail);
  }

  Text rest_;
  const Options& options_;
};

bool NeedsQuotes(Text text, char quote, const Options& options) {
  return options.quotes_all || text.find(options.separator) != Text::npos ||
         text.find_first_of("\r\n") != Text::npos || text.starts_with(quote) ||
         (options.escapes_quotes && text.find(quote) != Text::npos);
}

}  // namespace

std::vector<std::optional<std::string>> SplitFields(Text line, const Options& options) {
  return Splitter(line, options).Run();
}

void AppendField(std::string& line, std::optional<Text> text, bool is_first,
                 const Options& options) {
  Text value = text.value_or(options.null_text);
  const bool starts_comment = is_first && value.starts_with('#');
  while (options.trims_start.value_or(true) && !value.empty() && IsBlank(value[0])) {
    value.remove_prefix(1);
  }
  const char quote = options.quote.value_or('\0');
  const bool is_quoted = starts_comment || NeedsQuotes(value, quote, options);
  if (options.trims_end.value_or(true) && !value.empty()) {
    value = WithoutLastBlanks(value);
    // Spark writes the blanks, with stray escapes and quotes.
    if (text && value.empty()) {
      Fail(ErrorCode::kNotSupported,
           "to_csv of a field of only blanks is not supported if just its end is trimmed. Give "
           "ignoreLeadingWhiteSpace and ignoreTrailingWhiteSpace the same value.");
    }
  }
  if (text && value.empty()) {
    line += options.empty_text.value_or("\"\"");
    return;
  }
  if (!is_quoted) {
    line += value;
    return;
  }
  line += quote;
  for (const char byte : value) {
    if (byte == quote || byte == options.escape) line += options.escape.value_or('\0');
    line += byte;
  }
  line += quote;
}

}  // namespace tarn::sql::runtime::csv
