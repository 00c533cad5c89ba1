#include "engine/table_source.h"

#include <charconv>
#include <utility>

#include "base/error.h"
#include "engine/iceberg_types.h"
#include "engine/pruning.h"
#include "iceberg/manifest/data_file.h"
#include "iceberg/scan/file_filter.h"
#include "iceberg/table_files.h"

namespace tarn::engine {
namespace {

/// Other engines allow a table or a struct without fields. SQL has no such type.
void CheckHasFields(const std::string& table, const iceberg::Schema& schema) {
  if (schema.fields.empty()) {
    Fail(ErrorCode::kNotSupported, "The table {} has no columns. Add one to use it.", table);
  }
  for (const iceberg::FieldPath& path : iceberg::AllFields(schema)) {
    const iceberg::Type& type = path.field->type;
    if (type.kind != iceberg::TypeKind::kStruct || !type.fields.empty()) continue;
    Fail(ErrorCode::kNotSupported,
         "The struct {} of table {} has no fields, which is not supported. Add one, or drop it.",
         path.name, table);
  }
}

std::vector<sql::Field> Columns(const std::string& table, const iceberg::Schema& schema,
                                RowIdentity identity) {
  CheckHasFields(table, schema);
  std::vector<sql::Field> columns = ToSqlFields(schema.fields);
  if (identity == RowIdentity::kAppend) {
    columns.push_back({.name = "_file_index", .type = sql::TypeKind::kBigInt, .nullable = false});
    columns.push_back({.name = "_pos", .type = sql::TypeKind::kBigInt, .nullable = false});
  }
  return columns;
}

}  // namespace

SourceFile ToSourceFile(const iceberg::Table& table, const iceberg::FileScanTask& task) {
  return {.store = table.store().get(),
          .location = task.file->path,
          .size = static_cast<uint64_t>(task.file->file_size_in_bytes),
          .row_count = task.file->record_count,
          .table = &table,
          .task = &task};
}

TableSource::TableSource(iceberg::Table table, const iceberg::Snapshot* snapshot,
                         RowIdentity identity, const iceberg::Schema* schema)
    : FileSource(
          table.name(),
          Columns(table.name(), schema != nullptr ? *schema : table.metadata().schema(), identity)),
      table_(std::move(table)),
      schema_(schema != nullptr ? *schema : table_.metadata().schema()),
      snapshot_(snapshot != nullptr ? std::optional(*snapshot) : std::nullopt) {}

TableSource::TableSource(iceberg::Table table, std::vector<PartialFile> files)
    : TableSource(std::move(table), nullptr) {
  for (PartialFile& partial : files) {
    Remember(std::move(partial.task)).left_out = std::move(partial.left_out);
  }
}

iceberg::FileScanTask TableSource::task(int64_t file_index) const {
  const std::scoped_lock lock(mutex_);
  return entries_.at(file_index).task;
}

iceberg::Expression TableSource::read_filter() const {
  const std::scoped_lock lock(mutex_);
  return scan_count_ == 1 ? static_filter_ : iceberg::Expression::True();
}

const iceberg::Schema* TableSource::schema() const { return &schema_; }

std::vector<const SourceFile*> TableSource::SelectFiles(const iceberg::Expression& filter,
                                                        const Cancellation* cancellation) {
  std::vector<const SourceFile*> selected;
  if (snapshot_) {
    auto tasks =
        iceberg::PlanScan(table_, &*snapshot_, IsPruningOn() ? filter : iceberg::Expression::True(),
                          cancellation, &schema_);
    const std::scoped_lock lock(mutex_);
    for (iceberg::FileScanTask& task : tasks) {
      if (!left_out_.contains(task.file->path)) selected.push_back(&Remember(std::move(task)));
    }
  } else {
    for (const Entry& entry : entries_) selected.push_back(&entry.file);
    NarrowFiles(filter, selected);
  }
  return selected;
}

void TableSource::NarrowFiles(const iceberg::Expression& filter,
                              std::vector<const SourceFile*>& files) const {
  if (!IsPruningOn()) return;
  const iceberg::FileFilter file_filter(table_.metadata(), filter, &schema_);
  std::erase_if(files,
                [&](const SourceFile* file) { return !file_filter.MightMatch(*file->task->file); });
}

const SourceFile& TableSource::file(int64_t index) const {
  const std::scoped_lock lock(mutex_);
  return entries_.at(index).file;
}

void TableSource::OnScan() {
  const std::scoped_lock lock(mutex_);
  ++scan_count_;
}

void TableSource::OnStaticFilter(const iceberg::Expression& filter) {
  const std::scoped_lock lock(mutex_);
  static_filter_ = filter;
}

FileTotals TableSource::totals() const {
  FileTotals all;
  if (!snapshot_) {
    all.files = std::ssize(entries_);
    return all;
  }
  const auto manifests = iceberg::ReadManifestList(table_, &*snapshot_);
  for (const iceberg::ManifestFile& manifest : *manifests) {
    if (manifest.content != iceberg::ManifestContent::kData) continue;
    all.files += int64_t{manifest.added_files} + manifest.existing_files;
  }
  // To add up the sizes would take the manifests that a filter spares.
  if (const auto size = snapshot_->summary.find("total-files-size");
      size != snapshot_->summary.end()) {
    std::from_chars(size->second.data(), size->second.data() + size->second.size(), all.bytes);
  }
  return all;
}

SourceFile& TableSource::Remember(iceberg::FileScanTask task) {
  if (auto known = by_location_.find(task.file->path); known != by_location_.end()) {
    return *known->second;
  }
  const int64_t index = std::ssize(entries_);
  Entry& entry = entries_.emplace_back(SourceFile{}, std::move(task));
  entry.file = ToSourceFile(table_, entry.task);
  entry.file.index = index;
  by_location_.emplace(entry.file.location, &entry.file);
  return entry.file;
}

}  // namespace tarn::engine
