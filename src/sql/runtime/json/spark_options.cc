#include "sql/runtime/json/spark_options.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "sql/runtime/json/tree.h"

namespace tarn::sql::runtime::json {
namespace {

/// Options that change the result, each with the one value that it may have.
constexpr auto kFixed = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"dropfieldifallnull", "false"},
    {"enabledatetimeparsingfallback", ""},
    {"encoding", "utf-8"},
    {"infertimestamp", "false"},
    {"locale", "en-us"},
    {"prefersdecimal", "false"},
    {"singlevariantcolumn", ""},
    {"writenonasciicharacterascodepoint", "false"},
});

bool* FindFlag(SparkOptions& options, std::string_view name) {
  if (name == "allowsinglequotes") return &options.leniency.single_quotes;
  if (name == "allowunquotedcontrolchars") return &options.leniency.control_characters;
  if (name == "allowunquotedfieldnames") return &options.leniency.unquoted_names;
  if (name == "allowcomments") return &options.leniency.comments;
  if (name == "allownumericleadingzeros") return &options.leniency.leading_zeros;
  if (name == "allowbackslashescapinganycharacter") return &options.leniency.any_escape;
  if (name == "allownonnumericnumbers") return &options.leniency.non_numbers;
  if (name == "ignorenullfields") return &options.ignore_null_fields;
  if (name == "pretty") return &options.pretty;
  if (name == "primitivesasstring") return &options.primitives_as_string;
  return nullptr;
}

void SetSparkOption(SparkOptions& options, const Node& option) {
  const std::string name = AsciiLower(option.name);
  const std::string word = AsciiLower(option.text);
  if (bool* flag = FindFlag(options, name)) {
    if (word != "true" && word != "false") {
      Fail(ErrorCode::kInvalidArgument, "The JSON option {} must be true or false.", option.name);
    }
    *flag = word == "true";
  } else if (name == "mode") {
    if (word == "dropmalformed") {
      Fail(ErrorCode::kInvalidArgument, "The JSON option mode must be PERMISSIVE or FAILFAST.");
    }
    options.fail_fast = word == "failfast";
  } else if (name == "columnnameofcorruptrecord") {
    options.corrupt_field = option.text;
  } else if (name == "timezone") {
    options.zone = TimeZone::Get(option.text);
  } else if (name == "dateformat") {
    options.date_format = option.text;
  } else if (name == "timestampformat") {
    options.timestamp_format = option.text;
  } else if (name == "timestampntzformat") {
    options.timestamp_ntz_format = option.text;
  } else if (std::ranges::any_of(kFixed, [&](const auto& fixed) {
               return fixed.first == name && fixed.second != word;
             })) {
    Fail(ErrorCode::kNotSupported, "The JSON option {} is not supported.", option.name);
  }
}

}  // namespace

SparkOptions SparkOptions::Parse(std::string_view object) {
  SparkOptions options;
  const Node written = ParseTree(object).value_or(Node());
  for (const Node& option : written.items) SetSparkOption(options, option);
  return options;
}

}  // namespace tarn::sql::runtime::json
