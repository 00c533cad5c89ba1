#pragma once

// Reaching a table's files with keys that its catalog lends.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/rest/session.h"
#include "catalog/store_cache.h"

namespace tarn::catalog::rest {

struct Lease {
  /// Of the locations that it is meant for. May be empty.
  std::string prefix;
  storage::S3Settings settings;
  std::optional<int64_t> expires_millis;
};

/// The keys to S3 in a reply with "config" or "storage-credentials". `defaults` are the properties
/// that apply where those are silent. What `chosen` says of the store's address wins over both.
std::vector<Lease> ReadLeases(const Json& reply, const iceberg::Properties& defaults,
                              const storage::S3Settings& chosen);

/// A store that uses the lease with the longest matching prefix, and calls `renew` shortly before
/// one expires. That gives none if the catalog no longer lends any. `leases` must not be empty.
std::shared_ptr<storage::ObjectStore> OpenVendedStore(std::vector<Lease> leases,
                                                      std::function<std::vector<Lease>()> renew,
                                                      std::shared_ptr<StoreCache> stores);

}  // namespace tarn::catalog::rest
