#pragma once

#include <memory>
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
};

/// The part of `store` that is in the table's folder, and in no folder that another table or view
/// owns or once owned. All else is `kPermissionDenied`. A walk leaves such files out, and fails at
/// one that lies where the table's rows do. It deletes only what was written through it.
///
/// Its `identity` is the table's alone. The metastore must outlive it.
std::shared_ptr<storage::ObjectStore> ConfineFileTable(std::shared_ptr<storage::ObjectStore> store,
                                                       metastore::Metastore& metastore,
                                                       FileTableBounds bounds);

}  // namespace tarn::catalog
