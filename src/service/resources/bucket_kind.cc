#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"
#include "catalog/buckets.h"
#include "catalog/locations.h"
#include "metastore/metastore.h"
#include "service/resources/kind.h"
#include "service/resources/storage_fields.h"
#include "storage/location.h"

namespace tarn::service {
namespace {

const Field& FieldNamed(const Kind& kind, std::string_view name) {
  return *std::ranges::find(kind.fields, name, &Field::name);
}

std::string BucketLocation(std::string_view value) {
  std::string location = FieldNamed(CatalogKind(), "allowedLocations").normalise(value);
  const storage::Location parsed = storage::ParseLocation(location);
  if (parsed.scheme != storage::Scheme::kS3) {
    Fail(
        ErrorCode::kInvalidArgument,
        "Write it as s3://bucket or s3://bucket/folder. Paths on the server are for admins alone.");
  }
  if (parsed.path.find_first_of("*?") != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument,
         "The value takes no wildcards. A Bucket covers all that is under its location.");
  }
  catalog::PlaceKey(location);
  return location;
}

/// A catalog's, without what is about handing keys to engines.
Field BucketStorageField() {
  constexpr auto kKept = std::to_array<std::string_view>(
      {"endpoint", "region", "accessKey", "secretKey", "sessionToken", "pathStyle", "caFile"});
  Field storage = FieldNamed(CatalogKind(), "storage");
  std::erase_if(storage.fields,
                [&](const Field& field) { return std::ranges::count(kKept, field.name) == 0; });
  return storage;
}

Field BucketPeople(std::string name) {
  Field people = FieldNamed(DomainKind(), "members");
  people.name = std::move(name);
  return people;
}

void CheckBucket(metastore::Metastore& metastore, const metastore::Resource& next,
                 const metastore::Resource* /*stored*/) {
  const catalog::Bucket bucket = catalog::ReadBucket(next);
  if (bucket.storage) CheckStorageFields(*bucket.storage);
  for (const metastore::Resource& other : metastore.resources().List(catalog::kBucketKind)) {
    if (SameName(other.name, next.name) || catalog::ReadBucket(other).key != bucket.key) continue;
    FailInField("location", ErrorCode::kAlreadyExists,
                "Bucket {} already has this location. Change that one.", other.name);
  }
}

}  // namespace

const Kind& BucketKind() {
  static const Kind kind{
      .name = std::string(catalog::kBucketKind),
      .fields = {{.name = "description"},
                 {.name = "location", .required = true, .normalise = BucketLocation},
                 BucketStorageField(),
                 BucketPeople("readers"),
                 BucketPeople("writers")},
      .check = CheckBucket};
  return kind;
}

}  // namespace tarn::service
