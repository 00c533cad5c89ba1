#include "access/plain_files.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "access/policy/documents.h"
#include "base/error.h"
#include "base/text.h"
#include "catalog/bucket_stores.h"
#include "catalog/file_keys.h"
#include "catalog/locations.h"
#include "catalog/table_places.h"
#include "storage/location.h"

namespace tarn::access {
namespace {

using catalog::Bucket;

constexpr std::string_view kOfATable = "it belongs to a table, and is reached only through that";
constexpr std::string_view kOfAHiveTable = "the rows of a Hive-style table lie there";
constexpr std::string_view kNoBucket = "no Bucket allows it";
constexpr std::string_view kAmbiguous =
    "programs read such a path in different ways. Write it without '.', '..', doubled slashes, "
    "backslashes and control characters";

bool Lists(const Bucket& bucket, const Subjects& user, FileUse use) {
  const Bucket::People& people = use == FileUse::kRead ? bucket.readers : bucket.writers;
  Subjects listed;
  for (const std::string& name : people.users) listed.users.push_back(FoldName(name));
  for (const std::string& name : people.groups) listed.groups.push_back(FoldName(name));
  std::ranges::sort(listed.users);
  return listed.Includes(user);
}

/// Whether every S3 server and proxy takes `location` for the same place. Percent signs are escaped
/// on the way there, so they mean nothing.
bool IsPlainlySpelt(std::string_view location) {
  const storage::Location parsed = storage::ParseLocation(location);
  if (parsed.scheme != storage::Scheme::kS3) return true;
  const std::string path = storage::JoinLocation("/" + parsed.path, "");
  return std::ranges::none_of(path, [](unsigned char c) { return c < ' ' || c == '\\'; }) &&
         path.find("//") == path.npos && path.find("/./") == path.npos &&
         path.find("/../") == path.npos && FindInvalidUtf8(path) == path.npos;
}

[[noreturn]] void RefuseFiles(const std::string& user, FileUse use, std::string_view location,
                              std::string_view reason) {
  Fail(ErrorCode::kPermissionDenied, "User {} may not {} files at {}: {}.", user,
       use == FileUse::kRead ? "read" : "write", location, reason);
}

/// What one user was allowed.
struct FileGrant {
  Principal principal;
  FileUse use = FileUse::kRead;
  /// An absolute one, and its `PlaceKey`.
  std::string location;
  std::string root;
  std::vector<Bucket> buckets;
};

class PlainFileStore final : public storage::ObjectStore {
 public:
  PlainFileStore(std::shared_ptr<storage::ObjectStore> store, metastore::Metastore& metastore,
                 FileGrant grant)
      : store_(std::move(store)),
        grant_(std::move(grant)),
        user_(Subjects::Of(grant_.principal)),
        places_(metastore, store_, grant_.root) {}

  /// Why the location itself is out of reach. Empty if it is not.
  std::string_view ObstacleAtRoot() {
    const std::scoped_lock lock(mutex_);
    if (grant_.use == FileUse::kExport) {
      if (places_.HoldsWarehouse(grant_.root)) return "it holds the warehouse of a catalog";
      if (places_.FeedsHiveTable(grant_.root)) return kOfAHiveTable;
    }
    return Obstacle(grant_.root);
  }

  std::string Read(std::string_view location) override {
    CheckRead(location);
    return store_->Read(location);
  }

  void ReadRange(std::string_view location, uint64_t offset, std::span<char> buffer) override {
    CheckRead(location);
    store_->ReadRange(location, offset, buffer);
  }

  std::optional<storage::ObjectInfo> Stat(std::string_view location) override {
    CheckReach(location);
    return store_->Stat(location);
  }

  std::unique_ptr<storage::ObjectWriter> Create(std::string_view location) override {
    CheckChange(location);
    return store_->Create(location);
  }

  void Walk(std::string_view folder, const Visitor& visit) override {
    const std::string folder_key = CheckReach(folder);
    for (storage::ObjectInfo& object : InReach(folder_key, store_->List(folder))) {
      visit(std::move(object));
    }
  }

  std::vector<storage::DeleteFailure> Delete(std::span<const std::string> locations) override {
    std::vector<storage::DeleteFailure> failures;
    std::vector<std::string> allowed;
    bool is_fresh = false;
    for (const std::string& location : locations) {
      try {
        if (!is_fresh) {
          const std::scoped_lock lock(mutex_);
          places_.Refresh();
          is_fresh = true;
        }
        CheckChange(location);
        allowed.push_back(location);
      } catch (const Error& error) {
        failures.push_back({location, error.code(), error.what()});
      }
    }
    for (auto& failure : store_->Delete(allowed)) failures.push_back(std::move(failure));
    return failures;
  }

  std::string identity() const override { return store_->identity(); }

 private:
  /// Names only what the user named: the paths of a table hold its partition values.
  [[noreturn]] void Refuse(std::string_view reason) const {
    RefuseFiles(grant_.principal.name, grant_.use, grant_.location, reason);
  }

  /// Empty if it might lead to more than one place.
  std::string KeyOf(std::string_view location) {
    if (!IsPlainlySpelt(location)) return "";
    return keys_.OfEntry(location).value_or("");
  }

  std::string_view Obstacle(const std::string& key) {
    if (key.empty()) return kAmbiguous;
    if (!key.starts_with(grant_.root)) return "a path or a link leads out of it";
    if (!grant_.principal.admin) {
      const Bucket* bucket = catalog::NearestBucket(grant_.buckets, key);
      if (bucket == nullptr || !Lists(*bucket, user_, grant_.use)) return kNoBucket;
    }
    return places_.Holds(key) ? kOfATable : "";
  }

  std::string CheckReach(std::string_view location) {
    const std::scoped_lock lock(mutex_);
    std::string key = location == grant_.location ? grant_.root : KeyOf(location);
    if (const std::string_view obstacle = Obstacle(key); !obstacle.empty()) Refuse(obstacle);
    return key;
  }

  void CheckRead(std::string_view location) {
    if (grant_.use != FileUse::kRead) Refuse("they were opened for writing, not for reading");
    CheckReach(location);
  }

  void CheckChange(std::string_view location) {
    if (grant_.use == FileUse::kRead) Refuse("they were opened for reading, not for writing");
    const std::string key = CheckReach(location);
    if (catalog::IsMetadataKey(key)) Refuse("the name is that of an Iceberg table's metadata");
    const std::scoped_lock lock(mutex_);
    if (grant_.use == FileUse::kExport && places_.FeedsHiveTable(catalog::ParentKey(key))) {
      Refuse(kOfAHiveTable);
    }
  }

  /// `objects` are all that is in `folder`.
  std::vector<storage::ObjectInfo> InReach(const std::string& folder,
                                           std::vector<storage::ObjectInfo> objects) {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> keys;
    keys.reserve(objects.size());
    for (const storage::ObjectInfo& object : objects) keys.push_back(KeyOf(object.location));
    // After the listing, so that a table that was created meanwhile is known.
    places_.Refresh();
    places_.Learn(folder, keys);

    std::vector<storage::ObjectInfo> reached;
    for (size_t i = 0; i < objects.size(); ++i) {
      const std::string_view obstacle = Obstacle(keys[i]);
      if (obstacle.empty()) {
        reached.push_back(std::move(objects[i]));
        continue;
      }
      const bool is_aside =
          keys[i].empty()
              ? places_.Holds(storage::CanonicalLocation(objects[i].location) + "/")
              : catalog::WithoutPartitions(catalog::ParentKey(keys[i]), folder) != folder;
      if (grant_.use != FileUse::kRead || !is_aside) {
        Refuse(fmt::format("for a file in it, {}", obstacle));
      }
    }
    return reached;
  }

  const std::shared_ptr<storage::ObjectStore> store_;
  const FileGrant grant_;
  const Subjects user_;

  std::mutex mutex_;
  catalog::FileKeys keys_;
  catalog::TablePlaces places_;
};

}  // namespace

std::shared_ptr<storage::ObjectStore> AuthoriseFiles(const Authority& authority, Keeper& keeper,
                                                     std::string_view location, FileUse use) {
  // First, since what it refuses may hold keys, which must not be recorded.
  const bool is_local = storage::ParseLocation(location).scheme == storage::Scheme::kFile;
  DataDecision decision{.action = use == FileUse::kRead ? "read-files" : "write-files",
                        .table = std::string(location)};
  const auto refuse = [&](std::string_view reason) {
    decision.reason = reason;
    keeper.Record(decision);
    RefuseFiles(keeper.user(), use, location, reason);
  };
  const bool is_confined = !keeper.admin() || use == FileUse::kExport;
  if (is_local && !keeper.admin()) refuse("only admins may name a path on the server");
  if (is_confined && !IsPlainlySpelt(location)) refuse(kAmbiguous);

  metastore::Metastore& metastore = authority.catalogs.metastore();
  FileGrant grant{keeper.rights().principal(), use, catalog::Absolute(std::string(location))};
  if (is_confined) grant.root = catalog::PlaceKey(grant.location);
  if (!is_local) grant.buckets = catalog::ListBuckets(metastore.resources());
  if (keeper.admin()) {
    decision.reason = "the user is an admin";
  } else {
    const Bucket* bucket = catalog::NearestBucket(grant.buckets, grant.root);
    if (bucket != nullptr) decision.policy = bucket->name;
    if (bucket == nullptr || !Lists(*bucket, Subjects::Of(grant.principal), use)) refuse(kNoBucket);
  }

  auto store = catalog::StoreAcrossBuckets(authority.catalogs, grant.buckets, location);
  if (is_confined) {
    auto confined = std::make_shared<PlainFileStore>(std::move(store), metastore, std::move(grant));
    if (const auto obstacle = confined->ObstacleAtRoot(); !obstacle.empty()) refuse(obstacle);
    store = std::move(confined);
  }
  decision.allowed = true;
  keeper.Record(std::move(decision));
  return store;
}

}  // namespace tarn::access
