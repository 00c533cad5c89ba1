#include "catalog/buckets.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "catalog/locations.h"
#include "catalog/settings.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

Bucket::People ReadPeople(const nlohmann::json& document, const char* field) {
  const auto people = document.value(field, nlohmann::json::object());
  return {people.value("users", std::vector<std::string>()),
          people.value("groups", std::vector<std::string>())};
}

}  // namespace

Bucket ReadBucket(const metastore::Resource& resource) {
  try {
    const auto document = nlohmann::json::parse(resource.document);
    return {.name = resource.name,
            .key = PlaceKey(document.at("location").get<std::string>()),
            .storage = ReadStorage(resource),
            .readers = ReadPeople(document, "readers"),
            .writers = ReadPeople(document, "writers")};
  } catch (const nlohmann::json::exception&) {
    Fail(ErrorCode::kMetastoreFailure,
         "The stored settings of Bucket {} are damaged. Apply it again, or delete it.",
         resource.name);
  }
}

std::vector<Bucket> ListBuckets(metastore::ResourceStore& resources) {
  std::vector<Bucket> buckets;
  for (const metastore::Resource& resource : resources.List(kBucketKind)) {
    buckets.push_back(ReadBucket(resource));
  }
  return buckets;
}

const Bucket* NearestBucket(std::span<const Bucket> buckets, std::string_view key) {
  const Bucket* nearest = nullptr;
  bool has_twin = false;
  for (const Bucket& bucket : buckets) {
    if (!key.starts_with(bucket.key)) continue;
    if (nearest != nullptr && bucket.key.size() < nearest->key.size()) continue;
    has_twin = nearest != nullptr && bucket.key == nearest->key;
    nearest = &bucket;
  }
  // Two that are applied at once do not see each other.
  if (has_twin) {
    Fail(ErrorCode::kConflict, "Two Buckets have the location {}. An admin must delete one.",
         nearest->key);
  }
  return nearest;
}

std::optional<storage::S3Settings> BucketStorage(metastore::ResourceStore& resources,
                                                 std::string_view location) {
  const storage::Location parsed = storage::ParseLocation(location);
  if (parsed.scheme != storage::Scheme::kS3) return std::nullopt;
  std::vector<Bucket> buckets = ListBuckets(resources);
  std::erase_if(buckets, [](const Bucket& bucket) { return !bucket.storage; });
  const Bucket* nearest =
      NearestBucket(buckets, fmt::format("s3://{}/{}/", AsciiLower(parsed.bucket), parsed.path));
  return nearest != nullptr ? nearest->storage : std::nullopt;
}

}  // namespace tarn::catalog
