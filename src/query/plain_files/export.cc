// COPY … TO and INSERT OVERWRITE DIRECTORY.

#include <arrow/record_batch.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/text.h"
#include "catalog/locations.h"
#include "files/arrow_io.h"
#include "files/folder_writer.h"
#include "files/listing.h"
#include "query/hive/formats.h"
#include "query/planner.h"
#include "query/views.h"
#include "query/write_rows.h"
#include "query/writes.h"
#include "storage/location.h"

namespace tarn::query {
namespace {

using sql::ast::Export;

/// An ending of a file's name, and what it stands for.
using Extension = std::pair<std::string_view, std::string_view>;

constexpr auto kExportFormats = std::to_array<Extension>({{".parquet", "parquet"},
                                                          {".parq", "parquet"},
                                                          {".orc", "orc"},
                                                          {".csv", "csv"},
                                                          {".tsv", "csv"},
                                                          {".json", "json"},
                                                          {".jsonl", "json"},
                                                          {".ndjson", "json"}});
constexpr auto kExportCodecs =
    std::to_array<Extension>({{".gz", "gzip"}, {".zst", "zstd"}, {".bz2", "bzip2"}});

/// Removes it from `name`. Empty if that has none of them.
Extension TakeExtension(std::string& name, std::span<const Extension> extensions) {
  for (const Extension& extension : extensions) {
    if (!name.ends_with(extension.first)) continue;
    name.resize(name.size() - extension.first.size());
    return extension;
  }
  return {};
}

struct ExportTarget {
  catalog::FileTable files;
  bool is_one_file = false;
};

/// Without a store.
ExportTarget ExportTargetOf(const Export& statement) {
  ExportTarget target;
  catalog::FileTable& files = target.files;
  files.location = catalog::Absolute(statement.location);
  files.options = statement.options;
  files.partition_columns = statement.partition_by.size();
  if (statement.mode == Export::Mode::kDirectory) {
    files.format = ParseTableFormat(statement.format);
    if (files.format == catalog::FileFormat::kCsv && !files.options.contains("escape")) {
      files.options.emplace("unambiguous", "true");
    }
    return target;
  }
  std::string name = AsciiLower(storage::FileName(statement.location));
  const std::string_view codec = TakeExtension(name, kExportCodecs).second;
  const auto [extension, format] = TakeExtension(name, kExportFormats);
  if (statement.format.empty() && format.empty() && name.find('.') != name.npos) {
    Fail(ErrorCode::kInvalidArgument,
         "The name {} tells no format. End it in .parquet, .orc, .csv, .tsv or .json for one file, "
         "or in a slash for a folder.",
         storage::FileName(statement.location));
  }
  files.format = ParseTableFormat(statement.format.empty() ? format : statement.format);
  target.is_one_file = storage::FileName(statement.location).find('.') != std::string::npos;
  if (target.is_one_file &&
      (files.partition_columns > 0 || statement.mode == Export::Mode::kAppend)) {
    Fail(ErrorCode::kInvalidArgument,
         "PARTITION_BY and APPEND need a folder, but {} names one file. End it in a slash.",
         statement.location);
  }
  const bool is_csv = files.format == catalog::FileFormat::kCsv;
  if (!codec.empty()) {
    if (!is_csv && files.format != catalog::FileFormat::kJson) {
      Fail(ErrorCode::kInvalidArgument,
           "Parquet and ORC are compressed inside. Shorten the name, and use COMPRESSION.");
    }
    files.options.emplace("compression", codec);
  }
  if (is_csv) files.options.emplace("header", "true");
  // RFC 4180 doubles a quote, where Spark puts a backslash.
  if (is_csv && files.options.emplace("escape", "").second) {
    files.options.emplace("unambiguous", "true");
  }
  if (is_csv && extension == ".tsv" && !files.options.contains("sep")) {
    files.options.emplace("delimiter", "\t");
  }
  return target;
}

/// Fails unless the statement may write beside, or in place of, what is there. Returns the files to
/// delete afterwards.
std::vector<std::string> FilesToReplace(const Export& statement, const ExportTarget& target) {
  storage::ObjectStore& store = *target.files.store;
  const std::string& location = target.files.location;
  const bool is_file = !storage::FileName(storage::ParseLocation(location).path).empty() &&
                       store.Stat(location).has_value();
  if (is_file && !target.is_one_file) {
    Fail(ErrorCode::kAlreadyExists, "{} is a file, and not a folder.", location);
  }
  if (is_file && statement.mode == Export::Mode::kCreate) {
    Fail(ErrorCode::kAlreadyExists, "{} already exists. Add the option OVERWRITE to replace it.",
         location);
  }
  if (is_file || statement.mode == Export::Mode::kAppend) return {};

  const size_t start = storage::JoinLocation(location, "").size();
  std::vector<std::string> old;
  for (storage::ObjectInfo& object : store.List(location)) {
    if (target.is_one_file) {
      Fail(ErrorCode::kAlreadyExists, "{} is a folder. End it in a slash to write into it.",
           location);
    }
    std::string_view path = std::string_view(object.location).substr(start);
    for (size_t slash = path.find('/'); slash != path.npos; slash = path.find('/')) {
      if (path.find('=') > slash) {
        Fail(ErrorCode::kAlreadyExists,
             "{} holds the folder {}, which is not a partition. An export replaces no such folder: "
             "choose another location.",
             location, path.substr(0, slash));
      }
      path.remove_prefix(slash + 1);
    }
    // Markers, and what other writers have not finished.
    if (!path.starts_with('_') && !path.starts_with('.')) old.push_back(std::move(object.location));
  }
  if (!old.empty() && statement.mode == Export::Mode::kCreate) {
    Fail(ErrorCode::kAlreadyExists, "{} already holds files. Add the option OVERWRITE or APPEND.",
         location);
  }
  return old;
}

/// The places of all `columns`, with those that `partition_by` names last.
std::vector<int> ExportOrder(const std::vector<sql::Field>& columns,
                             const std::vector<std::string>& partition_by) {
  std::vector<int> order(columns.size());
  std::iota(order.begin(), order.end(), 0);
  auto rest = order.end();
  for (const std::string& name : partition_by) {
    const auto found =
        std::find_if(order.begin(), rest, [&](int i) { return SameName(columns[i].name, name); });
    if (found == rest) {
      Fail(ErrorCode::kColumnNotFound,
           "PARTITION_BY names {} twice, or the query has no such column.", name);
    }
    std::rotate(found, found + 1, order.end());
    --rest;
  }
  if (rest == order.begin()) {
    Fail(ErrorCode::kInvalidArgument, "PARTITION_BY must leave a column for the files.");
  }
  return order;
}

}  // namespace

Result Run(const Context& context, const Export& statement) {
  if (files::GlobRoot(statement.location) != statement.location) {
    Fail(ErrorCode::kInvalidArgument, "The location of an export takes no wildcards.");
  }
  ExportTarget target = ExportTargetOf(statement);
  target.files.store = context.catalogs.StoreFor(statement.location, access::FileUse::kExport);
  const std::vector<std::string> old = FilesToReplace(statement, target);

  engine::Plan plan = Planner(context).Query(*statement.query);
  const std::vector<int> order = ExportOrder(plan.columns, statement.partition_by);
  std::vector<sql::Field> columns;
  columns.reserve(order.size());
  for (const int i : order) columns.push_back(plan.columns[i]);
  files::WriteOptions options{WriteOptionsOf(context)};
  options.single_file = target.is_one_file;
  options.write_empty_file = statement.mode != Export::Mode::kAppend;
  files::FolderWriter writer(target.files, AllNullable(std::move(columns)), std::move(options));

  int64_t count = 0;
  const auto rows = context.engine.Run(std::move(plan), context.control);
  while (const auto batch = rows->Next()) {
    writer.Write(*files::Must(batch->SelectColumns(order)));
    count += batch->num_rows();
  }
  writer.Finish();

  if (const auto failures = target.files.store->Delete(old); !failures.empty()) {
    Fail(failures.front().code,
         "The new files are written, but {} of the old ones remain beside them, so rows may show "
         "twice. Run the statement again. {}",
         failures.size(), failures.front().message);
  }
  return {.affected_rows = count};
}

}  // namespace tarn::query
