#include "catalog/store_cache.h"

#include <algorithm>

#include "storage/location.h"
#include "storage/open_store.h"

namespace tarn::catalog {

StoreCache::StoreCache() : file_store_(storage::OpenStore("/")) {}

std::shared_ptr<storage::ObjectStore> StoreCache::Open(
    std::string_view location, const std::optional<storage::S3Settings>& settings) {
  if (storage::ParseLocation(location).scheme == storage::Scheme::kFile) return file_store_;

  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(s3_stores_, settings, &Opened::settings);
  if (found != s3_stores_.end()) {
    std::rotate(found, found + 1, s3_stores_.end());
  } else {
    // Each change of keys leaves a store behind.
    constexpr size_t kMostStores = 64;
    if (s3_stores_.size() == kMostStores) s3_stores_.erase(s3_stores_.begin());
    s3_stores_.push_back({settings, storage::OpenStore(location, settings)});
  }
  return s3_stores_.back().store;
}

}  // namespace tarn::catalog
