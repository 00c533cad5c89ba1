#include "catalog/table_places.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/error.h"
#include "catalog/locations.h"
#include "catalog/settings.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

constexpr std::string_view kMetadataFolderName = "metadata/";

bool IsInAnyOf(std::string_view key, const std::set<std::string, std::less<>>& places) {
  for (size_t end = key.find('/'); end != key.npos; end = key.find('/', end + 1)) {
    if (places.contains(key.substr(0, end + 1))) return true;
  }
  return false;
}

/// The length of the key of the bucket, or of the file system's root.
size_t TopKeySize(std::string_view key) { return key.find('/', key.find("://") + 3) + 1; }

}  // namespace

TablePlaces::TablePlaces(metastore::Metastore& metastore,
                         std::shared_ptr<storage::ObjectStore> store, std::string root)
    : metastore_(metastore), store_(std::move(store)), root_(std::move(root)) {
  Refresh();
}

void TablePlaces::Refresh() {
  for (auto& owned : metastore_.ListFoldersEver(root_)) taken_.insert(std::move(owned.folder));
  for (std::string& file : metastore_.ListOutsideFilesIn(root_)) taken_.insert(std::move(file));
  for (std::string& folder : metastore_.ListExternalFolders(root_)) {
    hive_folders_.insert(std::move(folder));
  }
  for (const metastore::Resource& resource : metastore_.resources().List(kCatalogKind)) {
    const Settings settings = ReadSettings(resource);
    const std::vector<std::string> roots = AllowedRoots(settings);
    (settings.outside ? taken_ : managed_roots_).insert(roots.begin(), roots.end());
    if (!settings.outside) warehouses_.insert(roots.front());
  }
}

void TablePlaces::Learn(const std::string& folder, std::span<const std::string> files) {
  for (const std::string& file : files) {
    if (IsMetadataKey(file)) taken_.emplace(ParentKey(ParentKey(file)));
  }
  listed_.insert(folder);
}

bool TablePlaces::Holds(std::string_view key) {
  if (IsInAnyOf(key, taken_)) return true;
  for (size_t end = TopKeySize(key) - 1; end != key.npos; end = key.find('/', end + 1)) {
    const std::string_view folder = key.substr(0, end + 1);
    if (EndsInRandomId(folder) && IsInAnyOf(ParentKey(folder), managed_roots_)) return true;
    // Below the root, the last name is a file's.
    const bool is_file = folder.size() == key.size() && key != root_;
    if (is_file || IsInAnyOf(folder, listed_) || searched_.contains(folder)) continue;
    if (HasIcebergMetadata(*store_, std::string(folder))) {
      taken_.emplace(folder);
      return true;
    }
    searched_.emplace(folder);
  }
  return false;
}

bool TablePlaces::FeedsHiveTable(std::string_view folder) const {
  return std::ranges::any_of(hive_folders_, [&](const std::string& table) {
    return folder.starts_with(table) && WithoutPartitions(folder, table) == table;
  });
}

bool TablePlaces::HoldsWarehouse(std::string_view folder) const {
  return std::ranges::any_of(warehouses_, [&](const auto& key) { return key.starts_with(folder); });
}

bool HasIcebergMetadata(storage::ObjectStore& store, const std::string& folder) {
  struct Found : std::exception {};
  const std::string metadata = folder + std::string(kMetadataFolderName);
  try {
    const auto enters = [](std::string_view /*subfolder*/) { return false; };
    store.WalkSome(metadata, enters, [&](const storage::ObjectInfo& object) {
      const std::string key = object.location + "/";
      if (ParentKey(key) == metadata && IsMetadataKey(key)) throw Found();
    });
  } catch (const Found&) {
    return true;
  } catch (const Error& error) {
    // Keys are often for one prefix alone.
    if (error.code() != ErrorCode::kStorageDenied) throw;
  }
  return false;
}

std::string_view ParentKey(std::string_view key) {
  return key.substr(0, key.rfind('/', key.size() - 2) + 1);
}

std::vector<std::string> FoldersDownTo(std::string_view folder) {
  std::vector<std::string> folders;
  for (size_t end = TopKeySize(folder) - 1; end != folder.npos; end = folder.find('/', end + 1)) {
    folders.emplace_back(folder.substr(0, end + 1));
  }
  return folders;
}

std::string_view WithoutPartitions(std::string_view folder, std::string_view root) {
  while (folder.size() > root.size() && folder.find('=', ParentKey(folder).size()) != folder.npos) {
    folder = ParentKey(folder);
  }
  return folder;
}

bool IsMetadataKey(std::string_view key) {
  return (key.ends_with(".metadata.json/") || key.ends_with(".metadata.json.gz/")) &&
         ParentKey(key).ends_with("/metadata/") && ParentKey(key).size() > TopKeySize(key);
}

}  // namespace tarn::catalog
