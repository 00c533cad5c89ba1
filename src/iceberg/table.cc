#include "iceberg/table.h"

#include <utility>

#include "base/error.h"
#include "iceberg/metadata_keeper.h"
#include "iceberg/table_files.h"

namespace tarn::iceberg {

Table::Table(TableAccess access, std::shared_ptr<const TableMetadata> metadata,
             std::optional<std::string> metadata_location)
    : access_(std::move(access)),
      metadata_(std::move(metadata)),
      metadata_location_(std::move(metadata_location)) {}

Table Table::Load(TableAccess access, std::string metadata_location) {
  auto metadata = ReadMetadata(access, metadata_location);
  return {std::move(access), std::move(metadata), std::move(metadata_location)};
}

Table Table::Stage(TableAccess access, TableMetadata metadata) {
  return {std::move(access), std::make_shared<const TableMetadata>(std::move(metadata)), {}};
}

Table Table::Reload() const {
  std::optional<Table> current;
  if (MetadataKeeper* keeper = access_.pointer->keeper()) {
    current = keeper->Current(*this);
  } else if (const std::optional<std::string> location = access_.pointer->Load()) {
    if (location == metadata_location_) return *this;
    current = Load(access_, *location);
  }
  if (!current) Fail(ErrorCode::kTableNotFound, "The table {} has been dropped.", name());
  if (current->metadata().uuid != metadata().uuid) {
    Fail(ErrorCode::kTableNotFound,
         "The table {} has been dropped, and another has been created under its name.", name());
  }
  return *std::move(current);
}

}  // namespace tarn::iceberg
