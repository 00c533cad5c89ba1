#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/file_table.h"
#include "catalog/name_error.h"
#include "catalog/name_history.h"
#include "iceberg/metadata/properties.h"
#include "iceberg/schema/type.h"
#include "iceberg/table.h"
#include "iceberg/view/view_metadata.h"
#include "storage/object_store.h"
#include "storage/s3_settings.h"

namespace tarn::catalog {

struct Settings;

/// Describes a catalog in SQL, so no database may have this name.
constexpr std::string_view kInformationSchema = "information_schema";

struct Database {
  /// As it was spelt when it was created.
  std::string name;
  /// The folder under which new tables go: its property "location", or the catalog's choice.
  std::string location;
  iceberg::Properties properties;
  /// Stays the same for life, and is never used again.
  std::string id;
};

/// What the catalog itself knows of a table or a view, without reading a file.
struct Entry {
  EntryKind kind = EntryKind::kTable;
  /// As they were spelt when they were created.
  std::string database;
  std::string name;
  /// Stay the same through renames, and are never used again.
  std::string database_id;
  std::string id;
  /// That of its metadata, in lower case.
  std::string uuid;
  std::string metadata_location;
  /// Whether it is a Hive-style table, which has no metadata file.
  bool plain_files = false;
};

/// A table with its names, as they were spelt when they were created.
struct NamedTable {
  std::string database;
  std::string name;
  iceberg::Table table;
  /// As in its `Entry`.
  std::string id;
  std::string uuid;
  /// Null for an Iceberg table. Otherwise `table` has only the schema and the properties, and must
  /// not be scanned: it would seem empty. See schema_only.h.
  std::shared_ptr<const FileTable> files;
};

/// A Hive-style table to be. Its location is empty for the catalog's choice.
struct FileTableDefinition : FileFolder {
  std::vector<iceberg::Field> columns;
  size_t partition_columns = 0;
  iceberg::Properties properties;
  /// As in `FileTable`. A gate sets it.
  bool lends_access = true;
};

struct StagedFileTable {
  NamedTable table;
  /// Makes it appear. Fails if the name has been taken or the database is gone, and only with
  /// `kCommitUnknown` may have succeeded. The catalog must still be there.
  std::function<void()> create;
};

/// A view as it was at one moment, with its names.
struct NamedView {
  std::string database;
  std::string name;
  iceberg::ViewMetadata metadata;
  std::string metadata_location;
  /// As in its `Entry`.
  std::string id;
  std::string uuid;
};

/// A database and those below it, with all their tables and views.
struct Contents {
  std::vector<std::string> databases;
  std::vector<Entry> entries;
};

/// Throws to refuse.
using ContentsCheck = std::function<void(const Contents&)>;

/// A part of a sorted list: at most `limit` names, from the first that sorts behind `after`.
struct Page {
  /// The last name of the page before, which need not exist any more. Empty for the first page.
  std::string after;
  size_t limit = 1'000'000'000;
  /// Leaves Hive-style tables out of a list of tables.
  bool only_iceberg = false;
};

/// One table's part in a commit.
struct TableCommit {
  std::string database;
  std::string table;
  /// For each attempt, gives what is to follow the table's latest metadata, with its time set, or
  /// nothing to leave it. It checks its requirements, and throws to give up.
  std::function<std::optional<iceberg::TableMetadata>(const iceberg::TableMetadata& base)> edit;
  /// In place of `edit`: the whole metadata of a table that must not exist yet.
  std::optional<iceberg::TableMetadata> create;
};

/// Like `TableCommit::edit`.
using ViewEdit =
    std::function<std::optional<iceberg::ViewMetadata>(const iceberg::ViewMetadata& base)>;

using StorageAddress = storage::S3Address;

enum class DropBehavior { kRestrict, kCascade };
enum class ViewWrite { kCreate, kCreateOrReplace, kReplace };

/// Databases of tables and views. Thread-safe; every call sees what other processes have committed.
///
/// Names match without regard to case, and lists are sorted likewise. Unless a function says
/// otherwise, a missing database is `kDatabaseNotFound` and a missing table `kTableNotFound`, with
/// the nearest name as a suggestion, and a name that is taken is `kAlreadyExists`. For IF [NOT]
/// EXISTS, catch those: asking first would be a race.
///
/// Tables and views share names. A missing view is `kTableNotFound` too, but a view where a table
/// is needed, or the reverse, is `kInvalidArgument`. All of these are a `NameError`.
///
/// Databases nest: a name is its levels joined by dots, and no level is empty.
///
/// A table or a view owns its folder, those that its `write.*.path` properties name, and all that
/// it had before. Whatever would give it one fails with `kInvalidArgument` if that is outside the
/// catalog's allowed locations, and with `kInUse` if it is in or around a folder of another, in any
/// catalog. It is `kInUse` too if another in this catalog has its UUID.
///
/// A table's `store()` reaches only the folders that it owns, and reads the files elsewhere that it
/// had when it was registered. All else is `kPermissionDenied`. A metadata file that has been
/// overwritten with another UUID, or with folders that are not the table's, is `kCorruptFile`.
class Catalog {
 public:
  virtual ~Catalog() = default;

  virtual const std::string& name() const = 0;
  virtual const Settings& settings() const = 0;
  /// Nothing if its files are in a local folder.
  virtual std::optional<StorageAddress> storage_address() const = 0;
  /// Fails unless `location` is within the allowed locations. Ask before reading what a user names.
  virtual void CheckAllowed(const std::string& location) const = 0;

  /// Those of all levels.
  virtual std::vector<std::string> ListDatabases() = 0;
  /// The whole names of those directly in `parent`, which is empty for the top level.
  virtual std::vector<std::string> ListChildDatabases(std::string_view parent,
                                                      const Page& page) = 0;
  virtual std::optional<Database> FindDatabase(std::string_view database) = 0;
  virtual Database LoadDatabase(std::string_view database) = 0;
  /// Also creates the databases above it that are missing.
  virtual void CreateDatabase(const std::string& database,
                              const iceberg::Properties& properties) = 0;
  /// Removes those of `unset` that it has, and then sets the others, all at once.
  virtual void ChangeDatabaseProperties(std::string_view database, const iceberg::Properties& set,
                                        const std::vector<std::string>& unset) = 0;
  /// With `kRestrict`, fails with `kInUse` if it holds anything. Deletes no file.
  virtual void DropDatabase(std::string_view database, DropBehavior behavior) = 0;
  /// As with `kCascade`, but drops nothing that `check` has not seen under its present name: asks
  /// again if something has come meanwhile.
  virtual void DropWithContents(std::string_view database, const ContentsCheck& check) = 0;

  /// Nothing if either the database or the name is missing. One read of the metastore.
  virtual std::optional<Entry> FindEntry(std::string_view database, std::string_view name) = 0;
  virtual Entry LoadEntry(std::string_view database, std::string_view name, EntryKind kind) = 0;
  virtual std::vector<std::string> ListEntries(std::string_view database, EntryKind kind,
                                               const Page& page) = 0;
  /// A folder for a new table or view, which is another with each call. Stores nothing.
  virtual std::string NewLocation(std::string_view database, const std::string& name) = 0;

  // These act on the very object that was `seen`, which is missing once it has another name.

  /// Moves no file, and commits that are under way still land. Changing only the case is allowed.
  virtual void RenameEntry(const Entry& seen, std::string_view new_database,
                           const std::string& new_name) = 0;
  /// Forgets it, even if its files are damaged, and deletes none of them.
  virtual void DropEntry(const Entry& seen) = 0;
  /// Drops a table, and deletes the files that its metadata reaches within its own folders. Returns
  /// those that remain, with `kInUse` for the ones outside. Leaves a table that cannot be read.
  [[nodiscard]] virtual std::vector<storage::DeleteFailure> PurgeEntry(const Entry& seen) = 0;

  /// Whether no table or view of any catalog owns, or ever owned, a folder in or around it.
  virtual bool IsFreshFolder(const std::string& location) = 0;
  /// Those that it owns, each as its `PlaceKey`. None once it has been dropped.
  virtual std::vector<std::string> ListFolders(const NamedTable& table) = 0;

  // A history goes by the UUID, so it outlives a drop. Each call is one read of the metastore. Make
  // it after loading the object, so that it misses no name that was given up before.

  virtual NameHistory HistoryOf(const NamedTable& table) = 0;
  /// Of a table or a view, by the `uuid` of its `Entry` or `NamedView`.
  virtual NameHistory HistoryOf(const std::string& uuid) = 0;
  /// Of the tables and views that have one, by `FoldName` of their present names. Empty if the
  /// database is missing.
  virtual std::map<std::string, NameHistory> HistoriesIn(std::string_view database) = 0;

  /// Without the views.
  std::vector<std::string> ListTables(std::string_view database) {
    return ListEntries(database, EntryKind::kTable, {});
  }
  /// Nothing if either the database or the table is missing, or if it is a view.
  virtual std::optional<NamedTable> FindTable(std::string_view database,
                                              std::string_view table) = 0;
  virtual NamedTable LoadTable(std::string_view database, std::string_view table) = 0;

  /// The first step in creating a table, which stores nothing. Write any data files for the result,
  /// then publish it with `iceberg::CreateTable`, which makes it appear together with its data.
  /// Either step fails if the name is taken or the database is gone.
  ///
  /// `location` is the table's folder, or empty for the catalog's choice. Keep the result's UUID
  /// and location.
  virtual iceberg::Table StageTable(std::string_view database, const std::string& table,
                                    std::vector<iceberg::Field> columns,
                                    iceberg::Properties properties,
                                    const std::string& location) = 0;

  /// Like `StageTable`, for a Hive-style table. That owns its folder only if the catalog chose it,
  /// and never reaches a file in the folder of another table. It cannot be committed to or purged.
  virtual StagedFileTable StageFileTable(std::string_view /*database*/,
                                         const std::string& /*table*/,
                                         const FileTableDefinition& /*definition*/) {
    Fail(ErrorCode::kNotSupported, "Only a managed catalog can create Hive-style tables, not {}.",
         name());
  }

  /// Fails as creating the table with `CommitTables` now would, and stores nothing.
  virtual void CheckNewTable(std::string_view database, const std::string& table,
                             const iceberg::TableMetadata& metadata) = 0;

  /// Makes all the commits or none, and anew when another commit came first: `kConflict` if that
  /// keeps happening. A table may be named once. One that its edit leaves as it was gets no new
  /// file, but is still as the edit saw it. Returns the tables as it left them, in the same order.
  /// Only `kCommitUnknown` leaves the outcome open, and then no file is deleted.
  virtual std::vector<NamedTable> CommitTables(const std::vector<TableCommit>& commits) = 0;

  /// Adopts the table that a metadata file describes, and writes no file. With `overwrite`, it
  /// takes the place of a table of that name. **For admins only:** the table may go on reading the
  /// files that it now has outside its folders.
  virtual NamedTable RegisterTable(std::string_view database, const std::string& table,
                                   const std::string& metadata_location, bool overwrite) = 0;

  /// `table`, which is this catalog's and may be staged, such that it reads `files` too, and goes
  /// on doing so once a commit is made through the result. Fails with `kInUse` for a file in the
  /// folder of any table, and with `kNotSupported` unless the catalog is managed. **For admins
  /// only.**
  virtual iceberg::Table AllowOutsideFiles(const iceberg::Table& table,
                                           const std::vector<std::string>& files);

  void RenameTable(std::string_view database, std::string_view table, std::string_view new_database,
                   const std::string& new_name) {
    RenameEntry(LoadEntry(database, table, EntryKind::kTable), new_database, new_name);
  }
  void DropTable(std::string_view database, std::string_view table) {
    DropEntry(LoadEntry(database, table, EntryKind::kTable));
  }
  [[nodiscard]] std::vector<storage::DeleteFailure> PurgeTable(std::string_view database,
                                                               std::string_view table) {
    return PurgeEntry(LoadEntry(database, table, EntryKind::kTable));
  }

  std::vector<std::string> ListViews(std::string_view database) {
    return ListEntries(database, EntryKind::kView, {});
  }
  /// Nothing if either the database or the view is missing, or if it is a table.
  virtual std::optional<NamedView> FindView(std::string_view database, std::string_view view) = 0;
  virtual NamedView LoadView(std::string_view database, std::string_view view) = 0;
  /// Replacing adds a version to the view's history.
  virtual void WriteView(std::string_view database, const std::string& view,
                         const iceberg::ViewDefinition& definition, ViewWrite write) = 0;
  virtual NamedView CreateView(std::string_view database, const std::string& view,
                               const iceberg::ViewMetadata& metadata) = 0;
  /// Like `CommitTables`, for one view.
  virtual NamedView CommitView(std::string_view database, std::string_view view,
                               const ViewEdit& edit) = 0;
  virtual NamedView RegisterView(std::string_view database, const std::string& view,
                                 const std::string& metadata_location) = 0;
  void RenameView(std::string_view database, std::string_view view, std::string_view new_database,
                  const std::string& new_name) {
    RenameEntry(LoadEntry(database, view, EntryKind::kView), new_database, new_name);
  }
  void DropView(std::string_view database, std::string_view view) {
    DropEntry(LoadEntry(database, view, EntryKind::kView));
  }
};

}  // namespace tarn::catalog
