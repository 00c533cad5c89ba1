#include "catalog/catalogs.h"

#include <cstdlib>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "catalog/bucket_stores.h"
#include "catalog/buckets.h"
#include "catalog/locations.h"
#include "catalog/managed_catalog.h"
#include "catalog/outside/clients.h"
#include "catalog/outside/outside_catalog.h"
#include "catalog/settings.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

size_t MetadataCacheBytes() {
  const char* for_tests = std::getenv("TARN_TEST_METADATA_CACHE");
  return for_tests != nullptr ? std::strtoull(for_tests, nullptr, 10)
                              : iceberg::MetadataCache::kDefaultCapacityBytes;
}

}  // namespace

Catalogs::Catalogs(metastore::Metastore& metastore, const std::string& default_warehouse)
    : metastore_(metastore),
      cache_(std::make_shared<iceberg::MetadataCache>(MetadataCacheBytes())) {
  metastore_.Seed(NewCatalogResource(std::string(kDefaultCatalog), default_warehouse),
                  std::string(kDefaultDatabase));
}

std::vector<std::string> Catalogs::List() {
  return metastore::Names(metastore_.resources().List(kCatalogKind));
}

std::shared_ptr<Catalog> Catalogs::Find(std::string_view name) {
  const std::optional<metastore::Resource> resource =
      metastore_.resources().Find(kCatalogKind, name);
  if (!resource) return nullptr;
  Settings settings = ReadSettings(*resource);
  if (settings.outside) {
    const auto store_for = [this, storage = settings.storage](std::string_view location) {
      return stores_.Open(location, storage);
    };
    return std::make_shared<OutsideCatalog>(
        metastore_, OutsideCatalogParts{resource->id, resource->version, resource->name, settings,
                                        LinkTo(*resource, settings), store_for, cache_});
  }
  ManagedCatalogParts parts{
      .id = resource->id, .name = resource->name, .settings = std::move(settings), .cache = cache_};
  parts.store = stores_.Open(parts.settings.warehouse, parts.settings.storage);
  parts.store_for = [this, bucket = storage::ParseLocation(parts.settings.warehouse).bucket,
                     own = parts.store](std::string_view location) {
    // Another catalog may have a bucket of the same name, on another endpoint.
    const std::vector<Bucket> buckets = ListBuckets(metastore_.resources());
    const bool is_own =
        storage::ParseLocation(location).bucket == bucket &&
        std::ranges::none_of(buckets, [&](const Bucket& other) {
          return other.storage && storage::ParseLocation(other.key).bucket == bucket;
        });
    return is_own ? own : StoreAcrossBuckets(*this, buckets, location);
  };
  return std::make_shared<ManagedCatalog>(metastore_, std::move(parts));
}

std::shared_ptr<Catalog> Catalogs::Load(std::string_view name) {
  if (std::shared_ptr<Catalog> catalog = Find(name)) return catalog;
  Fail(ErrorCode::kCatalogNotFound, "Catalog {} does not exist.{}", name, DidYouMean(name, List()));
}

std::shared_ptr<storage::ObjectStore> Catalogs::StoreFor(std::string_view location) {
  const auto settings = BucketStorage(metastore_.resources(), location);
  return settings ? stores_.Open(location, settings) : CatalogStoreFor(location);
}

std::shared_ptr<storage::ObjectStore> Catalogs::CatalogStoreFor(std::string_view location) {
  const storage::Location wanted = storage::ParseLocation(location);
  if (wanted.scheme == storage::Scheme::kFile) return stores_.Open(location, {});

  // Catalogs that share a bucket may each have keys for their own prefix only.
  const std::string canonical = storage::CanonicalLocation(location) + "/";
  std::optional<storage::S3Settings> nearest;
  size_t best = 0;
  bool best_is_outside = false;
  for (const metastore::Resource& resource : metastore_.resources().List(kCatalogKind)) {
    Settings settings = ReadSettings(resource);
    const bool has_keys = settings.storage && !settings.storage->access_key.empty();
    if (settings.outside && (!has_keys || settings.warehouse.empty())) continue;
    if (storage::ParseLocation(settings.warehouse).bucket != wanted.bucket) continue;
    const std::string folder = storage::CanonicalLocation(settings.warehouse) + "/";
    const size_t nearness = canonical.starts_with(folder) ? folder.size() : 1;
    if (nearness > best || (nearness == best && best_is_outside)) {
      best = nearness;
      best_is_outside = settings.outside.has_value();
      nearest = std::move(settings.storage);
    }
  }
  return stores_.Open(location, nearest);
}

std::optional<Owner> Catalogs::OwnerOf(std::string_view location) {
  const std::optional<metastore::Ownership> found = metastore_.FindOwner(PlaceKey(location));
  if (!found) return std::nullopt;
  return Owner{found->catalog_name, ToEntry(found->owner)};
}

std::shared_ptr<OutsideLink> Catalogs::LinkTo(const metastore::Resource& resource,
                                              const Settings& settings) {
  const std::scoped_lock lock(mutex_);
  Linked& known = links_[FoldName(resource.name)];
  if (!known.link || known.id != resource.id.value || known.version != resource.version) {
    known = {resource.id.value, resource.version,
             std::make_shared<OutsideLink>(OpenClient(resource.name, settings))};
  }
  return known.link;
}

}  // namespace tarn::catalog
