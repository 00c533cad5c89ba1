// Namespaces, and what tables and views have in common.

#include "service/iceberg/iceberg_catalog.h"

#include <set>
#include <utility>

#include "catalog/catalogs.h"
#include "catalog/settings.h"
#include "service/iceberg/name_errors.h"

namespace tarn::service {

IcebergCatalog::IcebergCatalog(Platform& platform, access::Principal caller, std::string_view name)
    : gate_(platform.authority(), std::move(caller), {.protocol = "iceberg-rest"}) {
  if (name.empty()) name = catalog::kDefaultCatalog;
  catalog_ = gate_.Find(name);
  if (!catalog_) {
    Fail(ErrorCode::kCatalogNotFound,
         "Warehouse does not exist: {}. The warehouse is the name of a catalog.", name);
  }
  if (catalog_->settings().outside) {
    Fail(
        ErrorCode::kNotSupported,
        "Catalog {} is an outside catalog, which Tarn serves through SQL alone. Connect the engine "
        "to that catalog itself.",
        catalog_->name());
  }
}

const std::string& IcebergCatalog::name() const { return catalog_->name(); }

std::vector<std::string> IcebergCatalog::ListNamespaces(const Namespace& parent, const Page& page) {
  std::vector<std::string> names = OnNamespace(parent, [&](const std::string& database) {
    const bool is_nested = !database.empty() && !page.after.empty();
    return catalog_->ListChildDatabases(
        database, {is_nested ? database + "." + page.after : page.after, page.limit});
  });
  for (std::string& whole : names) whole.erase(0, whole.rfind('.') + 1);
  return names;
}

iceberg::Properties IcebergCatalog::LoadNamespace(const Namespace& levels) {
  std::optional<catalog::Database> database = catalog_->FindDatabase(DatabaseName(levels));
  if (!database) FailOnMissing(levels);
  // Trino chooses a new table's folder itself, under this one.
  database->properties.emplace("location", database->location);
  return std::move(database->properties);
}

iceberg::Properties IcebergCatalog::CreateNamespace(const Namespace& levels,
                                                    const iceberg::Properties& properties) {
  try {
    catalog_->CreateDatabase(NewDatabaseName(levels), properties);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kAlreadyExists) throw;
    Fail(ErrorCode::kAlreadyExists, "Namespace already exists: {}", Dotted(levels));
  }
  return LoadNamespace(levels);
}

PropertyChanges IcebergCatalog::ChangeNamespace(const Namespace& levels,
                                                const iceberg::Properties& updates,
                                                const std::vector<std::string>& removals) {
  const iceberg::Properties before = OnNamespace(levels, [&](const std::string& database) {
    iceberg::Properties stored = catalog_->LoadDatabase(database).properties;
    catalog_->ChangeDatabaseProperties(database, updates, removals);
    return stored;
  });
  PropertyChanges changes;
  for (const auto& [key, value] : updates) changes.updated.push_back(key);
  for (const std::string& key : std::set<std::string>(removals.begin(), removals.end())) {
    (before.contains(key) ? changes.removed : changes.missing).push_back(key);
  }
  return changes;
}

void IcebergCatalog::DropNamespace(const Namespace& levels) {
  try {
    OnNamespace(levels, [&](const std::string& database) {
      catalog_->DropDatabase(database, catalog::DropBehavior::kRestrict);
    });
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kInUse) throw;
    Fail(ErrorCode::kInUse,
         "Namespace {} is not empty. Drop its tables, views and namespaces first.", Dotted(levels));
  }
}

std::vector<std::string> IcebergCatalog::List(Relation relation, const Namespace& parent,
                                              const Page& page) {
  return OnNamespace(parent, [&](const std::string& database) {
    return catalog_->ListEntries(database, EntryKindOf(relation),
                                 {.after = page.after, .limit = page.limit, .only_iceberg = true});
  });
}

void IcebergCatalog::Require(Relation relation, const Identifier& id) {
  const auto entry = catalog_->FindEntry(DatabaseName(relation, id), id.name);
  if (!entry || entry->kind != EntryKindOf(relation) || entry->plain_files)
    FailOnMissing(relation, id);
}

void IcebergCatalog::HideFileTable(const Identifier& id) const {
  const auto entry = catalog_->FindEntry(DatabaseName(Relation::kTable, id), id.name);
  if (entry && entry->plain_files) FailOnMissing(Relation::kTable, id);
}

void IcebergCatalog::Rename(Relation relation, const Identifier& from, const Identifier& to) {
  const std::string source = DatabaseName(relation, from);
  const std::string destination = DatabaseName(to.parent);
  try {
    if (relation == Relation::kView) {
      catalog_->RenameView(source, from.name, destination, to.name);
    } else {
      HideFileTable(from);
      catalog_->RenameTable(source, from.name, destination, to.name);
    }
  } catch (const catalog::NameError& error) {
    FailOnRename(error, relation, from, to);
  }
}

void IcebergCatalog::Drop(Relation relation, const Identifier& id) {
  OnExisting(relation, id, [&](const std::string& database) {
    if (relation == Relation::kView) {
      catalog_->DropView(database, id.name);
    } else {
      HideFileTable(id);
      catalog_->DropTable(database, id.name);
    }
  });
}

}  // namespace tarn::service
