#pragma once

// All that a kind of outside catalog has to supply. `OutsideCatalog` makes a `Catalog` of it.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "catalog/catalog.h"
#include "catalog/file_table.h"

namespace tarn::catalog {

struct OutsideDatabase {
  /// As the catalog spells it, with its levels joined by dots.
  std::string name;
  /// Its folder is the property "location", if it has one.
  iceberg::Properties properties;
};

/// A table or a view, as its catalog describes it.
struct OutsideEntry {
  EntryKind kind = EntryKind::kTable;
  /// As the catalog spells them.
  std::string database;
  std::string name;
  /// If set, it can be listed, but loading it fails with this.
  std::optional<Error> refusal;

  // For Iceberg.

  std::string metadata_location;
  /// Empty if only the metadata file tells.
  std::string uuid;
  /// Null if it is to be read from its file.
  std::shared_ptr<const iceberg::TableMetadata> metadata;
  std::shared_ptr<const iceberg::ViewMetadata> view;
  /// Null unless the catalog lends keys for its files.
  std::shared_ptr<storage::ObjectStore> vended_store;

  // For a Hive table, which is only read.

  /// Without a store.
  std::optional<FileTable> files;
  /// With the partition columns last. Their ids are replaced.
  std::vector<iceberg::Field> columns;
  iceberg::Properties properties;
};

/// How a commit ended.
struct OutsideCommit {
  iceberg::SwapOutcome outcome = iceberg::SwapOutcome::kUnknown;
  /// After `kSwapped`, the table as the commit left it.
  OutsideEntry table;
};

/// Talks to one outside catalog. Thread-safe, kept for as long as its settings stay the same, and
/// always held by a `shared_ptr`. **Making one contacts nothing.**
///
/// It takes names as they are given: if one is not found, the caller lists the names and tries
/// another case. Lists are whole, in any order, and empty for a database that is missing.
///
/// A catalog that does not answer within `OutsideSettings::timeout_seconds` is
/// `kCatalogUnavailable`. A change that may have been made without an answer is `kCommitUnknown`.
/// A change may also fail with `kAlreadyExists`, `kDatabaseNotFound`, `kTableNotFound` or `kInUse`.
/// Errors name the catalog, and hold no secret.
class OutsideClient {
 public:
  virtual ~OutsideClient() = default;

  /// Whether a database can hold databases.
  virtual bool nests_databases() const { return false; }
  /// The whole names of those directly in `parent`, which is empty for the top level.
  virtual std::vector<std::string> ListDatabases(const std::string& parent) = 0;
  virtual std::optional<OutsideDatabase> FindDatabase(const std::string& database) = 0;
  virtual void CreateDatabase(const std::string& database,
                              const iceberg::Properties& properties) = 0;
  /// No key is both in `set` and in `unset`.
  virtual void ChangeDatabaseProperties(const std::string& database, const iceberg::Properties& set,
                                        const std::vector<std::string>& unset) = 0;
  /// Only if it is empty. Deletes no file.
  virtual void DropDatabase(const std::string& database) = 0;

  virtual std::vector<std::string> ListEntries(const std::string& database, EntryKind kind) = 0;
  /// Nothing if either the database or the name is missing.
  virtual std::optional<OutsideEntry> FindEntry(const std::string& database,
                                                const std::string& name) = 0;
  /// Moves no file.
  virtual void RenameEntry(const OutsideEntry& entry, const std::string& new_database,
                           const std::string& new_name) = 0;
  /// Deletes no file.
  virtual void DropEntry(const OutsideEntry& entry) = 0;

  // A catalog either points at metadata files that Tarn writes, or writes them itself.

  virtual bool writes_metadata() const { return false; }

  /// For the first sort. As `iceberg::TablePointer::Swap`: `next` holds `metadata`, and `seen`
  /// holds `base`. Without those two, it creates the table.
  [[nodiscard]] virtual iceberg::SwapOutcome Swap(const std::string& database,
                                                  const std::string& table,
                                                  const std::optional<std::string>& seen,
                                                  const std::string& next,
                                                  const iceberg::TableMetadata& metadata,
                                                  const iceberg::TableMetadata* base);

  // For the second sort. Those that a client leaves out fail with `kNotSupported`.

  /// The table that the catalog would make of `wanted`, whose location may be empty.
  virtual OutsideEntry StageTable(const std::string& database, const std::string& table,
                                  const iceberg::TableMetadata& wanted);
  /// Makes `next` follow `base`, which is null for a staged table. Promises what `Swap` does.
  [[nodiscard]] virtual OutsideCommit CommitTable(const std::string& database,
                                                  const std::string& table,
                                                  const iceberg::TableMetadata* base,
                                                  const iceberg::TableMetadata& next);
  /// Drops a table, and has the catalog delete its files.
  virtual void PurgeTable(const OutsideEntry& table);
  /// Like `CommitTable`, for a view. False if another change came first.
  [[nodiscard]] virtual bool CommitView(const std::string& database, const std::string& view,
                                        const iceberg::ViewMetadata* base,
                                        const iceberg::ViewMetadata& next);
};

}  // namespace tarn::catalog
