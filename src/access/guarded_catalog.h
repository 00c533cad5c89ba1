#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "access/gate.h"
#include "access/gate_keeper.h"
#include "access/guarded_folders.h"
#include "catalog/advancing_catalog.h"
#include "catalog/catalog.h"

namespace tarn::access {

/// The audited action of naming something that is hidden.
constexpr std::string_view kSeeAction = "see";

/// A catalog as a `Gate` gives it; gate.h has the promises. For one thread at a time.
class GuardedCatalog final : public catalog::Catalog, public catalog::AdvancingCatalog {
 public:
  using Database = catalog::Database;
  using Entry = catalog::Entry;
  using EntryKind = catalog::EntryKind;
  using NamedTable = catalog::NamedTable;
  using NamedView = catalog::NamedView;
  using Page = catalog::Page;

  /// `authority` and `keeper` must outlive this.
  GuardedCatalog(const Authority& authority, Keeper& keeper, std::shared_ptr<Catalog> inner)
      : authority_(authority),
        keeper_(keeper),
        inner_(std::move(inner)),
        folders_(authority, keeper, *inner_) {}

  /// What policies are matched against. `schema` is by default the current one.
  TableObject ObjectOf(const NamedTable& table, const iceberg::Schema* schema = nullptr);
  TableObject ObjectOf(const NamedView& view);
  /// As `Gate::Stage`.
  void Stage(std::string_view database, const std::string& table, iceberg::TableMetadata& metadata);

  const std::string& name() const override { return inner_->name(); }
  const catalog::Settings& settings() const override { return inner_->settings(); }
  std::optional<catalog::StorageAddress> storage_address() const override {
    return inner_->storage_address();
  }
  void CheckAllowed(const std::string& location) const override;

  std::vector<std::string> ListDatabases() override;
  std::vector<std::string> ListChildDatabases(std::string_view parent, const Page& page) override;
  std::optional<Database> FindDatabase(std::string_view database) override;
  Database LoadDatabase(std::string_view database) override;
  void CreateDatabase(const std::string& database, const iceberg::Properties& properties) override;
  void ChangeDatabaseProperties(std::string_view database, const iceberg::Properties& set,
                                const std::vector<std::string>& unset) override;
  void DropDatabase(std::string_view database, catalog::DropBehavior behavior) override;
  void DropWithContents(std::string_view database, const catalog::ContentsCheck& check) override;

  std::optional<Entry> FindEntry(std::string_view database, std::string_view name) override;
  Entry LoadEntry(std::string_view database, std::string_view name, EntryKind kind) override;
  std::vector<std::string> ListEntries(std::string_view database, EntryKind kind,
                                       const Page& page) override;
  std::string NewLocation(std::string_view database, const std::string& name) override;
  void RenameEntry(const Entry& seen, std::string_view new_database,
                   const std::string& new_name) override;
  void DropEntry(const Entry& seen) override;
  std::vector<storage::DeleteFailure> PurgeEntry(const Entry& seen) override;

  // These three are for deciding, and their results are not for the user's eyes.
  bool IsFreshFolder(const std::string& location) override {
    return inner_->IsFreshFolder(location);
  }
  catalog::NameHistory HistoryOf(const NamedTable& table) override {
    return inner_->HistoryOf(table);
  }
  catalog::NameHistory HistoryOf(const std::string& uuid) override {
    return inner_->HistoryOf(uuid);
  }
  std::map<std::string, catalog::NameHistory> HistoriesIn(std::string_view database) override;
  std::vector<std::string> ListFolders(const NamedTable& table) override {
    return inner_->ListFolders(table);
  }

  std::optional<NamedTable> FindTable(std::string_view database, std::string_view table) override;
  NamedTable LoadTable(std::string_view database, std::string_view table) override;
  iceberg::Table StageTable(std::string_view database, const std::string& table,
                            std::vector<iceberg::Field> columns, iceberg::Properties properties,
                            const std::string& location) override;
  catalog::StagedFileTable StageFileTable(std::string_view database, const std::string& table,
                                          const catalog::FileTableDefinition& definition) override;
  void CheckNewTable(std::string_view database, const std::string& table,
                     const iceberg::TableMetadata& metadata) override;
  std::vector<NamedTable> CommitTables(const std::vector<catalog::TableCommit>& commits) override;
  NamedTable RegisterTable(std::string_view database, const std::string& table,
                           const std::string& metadata_location, bool overwrite) override;
  void AdvanceTable(const NamedTable& seen, const std::string& metadata_location) override;
  iceberg::Table AllowOutsideFiles(const iceberg::Table& table,
                                   const std::vector<std::string>& files) override;

  std::optional<NamedView> FindView(std::string_view database, std::string_view view) override;
  NamedView LoadView(std::string_view database, std::string_view view) override;
  void WriteView(std::string_view database, const std::string& view,
                 const iceberg::ViewDefinition& definition, catalog::ViewWrite write) override;
  NamedView CreateView(std::string_view database, const std::string& view,
                       const iceberg::ViewMetadata& metadata) override;
  NamedView CommitView(std::string_view database, std::string_view view,
                       const catalog::ViewEdit& edit) override;
  NamedView RegisterView(std::string_view database, const std::string& view,
                         const std::string& metadata_location) override;

 private:
  using Lister = std::function<std::vector<std::string>(const Page&)>;
  using Filter = std::function<bool(const std::string&)>;

  // In guarded_catalog.cc: what tables and views have in common.
  /// The page of those that are `visible`, however many that are not lie between them.
  static std::vector<std::string> VisiblePage(const Page& page, const Lister& list,
                                              const Filter& visible);
  /// Without columns. The second takes its history from `HistoriesIn`.
  TableObject ObjectOf(const Entry& entry);
  TableObject ObjectOf(const std::string& database, const std::string& name,
                       const std::map<std::string, catalog::NameHistory>& histories) const;
  /// Audits that it is not.
  bool IsVisible(const TableObject& object);
  [[noreturn]] void FailOnMissing(std::string_view database, std::string_view name, EntryKind kind);
  [[noreturn]] void FailOnSuccessor(const std::string& database, const std::string& name) const;
  /// The object that the name would be. Whether it is taken makes no difference.
  TableObject NewObject(std::string_view database, const std::string& name);
  void DemandRegister(std::string_view database, const std::string& name);
  /// With every column that it has had.
  TableObject ObjectToRename(const Entry& entry);
  void DemandRename(const TableObject& object, std::string_view new_database,
                    const std::string& new_name);
  /// Throws the current error again, without the names of other objects that it may hold.
  [[noreturn]] void Rethrow(const Error& error) const;

  /// Calls `work`, which uses the inner catalog.
  template <typename Work>
  auto Discreetly(const Work& work) {
    try {
      return work();
    } catch (const Error& error) {
      Rethrow(error);
    }
  }

  // In guarded_databases.cc.
  bool SeesDatabase(std::string_view database) const;
  void DemandDropOfContents(const std::string& database, const catalog::Contents& contents);
  [[noreturn]] void FailOnContents(const std::string& database);

  // In guarded_tables.cc.
  /// For a table whose metadata the user gets to see, and whose files they write.
  TableObject DemandNewTable(std::string_view database, const std::string& table,
                             const iceberg::TableMetadata& metadata);
  catalog::TableCommit Guard(catalog::TableCommit commit);
  void DemandChange(const NamedTable& table, TableObject object,
                    const iceberg::TableMetadata& next);

  // In guarded_views.cc.
  void DemandReplace(const TableObject& view);

  const Authority& authority_;
  Keeper& keeper_;
  std::shared_ptr<Catalog> inner_;
  FolderGuard folders_;
};

}  // namespace tarn::access
