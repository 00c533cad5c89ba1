#include "query/hive/formats.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "files/format.h"

namespace tarn::query {
namespace {

using catalog::FileFormat;

constexpr auto kTableFormats =
    std::to_array<std::pair<std::string_view, FileFormat>>({{"parquet", FileFormat::kParquet},
                                                            {"orc", FileFormat::kOrc},
                                                            {"csv", FileFormat::kCsv},
                                                            {"json", FileFormat::kJson}});

constexpr auto kTrinoOptions = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"csv_separator", "delimiter"},
     {"csv_quote", "quote"},
     {"csv_escape", "escape"},
     {"null_format", "nullvalue"},
     {"skip_header_line_count", "skiprows"}});

}  // namespace

FileFormat ParseTableFormat(std::string_view name) {
  if (name.empty()) return FileFormat::kParquet;
  for (const auto& [known, format] : kTableFormats) {
    if (known == name) return format;
  }
  Fail(ErrorCode::kNotSupported,
       "The format {:.40} is not supported. Use PARQUET, ORC, CSV or JSON.", AsciiUpper(name));
}

catalog::FileFolder FolderOf(const sql::ast::CreateTable& create) {
  catalog::FileFolder folder{create.location, ParseTableFormat(create.storage.format)};
  for (const auto& [key, value] : create.storage.options) {
    const auto* trino =
        std::ranges::find(kTrinoOptions, key, [](const auto& names) { return names.first; });
    if (trino != kTrinoOptions.end() && folder.format != FileFormat::kCsv) {
      Fail(ErrorCode::kInvalidArgument, "The property {} needs format = 'CSV'.", key);
    }
    if (!folder.options.emplace(trino != kTrinoOptions.end() ? trino->second : key, value).second) {
      Fail(ErrorCode::kInvalidArgument, "The option {} is given twice, under two names.", key);
    }
  }
  // With no file, this only checks the options.
  if (!folder.options.empty())
    files::ReaderFor(folder.format).Infer({}, {.format = folder.options});
  return folder;
}

std::string_view TableFormatName(FileFormat format) {
  for (const auto& [name, known] : kTableFormats) {
    if (known == format) return name;
  }
  Fail(ErrorCode::kInternal, "A table has a format that is not for tables.");
}

}  // namespace tarn::query
