#include "catalog/outside/outside_catalog.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/log.h"
#include "base/text.h"
#include "catalog/histories.h"
#include "catalog/managed_pointer.h"
#include "metastore/outside_names.h"

namespace tarn::catalog {
namespace {

constexpr std::string_view kNameForId = "name:";

std::string_view NounFor(EntryKind kind) { return kind == EntryKind::kView ? "view" : "table"; }
std::string_view TitleFor(EntryKind kind) { return kind == EntryKind::kView ? "View" : "Table"; }

}  // namespace

void OutsideCatalog::Ask(const Work& work) {
  {
    const std::scoped_lock lock(mutex_);
    if (outage_) throw Error(*outage_);
  }
  try {
    parts_.link->Call([&] { work(parts_.link->client()); });
  } catch (const Error& error) {
    const std::scoped_lock lock(mutex_);
    if (error.code() == ErrorCode::kCatalogUnavailable) outage_ = error;
    throw;
  }
}

void OutsideCatalog::Change(const Work& work) {
  parts_.link->CountChange();
  Ask(work);
}

OutsideCatalog::Names OutsideCatalog::PageOf(Names names, const Page& page) {
  const std::string after = FoldName(page.after);
  std::vector<std::pair<std::string, std::string>> sorted;
  for (std::string& name : names) {
    std::string folded = FoldName(name);
    if (folded > after) sorted.emplace_back(std::move(folded), std::move(name));
  }
  std::ranges::sort(sorted);
  sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
  sorted.resize(std::min(sorted.size(), page.limit));
  names.clear();
  for (auto& [folded, name] : sorted) names.push_back(std::move(name));
  return names;
}

OutsideCatalog::Names OutsideCatalog::Matching(Names names, std::string_view name) {
  if (std::ranges::count(names, name) > 0) return {std::string(name)};
  std::erase_if(names, [&](const std::string& other) { return !SameName(other, name); });
  return names;
}

OutsideCatalog::Names OutsideCatalog::NamesIn(const std::string& database) {
  Names names;
  Ask([&](OutsideClient& client) {
    names = client.ListEntries(database, EntryKind::kTable);
    std::ranges::move(client.ListEntries(database, EntryKind::kView), std::back_inserter(names));
  });
  return PageOf(std::move(names), {});
}

std::optional<OutsideEntry> OutsideCatalog::Fetch(std::string_view database,
                                                  std::string_view name) {
  const uint64_t changes = parts_.link->changes();
  {
    const std::scoped_lock lock(mutex_);
    if (last_ && last_->changes == changes && last_->database == database && last_->name == name) {
      return last_->entry;
    }
  }
  if (SameName(database, kInformationSchema) || database.empty() || name.empty()) return {};
  std::optional<OutsideEntry> entry;
  const auto find = [&](const std::string& in, const std::string& spelling) {
    Ask([&](OutsideClient& client) { entry = client.FindEntry(in, spelling); });
  };
  find(std::string(database), std::string(name));
  if (!entry) {
    const std::optional<OutsideDatabase> parent = FetchDatabase(database);
    const Names matches = parent ? Matching(NamesIn(parent->name), name) : Names();
    if (matches.size() == 1) find(parent->name, matches.front());
  }
  const std::scoped_lock lock(mutex_);
  if (entry) last_ = {std::string(database), std::string(name), changes, *entry};
  return entry;
}

void OutsideCatalog::Forget() {
  const std::scoped_lock lock(mutex_);
  last_.reset();
}

OutsideEntry OutsideCatalog::Require(std::string_view database, std::string_view name,
                                     EntryKind kind) {
  std::optional<OutsideEntry> entry = Fetch(database, name);
  if (!entry) FailOnMissing(database, name, kind);
  if (entry->kind != kind) {
    throw NameError(
        ErrorCode::kInvalidArgument,
        fmt::format("{} is a {}, not a {}.", FullName(*entry), NounFor(entry->kind), NounFor(kind)),
        entry->database, entry->name, entry->kind);
  }
  return *std::move(entry);
}

OutsideEntry OutsideCatalog::Require(const Entry& seen) {
  Forget();
  OutsideEntry entry = Require(seen.database, seen.name, seen.kind);
  if (Describe(entry).id != seen.id) {
    throw NameError(ErrorCode::kTableNotFound,
                    fmt::format("{} {} has just been replaced by another. Nothing was changed.",
                                TitleFor(seen.kind), FullName(entry)),
                    entry.database, entry.name);
  }
  return entry;
}

OutsideDatabase OutsideCatalog::RequireFreeName(std::string_view database, const std::string& name,
                                                EntryKind kind) {
  OutsideDatabase parent = RequireDatabase(database);
  metastore::CheckName(NounFor(kind), name);
  const Names holders = Matching(NamesIn(parent.name), name);
  if (holders.empty()) return parent;
  const std::optional<OutsideEntry> holder = Fetch(parent.name, holders.front());
  const EntryKind held = holder ? holder->kind : EntryKind::kTable;
  throw NameError(ErrorCode::kAlreadyExists,
                  fmt::format("{} {}.{}.{} already exists.", TitleFor(held), parts_.name,
                              parent.name, holders.front()),
                  parent.name, holders.front(), held);
}

void OutsideCatalog::FailOnMissing(std::string_view database, std::string_view name,
                                   EntryKind kind) {
  const std::string parent = RequireDatabase(database).name;
  const Names names = NamesIn(parent);
  const Names matches = Matching(names, name);
  throw NameError(
      ErrorCode::kTableNotFound,
      fmt::format("{} {}.{}.{} does not exist.{}", TitleFor(kind), parts_.name, parent, name,
                  matches.size() > 1 ? fmt::format(" There are {}: spell one of them exactly.",
                                                   Join(matches, " and "))
                                     : DidYouMean(name, names)),
      parent, std::string(name));
}

void OutsideCatalog::FailAsNotSupported(std::string_view action) const {
  Fail(ErrorCode::kNotSupported, "Tarn cannot {} in {}, which is an outside catalog.", action,
       name());
}

std::string OutsideCatalog::FullName(const OutsideEntry& entry) const {
  return fmt::format("{}.{}.{}", name(), entry.database, entry.name);
}

std::string OutsideCatalog::Sight(const OutsideEntry& entry, const std::string& uuid,
                                  const iceberg::TableMetadata* metadata) {
  if (uuid.empty()) return std::string(kNameForId) + FoldName(FullName(entry));
  metastore::Sighting sighting{parts_.id, AsciiLower(uuid), entry.database, entry.name};
  if (metadata != nullptr) {
    sighting.columns = ColumnNames(metadata->schema());
    sighting.earlier_columns = AllColumnNames(*metadata);
  }
  // A catalog that is only being tested has no id.
  if (!parts_.id.value.empty()) metastore::RecordSighting(metastore_, sighting);
  return sighting.uuid;
}

Entry OutsideCatalog::Describe(const OutsideEntry& entry) {
  std::string uuid = entry.uuid;
  if (uuid.empty() && entry.kind == EntryKind::kTable && !entry.metadata_location.empty()) {
    try {
      uuid = MetadataOf(entry)->uuid;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
      // A damaged table can be dropped, and the error would tell of a hidden one.
    }
  }
  const std::string id = Sight(entry, uuid);
  return {.kind = entry.kind,
          .database = entry.database,
          .name = entry.name,
          .database_id = FoldName(entry.database),
          .id = id,
          .uuid = id,
          .metadata_location = entry.metadata_location,
          .plain_files = entry.files.has_value()};
}

std::optional<Entry> OutsideCatalog::FindEntry(std::string_view database, std::string_view name) {
  const std::optional<OutsideEntry> entry = Fetch(database, name);
  return entry ? std::optional(Describe(*entry)) : std::nullopt;
}

Entry OutsideCatalog::LoadEntry(std::string_view database, std::string_view name, EntryKind kind) {
  return Describe(Require(database, name, kind));
}

std::vector<std::string> OutsideCatalog::ListEntries(std::string_view database, EntryKind kind,
                                                     const Page& page) {
  const std::string parent = RequireDatabase(database).name;
  Names names;
  Ask([&](OutsideClient& client) { names = client.ListEntries(parent, kind); });
  return PageOf(std::move(names), page);
}

std::string OutsideCatalog::NewLocation(std::string_view /*database*/,
                                        const std::string& /*name*/) {
  return {};
}

void OutsideCatalog::RenameEntry(const Entry& seen, std::string_view new_database,
                                 const std::string& new_name) {
  OutsideEntry entry = Require(seen);
  if (seen.id.starts_with(kNameForId)) {
    if (entry.refusal) throw Error(*entry.refusal);
    Fail(ErrorCode::kNotSupported,
         "{} has no UUID, so its policies could not follow it to another name. Rename it in its "
         "own catalog.",
         FullName(entry));
  }
  const bool changes_case = SameName(entry.database, new_database) &&
                            SameName(entry.name, new_name) && entry.name != new_name;
  const std::string parent =
      changes_case ? entry.database : RequireFreeName(new_database, new_name, seen.kind).name;
  Change([&](OutsideClient& client) { client.RenameEntry(entry, parent, new_name); });
  entry.database = parent;
  entry.name = new_name;
  try {
    Sight(entry, seen.uuid);
  } catch (const Error& error) {
    // It has been renamed, and the next look at it records that.
    Log(LogLevel::kWarning, "a new name was not recorded", {{"reason", error.what()}});
  }
}

void OutsideCatalog::DropEntry(const Entry& seen) {
  const OutsideEntry entry = Require(seen);
  Change([&](OutsideClient& client) { client.DropEntry(entry); });
}

NameHistory OutsideCatalog::HistoryOf(const NamedTable& table) {
  return ToHistory(metastore_.FindFormerNames(parts_.id, table.uuid),
                   table.table.metadata().schema());
}

NameHistory OutsideCatalog::HistoryOf(const std::string& uuid) {
  return ToHistory(metastore_.FindFormerNames(parts_.id, uuid));
}

std::map<std::string, NameHistory> OutsideCatalog::HistoriesIn(std::string_view database) {
  return ToHistories(metastore::ListSightedNames(metastore_, parts_.id, database));
}

}  // namespace tarn::catalog
