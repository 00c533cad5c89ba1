#include "access/guarded_folders.h"

#include <algorithm>
#include <exception>

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "catalog/buckets.h"
#include "catalog/locations.h"
#include "catalog/settings.h"
#include "metastore/secret_box.h"
#include "storage/location.h"

namespace tarn::access {
namespace {

using catalog::EndsInRandomId;
using catalog::PlaceKey;

constexpr int64_t kReceiptMillis = int64_t{24} * 3600 * 1000;

bool IsDirectlyUnder(std::string_view key, std::string_view parent) {
  return key.size() > parent.size() && key.starts_with(parent) &&
         key.find('/', parent.size()) == key.size() - 1;
}

/// A table there would get the files that are yet to arrive, past the Bucket's readers.
bool HoldsBucket(metastore::Metastore& metastore, const std::string& key) {
  return std::ranges::any_of(catalog::ListBuckets(metastore.resources()),
                             [&](const auto& bucket) { return bucket.key.starts_with(key); });
}

}  // namespace

void FolderGuard::CheckNew(const TableObject& object, const Placement& placement,
                           std::string_view receipt) {
  if (keeper_.admin()) return;
  try {
    Check(object, Permission::kCreate, placement, {}, IsValid(receipt, object, placement));
  } catch (const Error& error) {
    // IF NOT EXISTS must hear that the name is taken, also if it is by the owner of the folder.
    const auto holder = catalog_.FindEntry(object.database, object.name);
    if (!holder || error.code() != ErrorCode::kPermissionDenied) throw;
    throw catalog::NameError(
        ErrorCode::kAlreadyExists,
        fmt::format("{} {} already exists.",
                    holder->kind == catalog::EntryKind::kView ? "View" : "Table", FullName(object)),
        holder->database, holder->name, holder->kind);
  }
}

void FolderGuard::CheckChange(const TableObject& object, const Placement& before,
                              const Placement& after) {
  if (keeper_.admin()) return;
  std::vector<std::string> owned = catalog::FoldersOf(before.location, before.properties);
  if (owned == catalog::FoldersOf(after.location, after.properties)) return;
  for (std::string& folder : owned) folder = PlaceKey(folder);
  Check(object, Permission::kAlter, after, std::move(owned), /*staged=*/false);
}

void FolderGuard::Check(const TableObject& object, Permission permission,
                        const Placement& placement, std::vector<std::string> owned, bool staged) {
  if (catalog_.settings().outside) {
    // Nothing tells whether a folder there is another table's.
    for (const std::string& folder : catalog::FoldersOf(placement.location, placement.properties)) {
      if (folder.empty() || std::ranges::count(owned, PlaceKey(folder)) > 0) continue;
      keeper_.Refuse(object, PermissionName(permission),
                     fmt::format("give {} the location {}", FullName(object), folder),
                     {.reason = "only admins may choose one in an outside catalog"});
    }
    return;
  }
  const std::optional<catalog::Database> database = catalog_.FindDatabase(object.database);
  if (!database) {
    Fail(ErrorCode::kDatabaseNotFound, "The database of {} has been dropped.", FullName(object));
  }
  const std::string parent = PlaceKey(database->location);
  for (const std::string& folder : catalog::FoldersOf(placement.location, placement.properties)) {
    std::string key = PlaceKey(folder);
    if (std::ranges::any_of(owned, [&](const auto& own) { return key.starts_with(own); })) continue;
    if (!IsDirectlyUnder(key, parent) || !catalog_.IsFreshFolder(folder) || IsForDatabases(key) ||
        HoldsBucket(authority_.catalogs.metastore(), key) || (!staged && HoldsFiles(folder))) {
      keeper_.Refuse(object, PermissionName(permission),
                     fmt::format("give {} the location {}", FullName(object), folder),
                     {.reason = fmt::format("only admins may choose one that is not a new, empty "
                                            "folder directly under {}",
                                            database->location)});
    }
    owned.push_back(std::move(key));
  }
}

bool FolderGuard::IsForDatabases(const std::string& key) const {
  if (EndsInRandomId(key)) return false;
  for (const std::string& name : authority_.catalogs.List()) {
    const std::shared_ptr<catalog::Catalog> other = authority_.catalogs.Find(name);
    if (!other || other->settings().outside) continue;
    const std::string warehouse = PlaceKey(other->settings().warehouse);
    if (warehouse.starts_with(key) || IsDirectlyUnder(key, warehouse)) return true;
    for (const std::string& database : other->ListDatabases()) {
      const std::optional<catalog::Database> found = other->FindDatabase(database);
      if (found && PlaceKey(found->location).starts_with(key)) return true;
    }
  }
  return false;
}

bool FolderGuard::HoldsFiles(const std::string& folder) const {
  struct Found : std::exception {};
  const std::shared_ptr<storage::ObjectStore> store = authority_.catalogs.CatalogStoreFor(folder);
  if (store->Stat(storage::CanonicalLocation(folder))) return true;
  try {
    store->Walk(folder, [](const storage::ObjectInfo&) { throw Found(); });
  } catch (const Found&) {
    return true;
  }
  return false;
}

std::string FolderGuard::ReceiptContext(const TableObject& object,
                                        const Placement& placement) const {
  std::vector<std::string> parts = {"staged table", keeper_.rights().principal().id,
                                    FoldName(object.catalog), FoldName(object.database),
                                    FoldName(object.name)};
  for (const std::string& folder : catalog::FoldersOf(placement.location, placement.properties)) {
    parts.push_back(PlaceKey(folder));
  }
  for (std::string& part : parts) part = Hex(part);
  return Join(parts, " ");
}

std::string FolderGuard::Receipt(const TableObject& object, const Placement& placement) const {
  const std::string own = PlaceKey(placement.location);
  for (const std::string& folder : catalog::FoldersOf(placement.location, placement.properties)) {
    const std::string key = PlaceKey(folder);
    if (EndsInRandomId(key.starts_with(own) ? own : key)) continue;
    keeper_.Refuse(
        object, PermissionName(Permission::kCreate),
        fmt::format("stage {} in {}", FullName(object), folder),
        {.reason = "somebody else might put files there before the commit. Leave the "
                   "location to the catalog, or end it in a dash and 32 random hex digits"});
  }
  return authority_.box.Seal(Secret(std::to_string(SystemClock().NowMillis() + kReceiptMillis)),
                             ReceiptContext(object, placement));
}

bool FolderGuard::IsValid(std::string_view receipt, const TableObject& object,
                          const Placement& placement) const {
  if (receipt.empty()) return false;
  const auto expiry = authority_.box.Open(receipt, ReceiptContext(object, placement));
  return expiry && SystemClock().NowMillis() < std::stoll(expiry->Reveal());
}

}  // namespace tarn::access
