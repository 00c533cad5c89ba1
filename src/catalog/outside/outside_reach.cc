#include "catalog/outside/outside_reach.h"

#include <utility>

#include "base/error.h"
#include "catalog/locations.h"

namespace tarn::catalog {

OutsideReach::OutsideReach(metastore::Metastore& metastore, const Settings& settings,
                           OutsideFootprint table)
    : metastore_(metastore),
      table_(std::move(table)),
      roots_(AllowedRoots(settings)),
      keys_decide_(table_.is_vended ||
                   (roots_.empty() && settings.storage && !settings.storage->access_key.empty())) {
  for (const std::string& folder : table_.folders) {
    if (auto key = keys_.OfContent(folder)) folders_.push_back(*std::move(key));
  }
}

void OutsideReach::CheckRead(std::string_view location) {
  const std::scoped_lock lock(mutex_);
  if (readable_.contains(location)) return;
  const std::optional<std::string> key = keys_.OfContent(location);
  if (!key || !IsAllowed(*key)) FailAsNotAllowed(location);
  const std::optional<std::string> owner = table_.uuid ? OwnerOf(*key) : std::nullopt;
  if (owner && owner != table_.uuid) {
    Fail(ErrorCode::kPermissionDenied,
         "{} names a file of another table, which is in a managed catalog.", table_.name);
  }
  readable_.emplace(location);
}

void OutsideReach::CheckChange(std::string_view location) {
  const std::scoped_lock lock(mutex_);
  const std::optional<std::string> key = keys_.OfEntry(location);
  if (!key || !IsAllowed(*key)) FailAsNotAllowed(location);
  if (!IsWithin(*key, folders_)) {
    Fail(ErrorCode::kPermissionDenied,
         "{} is outside the folders of {}. A table writes and deletes only files in its own "
         "folders.",
         location, table_.name);
  }
  if (const std::optional<std::string> owner = OwnerOf(*key)) {
    Fail(ErrorCode::kPermissionDenied, "{} {}", table_.name,
         owner == table_.uuid
             ? "has been imported into a managed catalog. Change it there: two owners would lose "
               "each other's commits and delete each other's files."
             : "lies in the folder of another table, which is in a managed catalog.");
  }
}

bool OutsideReach::IsAllowed(const std::string& key) const {
  return IsWithin(key, roots_) || (keys_decide_ && key.starts_with("s3://"));
}

std::optional<std::string> OutsideReach::OwnerOf(const std::string& key) {
  if (!unowned_) {
    std::vector<std::string> unowned = folders_;
    std::erase_if(unowned, [&](const auto& folder) { return metastore_.WasEverOwned(folder); });
    unowned_ = std::move(unowned);
  }
  if (IsWithin(key, *unowned_)) return std::nullopt;
  const std::string folder = key.substr(0, key.rfind('/', key.size() - 2) + 1);
  auto known = owners_.find(folder);
  if (known == owners_.end()) {
    const std::optional<metastore::Ownership> found = metastore_.FindOwner(folder);
    known = owners_.emplace(folder, found ? std::optional(found->owner.uuid) : std::nullopt).first;
  }
  return known->second;
}

void OutsideReach::FailAsNotAllowed(std::string_view location) {
  // The path of a data file may hold partition values that are hidden from the reader.
  std::string place = table_.uuid ? "a file" : std::string(location);
  if (!table_.folders.empty()) {
    const std::optional<std::string> own = keys_.OfContent(table_.folders.front());
    if (!own || !IsAllowed(*own)) place = table_.folders.front();
  }
  Fail(ErrorCode::kPermissionDenied,
       "{} names {}, which is outside the locations that its catalog allows. An admin can add a "
       "folder above it to the catalog's allowedLocations.",
       table_.name, place);
}

}  // namespace tarn::catalog
