#include "files/csv/csv_options.h"

#include <array>

#include "base/text.h"
#include "files/text/options.h"

namespace tarn::files {
namespace {

constexpr auto kCsvOptionNames = std::to_array<std::string_view>(
    {"allowshortrows", "comment", "delimiter", "emptyisnull", "quotedemptyisnull", "enforceschema",
     "escape", "header", "headerrows", "ignoreleadingwhitespace", "ignoretrailingwhitespace",
     "inferschema", "nullvalue", "quote", "sep", "skipfooter", "skiprows",
     // Spark's, and without effect here: they are for writing, or reading is so anyway.
     "compression", "escapequotes", "mode", "multiline", "quoteall"});

std::optional<char> CharacterOption(const FormatOptions& options, std::string_view key,
                                    std::optional<char> otherwise) {
  const std::optional<std::string> text = TextOption(options, {key});
  if (!text) return otherwise;
  if (text->size() > 1 || text == "\n" || text == "\r") {
    Fail(ErrorCode::kInvalidArgument, "The option {} must be one ASCII character, or empty.", key);
  }
  return text->empty() || text->front() == '\0' ? std::nullopt : std::optional(text->front());
}

/// Takes the spellings of characters that are hard to type.
std::string SpelledDelimiter(const std::string& text) {
  if (text == "\\t" || text == "tab") return "\t";
  if (text == "\\u0001" || text == "\\001" || text == "\\x01") return "\x01";
  return text == "\\\\" ? "\\" : text;
}

void CheckCsvDialect(const CsvDialect& dialect) {
  const std::string& delimiter = dialect.delimiter;
  if (delimiter.empty() || delimiter.find_first_of("\r\n") != std::string::npos ||
      FindInvalidUtf8(delimiter) != std::string::npos ||
      (dialect.quote && delimiter.find(*dialect.quote) != std::string::npos)) {
    Fail(ErrorCode::kInvalidArgument,
         "The option delimiter must be some text without a line end or the quote.");
  }
}

}  // namespace

CsvOptions CsvOptions::From(const ReadOptions& options) {
  const FormatOptions& format = options.format;
  const bool detect = options.detect;
  CheckTextOptions(format, "CSV", kCsvOptionNames);
  if (AsciiLower(TextOption(format, {"mode"}).value_or("")) == "dropmalformed") {
    Fail(ErrorCode::kNotSupported,
         "The mode DROPMALFORMED is not supported: a bad row always fails.");
  }

  CsvOptions csv;
  CsvDialect& dialect = csv.dialect;
  const std::optional<std::string> delimiter = TextOption(format, {"sep", "delimiter"});
  dialect.delimiter = SpelledDelimiter(delimiter.value_or(","));
  dialect.quote = CharacterOption(format, "quote", '"');
  if (dialect.quote && !detect) dialect.escape = '\\';
  dialect.escape = CharacterOption(format, "escape", dialect.escape);
  if (dialect.escape == dialect.quote) dialect.escape.reset();
  dialect.comment = CharacterOption(format, "comment", std::nullopt);
  dialect.trims_start = FlagOption(format, "ignoreleadingwhitespace").value_or(detect);
  dialect.trims_end = FlagOption(format, "ignoretrailingwhitespace").value_or(detect);
  const std::optional<std::string> null_text = TextOption(format, {"nullvalue"});
  dialect.null_text = null_text.value_or("");
  CheckCsvDialect(dialect);

  csv.detects_delimiter = detect && !delimiter;
  csv.detects_quoting = detect && !TextOption(format, {"quote", "escape"});
  csv.header = FlagOption(format, "header");
  csv.header_rows = CountOption(format, "headerrows");
  if (csv.header_rows && csv.header != false) csv.header = *csv.header_rows > 0;
  if (!detect && !csv.header) csv.header = false;
  csv.skip_rows = CountOption(format, "skiprows");
  csv.skip_footer = CountOption(format, "skipfooter");
  csv.by_position = FlagOption(format, "enforceschema");
  csv.empty_is_null = FlagOption(format, "emptyisnull").value_or(true);
  csv.quoted_empty_is_null = FlagOption(format, "quotedemptyisnull")
                                 .value_or(detect && csv.empty_is_null && null_text != "");
  csv.allows_short_rows = FlagOption(format, "allowshortrows").value_or(!detect);
  csv.infers_types = FlagOption(format, "inferschema").value_or(detect);
  return csv;
}

}  // namespace tarn::files
