#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "catalog/buckets.h"
#include "catalog/catalogs.h"

namespace tarn::catalog {

/// Like `Catalogs::StoreFor`, but those of `buckets` that lie inside `location` are reached with
/// their own keys and endpoints.
std::shared_ptr<storage::ObjectStore> StoreAcrossBuckets(Catalogs& catalogs,
                                                         std::span<const Bucket> buckets,
                                                         std::string_view location);

}  // namespace tarn::catalog
