// The part of outside_catalog.h that is about databases.

#include <algorithm>
#include <iterator>
#include <ranges>

#include "base/text.h"
#include "catalog/locations.h"
#include "catalog/name_error.h"
#include "catalog/outside/outside_catalog.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

constexpr const char* kDatabaseLocation = "location";

std::string ParentOf(std::string_view database) {
  const size_t dot = database.rfind('.');
  return std::string(database.substr(0, dot == std::string_view::npos ? 0 : dot));
}

}  // namespace

OutsideCatalog::Names OutsideCatalog::ChildrenOf(const std::string& parent) {
  Names names;
  if (!parent.empty() && !parts_.link->client().nests_databases()) return names;
  Ask([&](OutsideClient& client) { names = client.ListDatabases(parent); });
  const std::string prefix = parent.empty() ? "" : FoldName(parent) + ".";
  std::erase_if(names, [&](const std::string& name) {
    // A catalog that knows nothing of parents answers with its top level again.
    return !FoldName(name).starts_with(prefix) || SameName(name, kInformationSchema);
  });
  return PageOf(std::move(names), {});
}

OutsideCatalog::Names OutsideCatalog::DatabasesBelow(const std::string& parent) {
  constexpr int kDeepest = 64;
  Names names = ChildrenOf(parent);
  for (size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(names[i], '.') >= kDeepest) {
      Fail(ErrorCode::kLimitExceeded, "Catalog {} nests databases more than {} levels deep.",
           name(), kDeepest);
    }
    std::ranges::move(ChildrenOf(names[i]), std::back_inserter(names));
  }
  return PageOf(std::move(names), {});
}

std::vector<std::string> OutsideCatalog::ListDatabases() { return DatabasesBelow(""); }

std::vector<std::string> OutsideCatalog::ListChildDatabases(std::string_view parent,
                                                            const Page& page) {
  return PageOf(ChildrenOf(parent.empty() ? "" : RequireDatabase(parent).name), page);
}

std::optional<OutsideDatabase> OutsideCatalog::FetchDatabase(std::string_view database) {
  if (database.empty() || SameName(database, kInformationSchema)) return std::nullopt;
  std::optional<OutsideDatabase> found;
  const auto find = [&](const std::string& spelling) {
    Ask([&](OutsideClient& client) { found = client.FindDatabase(spelling); });
  };
  find(std::string(database));
  if (found) return found;
  std::string spelling;
  for (size_t end = 0; end != std::string_view::npos;) {
    end = database.find('.', end + 1);
    const Names matches = Matching(ChildrenOf(spelling), database.substr(0, end));
    if (matches.size() != 1) return std::nullopt;
    spelling = matches.front();
  }
  find(spelling);
  return found;
}

OutsideDatabase OutsideCatalog::RequireDatabase(std::string_view database) {
  if (std::optional<OutsideDatabase> found = FetchDatabase(database)) return *std::move(found);
  if (SameName(database, kInformationSchema)) {
    throw NameError(ErrorCode::kInvalidArgument,
                    fmt::format("Database {}.{} is built in, and can only be queried.", name(),
                                kInformationSchema),
                    std::string(database));
  }
  throw NameError(ErrorCode::kDatabaseNotFound,
                  fmt::format("Database {}.{} does not exist.{}", name(), database,
                              DidYouMean(database, ChildrenOf(""))),
                  std::string(database));
}

Database OutsideCatalog::Describe(const OutsideDatabase& database) const {
  const auto location = database.properties.find(kDatabaseLocation);
  return {.name = database.name,
          .location = location != database.properties.end() ? location->second : "",
          .properties = database.properties,
          .id = FoldName(database.name)};
}

std::optional<Database> OutsideCatalog::FindDatabase(std::string_view database) {
  const std::optional<OutsideDatabase> found = FetchDatabase(database);
  return found ? std::optional(Describe(*found)) : std::nullopt;
}

Database OutsideCatalog::LoadDatabase(std::string_view database) {
  return Describe(RequireDatabase(database));
}

void OutsideCatalog::CheckLocationOf(const iceberg::Properties& database) const {
  const auto location = database.find(kDatabaseLocation);
  // One that writes metadata itself judges the location too.
  if (location != database.end() && !parts_.link->client().writes_metadata()) {
    CheckAllowed(location->second);
  }
}

void OutsideCatalog::CreateDatabase(const std::string& database,
                                    const iceberg::Properties& properties) {
  RefuseBuiltInDatabase(name(), database);
  metastore::CheckName("database", database);
  if (fmt::format(".{}.", database).find("..") != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument, "The database name {} has an empty level.", database);
  }
  CheckLocationOf(properties);
  const OutsideClient& kind = parts_.link->client();
  std::string parent = ParentOf(database);
  std::string spelling = database;
  if (!parent.empty()) {
    if (!kind.nests_databases()) FailAsNotSupported("nest databases");
    const std::string last_level = database.substr(parent.size());
    if (!FetchDatabase(parent)) CreateDatabase(parent, {});
    parent = RequireDatabase(parent).name;
    spelling = parent + last_level;
  }
  if (!Matching(ChildrenOf(parent), spelling).empty()) {
    throw NameError(ErrorCode::kAlreadyExists,
                    fmt::format("Database {}.{} already exists.", name(), database), database);
  }
  iceberg::Properties all = properties;
  if (!kind.writes_metadata() && !settings().warehouse.empty()) {
    all.try_emplace(kDatabaseLocation,
                    storage::JoinLocation(settings().warehouse, FolderName(database) + ".db"));
  }
  Change([&](OutsideClient& client) { client.CreateDatabase(spelling, all); });
}

void OutsideCatalog::ChangeDatabaseProperties(std::string_view database,
                                              const iceberg::Properties& set,
                                              const std::vector<std::string>& unset) {
  const std::string found = RequireDatabase(database).name;
  CheckLocationOf(set);
  Names removed = unset;
  std::erase_if(removed, [&](const std::string& key) { return set.contains(key); });
  Change([&](OutsideClient& client) { client.ChangeDatabaseProperties(found, set, removed); });
}

void OutsideCatalog::DropDatabase(std::string_view database, DropBehavior behavior) {
  if (behavior == DropBehavior::kCascade) {
    DropWithContents(database, [](const Contents&) {});
    return;
  }
  const std::string found = RequireDatabase(database).name;
  Names held = NamesIn(found);
  std::ranges::move(ChildrenOf(found), std::back_inserter(held));
  if (!held.empty()) {
    Fail(ErrorCode::kInUse,
         "Database {}.{} still holds tables, views or databases, such as {}. Drop them first, or "
         "add CASCADE.",
         name(), found, held.front());
  }
  Change([&](OutsideClient& client) { client.DropDatabase(found); });
}

void OutsideCatalog::DropWithContents(std::string_view database, const ContentsCheck& check) {
  Contents contents{.databases = {RequireDatabase(database).name}};
  std::ranges::move(DatabasesBelow(contents.databases.front()),
                    std::back_inserter(contents.databases));
  bool holds_others = false;
  for (const std::string& parent : contents.databases) {
    for (const std::string& held : NamesIn(parent)) {
      const std::optional<OutsideEntry> entry = Fetch(parent, held);
      if (!entry) continue;
      holds_others |= entry->metadata_location.empty() && entry->uuid.empty();
      contents.entries.push_back(Describe(*entry));
    }
  }
  check(contents);
  if (holds_others) {
    Fail(ErrorCode::kNotSupported,
         "Database {}.{} holds tables that Tarn cannot drop, such as Hive tables. Nothing was "
         "dropped.",
         name(), contents.databases.front());
  }
  for (const Entry& entry : contents.entries) {
    try {
      DropEntry(entry);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kTableNotFound) throw;
    }
  }
  // Whatever has come meanwhile keeps its database from being dropped.
  for (const std::string& emptied : contents.databases | std::views::reverse) {
    DropDatabase(emptied, DropBehavior::kRestrict);
  }
}

}  // namespace tarn::catalog
