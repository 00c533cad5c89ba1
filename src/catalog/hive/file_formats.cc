#include "catalog/hive/file_formats.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <string_view>

#include "base/error.h"
#include "base/text.h"
#include "catalog/hive/api.h"

namespace tarn::catalog::hive {
namespace {

using iceberg::Properties;

constexpr std::string_view kLazySimpleSerde = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
constexpr std::string_view kOpenCsvSerde = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
constexpr std::string_view kTextInputFormat = "org.apache.hadoop.mapred.TextInputFormat";

struct KnownSerde {
  std::string_view library;
  std::string_view input_format;
  FileFormat format;
};

constexpr std::array<KnownSerde, 7> kKnownSerdes = {{
    {"org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
     "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat", FileFormat::kParquet},
    {"org.apache.hadoop.hive.ql.io.orc.OrcSerde", "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
     FileFormat::kOrc},
    {kLazySimpleSerde, kTextInputFormat, FileFormat::kCsv},
    {kOpenCsvSerde, kTextInputFormat, FileFormat::kCsv},
    {"org.apache.hive.hcatalog.data.JsonSerDe", kTextInputFormat, FileFormat::kJson},
    {"org.apache.hadoop.hive.serde2.JsonSerDe", kTextInputFormat, FileFormat::kJson},
    {"org.openx.data.jsonserde.JsonSerDe", kTextInputFormat, FileFormat::kJson},
}};

/// Settings that change what is read in ways that Tarn lacks, each with the value that does not.
void CheckSerdeSettings(const Properties& settings) {
  static const std::map<std::string_view, std::string_view> kUnheeded = {
      {"case.insensitive", "true"},
      {"dots.in.keys", "false"},
      {"line.delim", "\n"},
      {"orc.force.positional.evolution", "false"},
      {"parquet.column.index.access", "false"},
      {"serialization.escape.crlf", "false"},
      {"serialization.last.column.takes.rest", "false"},
      {"textinputformat.record.delimiter", "\n"},
      {"timestamp.formats", ""},
  };
  for (const auto& [key, value] : settings) {
    const auto found = kUnheeded.find(key);
    if (key.starts_with("mapping.") ||
        (found != kUnheeded.end() && AsciiLower(value) != found->second)) {
      Fail(ErrorCode::kNotSupported, "it has the setting {}", key);
    }
  }
}

std::string SerdeSetting(const Properties& settings, std::string_view key,
                         const std::string& otherwise) {
  const auto found = settings.find(key);
  return found == settings.end() || found->second.empty() ? otherwise : found->second;
}

/// Hive takes a number for the byte of that value, and else the first character.
std::string SeparatorByte(const std::string& setting) {
  int8_t number = 0;
  const auto [end, error] =
      std::from_chars(setting.data(), setting.data() + setting.size(), number);
  const char byte = error == std::errc() && *end == '\0' ? static_cast<char>(number) : setting[0];
  if (static_cast<unsigned char>(byte) > 127) {
    Fail(ErrorCode::kNotSupported, "it has a delimiter or an escape character outside ASCII");
  }
  return {byte};
}

FormatOptions DelimitedOptions(std::string_view library, const Properties& settings) {
  FormatOptions options = {{"emptyisnull", "false"},
                           {"skiprows", SerdeSetting(settings, "skip.header.line.count", "0")},
                           {"skipfooter", SerdeSetting(settings, "skip.footer.line.count", "0")}};
  if (library == kOpenCsvSerde) {
    options["delimiter"] = SerdeSetting(settings, "separatorChar", ",").substr(0, 1);
    options["quote"] = SerdeSetting(settings, "quoteChar", "\"").substr(0, 1);
    // It reads with a backslash where it writes with its default, a quote.
    const std::string escape = SerdeSetting(settings, "escapeChar", "\"").substr(0, 1);
    options["escape"] = escape == "\"" ? "\\" : escape;
    return options;
  }
  options["delimiter"] = SeparatorByte(
      SerdeSetting(settings, "field.delim", SerdeSetting(settings, "serialization.format", "1")));
  options["quote"] = "";
  options["escape"] = settings.contains("escape.delim")
                          ? SeparatorByte(SerdeSetting(settings, "escape.delim", "\\"))
                          : "";
  options["encoding"] = SerdeSetting(settings, "serialization.encoding", "UTF-8");
  const auto null = settings.find("serialization.null.format");
  options["nullvalue"] = null == settings.end() ? "\\N" : null->second;
  if (options["nullvalue"].empty()) options["emptyisnull"] = "true";
  return options;
}

bool IsOnlyForWriting(std::string_view option) {
  return option == "serialization.format" || option == "compression" || option == "mergeschema" ||
         option == "maxrecordsperfile" || option.starts_with("parquet.") ||
         option.starts_with("orc.");
}

}  // namespace

FileFolder SerdeFolder(const ThriftValue& descriptor, const Properties& parameters) {
  const ThriftValue& serde = descriptor[storage_field::kSerde];
  const std::string& library = serde[serde_field::kLibrary].text;
  const auto* const known = std::ranges::find(kKnownSerdes, library, &KnownSerde::library);
  if (known == kKnownSerdes.end()) Fail(ErrorCode::kNotSupported, "it uses the SerDe {}", library);
  if (const std::string& input = descriptor[storage_field::kInputFormat].text;
      input != known->input_format) {
    Fail(ErrorCode::kNotSupported, "it uses the input format {}", input);
  }
  if (descriptor[storage_field::kInSubfolders].number != 0) {
    Fail(ErrorCode::kNotSupported, "it is skewed and STORED AS DIRECTORIES");
  }
  // As in Hive, the table's parameters win.
  Properties settings = parameters;
  settings.merge(serde[serde_field::kParameters].ToTextMap());
  CheckSerdeSettings(settings);

  FileFolder folder{descriptor[storage_field::kLocation].text, known->format};
  if (folder.format == FileFormat::kCsv) folder.options = DelimitedOptions(library, settings);
  if (folder.format == FileFormat::kJson) {
    for (const char* key : {"skip.header.line.count", "skip.footer.line.count"}) {
      if (SerdeSetting(settings, key, "0") != "0") {
        Fail(ErrorCode::kNotSupported, "it has the setting {}", key);
      }
    }
  }
  return folder;
}

bool ReadsOnlyText(const ThriftValue& descriptor) {
  return descriptor[storage_field::kSerde][serde_field::kLibrary].text == kOpenCsvSerde;
}

FileFolder DataSourceFolder(const ThriftValue& descriptor, const std::string& provider) {
  static const std::map<std::string_view, FileFormat> kProviders = {
      {"parquet", FileFormat::kParquet},
      {"org.apache.spark.sql.parquet", FileFormat::kParquet},
      {"orc", FileFormat::kOrc},
      {"csv", FileFormat::kCsv},
      {"com.databricks.spark.csv", FileFormat::kCsv},
      {"json", FileFormat::kJson},
  };
  const auto found = kProviders.find(AsciiLower(provider));
  if (found == kProviders.end()) {
    Fail(ErrorCode::kNotSupported, "it uses Spark's data source {}", provider);
  }
  // The descriptor's own location is a placeholder unless Hive can read the table too.
  FileFolder folder{.format = found->second};
  const bool is_text = folder.format == FileFormat::kCsv || folder.format == FileFormat::kJson;
  for (const auto& [key, value] :
       descriptor[storage_field::kSerde][serde_field::kParameters].ToTextMap()) {
    const std::string option = AsciiLower(key);
    if (option == "path") {
      folder.location = value;
    } else if (!IsOnlyForWriting(option)) {
      // The readers of text refuse the options that they do not know.
      if (!is_text) Fail(ErrorCode::kNotSupported, "it has the option {}", key);
      folder.options[option] = value;
    }
  }
  if (folder.format == FileFormat::kCsv) {
    folder.options.emplace("enforceschema", "true");
    // Spark compares a cell with its text for null, empty by default, after removing the quotes.
    const auto null = folder.options.find("nullvalue");
    if (null == folder.options.end() || null->second.empty()) {
      folder.options["quotedemptyisnull"] = "true";
    }
  }
  return folder;
}

}  // namespace tarn::catalog::hive
