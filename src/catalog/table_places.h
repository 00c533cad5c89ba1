#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metastore/metastore.h"
#include "storage/object_store.h"

namespace tarn::catalog {

/// Tells plain files from those of tables, in and around one folder. All places are spelt like a
/// `PlaceKey`. Not thread-safe.
///
/// A file is a table's if a table has adopted it, or if it lies
/// - in a folder that a table or a view owns or once owned,
/// - in a managed catalog's folder that is named like a table's, whose commit may be yet to come,
/// - where an outside catalog keeps its tables, or
/// - in any folder that has Iceberg's `metadata/*.metadata.json`.
class TablePlaces {
 public:
  /// `store` is where it looks for metadata. The metastore must outlive this.
  TablePlaces(metastore::Metastore& metastore, std::shared_ptr<storage::ObjectStore> store,
              std::string root);

  /// Asks the metastore again.
  void Refresh();
  /// Takes note of all the files in `folder`, which then need not be searched.
  void Learn(const std::string& folder, std::span<const std::string> files);

  /// Whether the file or folder is a table's. May list folders on the way to it.
  bool Holds(std::string_view key);
  /// Whether a Hive-style table with a location of its own reads the files directly in `folder`.
  bool FeedsHiveTable(std::string_view folder) const;
  /// Whether a managed catalog's warehouse is `folder`, or is in it.
  bool HoldsWarehouse(std::string_view folder) const;

 private:
  using Keys = std::set<std::string, std::less<>>;

  metastore::Metastore& metastore_;
  const std::shared_ptr<storage::ObjectStore> store_;
  const std::string root_;

  /// Files and folders. It only grows.
  Keys taken_;
  Keys managed_roots_;
  Keys warehouses_;
  Keys hive_folders_;
  /// Folders whose own metadata has been looked for, and those known with all that is under them.
  Keys searched_;
  Keys listed_;
};

/// The folder that holds the file or folder with `key`.
std::string_view ParentKey(std::string_view key);

/// `folder` and all that hold it, from the bucket or the file system's root down.
std::vector<std::string> FoldersDownTo(std::string_view folder);

/// `folder` without the `key=value` folders at its end, but no shorter than `root`.
std::string_view WithoutPartitions(std::string_view folder, std::string_view root);

/// Whether the file is named as the metadata of an Iceberg table is.
bool IsMetadataKey(std::string_view key);

/// Whether `folder` has a `metadata/*.metadata.json`, as an Iceberg table of any catalog does.
/// False if the keys of `store` may not list that.
bool HasIcebergMetadata(storage::ObjectStore& store, const std::string& folder);

}  // namespace tarn::catalog
