#include "catalog/schema_only.h"

#include <utility>

#include "base/error.h"
#include "iceberg/evolution/layout_update.h"
#include "storage/object_store.h"

namespace tarn::catalog {
namespace {

// NOLINTNEXTLINE(misc-multiple-inheritance): both bases are interfaces.
class NoIcebergFiles final : public storage::ObjectStore, public iceberg::TablePointer {
 public:
  explicit NoIcebergFiles(std::string name) : name_(std::move(name)) {}

  std::string Read(std::string_view) override { Refuse(); }
  void ReadRange(std::string_view, uint64_t, std::span<char>) override { Refuse(); }
  std::optional<storage::ObjectInfo> Stat(std::string_view) override { Refuse(); }
  std::unique_ptr<storage::ObjectWriter> Create(std::string_view) override { Refuse(); }
  void Walk(std::string_view, const Visitor&) override { Refuse(); }
  std::vector<storage::DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<storage::DeleteFailure> failures;
    for (const std::string& location : locations) {
      failures.push_back({location, ErrorCode::kNotSupported, name_ + " is not an Iceberg table."});
    }
    return failures;
  }
  std::string identity() const override { return "nowhere"; }

  std::optional<std::string> Load() override { Refuse(); }
  iceberg::SwapOutcome Swap(const std::optional<std::string>&, const std::string&) override {
    Refuse();
  }

 private:
  [[noreturn]] void Refuse() const { FailOnFileTable(name_, "do this with it"); }

  const std::string name_;
};

}  // namespace

iceberg::TableMetadata FileTableMetadata(const FileTable& files,
                                         std::vector<iceberg::Field> columns,
                                         iceberg::Properties properties) {
  iceberg::Layout layout;
  for (const iceberg::Field& column : std::span(columns).last(files.partition_columns)) {
    layout.partitioning.push_back({{column.name}});
  }
  iceberg::TableMetadata metadata =
      iceberg::NewTableMetadata(files.location, std::move(columns), {});
  iceberg::SetFirstLayout(metadata, layout);
  metadata.properties = std::move(properties);
  return metadata;
}

iceberg::Table SchemaOnlyTable(std::string name, iceberg::TableMetadata metadata) {
  const auto nothing = std::make_shared<NoIcebergFiles>(name);
  return iceberg::Table::Stage({.name = std::move(name),
                                .store = nothing,
                                .pointer = nothing,
                                .cache = std::make_shared<iceberg::MetadataCache>()},
                               std::move(metadata));
}

void FailOnFileTable(std::string_view name, std::string_view what) {
  Fail(ErrorCode::kNotSupported,
       "{} is a Hive-style table of plain files, so you cannot {}. Copy it into an Iceberg table "
       "for that.",
       name, what);
}

}  // namespace tarn::catalog
