#include "query/plain_files/file_relation.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "files/sources.h"
#include "files/text/options.h"

namespace tarn::query {
namespace {

using catalog::FileFormat;

struct RelationFormat {
  std::string_view name;
  /// Empty for one of Spark's that cannot be read.
  std::optional<FileFormat> format;
};

constexpr auto kRelationFormats = std::to_array<RelationFormat>({{"parquet", FileFormat::kParquet},
                                                                 {"orc", FileFormat::kOrc},
                                                                 {"csv", FileFormat::kCsv},
                                                                 {"json", FileFormat::kJson},
                                                                 {"xlsx", FileFormat::kXlsx},
                                                                 {"avro"},
                                                                 {"text"},
                                                                 {"xml"},
                                                                 {"binaryfile"},
                                                                 {"delta"}});

const RelationFormat* RelationFormatOf(const sql::ast::Name& name) {
  if (name.parts.size() != 2) return nullptr;
  const auto* found =
      std::ranges::find(kRelationFormats, AsciiLower(name.parts[0]), &RelationFormat::name);
  return found == kRelationFormats.end() ? nullptr : found;
}

}  // namespace

bool SurelyNamesFiles(const sql::ast::TableName& table) {
  const std::string& last = table.name.parts.back();
  if (RelationFormatOf(table.name) != nullptr) {
    return !table.options.empty() || last.starts_with('/') || last.find(":/") != last.npos;
  }
  if (table.options.empty()) return false;
  Fail(ErrorCode::kNotSupported, "WITH options on a table is not supported. They are for files.");
}

std::shared_ptr<engine::Source> OpenFileRelation(const Context& context,
                                                 const sql::ast::TableName& table) {
  const RelationFormat* named = RelationFormatOf(table.name);
  if (named == nullptr) return nullptr;
  if (!named->format) {
    Fail(ErrorCode::kNotSupported,
         "Reading {} files is not supported. The formats are parquet, orc, csv, json and xlsx.",
         named->name);
  }
  const std::string& location = table.name.parts[1];
  const auto store = context.catalogs.StoreFor(files::GlobRoot(location));

  files::ReadOptions options{.format = table.options,
                             .time_zone = context.environment.time_zone,
                             .cancellation = context.control.cancellation};
  const auto take_flag = [&](const std::string& key) {
    const bool is_set = files::FlagOption(options.format, key).value_or(false);
    options.format.erase(key);
    return is_set;
  };
  // A sheet has no defaults to go by.
  options.detect = take_flag("detect") || named->format == FileFormat::kXlsx;
  const files::ListOptions listing{.recursive = take_flag("recursivefilelookup"),
                                   .cancellation = context.control.cancellation};
  std::vector<files::ListedFile> found = files::FindFiles(store, location, listing);
  if (listing.recursive) {
    // As in Spark, folders then give no columns.
    for (files::ListedFile& file : found) file.folders.clear();
  }
  return files::OpenFileSource(location, *named->format, std::move(found), std::move(options));
}

}  // namespace tarn::query
