#include "files/xlsx/xlsx_options.h"

#include <array>

#include "base/text.h"
#include "files/text/options.h"

namespace tarn::files {
namespace {

constexpr auto kXlsxOptionNames = std::to_array<std::string_view>(
    {"enforceschema", "errorcells", "header", "headerrows", "inferschema", "mergedcells",
     "nullvalue", "sheet", "skipfooter", "skiprows"});

/// Whether the option is `other`, and not `usual`.
bool ChoosesOther(const FormatOptions& options, std::string_view key, const std::string& usual,
                  std::string_view other) {
  const std::string word = AsciiLower(TextOption(options, {key}).value_or(usual));
  if (word != usual && word != other) {
    Fail(ErrorCode::kInvalidArgument, "The option {} must be {} or {}, not '{}'.", key, usual,
         other, word);
  }
  return word == other;
}

}  // namespace

XlsxOptions XlsxOptions::From(ReadOptions options) {
  options.detect = true;
  const FormatOptions& format = options.format;
  CheckTextOptions(format, "xlsx", kXlsxOptionNames);
  XlsxOptions xlsx;
  xlsx.sheet = TextOption(format, {"sheet"});
  xlsx.header = FlagOption(format, "header");
  xlsx.header_rows = CountOption(format, "headerrows");
  if (xlsx.header_rows && xlsx.header != false) xlsx.header = *xlsx.header_rows > 0;
  xlsx.skip_rows = CountOption(format, "skiprows");
  xlsx.skip_footer = CountOption(format, "skipfooter");
  xlsx.null_text = TextOption(format, {"nullvalue"});
  xlsx.errors_are_null = ChoosesOther(format, "errorcells", "fail", "null");
  xlsx.repeats_merged = !ChoosesOther(format, "mergedcells", "repeat", "first");
  xlsx.by_position = FlagOption(format, "enforceschema").value_or(false);
  xlsx.infers_types = FlagOption(format, "inferschema").value_or(true);
  xlsx.typed = Notation::From(options);
  xlsx.stored = {.lenient = true, .zone = xlsx.typed.zone};
  return xlsx;
}

}  // namespace tarn::files
