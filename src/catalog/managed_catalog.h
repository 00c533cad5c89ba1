#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "catalog/advancing_catalog.h"
#include "catalog/catalog.h"
#include "catalog/reach.h"
#include "catalog/settings.h"
#include "metastore/metastore.h"

namespace tarn::catalog {

struct ManagedCatalogParts {
  metastore::ResourceId id;
  std::string name;
  Settings settings;
  std::shared_ptr<storage::ObjectStore> store;
  std::shared_ptr<iceberg::MetadataCache> cache;
  /// For the folder of an external table, which may be anywhere.
  std::function<std::shared_ptr<storage::ObjectStore>(std::string_view location)> store_for;
};

Entry ToEntry(const metastore::TablePointer& row);

/// A catalog whose databases and table pointers are in Tarn's own metastore, and whose tables live
/// in `<warehouse>/<database>/<table>-<id>`. The metastore must outlive it and its tables.
class ManagedCatalog final : public Catalog, public AdvancingCatalog {
 public:
  ManagedCatalog(metastore::Metastore& metastore, ManagedCatalogParts parts)
      : metastore_(metastore), parts_(std::move(parts)) {}

  const std::string& name() const override { return parts_.name; }
  const Settings& settings() const override { return parts_.settings; }
  std::optional<StorageAddress> storage_address() const override;
  void CheckAllowed(const std::string& location) const override;

  std::vector<std::string> ListDatabases() override;
  std::vector<std::string> ListChildDatabases(std::string_view parent, const Page& page) override;
  std::optional<Database> FindDatabase(std::string_view database) override;
  Database LoadDatabase(std::string_view database) override;
  void CreateDatabase(const std::string& database, const iceberg::Properties& properties) override;
  void ChangeDatabaseProperties(std::string_view database, const iceberg::Properties& set,
                                const std::vector<std::string>& unset) override;
  void DropDatabase(std::string_view database, DropBehavior behavior) override;
  void DropWithContents(std::string_view database, const ContentsCheck& check) override;

  std::optional<Entry> FindEntry(std::string_view database, std::string_view name) override;
  Entry LoadEntry(std::string_view database, std::string_view name, EntryKind kind) override;
  std::vector<std::string> ListEntries(std::string_view database, EntryKind kind,
                                       const Page& page) override;
  std::string NewLocation(std::string_view database, const std::string& name) override;
  void RenameEntry(const Entry& seen, std::string_view new_database,
                   const std::string& new_name) override;
  void DropEntry(const Entry& seen) override;
  std::vector<storage::DeleteFailure> PurgeEntry(const Entry& seen) override;

  bool IsFreshFolder(const std::string& location) override;
  std::vector<std::string> ListFolders(const NamedTable& table) override;
  NameHistory HistoryOf(const NamedTable& table) override;
  NameHistory HistoryOf(const std::string& uuid) override;
  std::map<std::string, NameHistory> HistoriesIn(std::string_view database) override;

  std::optional<NamedTable> FindTable(std::string_view database, std::string_view table) override;
  NamedTable LoadTable(std::string_view database, std::string_view table) override;
  iceberg::Table StageTable(std::string_view database, const std::string& table,
                            std::vector<iceberg::Field> columns, iceberg::Properties properties,
                            const std::string& location) override;
  StagedFileTable StageFileTable(std::string_view database, const std::string& table,
                                 const FileTableDefinition& definition) override;
  void CheckNewTable(std::string_view database, const std::string& table,
                     const iceberg::TableMetadata& metadata) override;
  std::vector<NamedTable> CommitTables(const std::vector<TableCommit>& commits) override;
  NamedTable RegisterTable(std::string_view database, const std::string& table,
                           const std::string& metadata_location, bool overwrite) override;
  void AdvanceTable(const NamedTable& seen, const std::string& metadata_location) override;
  iceberg::Table AllowOutsideFiles(const iceberg::Table& table,
                                   const std::vector<std::string>& files) override;

  std::optional<NamedView> FindView(std::string_view database, std::string_view view) override;
  NamedView LoadView(std::string_view database, std::string_view view) override;
  void WriteView(std::string_view database, const std::string& view,
                 const iceberg::ViewDefinition& definition, ViewWrite write) override;
  NamedView CreateView(std::string_view database, const std::string& view,
                       const iceberg::ViewMetadata& metadata) override;
  NamedView CommitView(std::string_view database, std::string_view view,
                       const ViewEdit& edit) override;
  NamedView RegisterView(std::string_view database, const std::string& view,
                         const std::string& metadata_location) override;

 private:
  using Row = metastore::TablePointer;
  using Write = metastore::PointerWrite;
  using Kind = metastore::TableKind;

  /// What a metadata file says that bears on ownership.
  struct Footprint {
    std::string uuid;
    /// As they are spelt there.
    std::vector<std::string> folders;
  };
  static Footprint FootprintOf(const iceberg::TableMetadata& table);
  static Footprint FootprintOf(const iceberg::ViewMetadata& view);

  // In managed_databases.cc.
  [[noreturn]] void FailOnDatabase(std::string_view database);
  metastore::Database RequireDatabase(std::string_view database);
  Database Describe(const metastore::Database& database) const;
  /// Those of the catalog, which also allow `database_location` if it is in the warehouse's bucket.
  Settings SettingsUnder(const std::string& database_location) const;
  /// `properties` with its location, if it has one, checked and made absolute.
  metastore::Properties ToStore(const iceberg::Properties& properties) const;

  // In managed_catalog.cc: what tables and views have in common.
  [[noreturn]] void FailOnMissing(std::string_view database, std::string_view name, Kind kind);
  [[noreturn]] void FailOnTakenName(Row row);
  /// Nothing if the name is free. Fails if it is of the other kind.
  std::optional<Row> Fetch(std::string_view database, std::string_view name, Kind kind);
  Row Require(std::string_view database, std::string_view name, Kind kind);
  /// Not stored yet. Fails if the name is taken.
  Row NewRow(std::string_view database, const std::string& name, Kind kind);
  /// The write that gives `row` the footprint `next`, once what is new since `base` has been found
  /// to be allowed and free. Nothing may be written to storage before that.
  Write Claim(Row row, const Footprint& next, const Footprint& base = {},
              const std::optional<metastore::TableId>& replaces = {});
  /// Points at a metadata file that exists. False if another change came first.
  bool TryAdopt(Write write, const std::string& metadata_location);
  /// Points `row` at the table in `file`, unless another change came first. It may become a new
  /// row.
  bool TryRegister(Row& row, const std::string& file, bool replaces);
  /// Calls `attempt` until it is true. `subject` is for the error if it never is.
  static void Retry(std::string_view subject, const std::function<bool()>& attempt);
  std::string FullName(const Row& row) const;
  static Row ToRow(const Entry& entry);
  /// That which changes nothing.
  static Write Unchanged(const Row& row);
  std::shared_ptr<Reach> ReachOf(const Write& write) const;
  /// Confined to `reach`, by default that of `write`.
  iceberg::TableAccess Access(Write write, const std::shared_ptr<Reach>& reach = nullptr) const;
  /// Not confined, and so only for reading what an admin registers.
  iceberg::TableAccess AccessToRegister(const Row& row) const;
  /// Fails with `kCorruptFile` if the row's metadata file, which says `found`, is not the one that
  /// was committed: those who may write in its folder can overwrite it.
  void CheckFootprint(const Row& row, const Footprint& found, Reach& reach) const;

  // In managed_tables.cc.
  /// Brings `row` up to date if its file has gone because a commit came meanwhile.
  NamedTable OpenTable(Row& row) const;
  std::optional<std::vector<NamedTable>> TryCommit(const std::vector<TableCommit>& commits);

  // In managed_file_tables.cc.
  NamedTable OpenFileTable(const Row& row) const;
  void CreateFileTable(const Write& write);

  // In managed_views.cc.
  NamedView OpenView(const Row& row) const;
  std::optional<NamedView> TryWriteView(const Row& row, const iceberg::ViewMetadata& next,
                                        const Footprint& base = {});

  metastore::Metastore& metastore_;
  const ManagedCatalogParts parts_;
};

}  // namespace tarn::catalog
