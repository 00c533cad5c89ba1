#include "sql/runtime/csv/options.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace tarn::sql::runtime::csv {
namespace {

using Text = std::string_view;

/// Options that change the result, each with the one value that it may have.
constexpr auto kFixedOptions = std::to_array<std::pair<Text, Text>>({
    {"chartoescapequoteescaping", ""},
    {"comment", ""},
    {"enabledatetimeparsingfallback", ""},
    {"linesep", ""},
    {"locale", "en-us"},
    {"maxcharspercolumn", "-1"},
    {"maxcolumns", "20480"},
    {"multiline", "false"},
    {"singlevariantcolumn", ""},
    {"unescapedquotehandling", "stop_at_delimiter"},
});

Text TakeEntry(Text& code) {
  size_t size = 0;
  std::from_chars(code.begin(), code.end(), size);
  code.remove_prefix(code.find(':') + 1);
  const Text entry = code.substr(0, size);
  code.remove_prefix(size);
  return entry;
}

bool Flag(Text name, Text value) {
  const std::string word = AsciiLower(value);
  if (word != "true" && word != "false") {
    Fail(ErrorCode::kInvalidArgument, "The CSV option {} must be true or false.", name);
  }
  return word == "true";
}

std::optional<char> Character(Text name, Text value) {
  if (value.size() > 1) {
    Fail(ErrorCode::kNotSupported, "The CSV option {} is supported only as one ASCII character.",
         name);
  }
  return value.empty() || value[0] == '\0' ? std::nullopt : std::optional(value[0]);
}

/// Spark reads escapes in it once more.
std::string Separator(Text value) {
  constexpr Text kEscapes = "trbf\"'\\";
  std::string separator;
  for (size_t i = 0; i < value.size(); ++i) {
    if (value[i] != '\\') {
      separator += value[i];
      continue;
    }
    const size_t at = ++i < value.size() ? kEscapes.find(value[i]) : Text::npos;
    if (at == Text::npos) {
      Fail(ErrorCode::kInvalidArgument, "The CSV separator '{}' has an unknown escape.", value);
    }
    separator += Text("\t\r\b\f\"'\\")[at];
  }
  if (separator.empty()) Fail(ErrorCode::kInvalidArgument, "The CSV separator cannot be empty.");
  return separator;
}

void SetOption(Options& options, Text given, Text value) {
  const std::string name = AsciiLower(given);
  const std::string word = AsciiLower(value);
  if (name == "quote") options.quote = Character(given, value);
  if (name == "escape") options.escape = Character(given, value);
  if (name == "ignoreleadingwhitespace") options.trims_start = Flag(given, value);
  if (name == "ignoretrailingwhitespace") options.trims_end = Flag(given, value);
  if (name == "quoteall") options.quotes_all = Flag(given, value);
  if (name == "escapequotes") options.escapes_quotes = Flag(given, value);
  if (name == "preferdate") options.prefers_dates = Flag(given, value);
  if (name == "mode") options.fails_fast = word == "failfast";
  if (name == "nullvalue") options.null_text = value;
  if (name == "emptyvalue") options.empty_text = value;
  if (name == "nanvalue") options.nan_text = value;
  if (name == "positiveinf") options.infinity_text = value;
  if (name == "negativeinf") options.negative_infinity_text = value;
  if (name == "columnnameofcorruptrecord") options.corrupt_field = value;
  if (name == "timezone") options.zone = TimeZone::Get(value);
  if (name == "dateformat") options.date_format = value;
  if (name == "timestampformat") options.timestamp_format = value;
  if (name == "timestampntzformat") options.timestamp_ntz_format = value;
  if (name == "mode" && word == "dropmalformed") {
    Fail(ErrorCode::kInvalidArgument, "The CSV option mode must be PERMISSIVE or FAILFAST.");
  }
  const auto* fixed = std::ranges::find(kFixedOptions, name, &std::pair<Text, Text>::first);
  if (fixed != kFixedOptions.end() && fixed->second != word) {
    Fail(ErrorCode::kNotSupported, "The CSV option {} is not supported.", given);
  }
}

}  // namespace

std::string Options::Encode(std::span<const std::string> entries) {
  std::string code;
  for (const std::string& entry : entries) code += fmt::format("{}:{}", entry.size(), entry);
  return code;
}

Options Options::Decode(Text code) {
  Options options;
  std::optional<Text> sep;
  Text delimiter = ",";
  while (!code.empty()) {
    const Text name = TakeEntry(code);
    const Text value = TakeEntry(code);
    if (AsciiLower(name) == "sep") sep = value;
    if (AsciiLower(name) == "delimiter") delimiter = value;
    SetOption(options, name, value);
  }
  options.separator = Separator(sep.value_or(delimiter));
  return options;
}

}  // namespace tarn::sql::runtime::csv
