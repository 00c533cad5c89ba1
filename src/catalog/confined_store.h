#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "catalog/reach.h"
#include "storage/object_store.h"

namespace tarn::catalog {

/// What one table may do with files. The checks throw to refuse, and must be thread-safe.
struct Confinement {
  std::function<void(std::string_view location)> check_read;
  std::function<void(std::string_view location)> check_change;
  /// Differs wherever `check_read` may.
  std::string identity;
};

std::shared_ptr<storage::ObjectStore> Confine(std::shared_ptr<storage::ObjectStore> store,
                                              Confinement confinement);

/// The part of `store` that is within `reach`.
///
/// Its `identity` is the table's alone. Every cache is keyed by that, so none can give one table
/// what was read for another, and what a table finds in a cache has passed this check.
std::shared_ptr<storage::ObjectStore> Confine(std::shared_ptr<storage::ObjectStore> store,
                                              const std::shared_ptr<Reach>& reach);

}  // namespace tarn::catalog
