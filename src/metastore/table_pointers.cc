// The part of metastore.h that is about tables and views.

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "metastore/former_names.h"
#include "metastore/metastore.h"
#include "metastore/ownership.h"
#include "metastore/rows.h"

namespace tarn::metastore {
namespace {

/// Whether a table other than `id` has the name.
bool IsTaken(Connection& db, const TableId& id, const DatabaseId& database, std::string_view name) {
  return !db.Run(
                "SELECT 1 FROM tarn_tables WHERE id <> $1 AND database_id = $2 AND folded_name = "
                "$3",
                {id.value, database.value, FoldName(name)})
              .empty();
}

/// False if it no longer has that name. Then roll back.
bool DeleteTable(Connection& db, const TableId& id, const DatabaseId& database,
                 std::string_view name) {
  GiveUpAllNames(db, "t.id = $1", {id.value});
  const Rows deleted = db.Run(
      "DELETE FROM tarn_tables WHERE id = $1 AND database_id = $2 AND folded_name = $3 RETURNING 1",
      {id.value, database.value, FoldName(name)});
  return !deleted.empty();
}

WriteOutcome InsertTable(Connection& db, const PointerWrite& write) {
  const TablePointer& table = write.table;
  const Rows parent = db.Run(fmt::format("SELECT catalog_id FROM tarn_databases WHERE id = $1{}",
                                         db.LockClause(RowLock::kShared)),
                             {table.database.value});
  if (parent.empty()) return WriteOutcome::kParentGone;
  if (write.replaces && !DeleteTable(db, *write.replaces, table.database, table.name)) {
    return WriteOutcome::kLostRace;
  }
  if (IsTaken(db, table.id, table.database, table.name)) return WriteOutcome::kLostRace;
  if (FindRivalClaim(db, write)) return WriteOutcome::kOwned;
  const Rows inserted = db.Run(
      "INSERT INTO tarn_tables VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)"
      " ON CONFLICT DO NOTHING RETURNING 1",
      {table.id.value, parent[0][0], table.database.value, table.name, FoldName(table.name),
       std::string(KindName(table.kind)), table.uuid, table.metadata_location, table.definition});
  if (inserted.empty()) return WriteOutcome::kLostRace;
  if (!write.external_folder.empty()) {
    db.Run("INSERT INTO tarn_external_folders VALUES ($1, $2)",
           {table.id.value, write.external_folder});
  }
  AddFolders(db, table.id, write.folders);
  return WriteOutcome::kWritten;
}

WriteOutcome SwapTable(Connection& db, const PointerWrite& write, const std::string& seen) {
  const TablePointer& table = write.table;
  const Rows swapped = db.Run(
      "UPDATE tarn_tables SET metadata_location = $3"
      " WHERE id = $1 AND metadata_location = $2 RETURNING 1",
      {table.id.value, seen, table.metadata_location});
  if (swapped.empty()) return WriteOutcome::kLostRace;
  if (write.folders.empty()) return WriteOutcome::kWritten;
  if (FindRivalClaim(db, write)) return WriteOutcome::kOwned;
  CopyFormerNames(db, table.id, table.uuid);
  db.Run("UPDATE tarn_tables SET uuid = $2 WHERE id = $1", {table.id.value, table.uuid});
  AddFolders(db, table.id, write.folders);
  return WriteOutcome::kWritten;
}

WriteOutcome WriteAll(Connection& db, const std::vector<PointerWrite>& writes) {
  // An ordinary commit locks one row and nothing else, so it waits for no other table.
  if (writes.size() != 1 || !writes[0].seen || !writes[0].folders.empty()) db.LockSchema();
  for (const PointerWrite& write : writes) {
    const WriteOutcome outcome =
        write.seen ? SwapTable(db, write, *write.seen) : InsertTable(db, write);
    if (outcome != WriteOutcome::kWritten) return outcome;
    WriteColumnNames(db, write);
    AddOutsideFiles(db, write.table.id, write.outside_files);
  }
  return WriteOutcome::kWritten;
}

RenameOutcome MoveTable(Connection& db, const TablePointer& seen, const DatabaseId& database,
                        const std::string& name) {
  // UPDATE has no ON CONFLICT, so keep everyone else from taking a name.
  db.LockSchema();
  if (!LockRow(db, "tarn_databases", database.value, RowLock::kShared)) {
    return RenameOutcome::kParentGone;
  }
  if (IsTaken(db, seen.id, database, name)) return RenameOutcome::kNameTaken;
  if (!LockRow(db, "tarn_tables", seen.id.value, RowLock::kExclusive)) {
    return RenameOutcome::kTableGone;
  }
  GiveUpNames(db, "t.id = $1", {seen.id.value});
  const Rows moved = db.Run(
      "UPDATE tarn_tables SET database_id = $4, name = $5, folded_name = $6"
      " WHERE id = $1 AND database_id = $2 AND folded_name = $3 RETURNING 1",
      {seen.id.value, seen.database.value, FoldName(seen.name), database.value, name,
       FoldName(name)});
  return moved.empty() ? RenameOutcome::kTableGone : RenameOutcome::kRenamed;
}

void CheckStorable(const PointerWrite& write) {
  const TablePointer& table = write.table;
  if (!write.seen) CheckName(KindName(table.kind), table.name);
  // PostgreSQL indexes nothing much longer.
  constexpr size_t kMaxKeyBytes = 2000;
  const auto fits = [](const std::string& key) {
    return key.size() <= kMaxKeyBytes && IsStorable(key);
  };
  if (!fits(table.uuid) || !std::ranges::all_of(write.folders, fits) ||
      !fits(write.external_folder) || !IsStorable(table.metadata_location)) {
    Fail(ErrorCode::kInvalidArgument,
         "The locations and the UUID of {} {} must be UTF-8 text without NUL, of at most {} bytes.",
         KindName(table.kind), table.name, kMaxKeyBytes);
  }
}

std::vector<TablePointer> ReadTables(ConnectionPool& pool, const std::string& condition,
                                     const Row& parameters) {
  std::vector<TablePointer> tables;
  for (const Row& row :
       pool.Read("SELECT t.id, d.id, t.name, kind, uuid, metadata_location, d.name, definition"
                 " FROM tarn_tables t JOIN tarn_databases d ON d.id = database_id WHERE " +
                     condition,
                 parameters)) {
    const TableKind kind =
        row[3] == KindName(TableKind::kView) ? TableKind::kView : TableKind::kTable;
    tables.push_back({{row[0]}, {row[1]}, row[2], kind, row[4], row[5], row[6], row[7]});
  }
  return tables;
}

/// Nothing if the owner has been dropped since the claim was read.
std::optional<Ownership> Describe(ConnectionPool& pool, const std::optional<Claim>& claim) {
  if (!claim) return std::nullopt;
  const Rows catalog = pool.Read(
      "SELECT r.name FROM tarn_tables t JOIN tarn_resources r ON r.id = t.catalog_id"
      " WHERE t.id = $1",
      {claim->table.value});
  const auto owner = Only(ReadTables(pool, "t.id = $1", {claim->table.value}));
  if (catalog.empty() || !owner) return std::nullopt;
  return Ownership{catalog[0][0], *owner, claim->folder};
}

}  // namespace

std::string_view KindName(TableKind kind) { return kind == TableKind::kView ? "view" : "table"; }

std::vector<TablePointer> Metastore::ListTables(const DatabaseId& database) {
  return ReadTables(pool_, "database_id = $1 ORDER BY t.folded_name", {database.value});
}

std::vector<std::string> Metastore::ListTableNames(const DatabaseId& database, TableKind kind,
                                                   std::string_view after, size_t limit,
                                                   bool only_iceberg) {
  return FirstColumn(pool_.Read(
      fmt::format("SELECT name FROM tarn_tables WHERE kind = $1 AND database_id = $2"
                  " AND folded_name > $3{} ORDER BY folded_name LIMIT CAST($4 AS BIGINT)",
                  only_iceberg ? " AND definition = ''" : ""),
      {std::string(KindName(kind)), database.value, LookupKey(after), LimitText(limit)}));
}

std::vector<std::string> Metastore::TableNamesAround(const DatabaseId& database,
                                                     std::string_view name) {
  return NamesAround(pool_, "tarn_tables", "database_id", database.value, name);
}

std::optional<TablePointer> Metastore::FindTable(const DatabaseId& database,
                                                 std::string_view name) {
  return Only(ReadTables(pool_, "database_id = $1 AND t.folded_name = $2",
                         {database.value, LookupKey(name)}));
}

std::optional<TablePointer> Metastore::FindTable(const ResourceId& catalog,
                                                 std::string_view database, std::string_view name) {
  return Only(ReadTables(pool_,
                         "database_id = (SELECT id FROM tarn_databases"
                         " WHERE catalog_id = $1 AND folded_name = $2) AND t.folded_name = $3",
                         {catalog.value, LookupKey(database), LookupKey(name)}));
}

std::optional<TablePointer> Metastore::FindTable(const TableId& id) {
  return Only(ReadTables(pool_, "t.id = $1", {id.value}));
}

std::vector<std::string> Metastore::ListFolders(const TableId& id) {
  return FirstColumn(pool_.Read("SELECT folder FROM tarn_folders WHERE table_id = $1", {id.value}));
}

std::optional<Ownership> Metastore::FindOwner(const std::string& folder) {
  if (!IsStorable(folder)) {
    Fail(ErrorCode::kInvalidArgument, "A location must be UTF-8 text without NUL.");
  }
  std::optional<Claim> claim;
  pool_.Use([&](Connection& db) { claim = FindClaimAround(db, folder); });
  return Describe(pool_, claim);
}

std::optional<Ownership> Metastore::FindRival(const PointerWrite& write) {
  CheckStorable(write);
  std::optional<Claim> claim;
  pool_.Use([&](Connection& db) { claim = FindRivalClaim(db, write); });
  return Describe(pool_, claim);
}

WriteOutcome Metastore::WriteTables(std::vector<PointerWrite> writes) {
  std::ranges::for_each(writes, CheckStorable);
  // All writers lock rows in one order, so that none waits for another in a circle.
  std::ranges::sort(writes, {}, [](const PointerWrite& write) { return write.table.id.value; });
  WriteOutcome outcome{};
  try {
    pool_.Write([&](Connection& db) {
      outcome = WriteAll(db, writes);
      return outcome == WriteOutcome::kWritten;
    });
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCommitUnknown) throw;
    return WriteOutcome::kUnknown;
  }
  return outcome;
}

RenameOutcome Metastore::RenameTable(const TablePointer& seen, const DatabaseId& database,
                                     const std::string& name) {
  CheckName(KindName(seen.kind), name);
  RenameOutcome outcome{};
  pool_.Write([&](Connection& db) {
    outcome = MoveTable(db, seen, database, name);
    return outcome == RenameOutcome::kRenamed;
  });
  return outcome;
}

bool Metastore::DropTable(const TablePointer& seen) {
  return pool_.Write(
      [&](Connection& db) { return DeleteTable(db, seen.id, seen.database, seen.name); });
}

}  // namespace tarn::metastore
