#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "metastore/metastore.h"
#include "storage/object_store.h"

namespace tarn::catalog {

/// What decides which files a Hive-style table of a managed catalog may touch.
struct FileTableBounds {
  /// For messages.
  std::string name;
  metastore::TableId id;
  std::string location;
  /// The ids of the dropped tables in whose folders it was created.
  std::vector<std::string> predecessors;
  /// Whether to keep out of a `FindUnknownTableAround` too. It takes a store that reaches above.
  bool looks_around = false;
};

/// The folder, at or above the one with `key`, of an Iceberg table that has never been in a managed
/// catalog.
std::optional<std::string> FindUnknownTableAround(storage::ObjectStore& store,
                                                  metastore::Metastore& metastore,
                                                  const std::string& key);

/// The part of `store` that is in the table's folder, and in no folder that another table or view
/// owns or once owned. All else is `kPermissionDenied`. A walk leaves such files out, and fails at
/// one that lies where the table's rows do. It deletes only what was written through it.
///
/// Its `identity` is the table's alone. The metastore must outlive it.
std::shared_ptr<storage::ObjectStore> ConfineFileTable(std::shared_ptr<storage::ObjectStore> store,
                                                       metastore::Metastore& metastore,
                                                       FileTableBounds bounds);

}  // namespace tarn::catalog
