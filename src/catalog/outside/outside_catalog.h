#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/catalog.h"
#include "catalog/outside/link.h"
#include "catalog/outside/outside_reach.h"
#include "catalog/settings.h"
#include "metastore/metastore.h"

namespace tarn::catalog {

struct OutsideCatalogParts {
  metastore::ResourceId id;
  /// Of its resource.
  int64_t version = 0;
  std::string name;
  Settings settings;
  std::shared_ptr<OutsideLink> link;
  /// The store for a location, with the catalog's `storage`.
  std::function<std::shared_ptr<storage::ObjectStore>(std::string_view)> store_for;
  std::shared_ptr<iceberg::MetadataCache> cache;
};

/// A catalog that another program keeps. Make one for each statement: once it has found the catalog
/// to be down, it does not wait for it again. The metastore must outlive it and its tables.
///
/// It promises less than a managed one:
/// - Nothing is atomic but a commit, and a check before a change may be overtaken by others.
/// - A name that is spelt exactly wins. One that matches several in case alone is missing.
/// - A table's id is its UUID, and without one its name. A database's id is its name.
/// - Its history holds the names under which Tarn has seen it, and those in its earlier schemas.
/// - Its tables own no folders. `OutsideReach` says what they reach.
/// - What only Tarn's own REST catalog needs, and registering, is `kNotSupported`.
class OutsideCatalog final : public Catalog {
 public:
  OutsideCatalog(metastore::Metastore& metastore, OutsideCatalogParts parts)
      : metastore_(metastore), parts_(std::move(parts)) {}

  const std::string& name() const override { return parts_.name; }
  const Settings& settings() const override { return parts_.settings; }
  std::optional<StorageAddress> storage_address() const override { return {}; }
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
  /// Empty: the folder is chosen when the table is staged.
  std::string NewLocation(std::string_view database, const std::string& name) override;
  void RenameEntry(const Entry& seen, std::string_view new_database,
                   const std::string& new_name) override;
  void DropEntry(const Entry& seen) override;
  std::vector<storage::DeleteFailure> PurgeEntry(const Entry& seen) override;

  /// False: others may have any folder.
  bool IsFreshFolder(const std::string& /*location*/) override { return false; }
  std::vector<std::string> ListFolders(const NamedTable& /*table*/) override { return {}; }
  NameHistory HistoryOf(const NamedTable& table) override;
  NameHistory HistoryOf(const std::string& uuid) override;
  std::map<std::string, NameHistory> HistoriesIn(std::string_view database) override;

  std::optional<NamedTable> FindTable(std::string_view database, std::string_view table) override;
  NamedTable LoadTable(std::string_view database, std::string_view table) override;
  iceberg::Table StageTable(std::string_view database, const std::string& table,
                            std::vector<iceberg::Field> columns, iceberg::Properties properties,
                            const std::string& location) override;
  void CheckNewTable(std::string_view database, const std::string& table,
                     const iceberg::TableMetadata& metadata) override;
  std::vector<NamedTable> CommitTables(const std::vector<TableCommit>& commits) override;
  NamedTable RegisterTable(std::string_view database, const std::string& table,
                           const std::string& metadata_location, bool overwrite) override;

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
  using Names = std::vector<std::string>;
  using Work = std::function<void(OutsideClient&)>;

  struct Lookup {
    std::string database;
    std::string name;
    uint64_t changes = 0;
    OutsideEntry entry;
  };

  // In outside_catalog.cc: what tables and views have in common.
  void Ask(const Work& work);
  void Change(const Work& work);
  static Names PageOf(Names names, const Page& page);
  /// Those of `names` that match `name`: only the one that is spelt so, if there is one.
  static Names Matching(Names names, std::string_view name);
  /// Of its tables and views.
  Names NamesIn(const std::string& database);
  /// A statement looks a name up several times before it loads it, so the last answer is kept until
  /// `Forget`, or a change.
  std::optional<OutsideEntry> Fetch(std::string_view database, std::string_view name);
  void Forget();
  /// Fails if it is missing, or of the other kind.
  OutsideEntry Require(std::string_view database, std::string_view name, EntryKind kind);
  /// Fails as if it were missing unless it still has its name.
  OutsideEntry Require(const Entry& seen);
  /// Its database, as the catalog spells it.
  OutsideDatabase RequireFreeName(std::string_view database, const std::string& name,
                                  EntryKind kind);
  [[noreturn]] void FailOnMissing(std::string_view database, std::string_view name, EntryKind kind);
  [[noreturn]] void FailAsNotSupported(std::string_view action) const;
  std::string FullName(const OutsideEntry& entry) const;
  /// Reads no file unless only that tells the UUID, and does not fail if it cannot be read.
  Entry Describe(const OutsideEntry& entry);
  /// Records the name, and with `metadata` those of the columns. Gives the id.
  std::string Sight(const OutsideEntry& entry, const std::string& uuid,
                    const iceberg::TableMetadata* metadata = nullptr);

  // In outside_databases.cc.
  std::optional<OutsideDatabase> FetchDatabase(std::string_view database);
  OutsideDatabase RequireDatabase(std::string_view database);
  Database Describe(const OutsideDatabase& database) const;
  Names ChildrenOf(const std::string& parent);
  /// Those of all levels, each before its children.
  Names DatabasesBelow(const std::string& parent);
  void CheckLocationOf(const iceberg::Properties& database) const;

  // In outside_tables.cc.
  /// `location` chooses between local files and S3.
  std::shared_ptr<storage::ObjectStore> StoreOf(const OutsideEntry& entry,
                                                const std::string& location,
                                                const std::optional<std::string>& uuid,
                                                Names folders) const;
  std::shared_ptr<const iceberg::TableMetadata> MetadataOf(const OutsideEntry& entry) const;
  iceberg::TableAccess Access(const OutsideEntry& entry,
                              const iceberg::TableMetadata& metadata) const;
  /// Throws unless Tarn may change a table that lies where the metadata says.
  std::function<void(const iceberg::TableMetadata&)> CommitCheck(const OutsideEntry& entry) const;
  NamedTable OpenTable(const OutsideEntry& entry);
  NamedTable OpenFileTable(const OutsideEntry& entry);

  // In outside_views.cc.
  NamedView OpenView(const OutsideEntry& entry);

  metastore::Metastore& metastore_;
  const OutsideCatalogParts parts_;
  std::mutex mutex_;
  std::optional<Error> outage_;
  std::optional<Lookup> last_;
};

}  // namespace tarn::catalog
