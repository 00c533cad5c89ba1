#pragma once

#include <functional>
#include <memory>
#include <string>

#include "catalog/outside/link.h"
#include "iceberg/table.h"

namespace tarn::catalog {

struct OutsidePointerParts {
  std::shared_ptr<OutsideLink> link;
  /// As the catalog spells them.
  std::string database;
  std::string table;
  /// All but the pointer.
  iceberg::TableAccess access;
  /// Throws unless Tarn may commit this metadata.
  std::function<void(const iceberg::TableMetadata&)> check_commit;
};

/// The pointer of a table that an outside catalog keeps, or is to keep. It goes by the name, so a
/// table that has been renamed counts as dropped.
std::shared_ptr<iceberg::TablePointer> OpenOutsidePointer(OutsidePointerParts parts);

}  // namespace tarn::catalog
