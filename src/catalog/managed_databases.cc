// The part of managed_catalog.h that is about databases.

#include "base/error.h"
#include "base/text.h"
#include "catalog/locations.h"
#include "catalog/managed_catalog.h"
#include "catalog/name_error.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

constexpr const char* kLocationProperty = "location";

}  // namespace

std::vector<std::string> ManagedCatalog::ListDatabases() {
  return metastore::Names(metastore_.ListDatabases(parts_.id));
}

std::vector<std::string> ManagedCatalog::ListChildDatabases(std::string_view parent,
                                                            const Page& page) {
  const metastore::DatabaseId id =
      parent.empty() ? metastore::DatabaseId() : RequireDatabase(parent).id;
  return metastore_.ListChildNames(parts_.id, id, page.after, page.limit);
}

std::optional<Database> ManagedCatalog::FindDatabase(std::string_view database) {
  const std::optional<metastore::Database> found = metastore_.FindDatabase(parts_.id, database);
  return found ? std::optional(Describe(*found)) : std::nullopt;
}

Database ManagedCatalog::LoadDatabase(std::string_view database) {
  return Describe(RequireDatabase(database));
}

void ManagedCatalog::CreateDatabase(const std::string& database,
                                    const iceberg::Properties& properties) {
  RefuseBuiltInDatabase(name(), database);
  switch (metastore_.CreateDatabase(parts_.id, database, ToStore(properties))) {
    case metastore::CreateOutcome::kCreated:
      return;
    case metastore::CreateOutcome::kParentGone:
      Fail(ErrorCode::kCatalogNotFound, "Catalog {} has been deleted.", name());
    case metastore::CreateOutcome::kNameTaken:
      throw NameError(ErrorCode::kAlreadyExists,
                      fmt::format("Database {}.{} already exists.", name(), database), database);
  }
}

void ManagedCatalog::ChangeDatabaseProperties(std::string_view database,
                                              const iceberg::Properties& set,
                                              const std::vector<std::string>& unset) {
  const metastore::DatabaseId id = RequireDatabase(database).id;
  if (!metastore_.ChangeDatabaseProperties(id, ToStore(set), unset)) FailOnDatabase(database);
}

void ManagedCatalog::DropDatabase(std::string_view database, DropBehavior behavior) {
  const metastore::Database found = RequireDatabase(database);
  const metastore::DropOutcome outcome =
      metastore_.DropDatabase(found.id, behavior == DropBehavior::kCascade);
  if (outcome.dropped) return;
  if (outcome.contents.empty()) FailOnDatabase(database);
  Fail(
      ErrorCode::kInUse,
      "Database {}.{} still holds tables, views or databases: {}. Drop them first, or add CASCADE.",
      name(), found.name, outcome.SomeContents());
}

void ManagedCatalog::DropWithContents(std::string_view database, const ContentsCheck& check) {
  Retry(fmt::format("database {}.{}", name(), database), [&] {
    const metastore::Database top = RequireDatabase(database);
    const std::string below = FoldName(top.name) + ".";
    Contents contents;
    std::vector<metastore::DatabaseId> databases;
    std::vector<Row> rows;
    for (const metastore::Database& found : metastore_.ListDatabases(parts_.id)) {
      if (found.id != top.id && !FoldName(found.name).starts_with(below)) continue;
      databases.push_back(found.id);
      contents.databases.push_back(found.name);
      for (Row& row : metastore_.ListTables(found.id)) {
        contents.entries.push_back(ToEntry(row));
        rows.push_back(std::move(row));
      }
    }
    check(contents);
    return metastore_.DropSeenDatabase(top.id, databases, rows);
  });
}

void ManagedCatalog::FailOnDatabase(std::string_view database) {
  if (SameName(database, kInformationSchema)) {
    throw NameError(ErrorCode::kInvalidArgument,
                    fmt::format("Database {}.{} is built in, and can only be queried.", name(),
                                kInformationSchema),
                    std::string(database));
  }
  throw NameError(
      ErrorCode::kDatabaseNotFound,
      fmt::format("Database {}.{} does not exist.{}", name(), database,
                  DidYouMean(database, metastore_.DatabaseNamesAround(parts_.id, database))),
      std::string(database));
}

metastore::Database ManagedCatalog::RequireDatabase(std::string_view database) {
  std::optional<metastore::Database> found = metastore_.FindDatabase(parts_.id, database);
  if (!found) FailOnDatabase(database);
  return *std::move(found);
}

Database ManagedCatalog::Describe(const metastore::Database& database) const {
  const auto chosen = database.properties.find(kLocationProperty);
  return {
      .name = database.name,
      .location = chosen != database.properties.end()
                      ? chosen->second
                      : storage::JoinLocation(parts_.settings.warehouse, FolderName(database.name)),
      .properties = {database.properties.begin(), database.properties.end()},
      .id = database.id.value};
}

Settings ManagedCatalog::SettingsUnder(const std::string& database_location) const {
  Settings settings = parts_.settings;
  const std::string bucket = storage::ParseLocation(settings.warehouse).bucket;
  if (!bucket.empty() && storage::ParseLocation(database_location).bucket == bucket) {
    settings.allowed_locations.push_back(database_location);
  }
  return settings;
}

metastore::Properties ManagedCatalog::ToStore(const iceberg::Properties& properties) const {
  metastore::Properties stored(properties.begin(), properties.end());
  if (const auto location = stored.find(kLocationProperty); location != stored.end()) {
    location->second = Absolute(location->second);
    // It is the tables in it that must be allowed, so it may be the warehouse itself.
    AllowedKey(name(), SettingsUnder(location->second),
               storage::JoinLocation(location->second, "table"));
  }
  return stored;
}

}  // namespace tarn::catalog
