// The part of managed_catalog.h that is about tables.

#include <set>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "catalog/adoption.h"
#include "catalog/file_keys.h"
#include "catalog/locations.h"
#include "catalog/managed_catalog.h"
#include "catalog/managed_pointer.h"
#include "catalog/outside_files.h"
#include "catalog/schema_only.h"
#include "iceberg/commit/metadata_commit.h"
#include "iceberg/purge.h"

namespace tarn::catalog {

ManagedCatalog::Footprint ManagedCatalog::FootprintOf(const iceberg::TableMetadata& table) {
  return {table.uuid, FoldersOf(table.location, table.properties)};
}

NamedTable ManagedCatalog::OpenTable(Row& row) const {
  if (!row.definition.empty()) return OpenFileTable(row);
  while (true) {
    try {
      const Write write = Unchanged(row);
      const std::shared_ptr<Reach> reach = ReachOf(write);
      iceberg::Table table = iceberg::Table::Load(Access(write, reach), row.metadata_location);
      CheckFootprint(row, FootprintOf(table.metadata()), *reach);
      return {row.database_name, row.name, std::move(table), row.id.value, row.uuid};
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kFileNotFound && error.code() != ErrorCode::kTableNotFound) {
        throw;
      }
      // Since the row was read, a commit may have deleted the file as an old version, or a purge.
      const std::optional<Row> now = metastore_.FindTable(row.id);
      if (!now) {
        throw NameError(ErrorCode::kTableNotFound,
                        fmt::format("Table {} has been dropped.", FullName(row)), row.database_name,
                        row.name);
      }
      if (now->metadata_location == row.metadata_location) throw;
      row = *now;
    }
  }
}

std::optional<NamedTable> ManagedCatalog::FindTable(std::string_view database,
                                                    std::string_view table) {
  std::optional<Row> row = metastore_.FindTable(parts_.id, database, table);
  if (!row || row->kind != Kind::kTable) return std::nullopt;
  try {
    return OpenTable(*row);
  } catch (const NameError&) {
    return std::nullopt;  // It was purged meanwhile.
  }
}

NamedTable ManagedCatalog::LoadTable(std::string_view database, std::string_view table) {
  Row row = Require(database, table, Kind::kTable);
  return OpenTable(row);
}

iceberg::Table ManagedCatalog::StageTable(std::string_view database, const std::string& table,
                                          std::vector<iceberg::Field> columns,
                                          iceberg::Properties properties,
                                          const std::string& location) {
  const Row row = NewRow(database, table, Kind::kTable);
  iceberg::TableMetadata metadata = iceberg::NewTableMetadata(
      location.empty() ? NewLocation(database, table) : Absolute(location), std::move(columns),
      std::move(properties));
  iceberg::TableAccess access = Access(Claim(row, FootprintOf(metadata)));
  return iceberg::Table::Stage(std::move(access), std::move(metadata));
}

void ManagedCatalog::CheckNewTable(std::string_view database, const std::string& table,
                                   const iceberg::TableMetadata& metadata) {
  Claim(NewRow(database, table, Kind::kTable), FootprintOf(metadata));
}

std::vector<NamedTable> ManagedCatalog::CommitTables(const std::vector<TableCommit>& commits) {
  std::set<std::pair<std::string, std::string>> named;
  std::vector<std::string> names;
  for (const TableCommit& commit : commits) {
    names.push_back(fmt::format("{}.{}.{}", name(), commit.database, commit.table));
    if (!named.emplace(FoldName(commit.database), FoldName(commit.table)).second) {
      Fail(ErrorCode::kInvalidArgument, "One commit names table {} twice. Join its changes.",
           names.back());
    }
  }
  std::vector<NamedTable> committed;
  Retry(Join(names, ", "), [&] {
    std::optional<std::vector<NamedTable>> tables = TryCommit(commits);
    if (!tables) return false;
    committed = *std::move(tables);
    return true;
  });
  return committed;
}

std::optional<std::vector<NamedTable>> ManagedCatalog::TryCommit(
    const std::vector<TableCommit>& commits) {
  std::vector<NamedTable> tables;
  // One for each table: that of an unchanged one only makes sure that it has not moved.
  std::vector<Write> writes;
  std::vector<iceberg::TableChange> changes;
  std::vector<size_t> changed;
  for (const TableCommit& commit : commits) {
    std::optional<iceberg::TableMetadata> next = commit.create;
    if (next) {
      const Row row = NewRow(commit.database, commit.table, Kind::kTable);
      writes.push_back(Claim(row, FootprintOf(*next)));
      tables.push_back({row.database_name, row.name,
                        iceberg::Table::Stage(Access(writes.back()), *next), row.id.value,
                        writes.back().table.uuid});
    } else {
      Row row = Require(commit.database, commit.table, Kind::kTable);
      if (!row.definition.empty()) FailOnFileTable(FullName(row), "commit to it");
      const iceberg::TableMetadata& base = tables.emplace_back(OpenTable(row)).table.metadata();
      next = commit.edit(base);
      writes.push_back(Claim(row, FootprintOf(next ? *next : base), FootprintOf(base)));
    }
    if (!next) continue;
    iceberg::Table base = tables.back().table;
    Write& write = writes.back();
    if (write.seen && !write.folders.empty()) {
      // Its next file may go into a folder that is not its own until the commit is made.
      base = iceberg::Table::Load(Access(write), *write.seen);
      tables.back().uuid = write.table.uuid;
    }
    if (!write.seen || next->schema() != base.metadata().schema()) {
      write.columns = ColumnNames(next->schema());
    }
    changed.push_back(tables.size() - 1);
    changes.push_back({std::move(base), *std::move(next)});
  }
  if (changes.empty()) return tables;

  const auto committed =
      iceberg::TryCommitTables(std::move(changes), [&](const std::vector<iceberg::Table>& written) {
        for (size_t i = 0; i < written.size(); ++i) {
          writes[changed[i]].table.metadata_location = written[i].metadata_location().value_or("");
        }
        return SwapPointers(metastore_, writes);
      });
  if (!committed) return std::nullopt;
  for (size_t i = 0; i < changed.size(); ++i) tables[changed[i]].table = (*committed)[i];
  return tables;
}

NamedTable ManagedCatalog::RegisterTable(std::string_view database, const std::string& table,
                                         const std::string& metadata_location, bool overwrite) {
  const std::string file = Absolute(metadata_location);
  Row row;
  Retry(fmt::format("{}.{}.{}", name(), database, table), [&] {
    const std::optional<Row> holder = metastore_.FindTable(parts_.id, database, table);
    const bool replaces =
        overwrite && holder && holder->kind == Kind::kTable && holder->definition.empty();
    row = replaces ? *holder : NewRow(database, table, Kind::kTable);
    return TryRegister(row, file, replaces);
  });
  row.metadata_location = file;
  return OpenTable(row);
}

void ManagedCatalog::AdvanceTable(const NamedTable& seen, const std::string& metadata_location) {
  Row row = Require(seen.database, seen.name, Kind::kTable);
  if (row.metadata_location == seen.table.metadata_location() &&
      TryRegister(row, Absolute(metadata_location), /*replaces=*/true)) {
    return;
  }
  Fail(ErrorCode::kConflict, "Another commit to {} came first. Nothing was changed.",
       FullName(row));
}

bool ManagedCatalog::TryRegister(Row& row, const std::string& file, bool replaces) {
  CheckAllowed(file);
  const iceberg::Table found = iceberg::Table::Load(AccessToRegister(row), file);
  Footprint footprint = FootprintOf(found.metadata());
  // It may lie apart from the table's folders, and nobody else may own it either.
  footprint.folders.push_back(file);
  std::optional<metastore::TableId> replaced;
  if (replaces && AsciiLower(footprint.uuid) != row.uuid) {
    // Another table gets another row, so that commits to the old one do not land on it.
    replaced = std::exchange(row.id, {RandomUuid()});
    row.metadata_location.clear();
  }
  Write write = Claim(row, footprint, {}, replaced);
  write.columns = ColumnNames(found.metadata().schema());
  write.earlier_columns = AllColumnNames(found.metadata());
  write.outside_files = FindOutsideFiles(metastore_, settings(), found, write);
  row = write.table;
  return TryAdopt(std::move(write), file);
}

std::vector<storage::DeleteFailure> ManagedCatalog::PurgeEntry(const Entry& seen) {
  Row row = ToRow(seen);
  if (seen.plain_files) {
    Fail(ErrorCode::kNotSupported,
         "{} is a Hive-style table, whose files are never deleted. Drop it without PURGE.",
         FullName(row));
  }
  std::optional<iceberg::Table> dropped;
  try {
    dropped = OpenTable(row).table;
    // The cache would hide an outage, and the table would go with all its files left behind.
    std::ignore = dropped->store()->Stat(row.metadata_location);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kCorruptFile && error.code() != ErrorCode::kFileNotFound) throw;
    Fail(error.code(), "{} Its files cannot be found, so drop it without PURGE.", error.what());
  }
  // The metastore forgets these with the table.
  Write had = Unchanged(row);
  had.folders = metastore_.ListFolders(row.id);
  had.outside_files = metastore_.ListOutsideFiles(row.id);
  const iceberg::Table last(Access(had),
                            std::make_shared<const iceberg::TableMetadata>(dropped->metadata()),
                            row.metadata_location);
  DropEntry(seen);
  FileKeys keys;
  const std::set<std::string_view> outside(had.outside_files.begin(), had.outside_files.end());
  // Such a file stays even if the table has since gained a folder around it.
  const auto is_adopted = [&](const std::string& file) {
    return outside.contains(keys.OfContent(file).value_or(""));
  };
  auto failures = iceberg::Purge(last, [&](const std::string& file) {
    const std::optional<std::string> key = keys.OfEntry(file);
    return key && IsWithin(*key, had.folders) && (outside.empty() || !is_adopted(file));
  });
  if (last.metadata().properties.contains(kAdoptsProperty)) {
    std::erase_if(failures, [&](const auto& failure) { return is_adopted(failure.location); });
  }
  return failures;
}

}  // namespace tarn::catalog
