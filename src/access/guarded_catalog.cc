#include "access/guarded_catalog.h"

#include <algorithm>
#include <limits>

#include "base/error.h"
#include "base/text.h"

namespace tarn::access {
namespace {

using catalog::EntryKind;
using catalog::NameError;

std::string_view Word(EntryKind kind) { return kind == EntryKind::kView ? "view" : "table"; }

}  // namespace

void GuardedCatalog::CheckAllowed(const std::string& location) const {
  RequireAdmin(keeper_.rights().principal(), "read files by their location");
  inner_->CheckAllowed(location);
}

TableObject GuardedCatalog::ObjectOf(
    const std::string& database, const std::string& name,
    const std::map<std::string, catalog::NameHistory>& histories) const {
  TableObject object{this->name(), database, name};
  if (const auto found = histories.find(FoldName(name)); found != histories.end()) {
    object.history = found->second;
  }
  return object;
}

TableObject GuardedCatalog::ObjectOf(const Entry& entry) {
  TableObject object{name(), entry.database, entry.name};
  if (!keeper_.admin()) object.history = inner_->HistoryOf(entry.uuid);
  return object;
}

TableObject GuardedCatalog::ObjectOf(const NamedTable& table, const iceberg::Schema* schema) {
  const iceberg::Schema& current = table.table.metadata().schema();
  TableObject object{name(), table.database, table.name,
                     ColumnsOf(schema != nullptr ? *schema : current, current)};
  if (!keeper_.admin()) object.history = inner_->HistoryOf(table);
  return object;
}

TableObject GuardedCatalog::ObjectOf(const NamedView& view) {
  const iceberg::Schema& schema = view.metadata.schema();
  TableObject object{name(), view.database, view.name, ColumnsOf(schema, schema)};
  if (!keeper_.admin()) object.history = inner_->HistoryOf(view.uuid);
  return object;
}

std::map<std::string, catalog::NameHistory> GuardedCatalog::HistoriesIn(std::string_view database) {
  std::map<std::string, catalog::NameHistory> histories = inner_->HistoriesIn(database);
  std::erase_if(histories, [&](const auto& named) {
    return !keeper_.rights()
                .OnTable({name(), std::string(database), named.first, {}, named.second})
                .visible();
  });
  return histories;
}

bool GuardedCatalog::IsVisible(const TableObject& object) {
  const TableRights rights = keeper_.rights().OnTable(object);
  if (rights.visible()) return true;
  keeper_.Record(object, kSeeAction, rights.decisions[Permission::kSelect]);
  return false;
}

std::optional<catalog::Entry> GuardedCatalog::FindEntry(std::string_view database,
                                                        std::string_view name) {
  std::optional<Entry> entry = inner_->FindEntry(database, name);
  if (entry && !keeper_.admin() && !IsVisible(ObjectOf(*entry))) return std::nullopt;
  return entry;
}

std::vector<std::string> GuardedCatalog::VisiblePage(const Page& page, const Lister& list,
                                                     const Filter& visible) {
  constexpr size_t kSmallestBatch = 1000;
  std::vector<std::string> names;
  Page batch{page.after, std::max(page.limit, kSmallestBatch), page.only_iceberg};
  while (names.size() < page.limit) {
    const std::vector<std::string> read = list(batch);
    for (const std::string& name : read) {
      if (names.size() < page.limit && visible(name)) names.push_back(name);
    }
    if (read.size() < batch.limit) break;
    batch.after = read.back();
  }
  return names;
}

std::vector<std::string> GuardedCatalog::ListEntries(std::string_view database, EntryKind kind,
                                                     const Page& page) {
  if (keeper_.admin()) return inner_->ListEntries(database, kind, page);
  const std::string parent = LoadDatabase(database).name;
  std::map<std::string, catalog::NameHistory> histories;
  const auto list = [&](const Page& batch) {
    std::vector<std::string> names = inner_->ListEntries(parent, kind, batch);
    histories = inner_->HistoriesIn(parent);
    return names;
  };
  return Discreetly([&] {
    return VisiblePage(page, list, [&](const std::string& entry) {
      return keeper_.rights().OnTable(ObjectOf(parent, entry, histories)).visible();
    });
  });
}

std::string GuardedCatalog::NewLocation(std::string_view database, const std::string& name) {
  if (!keeper_.admin()) LoadDatabase(database);
  return Discreetly([&] { return inner_->NewLocation(database, name); });
}

void GuardedCatalog::FailOnMissing(std::string_view database, std::string_view name,
                                   EntryKind kind) {
  // The inner catalog finds its suggestion without listing the whole database.
  if (keeper_.admin() && kind == EntryKind::kView) inner_->LoadView(database, name);
  if (keeper_.admin() && kind == EntryKind::kTable) inner_->LoadTable(database, name);
  const std::string parent = LoadDatabase(database).name;
  std::vector<std::string> visible = ListTables(parent);
  std::ranges::move(ListViews(parent), std::back_inserter(visible));
  throw NameError(
      ErrorCode::kTableNotFound,
      fmt::format("{} {}.{}.{} does not exist.{}", kind == EntryKind::kView ? "View" : "Table",
                  this->name(), parent, name, DidYouMean(name, visible)),
      parent, std::string(name));
}

catalog::Entry GuardedCatalog::LoadEntry(std::string_view database, std::string_view name,
                                         EntryKind kind) {
  std::optional<Entry> entry = FindEntry(database, name);
  if (!entry) FailOnMissing(database, name, kind);
  if (entry->kind != kind) {
    throw NameError(ErrorCode::kInvalidArgument,
                    fmt::format("{}.{}.{} is a {}, not a {}.", this->name(), entry->database,
                                entry->name, Word(entry->kind), Word(kind)),
                    entry->database, entry->name, entry->kind);
  }
  return *std::move(entry);
}

TableObject GuardedCatalog::NewObject(std::string_view database, const std::string& name) {
  return {this->name(), LoadDatabase(database).name, name};
}

void GuardedCatalog::DemandRegister(std::string_view database, const std::string& name) {
  const TableObject object{this->name(), std::string(database), name};
  if (!keeper_.admin()) {
    keeper_.Refuse(object, "register", "register " + FullName(object),
                   {.reason = "only admins may adopt files that exist"});
  }
  keeper_.Record(object, "register",
                 keeper_.rights().OnTable(object).decisions[Permission::kCreate]);
}

void GuardedCatalog::DropEntry(const Entry& seen) {
  keeper_.Demand(ObjectOf(seen), Permission::kDrop);
  Discreetly([&] { inner_->DropEntry(seen); });
}

void GuardedCatalog::RenameEntry(const Entry& seen, std::string_view new_database,
                                 const std::string& new_name) {
  // For an admin it reads no file, so a damaged table can be moved aside.
  DemandRename(keeper_.admin() ? ObjectOf(seen) : ObjectToRename(seen), new_database, new_name);
  Discreetly([&] { inner_->RenameEntry(seen, new_database, new_name); });
}

TableObject GuardedCatalog::ObjectToRename(const Entry& entry) {
  if (entry.kind == EntryKind::kView) {
    const NamedView view = LoadView(entry.database, entry.name);
    if (view.id == entry.id) return ObjectOf(view);
  } else if (const NamedTable table = LoadTable(entry.database, entry.name); table.id == entry.id) {
    TableObject object = ObjectOf(table);
    // Time travel reads those too.
    std::ranges::move(PastColumns(object, table.table.metadata().schemas),
                      std::back_inserter(object.columns));
    return object;
  }
  FailOnSuccessor(entry.database, entry.name);
}

void GuardedCatalog::FailOnSuccessor(const std::string& database, const std::string& name) const {
  Fail(ErrorCode::kConflict,
       "Another table or view has just taken the name {}.{}.{}. Nothing was changed.", this->name(),
       database, name);
}

void GuardedCatalog::DemandRename(const TableObject& object, std::string_view new_database,
                                  const std::string& new_name) {
  keeper_.Demand(object, Permission::kAlter);
  TableObject renamed = NewObject(new_database, new_name);
  keeper_.Demand(renamed, Permission::kCreate);
  renamed.columns = object.columns;
  renamed.history = object.history;
  renamed.history.table.push_back(
      {object.database, object.name, std::numeric_limits<int64_t>::max()});
  const std::string what = fmt::format("rename {} to {}", FullName(object), FullName(renamed));
  keeper_.ForbidGain(object, renamed, what);
  if (keeper_.rights().IsLookedUp(renamed) && keeper_.rights().OnTable(object).hides_values()) {
    keeper_.Refuse(object, PermissionName(Permission::kAlter), what,
                   {.reason = "a policy looks values up under that name, and would read what is "
                              "hidden from them"});
  }
}

void GuardedCatalog::Rethrow(const Error& error) const {
  if (keeper_.admin()) throw;
  if (error.code() == ErrorCode::kInUse) {
    Fail(ErrorCode::kInUse,
         "Another table or view has that location or UUID. Leave both to the catalog.");
  }
  // Something that was there a moment ago has gone, and the message suggests another name.
  const auto* about = dynamic_cast<const NameError*>(&error);
  const bool is_missing =
      error.code() == ErrorCode::kTableNotFound || error.code() == ErrorCode::kDatabaseNotFound;
  if (about == nullptr || !is_missing) throw;
  throw NameError(error.code(),
                  FullName({name(), about->database(), about->name()}) + " no longer exists.",
                  about->database(), about->name());
}

}  // namespace tarn::access
