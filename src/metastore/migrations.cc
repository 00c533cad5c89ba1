#include "metastore/migrations.h"

#include <cstdlib>

#include "base/error.h"
#include "metastore/schema.h"

namespace tarn::metastore {
namespace {

Statements FirstSchema() {
  Statements all = {"CREATE TABLE tarn_migrations (version INTEGER PRIMARY KEY)",
                    "CREATE TABLE tarn_settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)"};
  for (const Statements& part : {ResourceSchema(), CatalogSchema(), FormerNameSchema(),
                                 CredentialSchema(), QuerySchema(), AuditSchema()}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

/// Migration number N is the Nth entry. Append; never edit one that has been released.
const std::vector<Statements>& Migrations() {
  static const std::vector<Statements> migrations = {
      FirstSchema(), FileTableSchema(), SightingSchema(), WorksheetSchema(), QueryDetailSchema()};
  return migrations;
}

size_t CheckedVersion(Connection& db) {
  if (!db.HasTable("tarn_migrations")) return 0;
  const Rows rows = db.Run("SELECT max(version) FROM tarn_migrations", {});
  const size_t version = std::strtoull(rows[0][0].c_str(), nullptr, 10);
  if (version > Migrations().size()) {
    Fail(ErrorCode::kMetastoreFailure,
         "The metastore has schema version {}, but this Tarn knows only those up to {}. Use the "
         "newer Tarn that last opened it.",
         version, Migrations().size());
  }
  return version;
}

}  // namespace

void Migrate(ConnectionPool& pool) {
  bool current = false;
  pool.Use([&](Connection& db) { current = CheckedVersion(db) == Migrations().size(); });
  if (current) return;
  pool.Write([](Connection& db) {
    db.LockSchema();
    for (size_t done = CheckedVersion(db); done < Migrations().size(); ++done) {
      if (done == 0) db.DefineTypes();
      for (const std::string& statement : Migrations()[done]) db.Run(statement, {});
      db.Run("INSERT INTO tarn_migrations VALUES ($1)", {std::to_string(done + 1)});
    }
    return true;
  });
}

}  // namespace tarn::metastore
