#include "catalog/managed_pointer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "catalog/name_error.h"

namespace tarn::catalog {
namespace {

using iceberg::SwapOutcome;
using metastore::PointerWrite;
using metastore::WriteOutcome;

class ManagedPointer final : public iceberg::TablePointer {
 public:
  ManagedPointer(metastore::Metastore& metastore, PointerWrite write)
      : metastore_(metastore), write_(std::move(write)) {}

  std::optional<std::string> Load() override {
    std::optional<metastore::TablePointer> table = metastore_.FindTable(write_.table.id);
    if (!table) return std::nullopt;
    return std::move(table->metadata_location);
  }

  SwapOutcome Swap(const std::optional<std::string>& seen, const std::string& next) override {
    return SwapPointers(metastore_, {Move(seen, next)});
  }

  SwapOutcome SwapWithSchema(const std::optional<std::string>& seen, const std::string& next,
                             const iceberg::Schema& schema) override {
    PointerWrite write = Move(seen, next);
    write.columns = ColumnNames(schema);
    return SwapPointers(metastore_, {write});
  }

  const PointerWrite& write() const { return write_; }

 private:
  PointerWrite Move(const std::optional<std::string>& seen, const std::string& next) const {
    PointerWrite write = seen == write_.seen ? write_ : PointerWrite{write_.table, seen};
    write.table.metadata_location = next;
    write.outside_files = write_.outside_files;
    return write;
  }

  metastore::Metastore& metastore_;
  const PointerWrite write_;
};

}  // namespace

std::vector<metastore::ColumnName> ColumnNames(const iceberg::Schema& schema) {
  std::vector<metastore::ColumnName> columns;
  columns.reserve(schema.fields.size());
  for (const iceberg::Field& field : schema.fields)
    columns.push_back({Value(field.id), field.name});
  return columns;
}

std::vector<metastore::ColumnName> AllColumnNames(const iceberg::TableMetadata& table) {
  std::set<std::pair<int32_t, std::string>> seen;
  std::vector<metastore::ColumnName> columns;
  for (const iceberg::Schema& schema : table.schemas) {
    for (metastore::ColumnName& column : ColumnNames(schema)) {
      if (seen.emplace(column.id, column.name).second) columns.push_back(std::move(column));
    }
  }
  return columns;
}

void CheckUnowned(metastore::Metastore& metastore, const PointerWrite& write) {
  const std::optional<metastore::Ownership> rival = metastore.FindRival(write);
  if (!rival) return;
  const metastore::TablePointer& owner = rival->owner;
  Fail(ErrorCode::kInUse,
       "The {} {}.{}.{} already has the {}. Two owners would lose each other's commits and delete "
       "each other's files.",
       KindName(owner.kind), rival->catalog_name, owner.database_name, owner.name,
       rival->folder.empty() ? "UUID " + owner.uuid
                             : fmt::format("location {}, which that of {} would overlap",
                                           rival->folder, write.table.name));
}

SwapOutcome SwapPointers(metastore::Metastore& metastore, const std::vector<PointerWrite>& writes) {
  switch (metastore.WriteTables(writes)) {
    case WriteOutcome::kWritten:
      return SwapOutcome::kSwapped;
    case WriteOutcome::kLostRace:
      return SwapOutcome::kLostRace;
    case WriteOutcome::kUnknown:
      return SwapOutcome::kUnknown;
    case WriteOutcome::kOwned:
      for (const PointerWrite& write : writes) CheckUnowned(metastore, write);
      Fail(ErrorCode::kInUse,
           "Nothing was changed: two tables or views asked for the same UUID, or for locations "
           "that overlap.");
    case WriteOutcome::kParentGone:
      break;
  }
  const metastore::TablePointer& table =
      std::ranges::find_if(writes, [](const PointerWrite& write) { return !write.seen; })->table;
  throw NameError(ErrorCode::kDatabaseNotFound,
                  fmt::format("The {} {}.{} was not created: its database has been dropped.",
                              KindName(table.kind), table.database_name, table.name),
                  table.database_name);
}

std::shared_ptr<iceberg::TablePointer> OpenManagedPointer(metastore::Metastore& metastore,
                                                          PointerWrite write) {
  return std::make_shared<ManagedPointer>(metastore, std::move(write));
}

const PointerWrite& WriteOf(const iceberg::TablePointer& pointer) {
  return dynamic_cast<const ManagedPointer&>(pointer).write();
}

}  // namespace tarn::catalog
