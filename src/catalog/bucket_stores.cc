#include "catalog/bucket_stores.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "storage/location.h"

namespace tarn::catalog {
namespace {

/// The object's or the folder's path in its bucket, with a slash before and behind.
std::string PathInBucket(std::string_view location) {
  return storage::JoinLocation("/" + storage::ParseLocation(location).path, "");
}

/// For one S3 bucket.
class PrefixStores final : public storage::ObjectStore {
 public:
  struct Route {
    /// A `PathInBucket`.
    std::string path;
    std::shared_ptr<storage::ObjectStore> store;
  };

  /// One of `routes` is for "/".
  explicit PrefixStores(std::vector<Route> routes) : routes_(std::move(routes)) {
    std::ranges::sort(routes_, std::greater(), &Route::path);
  }

  std::string Read(std::string_view location) override {
    return RouteOf(location).store->Read(location);
  }

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    RouteOf(location).store->ReadRange(location, offset, buffer);
  }

  std::optional<storage::ObjectInfo> Stat(std::string_view location) override {
    return RouteOf(location).store->Stat(location);
  }

  std::unique_ptr<storage::ObjectWriter> Create(std::string_view location) override {
    return RouteOf(location).store->Create(location);
  }

  void Walk(std::string_view folder, const Visitor& visit) override {
    const auto walk = [&](const Route& route, std::string_view start) {
      route.store->Walk(start, [&](storage::ObjectInfo object) {
        if (&RouteOf(object.location) == &route) visit(std::move(object));
      });
    };
    walk(RouteOf(folder), folder);
    const std::string path = PathInBucket(folder);
    for (const Route& route : routes_) {
      if (route.path.size() <= path.size() || !route.path.starts_with(path)) continue;
      walk(route, storage::JoinLocation(folder, route.path.substr(path.size())));
    }
  }

  std::vector<storage::DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<storage::DeleteFailure> failures;
    for (const Route& route : routes_) {
      std::vector<std::string> own;
      for (const std::string& location : locations) {
        if (&RouteOf(location) == &route) own.push_back(location);
      }
      for (auto& failure : route.store->Delete(own)) failures.push_back(std::move(failure));
    }
    return failures;
  }

  std::string identity() const override {
    std::string identity;
    for (const Route& route : routes_) {
      identity += fmt::format("{:?} {} ", route.path, route.store->identity());
    }
    return identity;
  }

 private:
  const Route& RouteOf(std::string_view location) const {
    const std::string path = PathInBucket(location);
    return *std::ranges::find_if(routes_,
                                 [&](const Route& route) { return path.starts_with(route.path); });
  }

  /// Each comes before those that hold it.
  std::vector<Route> routes_;
};

}  // namespace

std::shared_ptr<storage::ObjectStore> StoreAcrossBuckets(Catalogs& catalogs,
                                                         std::span<const Bucket> buckets,
                                                         std::string_view location) {
  std::vector<PrefixStores::Route> routes = {{"/", catalogs.StoreFor(location)}};
  const std::string folder = storage::JoinLocation(storage::CanonicalLocation(location), "");
  for (const Bucket& bucket : buckets) {
    if (bucket.storage && bucket.key.size() > folder.size() && bucket.key.starts_with(folder)) {
      routes.push_back({PathInBucket(bucket.key), catalogs.StoreFor(bucket.key)});
    }
  }
  if (routes.size() == 1) return routes.front().store;
  return std::make_shared<PrefixStores>(std::move(routes));
}

}  // namespace tarn::catalog
