#include "metastore/former_names.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <ranges>
#include <set>

#include "base/text.h"
#include "metastore/outside_names.h"
#include "metastore/rows.h"
#include "metastore/schema.h"

namespace tarn::metastore {
namespace {

/// The revision of the columns of a table that has not been dropped.
constexpr int64_t kNotYet = std::numeric_limits<int64_t>::max();

constexpr std::string_view kTables = "tarn_tables t JOIN tarn_databases d ON d.id = t.database_id";

template <typename Integer>
Integer Parse(std::string_view text, int base = 10) {
  Integer value = 0;
  std::from_chars(std::to_address(text.begin()), std::to_address(text.end()), value, base);
  return value;
}

// A column's name may hold any character, so it is stored in hexadecimal digits.

std::string FromHex(std::string_view digits) {
  std::string bytes;
  for (size_t i = 0; i < digits.size(); i += 2) {
    bytes += static_cast<char>(Parse<uint8_t>(digits.substr(i, 2), 16));
  }
  return bytes;
}

std::string Encode(const std::vector<ColumnName>& columns) {
  std::string text;
  for (const ColumnName& column : columns) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : ",", column.id, Hex(column.name));
  }
  return text;
}

std::vector<ColumnName> Decode(std::string_view text) {
  std::vector<ColumnName> columns;
  for (const auto part : std::views::split(text, ',')) {
    const std::string_view column(part.begin(), part.end());
    const size_t colon = column.find(':');
    columns.push_back({Parse<int32_t>(column.substr(0, colon)), FromHex(column.substr(colon + 1))});
  }
  return columns;
}

int64_t FreezeRevision(Connection& db) {
  const Rows rows = db.Run(
      fmt::format("SELECT revision FROM tarn_resource_revision{}", db.LockClause(RowLock::kFrozen)),
      {});
  return Parse<int64_t>(rows.at(0).at(0));
}

/// The former names of the columns of one table.
class FormerColumns {
 public:
  FormerColumns(Connection& db, std::string uuid, std::string catalog)
      : db_(db), uuid_(std::move(uuid)), catalog_(std::move(catalog)) {}

  void Put(const ColumnName& column, int64_t revision) {
    db_.Run(fmt::format("DELETE FROM {}", kOneName), Key(column));
    Row values = Key(column);
    values.insert(values.end(), {Hex(column.name), std::to_string(revision)});
    db_.Run(
        "INSERT INTO tarn_former_columns"
        " VALUES ($1, $2, CAST($3 AS BIGINT), $4, $5, CAST($6 AS BIGINT))",
        values);
  }

  bool Has(const ColumnName& column) {
    return !db_.Run(fmt::format("SELECT 1 FROM {}", kOneName), Key(column)).empty();
  }

 private:
  static constexpr std::string_view kOneName =
      "tarn_former_columns WHERE uuid = $1 AND catalog_id = $2"
      " AND field_id = CAST($3 AS BIGINT) AND folded_name = $4";

  Row Key(const ColumnName& column) const {
    return {uuid_, catalog_, std::to_string(column.id), Hex(FoldName(column.name))};
  }

  Connection& db_;
  std::string uuid_;
  std::string catalog_;
};

/// `stored` is the table's UUID and catalog, and the names and revision of its last columns.
void StoreColumnNames(Connection& db, const Row& stored, const std::vector<ColumnName>& columns,
                      const std::vector<ColumnName>& earlier) {
  std::set<std::pair<int32_t, std::string>> kept;
  for (const ColumnName& column : columns) kept.emplace(column.id, FoldName(column.name));
  const auto is_kept = [&](const ColumnName& column) {
    return kept.contains({column.id, FoldName(column.name)});
  };

  FormerColumns former(db, stored[0], stored[1]);
  for (const ColumnName& column : Decode(stored[2])) {
    if (is_kept(column)) continue;
    former.Put(column, std::min(Parse<int64_t>(stored[3]), FreezeRevision(db)));
  }
  for (const ColumnName& column : earlier) {
    if (!is_kept(column) && !former.Has(column)) former.Put(column, FreezeRevision(db));
  }
  db.Run(
      "INSERT INTO tarn_last_columns VALUES ($1, $2, $3, CAST($4 AS BIGINT))"
      " ON CONFLICT (uuid, catalog_id)"
      " DO UPDATE SET names = excluded.names, revision = excluded.revision",
      {stored[0], stored[1], Encode(columns), std::to_string(kNotYet)});
}

bool HasPresentName(const FormerNames& known, const Sighting& seen) {
  return !known.table.empty() && known.table.back().revision == kNotYet &&
         std::ranges::count(known.table, kNotYet, &FormerNames::Table::revision) == 1 &&
         SameName(known.table.back().database, seen.database) &&
         SameName(known.table.back().name, seen.name);
}

bool HasColumnNames(const FormerNames& known, const Sighting& seen) {
  if (!seen.columns) return true;
  if (known.last_columns != *seen.columns) return false;
  std::set<std::pair<int32_t, std::string>> names;
  for (const ColumnName& column : known.last_columns)
    names.emplace(column.id, FoldName(column.name));
  for (const auto& [column, revision] : known.columns)
    names.emplace(column.id, FoldName(column.name));
  return std::ranges::all_of(seen.earlier_columns, [&](const ColumnName& column) {
    return names.contains({column.id, FoldName(column.name)});
  });
}

void StorePresentName(Connection& db, const Sighting& seen) {
  const std::string revision = std::to_string(FreezeRevision(db));
  const std::string database = FoldName(seen.database);
  const std::string name = FoldName(seen.name);
  const std::string give_up = fmt::format(
      "UPDATE tarn_former_tables SET revision = CAST($1 AS BIGINT)"
      " WHERE catalog_id = $2 AND revision = {} AND ",
      kNotYet);
  db.Run(give_up + "uuid = $3", {revision, seen.catalog.value, seen.uuid});
  db.Run(give_up + "folded_database = $3 AND folded_name = $4",
         {revision, seen.catalog.value, database, name});
  db.Run(fmt::format("INSERT INTO tarn_former_tables VALUES ($1, $2, $3, $4, $5, $6, {})"
                     " ON CONFLICT (uuid, catalog_id, folded_database, folded_name)"
                     " DO UPDATE SET revision = excluded.revision",
                     kNotYet),
         {seen.uuid, seen.catalog.value, database, name, seen.database, seen.name});
}

/// `row` is a revision, what the row is of, and two values.
void Add(FormerNames& names, const Row& row) {
  const auto revision = Parse<int64_t>(row[0]);
  if (row[1] == "table") {
    names.table.push_back({row[2], row[3], revision});
  } else if (row[1] == "column") {
    names.columns.push_back({{Parse<int32_t>(row[2]), FromHex(row[3])}, revision});
  } else {
    names.last_columns = Decode(row[3]);
  }
}

}  // namespace

Statements FormerNameSchema() {
  return {
      R"(CREATE TABLE tarn_former_tables (
           uuid TEXT NOT NULL,
           catalog_id TEXT NOT NULL,
           folded_database TEXT NOT NULL,
           folded_name TEXT NOT NULL,
           database_name TEXT NOT NULL,
           name TEXT NOT NULL,
           revision BIGINT NOT NULL,
           PRIMARY KEY (uuid, catalog_id, folded_database, folded_name)))",
      // Without a key, since a column's name may be too long for one.
      R"(CREATE TABLE tarn_former_columns (
           uuid TEXT NOT NULL,
           catalog_id TEXT NOT NULL,
           field_id BIGINT NOT NULL,
           folded_name TEXT NOT NULL,
           name TEXT NOT NULL,
           revision BIGINT NOT NULL))",
      "CREATE INDEX tarn_former_columns_by_id ON tarn_former_columns (uuid, catalog_id, field_id)",
      // Kept here so that no history rests on a file, which may be damaged or overwritten.
      R"(CREATE TABLE tarn_last_columns (
           uuid TEXT NOT NULL,
           catalog_id TEXT NOT NULL,
           names TEXT NOT NULL,
           revision BIGINT NOT NULL,
           PRIMARY KEY (uuid, catalog_id)))",
  };
}

Statements SightingSchema() {
  return {
      "CREATE INDEX tarn_former_tables_by_name"
      " ON tarn_former_tables (catalog_id, folded_database, folded_name)"};
}

void GiveUpNames(Connection& db, const std::string& condition, const Row& parameters) {
  FreezeRevision(db);
  db.Run(fmt::format("INSERT INTO tarn_former_tables SELECT t.uuid, t.catalog_id, d.folded_name,"
                     " t.folded_name, d.name, t.name, (SELECT revision FROM tarn_resource_revision)"
                     " FROM {} WHERE {} ON CONFLICT (uuid, catalog_id, folded_database,"
                     " folded_name) DO UPDATE SET revision = excluded.revision",
                     kTables, condition),
         parameters);
}

void GiveUpAllNames(Connection& db, const std::string& condition, const Row& parameters) {
  db.Run(fmt::format("SELECT 1 FROM tarn_tables WHERE id IN (SELECT t.id FROM {} WHERE {}){}",
                     kTables, condition, db.LockClause(RowLock::kExclusive)),
         parameters);
  GiveUpNames(db, condition, parameters);
  db.Run(fmt::format("UPDATE tarn_last_columns"
                     " SET revision = (SELECT revision FROM tarn_resource_revision)"
                     " WHERE (uuid, catalog_id) IN (SELECT t.uuid, t.catalog_id FROM {} WHERE {})",
                     kTables, condition),
         parameters);
}

void WriteColumnNames(Connection& db, const PointerWrite& write) {
  if (!write.columns) return;
  const Row stored = db.Run(
                           "SELECT t.uuid, t.catalog_id, names, revision FROM tarn_tables t"
                           " LEFT JOIN tarn_last_columns c"
                           " ON c.uuid = t.uuid AND c.catalog_id = t.catalog_id WHERE id = $1",
                           {write.table.id.value})
                         .at(0);
  StoreColumnNames(db, stored, *write.columns, write.earlier_columns);
}

void CopyFormerNames(Connection& db, const TableId& table, const std::string& new_uuid) {
  const auto copy = [&](std::string_view history, std::string_view columns) {
    db.Run(fmt::format("INSERT INTO {0} SELECT CAST($1 AS TEXT), h.catalog_id, {1} FROM {0} h"
                       " JOIN tarn_tables t ON t.uuid = h.uuid AND t.catalog_id = h.catalog_id"
                       " WHERE t.uuid <> $1 AND t.id = $2 ON CONFLICT DO NOTHING",
                       history, columns),
           {new_uuid, table.value});
  };
  // What a dropped table left under that UUID must not keep this one's names out.
  const auto make_room = [&](std::string_view history) {
    db.Run(fmt::format("DELETE FROM {} WHERE uuid = $1 AND catalog_id ="
                       " (SELECT catalog_id FROM tarn_tables WHERE id = $2 AND uuid <> $1)",
                       history),
           {new_uuid, table.value});
  };
  make_room("tarn_last_columns");
  copy("tarn_last_columns", "names, revision");
  copy("tarn_former_tables", "folded_database, h.folded_name, database_name, h.name, revision");
  copy("tarn_former_columns", "field_id, h.folded_name, h.name, revision");
}

FormerNames Metastore::FindFormerNames(const ResourceId& catalog, const std::string& uuid) {
  FormerNames names;
  for (const Row& row :
       pool_.Read("SELECT revision, 'table', database_name, name FROM tarn_former_tables"
                  " WHERE uuid = $1 AND catalog_id = $2"
                  " UNION ALL SELECT revision, 'column', CAST(field_id AS TEXT), name"
                  " FROM tarn_former_columns WHERE uuid = $1 AND catalog_id = $2"
                  " UNION ALL SELECT revision, 'last', '', names FROM tarn_last_columns"
                  " WHERE uuid = $1 AND catalog_id = $2 ORDER BY 1, 3, 4",
                  {uuid, catalog.value})) {
    Add(names, row);
  }
  return names;
}

std::map<std::string, FormerNames> Metastore::ListFormerNames(const ResourceId& catalog,
                                                              std::string_view database) {
  std::map<std::string, FormerNames> tables;
  for (const Row& row : pool_.Read(
           fmt::format("SELECT revision, 'table', database_name, h.name, t.folded_name"
                       " FROM {0} JOIN tarn_former_tables h {1}"
                       " UNION ALL SELECT revision, 'column', CAST(field_id AS TEXT), h.name,"
                       " t.folded_name FROM {0} JOIN tarn_former_columns h {1} ORDER BY 1, 3, 4",
                       kTables,
                       "ON h.uuid = t.uuid AND h.catalog_id = t.catalog_id"
                       " WHERE d.catalog_id = $1 AND d.folded_name = $2"),
           {catalog.value, LookupKey(database)})) {
    Add(tables[row[4]], row);
  }
  return tables;
}

void RecordSighting(Metastore& metastore, const Sighting& sighting) {
  const Row key = {sighting.uuid, sighting.catalog.value};
  const FormerNames known = metastore.FindFormerNames(sighting.catalog, sighting.uuid);
  if (HasPresentName(known, sighting) && HasColumnNames(known, sighting)) return;
  metastore.pool().Write([&](Connection& db) {
    // This also locks the table's row.
    StorePresentName(db, sighting);
    if (!sighting.columns) return true;
    const Rows last = db.Run(
        "SELECT uuid, catalog_id, names, revision FROM tarn_last_columns"
        " WHERE uuid = $1 AND catalog_id = $2",
        key);
    StoreColumnNames(db, last.empty() ? Row{key[0], key[1], "", ""} : last[0], *sighting.columns,
                     sighting.earlier_columns);
    return true;
  });
}

std::map<std::string, FormerNames> ListSightedNames(Metastore& metastore, const ResourceId& catalog,
                                                    std::string_view database) {
  const std::string of_present = fmt::format(
      "ON h.uuid = t.uuid AND h.catalog_id = t.catalog_id"
      " WHERE t.catalog_id = $1 AND t.folded_database = $2 AND t.revision = {}",
      kNotYet);
  std::map<std::string, FormerNames> tables;
  for (const Row& row : metastore.pool().Read(
           fmt::format("SELECT h.revision, 'table', h.database_name, h.name, t.folded_name"
                       " FROM tarn_former_tables t JOIN tarn_former_tables h {0}"
                       " UNION ALL SELECT h.revision, 'column', CAST(field_id AS TEXT), h.name,"
                       " t.folded_name FROM tarn_former_tables t JOIN tarn_former_columns h {0}"
                       " ORDER BY 1, 3, 4",
                       of_present),
           {catalog.value, LookupKey(database)})) {
    Add(tables[row[4]], row);
  }
  return tables;
}

}  // namespace tarn::metastore
