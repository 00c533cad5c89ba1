#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metastore/connection_pool.h"
#include "metastore/objects.h"
#include "metastore/resource_store.h"
#include "metastore/secret_key.h"

namespace tarn::metastore {

using DatabaseId = Id<struct Database>;
using TableId = Id<struct TablePointer>;
using Properties = std::map<std::string, std::string>;

struct Database {
  DatabaseId id;
  std::string name;
  Properties properties;
};

enum class TableKind { kTable, kView };

/// "table" or "view".
std::string_view KindName(TableKind kind);

/// Says which metadata file is the current one of a table or a view.
struct TablePointer {
  TableId id;
  DatabaseId database;
  std::string name;
  TableKind kind = TableKind::kTable;
  /// The UUID in its metadata. Within a catalog, each has only one owner.
  std::string uuid;
  std::string metadata_location;
  /// Of its database, for readers. Writing ignores it.
  std::string database_name;
  /// All that there is to a Hive-style table, which has no metadata file. Empty for others.
  std::string definition;
};

/// A top-level column.
struct ColumnName {
  int32_t id = 0;
  std::string name;

  bool operator==(const ColumnName&) const = default;
};

/// Stores a new pointer, or moves one.
struct PointerWrite {
  /// As it is to be. Moving a pointer changes only its metadata location and its UUID.
  TablePointer table;
  /// Where it must still point. Empty for a new one.
  std::optional<std::string> seen;
  /// Those it is to own from now on, beside any that it has, each in one fixed spelling that ends
  /// in a slash. No folder is in or around that of another table. Give some to change the UUID.
  std::vector<std::string> folders;
  /// A table to drop first, if it is there.
  std::optional<TableId> replaces;
  /// Those it has from now on, if they may have changed. It gives up the names that are not here.
  std::optional<std::vector<ColumnName>> columns;
  /// Names that its columns had elsewhere. They count as given up now, unless they were before.
  std::vector<ColumnName> earlier_columns;
  /// Files outside its folders that it may read from now on, beside any that it has.
  std::vector<std::string> outside_files;
  /// Of a new Hive-style table that does not own it, spelt like one of `folders`.
  std::string external_folder;
};

struct OwnedFolder {
  std::string folder;
  TableId table;
};

/// The names that a table has given up, oldest first, each with the latest
/// `ResourceStore::Revision` at which it did.
struct FormerNames {
  struct Table {
    std::string database;
    std::string name;
    int64_t revision = 0;
  };
  struct Column {
    ColumnName column;
    int64_t revision = 0;
  };

  std::vector<Table> table;
  std::vector<Column> columns;
  /// The columns as they were last written.
  std::vector<ColumnName> last_columns;
};

/// What keeps a table from having a folder or a UUID.
struct Ownership {
  std::string catalog_name;
  TablePointer owner;
  /// The owner's. Empty if it is the UUID that it has.
  std::string folder;
};

/// `kLostRace`: a pointer has moved or is gone, or a new one's name is taken. After `kUnknown`,
/// keep all written files: they may be live.
enum class WriteOutcome { kWritten, kLostRace, kParentGone, kOwned, kUnknown };
enum class CreateOutcome { kCreated, kNameTaken, kParentGone };
enum class RenameOutcome { kRenamed, kNameTaken, kParentGone, kTableGone };

/// Tarn's relational state. Thread-safe, and shared with other processes.
///
/// Names are compared by `FoldName`, keep their case, and are listed in folded order. Each write is
/// atomic and durable. One that fails has changed nothing, unless the code is `kCommitUnknown`.
class Metastore {
 public:
  /// Brings the schema up to date, and refuses one that is newer than this program. Fails with
  /// `kWrongSecretKey` unless the key is the one that the metastore was first opened with.
  Metastore(Connector connector, const KeySource& key);

  /// Stores a first catalog with one database, once in the metastore's life.
  void Seed(const Resource& catalog, const std::string& database);

  ResourceStore& resources() { return resources_; }
  /// Seals with the key that all processes on this metastore share.
  const SecretBox& box() const { return resources_.box(); }
  /// For the other stores of this layer, each of which keeps its own tables.
  ConnectionPool& pool() { return pool_; }

  /// Fails with `kMetastoreFailure` unless the database answers.
  void Ping();

  // A database's name is its levels joined by dots. Lists of names are sorted, start behind the
  // name `after`, and cost no more than their length.

  std::vector<Database> ListDatabases(const ResourceId& catalog);
  /// Those directly in `parent`, whose value is empty for the top level.
  std::vector<std::string> ListChildNames(const ResourceId& catalog, const DatabaseId& parent,
                                          std::string_view after, size_t limit);
  /// A few dozen that sort on either side of `name`.
  std::vector<std::string> DatabaseNamesAround(const ResourceId& catalog, std::string_view name);
  std::optional<Database> FindDatabase(const ResourceId& catalog, std::string_view name);
  /// Also creates the databases above it that are missing.
  [[nodiscard]] CreateOutcome CreateDatabase(const ResourceId& catalog, const std::string& name,
                                             const Properties& properties);
  /// Removes `unset`, and then stores `set`. False if the database is gone.
  [[nodiscard]] bool ChangeDatabaseProperties(const DatabaseId& id, const Properties& set,
                                              const std::vector<std::string>& unset);
  /// Leaves a database that holds tables or databases, unless `cascade` says to drop them with it.
  [[nodiscard]] DropOutcome DropDatabase(const DatabaseId& id, bool cascade);
  /// Drops it with all that it holds. False if it is gone, or if it or anything in it is not among
  /// `databases` and `tables`, which must have the names that they have now.
  [[nodiscard]] bool DropSeenDatabase(const DatabaseId& id,
                                      const std::vector<DatabaseId>& databases,
                                      const std::vector<TablePointer>& tables);

  // Here, views are tables too.

  std::vector<TablePointer> ListTables(const DatabaseId& database);
  std::vector<std::string> ListTableNames(const DatabaseId& database, TableKind kind,
                                          std::string_view after, size_t limit,
                                          bool only_iceberg = false);
  std::vector<std::string> TableNamesAround(const DatabaseId& database, std::string_view name);
  std::optional<TablePointer> FindTable(const DatabaseId& database, std::string_view name);
  std::optional<TablePointer> FindTable(const ResourceId& catalog, std::string_view database,
                                        std::string_view name);
  std::optional<TablePointer> FindTable(const TableId& id);

  /// Those that the table owns, without the ones that lie in others of them.
  std::vector<std::string> ListFolders(const TableId& id);
  /// The owner of the folder that is `folder` or holds it.
  std::optional<Ownership> FindOwner(const std::string& folder);
  /// Whether a table owns, or once owned, a folder in or around `folder`.
  bool WasEverOwned(const std::string& folder);
  /// The ids of the tables that own, or once owned, `folder` or one that holds it.
  std::vector<std::string> ListOwnersEver(const std::string& folder);
  /// Those in or around `folder` that a table owns, or once owned.
  std::vector<OwnedFolder> ListFoldersEver(const std::string& folder);
  /// Whether the external folder of a Hive-style table is `folder`, or is in it.
  bool HoldsExternalFolder(const std::string& folder);
  /// The external folders of Hive-style tables that are in or around `folder`.
  std::vector<std::string> ListExternalFolders(const std::string& folder);
  std::vector<std::string> ListOutsideFiles(const TableId& id);
  /// Those of all tables that are `folder`, or are in it.
  std::vector<std::string> ListOutsideFilesIn(const std::string& folder);
  /// What would make `write` end in `kOwned` now.
  std::optional<Ownership> FindRival(const PointerWrite& write);

  /// By the table's UUID. Dropping a table gives up all its names, and keeps them here.
  FormerNames FindFormerNames(const ResourceId& catalog, const std::string& uuid);
  /// Of the tables that have any, by their folded names, and without `last_columns`.
  std::map<std::string, FormerNames> ListFormerNames(const ResourceId& catalog,
                                                     std::string_view database);

  /// Makes all the writes, or none.
  [[nodiscard]] WriteOutcome WriteTables(std::vector<PointerWrite> writes);
  /// Moves the table within its catalog. One that has been renamed since it was `seen` is gone.
  [[nodiscard]] RenameOutcome RenameTable(const TablePointer& seen, const DatabaseId& database,
                                          const std::string& name);
  /// False if it has been dropped or renamed since it was `seen`.
  [[nodiscard]] bool DropTable(const TablePointer& seen);

 private:
  ConnectionPool pool_;
  ResourceStore resources_;
};

}  // namespace tarn::metastore
