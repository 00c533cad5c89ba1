#pragma once

// What resources of the kind Bucket say.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metastore/resource_store.h"
#include "storage/s3_settings.h"

namespace tarn::catalog {

constexpr std::string_view kBucketKind = "Bucket";

/// An S3 bucket, or a folder in one.
struct Bucket {
  struct People {
    std::vector<std::string> users;
    std::vector<std::string> groups;
  };

  std::string name;
  /// The `PlaceKey` of its location.
  std::string key;
  /// Empty if it has no keys or endpoint of its own.
  std::optional<storage::S3Settings> storage;
  People readers;
  People writers;
};

Bucket ReadBucket(const metastore::Resource& resource);

std::vector<Bucket> ListBuckets(metastore::ResourceStore& resources);

/// The one with the longest location that holds the place with `key`, or null. Fails with
/// `kConflict` if two have that location.
const Bucket* NearestBucket(std::span<const Bucket> buckets, std::string_view key);

/// That of the nearest Bucket around `location` that has any.
std::optional<storage::S3Settings> BucketStorage(metastore::ResourceStore& resources,
                                                 std::string_view location);

}  // namespace tarn::catalog
