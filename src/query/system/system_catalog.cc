#include "query/system/system_catalog.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "catalog/catalog.h"
#include "query/system/system_tables.h"

namespace tarn::query {
namespace {

using catalog::EntryKind;
using catalog::NamedTable;
using catalog::NamedView;
using catalog::NameHistory;
using iceberg::Properties;
using Name = std::string_view;
using Names = std::vector<std::string>;
using Text = const std::string&;

[[noreturn]] void Refuse() {
  Fail(ErrorCode::kNotSupported, "The catalog {} can only be read, with queries.", kSystemCatalog);
}

Names PageOf(Names names, const catalog::Page& page) {
  std::ranges::sort(names);
  std::erase_if(names, [&](const std::string& name) { return name <= FoldName(page.after); });
  names.resize(std::min(names.size(), page.limit));
  return names;
}

class ReadOnlyCatalog final : public catalog::Catalog {
 public:
  explicit ReadOnlyCatalog(bool has_audit) : has_audit_(has_audit) {}

  const std::string& name() const override { return name_; }
  std::optional<catalog::StorageAddress> storage_address() const override { return {}; }

  Names ListDatabases() override {
    Names names;
    for (const Name name : {kAuditDatabase, kJdbcDatabase, kMetadataDatabase, kRuntimeDatabase}) {
      if (has_audit_ || name != kAuditDatabase) names.emplace_back(name);
    }
    return names;
  }

  Names ListChildDatabases(Name parent, const catalog::Page& page) override {
    if (parent.empty()) return PageOf(ListDatabases(), page);
    LoadDatabase(parent);
    return {};
  }

  std::optional<catalog::Database> FindDatabase(Name database) override {
    if (std::ranges::count(ListDatabases(), FoldName(database)) == 0) return std::nullopt;
    return catalog::Database{.name = FoldName(database)};
  }

  catalog::Database LoadDatabase(Name database) override {
    if (auto found = FindDatabase(database)) return *std::move(found);
    Fail(ErrorCode::kDatabaseNotFound, "Database {}.{} does not exist.{}", name_, database,
         DidYouMean(database, ListDatabases()));
  }

  Names ListEntries(Name database, EntryKind kind, const catalog::Page& page) override {
    LoadDatabase(database);
    if (kind == EntryKind::kView) return {};
    return PageOf(SystemTables(database), page);
  }

  NamedTable LoadTable(Name database, Name table) override {
    const Names tables = ListTables(database);
    if (std::ranges::count(tables, FoldName(table)) > 0) Refuse();
    Fail(ErrorCode::kTableNotFound, "Table {}.{}.{} does not exist.{}", name_, database, table,
         DidYouMean(table, tables));
  }

  std::optional<catalog::Entry> FindEntry(Name, Name) override { return {}; }
  std::optional<NamedTable> FindTable(Name, Name) override { return {}; }
  std::optional<NamedView> FindView(Name, Name) override { return {}; }
  NameHistory HistoryOf(const NamedTable&) override { return {}; }
  NameHistory HistoryOf(Text) override { return {}; }
  std::map<std::string, NameHistory> HistoriesIn(Name) override { return {}; }

  const catalog::Settings& settings() const override { Refuse(); }
  void CheckAllowed(Text) const override { Refuse(); }
  void CreateDatabase(Text, const Properties&) override { Refuse(); }
  void ChangeDatabaseProperties(Name, const Properties&, const Names&) override { Refuse(); }
  void DropDatabase(Name, catalog::DropBehavior) override { Refuse(); }
  void DropWithContents(Name, const catalog::ContentsCheck&) override { Refuse(); }
  catalog::Entry LoadEntry(Name, Name, EntryKind) override { Refuse(); }
  void RenameEntry(const catalog::Entry&, Name, Text) override { Refuse(); }
  void DropEntry(const catalog::Entry&) override { Refuse(); }
  std::vector<storage::DeleteFailure> PurgeEntry(const catalog::Entry&) override { Refuse(); }
  std::string NewLocation(Name, Text) override { Refuse(); }
  bool IsFreshFolder(Text) override { Refuse(); }
  Names ListFolders(const NamedTable&) override { Refuse(); }
  iceberg::Table StageTable(Name, Text, std::vector<iceberg::Field>, Properties, Text) override {
    Refuse();
  }
  void CheckNewTable(Name, Text, const iceberg::TableMetadata&) override { Refuse(); }
  std::vector<NamedTable> CommitTables(const std::vector<catalog::TableCommit>&) override {
    Refuse();
  }
  NamedTable RegisterTable(Name, Text, Text, bool) override { Refuse(); }
  NamedView LoadView(Name, Name) override { Refuse(); }
  void WriteView(Name, Text, const iceberg::ViewDefinition&, catalog::ViewWrite) override {
    Refuse();
  }
  NamedView CreateView(Name, Text, const iceberg::ViewMetadata&) override { Refuse(); }
  NamedView CommitView(Name, Name, const catalog::ViewEdit&) override { Refuse(); }
  NamedView RegisterView(Name, Text, Text) override { Refuse(); }

 private:
  const std::string name_{kSystemCatalog};
  const bool has_audit_;
};

}  // namespace

std::shared_ptr<catalog::Catalog> SystemCatalog(bool for_admin) {
  return std::make_shared<ReadOnlyCatalog>(for_admin);
}

}  // namespace tarn::query
