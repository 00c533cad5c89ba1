#pragma once

#include <string>

#include "catalog/catalog.h"

namespace tarn::catalog {

/// A further base for a `Catalog` that can take over commits which were made in another.
class AdvancingCatalog {
 public:
  virtual ~AdvancingCatalog() = default;

  /// Like `RegisterTable` over `seen`, but fails with `kConflict` if that has had a commit since it
  /// was loaded, or is gone. **For admins only.**
  virtual void AdvanceTable(const NamedTable& seen, const std::string& metadata_location) = 0;
};

}  // namespace tarn::catalog
