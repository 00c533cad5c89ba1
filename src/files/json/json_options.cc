#include "files/json/json_options.h"

#include <array>

#include "base/text.h"
#include "files/text/options.h"

namespace tarn::files {
namespace {

constexpr auto kJsonOptionNames = std::to_array<std::string_view>(
    {"infertimestamp", "primitivesasstring", "records", "repeatedkeys",
     // Spark's, and without effect here: they are for writing, or reading is so anyway.
     "compression", "ignorenullfields", "mode", "multiline", "samplingratio"});

}  // namespace

JsonOptions JsonOptions::From(const ReadOptions& options) {
  const FormatOptions& format = options.format;
  CheckTextOptions(format, "JSON", kJsonOptionNames);
  if (AsciiLower(TextOption(format, {"mode"}).value_or("")) == "dropmalformed") {
    Fail(ErrorCode::kNotSupported,
         "The mode DROPMALFORMED is not supported: a bad record always fails.");
  }
  const std::string repeated =
      AsciiLower(TextOption(format, {"repeatedkeys"}).value_or(options.detect ? "fail" : "last"));
  if (repeated != "fail" && repeated != "last") {
    Fail(ErrorCode::kInvalidArgument, "The option repeatedkeys must be fail or last, not '{}'.",
         repeated);
  }

  JsonOptions json;
  json.records = TextOption(format, {"records"});
  if (json.records && json.records->starts_with("$.")) json.records->erase(0, 2);
  json.detect = options.detect;
  json.takes_last_of_repeated = repeated == "last";
  json.infers_types = !FlagOption(format, "primitivesasstring").value_or(false);
  json.infers_dates = FlagOption(format, "infertimestamp").value_or(options.detect);
  json.notation = Notation::From(options);
  if (format.contains("decimal")) json.decimal_mark = json.notation.decimal_mark;
  json.notation.decimal_mark = '.';
  return json;
}

}  // namespace tarn::files
