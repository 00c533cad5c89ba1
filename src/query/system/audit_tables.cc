#include "query/system/audit_tables.h"

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

#include "base/text.h"
#include "engine/embedded/spill_folder.h"
#include "engine/iceberg_types.h"
#include "engine/rows.h"
#include "iceberg/write/parquet_file.h"
#include "query/system/system_catalog.h"
#include "storage/folder_store.h"

namespace tarn::query {
namespace {

using metastore::AuditEntry;
using metastore::AuditLayout;
using Type = metastore::AuditColumn::Type;

constexpr iceberg::FieldId kTimeField{1};

/// Both ends are in it.
struct TimeRange {
  bool Covers(const TimeRange& other) const { return first <= other.first && other.last <= last; }

  int64_t first = INT64_MIN;
  int64_t last = INT64_MAX;
};

/// Takes what the conditions that must all hold say about the time.
void NarrowTimes(const iceberg::Expression& filter, TimeRange& range) {
  using enum iceberg::Expression::Op;
  const auto op = filter.op();
  if (op == kAnd) {
    for (const iceberg::Expression& operand : filter.operands()) NarrowTimes(operand, range);
  }
  const bool from = op == kGreater || op == kGreaterOrEqual || op == kEqual;
  const bool to = op == kLess || op == kLessOrEqual || op == kEqual;
  if (!(from || to) || filter.field() != kTimeField) return;
  const int64_t time = std::get<int64_t>(filter.values().front());
  if (from) range.first = std::max(range.first, time);
  if (to) range.last = std::min(range.last, time);
}

sql::DataType ToSqlType(Type type) {
  using enum sql::TypeKind;
  if (type == Type::kText) return kString;
  return type == Type::kFlag ? kBoolean : kTimestamp;
}

engine::Row ToRow(const AuditLayout& table, AuditEntry entry) {
  engine::Row row;
  row.reserve(entry.values.size() + 2);
  row.emplace_back(entry.key.time);
  for (size_t i = 0; i < table.columns.size(); ++i) {
    std::string& value = entry.values[i];
    engine::Cell& cell = row.emplace_back();
    if (table.columns[i].type == Type::kFlag) {
      cell = value == "1";
    } else if (table.columns[i].type == Type::kTime) {
      cell = int64_t{std::stoll(value)};
    } else if (!value.empty()) {
      cell = std::move(value);
    }
  }
  row.emplace_back(entry.count);
  return row;
}

class AuditSource final : public engine::FileSource {
 public:
  AuditSource(metastore::AuditStore store, const AuditLayout& table, int64_t end_micros,
              std::string spill_folder)
      : FileSource(fmt::format("{}.{}.{}", kSystemCatalog, kAuditDatabase, table.name),
                   AuditColumns(table)),
        store_(store),
        table_(table),
        end_micros_(end_micros),
        spill_folder_(std::move(spill_folder)),
        schema_{.fields = engine::ToIcebergFields(columns())} {
    iceberg::AssignFreshIds(schema_.fields, iceberg::FieldId{0});
  }

  const iceberg::Schema* schema() const override { return &schema_; }

  std::vector<const engine::SourceFile*> SelectFiles(const iceberg::Expression& filter,
                                                     const Cancellation* cancellation) override {
    TimeRange range{.last = end_micros_ - 1};
    NarrowTimes(filter, range);
    const std::scoped_lock lock(mutex_);
    const auto known =
        std::ranges::find_if(copies_, [&](const Copy& copy) { return copy.range.Covers(range); });
    const Copy& copy =
        known != copies_.end() ? *known : copies_.emplace_back(range, Write(range, cancellation));
    if (copy.file.row_count == 0) return {};
    return {&copy.file};
  }

  const engine::SourceFile& file(int64_t index) const override {
    const std::scoped_lock lock(mutex_);
    return copies_.at(index).file;
  }

 private:
  struct Copy {
    TimeRange range;
    engine::SourceFile file;
  };

  engine::SourceFile Write(const TimeRange& range, const Cancellation* cancellation) {
    constexpr size_t kPageRows = 8192;
    if (!folder_) folder_.emplace(spill_folder_);
    const std::string path = fmt::format("{}/{}.parquet", folder_->path(), copies_.size());
    const iceberg::Properties properties;
    const std::vector<iceberg::LeafColumn> leaves = iceberg::LeafColumns(schema_, properties);
    iceberg::ParquetFile file(*files_, path, schema_, leaves, iceberg::WriteProperties(properties));
    // No id is negative.
    for (metastore::AuditKey after{range.first, -1};;) {
      if (cancellation != nullptr) cancellation->ThrowIfCancelled();
      std::vector<AuditEntry> page = store_.Read(table_.log, after, range.last, kPageRows);
      if (page.empty()) break;
      after = page.back().key;
      engine::BatchBuilder builder(columns());
      for (AuditEntry& entry : page) builder.Append(ToRow(table_, std::move(entry)));
      file.WriteRowGroup(std::array{builder.Finish()});
    }
    const iceberg::DataFile written = file.Finish();
    return {.index = std::ssize(copies_),
            .store = files_.get(),
            .location = path,
            .size = static_cast<uint64_t>(written.file_size_in_bytes),
            .row_count = written.record_count};
  }

  metastore::AuditStore store_;
  const AuditLayout& table_;
  const int64_t end_micros_;
  const std::string spill_folder_;
  iceberg::Schema schema_;
  const std::shared_ptr<storage::ObjectStore> files_ = storage::OpenFolderStore();

  mutable std::mutex mutex_;
  std::optional<engine::SpillFolder> folder_;
  std::deque<Copy> copies_;
};

}  // namespace

const AuditLayout* FindAuditTable(std::string_view catalog, std::string_view database,
                                  std::string_view table) {
  if (!SameName(catalog, kSystemCatalog) || !SameName(database, kAuditDatabase)) return nullptr;
  for (const AuditLayout& layout : metastore::AuditLayouts()) {
    if (SameName(table, layout.name)) return &layout;
  }
  return nullptr;
}

std::vector<sql::Field> AuditColumns(const AuditLayout& table) {
  std::vector<sql::Field> columns = {{"event_time", sql::TypeKind::kTimestamp}};
  for (const auto& [name, type] : table.columns) {
    columns.push_back({std::string(name), ToSqlType(type)});
  }
  columns.push_back({"event_count", sql::TypeKind::kBigInt});
  return columns;
}

std::shared_ptr<engine::Source> OpenAuditTable(metastore::AuditStore store,
                                               const AuditLayout& table, int64_t end_micros,
                                               std::string spill_folder) {
  return std::make_shared<AuditSource>(store, table, end_micros, std::move(spill_folder));
}

}  // namespace tarn::query
