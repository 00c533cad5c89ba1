#include "metastore/metastore.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "metastore/former_names.h"
#include "metastore/migrations.h"
#include "metastore/rows.h"
#include "metastore/schema.h"

namespace tarn::metastore {
namespace {

void CheckProperties(const Properties& properties) {
  for (const auto& [key, value] : properties) {
    CheckName("property", key);
    if (!IsStorable(value)) {
      Fail(ErrorCode::kInvalidArgument, "The property {} must be UTF-8 text without NUL.", key);
    }
  }
}

void PutProperties(Connection& db, const std::string& database, const Properties& properties) {
  for (const auto& [key, value] : properties) {
    db.Run(
        "INSERT INTO tarn_database_properties VALUES ($1, $2, $3)"
        " ON CONFLICT (database_id, name) DO UPDATE SET value = excluded.value",
        {database, key, value});
  }
}

void CheckDatabaseName(const std::string& name) {
  CheckName("database", name);
  if (name.starts_with('.') || name.ends_with('.') || name.find("..") != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument,
         "The name of a database cannot be '{}': dots part its levels, and none may be empty.",
         name);
  }
}

CreateOutcome InsertDatabase(Connection& db, const ResourceId& catalog, const std::string& name,
                             const Properties& properties) {
  // So that no database above this one is dropped meanwhile.
  db.LockSchema();
  if (!LockRow(db, "tarn_resources", catalog.value, RowLock::kShared)) {
    return CreateOutcome::kParentGone;
  }
  std::string id;
  std::string path;
  bool created = false;
  for (const auto level : std::views::split(name, '.')) {
    if (!path.empty()) path += '.';
    path.append(level.begin(), level.end());
    const Rows found =
        db.Run("SELECT id, name FROM tarn_databases WHERE catalog_id = $1 AND folded_name = $2",
               {catalog.value, FoldName(path)});
    created = found.empty();
    if (created) {
      const std::string parent = std::exchange(id, RandomUuid());
      db.Run("INSERT INTO tarn_databases VALUES ($1, $2, $3, $4, $5)",
             {id, catalog.value, parent, path, FoldName(path)});
    } else {
      id = found[0][0];
      path = found[0][1];
    }
  }
  if (!created) return CreateOutcome::kNameTaken;
  PutProperties(db, id, properties);
  return CreateOutcome::kCreated;
}

DropOutcome DeleteDatabase(Connection& db, const DatabaseId& id, bool cascade) {
  db.LockSchema();
  const Rows found =
      db.Run(fmt::format("SELECT catalog_id, folded_name FROM tarn_databases WHERE id = $1{}",
                         db.LockClause(RowLock::kExclusive)),
             {id.value});
  if (found.empty()) return {};
  const std::string& catalog = found[0][0];
  const std::string& name = found[0][1];
  if (!cascade) {
    std::vector<std::string> contents = FirstColumn(
        db.Run("SELECT name FROM tarn_tables WHERE database_id = $1 UNION ALL"
               " SELECT name FROM tarn_databases WHERE catalog_id = $2 AND parent_id = $1",
               {id.value, catalog}));
    if (!contents.empty()) return {.contents = std::move(contents)};
  }
  // The slash is the character after the dot.
  GiveUpAllNames(db,
                 "d.catalog_id = $1 AND (d.id = $2 OR d.folded_name > $3 AND d.folded_name < $4)",
                 {catalog, id.value, name + ".", name + "/"});
  db.Run(
      "DELETE FROM tarn_databases WHERE catalog_id = $1 AND folded_name > $2 AND folded_name < $3",
      {catalog, name + ".", name + "/"});
  db.Run("DELETE FROM tarn_databases WHERE id = $1", {id.value});
  return {.dropped = true};
}

std::vector<Database> ReadDatabases(ConnectionPool& pool, const std::string& condition,
                                    const Row& parameters) {
  std::map<std::string, Database> databases;
  for (const Row& row :
       pool.Read("SELECT folded_name, id, d.name, p.name, p.value FROM tarn_databases d"
                 " LEFT JOIN tarn_database_properties p ON database_id = id WHERE " +
                     condition,
                 parameters)) {
    Database& database = databases.try_emplace(row[0], Database{{row[1]}, row[2]}).first->second;
    if (!row[3].empty()) database.properties[row[3]] = row[4];
  }
  return InFoldedOrder(std::move(databases));
}

SecretBox MigrateAndUnlock(ConnectionPool& pool, const KeySource& key) {
  Migrate(pool);
  return Unlock(pool, key);
}

}  // namespace

Statements CatalogSchema() {
  return {
      R"(CREATE TABLE tarn_databases (
           id TEXT PRIMARY KEY,
           catalog_id TEXT NOT NULL REFERENCES tarn_resources (id),
           parent_id TEXT NOT NULL,
           name TEXT NOT NULL,
           folded_name tarn_sorted_text NOT NULL,
           UNIQUE (catalog_id, folded_name)))",
      "CREATE INDEX tarn_child_databases ON tarn_databases (catalog_id, parent_id, folded_name)",
      R"(CREATE TABLE tarn_database_properties (
           database_id TEXT NOT NULL REFERENCES tarn_databases (id) ON DELETE CASCADE,
           name TEXT NOT NULL,
           value TEXT NOT NULL,
           PRIMARY KEY (database_id, name)))",
      R"(CREATE TABLE tarn_tables (
           id TEXT PRIMARY KEY,
           catalog_id TEXT NOT NULL,
           database_id TEXT NOT NULL REFERENCES tarn_databases (id) ON DELETE CASCADE,
           name TEXT NOT NULL,
           folded_name tarn_sorted_text NOT NULL,
           kind TEXT NOT NULL CHECK (kind IN ('table', 'view')),
           uuid TEXT NOT NULL,
           metadata_location TEXT NOT NULL,
           UNIQUE (database_id, folded_name),
           UNIQUE (uuid, catalog_id)))",
      "CREATE INDEX tarn_tables_by_kind ON tarn_tables (kind, database_id, folded_name)",
      R"(CREATE TABLE tarn_folders (
           folder tarn_sorted_text PRIMARY KEY,
           table_id TEXT NOT NULL REFERENCES tarn_tables (id) ON DELETE CASCADE))",
      "CREATE INDEX tarn_folders_by_table ON tarn_folders (table_id)",
      R"(CREATE TABLE tarn_folders_ever (
           folder tarn_sorted_text NOT NULL,
           table_id TEXT NOT NULL,
           PRIMARY KEY (folder, table_id)))",
      R"(CREATE TABLE tarn_outside_files (
           table_id TEXT NOT NULL REFERENCES tarn_tables (id) ON DELETE CASCADE,
           file TEXT NOT NULL))",
      "CREATE INDEX tarn_outside_files_by_table ON tarn_outside_files (table_id)",
  };
}

Statements FileTableSchema() {
  return {
      "ALTER TABLE tarn_tables ADD COLUMN definition TEXT NOT NULL DEFAULT ''",
      R"(CREATE TABLE tarn_external_folders (
           table_id TEXT PRIMARY KEY REFERENCES tarn_tables (id) ON DELETE CASCADE,
           folder tarn_sorted_text NOT NULL))",
      "CREATE INDEX tarn_external_folders_by_folder ON tarn_external_folders (folder)",
  };
}

Metastore::Metastore(Connector connector, const KeySource& key)
    : pool_(std::move(connector)), resources_(pool_, MigrateAndUnlock(pool_, key)) {}

void Metastore::Seed(const Resource& catalog, const std::string& database) {
  if (!pool_.Read("SELECT 1 FROM tarn_settings WHERE name = 'seeded'", {}).empty()) return;
  pool_.Write([&](Connection& db) {
    const Rows first = db.Run(
        "INSERT INTO tarn_settings VALUES ('seeded', '') ON CONFLICT DO NOTHING RETURNING 1", {});
    return !first.empty() && resources_.Put(db, catalog) &&
           InsertDatabase(db, catalog.id, database, {}) == CreateOutcome::kCreated;
  });
}

void Metastore::Ping() { pool_.Read("SELECT max(version) FROM tarn_migrations", {}); }

std::vector<Database> Metastore::ListDatabases(const ResourceId& catalog) {
  return ReadDatabases(pool_, "catalog_id = $1", {catalog.value});
}

std::vector<std::string> Metastore::ListChildNames(const ResourceId& catalog,
                                                   const DatabaseId& parent, std::string_view after,
                                                   size_t limit) {
  return FirstColumn(
      pool_.Read("SELECT name FROM tarn_databases WHERE catalog_id = $1 AND parent_id = $2"
                 " AND folded_name > $3 ORDER BY folded_name LIMIT CAST($4 AS BIGINT)",
                 {catalog.value, parent.value, LookupKey(after), LimitText(limit)}));
}

std::vector<std::string> Metastore::DatabaseNamesAround(const ResourceId& catalog,
                                                        std::string_view name) {
  return NamesAround(pool_, "tarn_databases", "catalog_id", catalog.value, name);
}

std::optional<Database> Metastore::FindDatabase(const ResourceId& catalog, std::string_view name) {
  return Only(ReadDatabases(pool_, "catalog_id = $1 AND folded_name = $2",
                            {catalog.value, LookupKey(name)}));
}

CreateOutcome Metastore::CreateDatabase(const ResourceId& catalog, const std::string& name,
                                        const Properties& properties) {
  CheckDatabaseName(name);
  CheckProperties(properties);
  CreateOutcome outcome{};
  pool_.Write([&](Connection& db) {
    outcome = InsertDatabase(db, catalog, name, properties);
    return outcome == CreateOutcome::kCreated;
  });
  return outcome;
}

bool Metastore::ChangeDatabaseProperties(const DatabaseId& id, const Properties& set,
                                         const std::vector<std::string>& unset) {
  CheckProperties(set);
  for (const std::string& key : unset) CheckName("property", key);
  return pool_.Write([&](Connection& db) {
    if (!LockRow(db, "tarn_databases", id.value, RowLock::kExclusive)) return false;
    for (const std::string& key : unset) {
      db.Run("DELETE FROM tarn_database_properties WHERE database_id = $1 AND name = $2",
             {id.value, key});
    }
    PutProperties(db, id.value, set);
    return true;
  });
}

DropOutcome Metastore::DropDatabase(const DatabaseId& id, bool cascade) {
  DropOutcome outcome;
  pool_.Write([&](Connection& db) {
    outcome = DeleteDatabase(db, id, cascade);
    return outcome.dropped;
  });
  std::ranges::sort(outcome.contents, {}, FoldName);
  return outcome;
}

bool Metastore::DropSeenDatabase(const DatabaseId& id, const std::vector<DatabaseId>& databases,
                                 const std::vector<TablePointer>& tables) {
  std::set<Row> seen;
  for (const DatabaseId& database : databases) seen.insert(Row{database.value, "", ""});
  for (const TablePointer& table : tables) {
    seen.insert(Row{table.database.value, table.id.value, FoldName(table.name)});
  }
  return pool_.Write([&](Connection& db) {
    // Whatever gives a name takes this lock too.
    db.LockSchema();
    const Rows held = db.Run(
        "SELECT d.id, t.id, t.folded_name FROM tarn_databases p JOIN tarn_databases d"
        " ON d.catalog_id = p.catalog_id AND (d.id = p.id OR d.folded_name > p.folded_name || '.'"
        " AND d.folded_name < p.folded_name || '/')"
        " LEFT JOIN tarn_tables t ON t.database_id = d.id WHERE p.id = $1",
        {id.value});
    return std::ranges::all_of(held, [&](const Row& row) { return seen.contains(row); }) &&
           DeleteDatabase(db, id, /*cascade=*/true).dropped;
  });
}

}  // namespace tarn::metastore
