#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/store_cache.h"

namespace tarn::metastore {
class Metastore;
struct Resource;
}  // namespace tarn::metastore

namespace tarn::catalog {

class OutsideLink;

/// The catalog and the database that a new metastore has, and in which a session starts.
constexpr std::string_view kDefaultCatalog = "lakehouse";
constexpr std::string_view kDefaultDatabase = "default";

/// A table or a view, with the name of its catalog.
struct Owner {
  std::string catalog;
  Entry entry;
};

/// All the catalogs of a metastore. Thread-safe; every call sees what other processes have changed.
class Catalogs {
 public:
  /// Gives a new metastore the default catalog, stored in `default_warehouse`. The metastore must
  /// outlive this, and all catalogs and tables that come from it.
  Catalogs(metastore::Metastore& metastore, const std::string& default_warehouse);

  /// Their names, sorted without regard to case.
  std::vector<std::string> List();

  /// Null if there is none. The result keeps the settings that it has now: hold it for a statement.
  /// An outside catalog is not contacted until it is asked something.
  std::shared_ptr<Catalog> Find(std::string_view name);

  /// Like `Find`, but fails with `kCatalogNotFound` and the nearest name.
  std::shared_ptr<Catalog> Load(std::string_view name);

  /// The store for any location: that of the catalog with the nearest warehouse in the same bucket,
  /// or else one with the platform's own credentials, or the local file system.
  std::shared_ptr<storage::ObjectStore> CatalogStoreFor(std::string_view location);

  /// The same, unless a Bucket around `location` has keys or an endpoint. It checks no rights.
  std::shared_ptr<storage::ObjectStore> StoreFor(std::string_view location);

  metastore::Metastore& metastore() const { return metastore_; }

  /// The table or view, of any catalog, in one of whose folders `location` lies, however it is
  /// spelt. Fails with `kInvalidArgument` for a spelling that programs read in different ways.
  std::optional<Owner> OwnerOf(std::string_view location);

 private:
  struct Linked {
    std::string id;
    int64_t version = 0;
    std::shared_ptr<OutsideLink> link;
  };

  /// That of an outside catalog, for as long as its resource stays the same.
  std::shared_ptr<OutsideLink> LinkTo(const metastore::Resource& resource,
                                      const Settings& settings);

  metastore::Metastore& metastore_;
  std::shared_ptr<iceberg::MetadataCache> cache_;
  StoreCache stores_;
  std::mutex mutex_;
  /// By the folded name of the catalog.
  std::map<std::string, Linked> links_;
};

}  // namespace tarn::catalog
