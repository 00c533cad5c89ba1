#include "metastore/worksheet_store.h"

#include <cstdlib>
#include <utility>

#include "metastore/rows.h"
#include "metastore/schema.h"

namespace tarn::metastore {
namespace {

constexpr std::string_view kListedWorksheetColumns =
    "w.id, w.owner_id, w.domain_id, u.name, d.name, w.private_to, w.name, w.folder, w.dialect,"
    " w.version, w.updated, w.updated_by";
constexpr std::string_view kWorksheetsWithNames =
    "tarn_worksheets w LEFT JOIN tarn_resources u ON u.id = w.owner_id"
    " LEFT JOIN tarn_resources d ON d.id = w.domain_id";

Worksheet ReadListedWorksheet(const Row& row) {
  return {.id = row[0],
          .owner_id = {row[1]},
          .domain_id = {row[2]},
          .owner = row[3],
          .domain = row[4],
          .shared = row[5].empty(),
          .name = row[6],
          .folder = row[7],
          .dialect = row[8],
          .version = std::strtoll(row[9].c_str(), nullptr, 10),
          .updated = std::strtoll(row[10].c_str(), nullptr, 10),
          .updated_by = row[11]};
}

/// In the order of the table's columns.
Row WorksheetValues(const Worksheet& sheet) {
  return {sheet.id,
          sheet.owner_id.value,
          sheet.shared ? "" : sheet.owner_id.value,
          sheet.domain_id.value,
          sheet.name,
          sheet.folder,
          sheet.dialect,
          std::to_string(sheet.version),
          std::to_string(sheet.updated),
          sheet.updated_by,
          sheet.catalog,
          sheet.database,
          sheet.view,
          sheet.sql};
}

/// False if one is gone. Deleting either locks it before the worksheet, so this comes first too.
bool LockOwnerAndDomain(Connection& db, const Worksheet& sheet, RowLock owner_lock) {
  const auto remains = [&](const ResourceId& id, RowLock lock) {
    return id.value.empty() || LockRow(db, "tarn_resources", id.value, lock);
  };
  return remains(sheet.owner_id, owner_lock) && remains(sheet.domain_id, RowLock::kShared);
}

int64_t OnlyCount(const Rows& rows) { return std::strtoll(rows.at(0).at(0).c_str(), nullptr, 10); }

}  // namespace

Statements WorksheetSchema() {
  return {
      // `private_to` repeats the owner unless it is shared.
      R"(CREATE TABLE tarn_worksheets (
           id tarn_sorted_text PRIMARY KEY,
           owner_id TEXT REFERENCES tarn_resources (id) ON DELETE SET NULL,
           private_to TEXT REFERENCES tarn_resources (id) ON DELETE CASCADE,
           domain_id TEXT REFERENCES tarn_resources (id) ON DELETE SET NULL,
           name TEXT NOT NULL,
           folder TEXT NOT NULL,
           dialect TEXT NOT NULL,
           version BIGINT NOT NULL,
           updated BIGINT NOT NULL,
           updated_by TEXT NOT NULL,
           catalog_name TEXT NOT NULL,
           database_name TEXT NOT NULL,
           view_text TEXT NOT NULL,
           sql_text TEXT NOT NULL))",
      "CREATE INDEX tarn_worksheets_by_owner ON tarn_worksheets (owner_id)",
      "CREATE INDEX tarn_worksheets_by_privacy ON tarn_worksheets (private_to)",
      "CREATE INDEX tarn_worksheets_by_domain ON tarn_worksheets (domain_id)",
  };
}

std::optional<Worksheet> WorksheetStore::Find(std::string_view id) {
  if (!IsStorable(id)) return std::nullopt;
  Rows rows = pool_.Read(fmt::format("SELECT {}, w.catalog_name, w.database_name, w.view_text,"
                                     " w.sql_text FROM {} WHERE w.id = $1",
                                     kListedWorksheetColumns, kWorksheetsWithNames),
                         {std::string(id)});
  if (rows.empty()) return std::nullopt;
  Row& row = rows.front();
  Worksheet sheet = ReadListedWorksheet(row);
  sheet.catalog = std::move(row[12]);
  sheet.database = std::move(row[13]);
  sheet.view = std::move(row[14]);
  sheet.sql = std::move(row[15]);
  return sheet;
}

std::vector<Worksheet> WorksheetStore::List(const ResourceId& owner, const ResourceId& domain,
                                            std::string_view after, size_t limit) {
  std::vector<Worksheet> sheets;
  for (const Row& row :
       pool_.Read(fmt::format("SELECT {} FROM {} WHERE (w.owner_id = $1 OR (w.private_to IS NULL"
                              " AND ($2 = '' OR w.domain_id = $2 OR w.domain_id IS NULL)))"
                              " AND w.id > $3 ORDER BY w.id LIMIT CAST($4 AS BIGINT)",
                              kListedWorksheetColumns, kWorksheetsWithNames),
                  {owner.value, domain.value, LookupKey(after), LimitText(limit)})) {
    sheets.push_back(ReadListedWorksheet(row));
  }
  return sheets;
}

int64_t WorksheetStore::CountPrivate(const ResourceId& owner) {
  return OnlyCount(
      pool_.Read("SELECT count(*) FROM tarn_worksheets WHERE private_to = $1", {owner.value}));
}

WorksheetOutcome WorksheetStore::Add(const Worksheet& sheet, int64_t most,
                                     const Alongside& alongside) {
  WorksheetOutcome outcome{};
  pool_.Write([&](Connection& db) {
    outcome = WorksheetOutcome::kOriginGone;
    if (!LockOwnerAndDomain(db, sheet, RowLock::kExclusive)) return false;
    outcome = WorksheetOutcome::kTooMany;
    if (OnlyCount(db.Run("SELECT count(*) FROM tarn_worksheets WHERE owner_id = $1",
                         {sheet.owner_id.value})) >= most) {
      return false;
    }
    db.Run(
        "INSERT INTO tarn_worksheets VALUES ($1, $2, NULLIF($3, ''), NULLIF($4, ''), $5, $6, $7,"
        " CAST($8 AS BIGINT), CAST($9 AS BIGINT), $10, $11, $12, $13, $14)",
        WorksheetValues(sheet));
    if (alongside) alongside(db);
    outcome = WorksheetOutcome::kStored;
    return true;
  });
  return outcome;
}

bool WorksheetStore::Replace(const Worksheet& sheet, const Alongside& alongside) {
  return pool_.Write([&](Connection& db) {
    if (!LockOwnerAndDomain(db, sheet, RowLock::kShared)) return false;
    if (alongside) alongside(db);
    return !db.Run(
                  "UPDATE tarn_worksheets SET owner_id = NULLIF($2, ''),"
                  " private_to = NULLIF($3, ''), domain_id = NULLIF($4, ''), name = $5,"
                  " folder = $6, dialect = $7, version = CAST($8 AS BIGINT),"
                  " updated = CAST($9 AS BIGINT), updated_by = $10, catalog_name = $11,"
                  " database_name = $12, view_text = $13, sql_text = $14"
                  " WHERE id = $1 AND version + 1 = CAST($8 AS BIGINT) RETURNING 1",
                  WorksheetValues(sheet))
                .empty();
  });
}

bool WorksheetStore::Drop(const Worksheet& seen, const Alongside& alongside) {
  return pool_.Write([&](Connection& db) {
    if (alongside) alongside(db);
    return !db.Run(
                  "DELETE FROM tarn_worksheets WHERE id = $1 AND version = CAST($2 AS BIGINT)"
                  " RETURNING 1",
                  {seen.id, std::to_string(seen.version)})
                .empty();
  });
}

}  // namespace tarn::metastore
