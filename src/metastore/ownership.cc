#include "metastore/ownership.h"

#include <set>
#include <utility>

#include "metastore/rows.h"

namespace tarn::metastore {
namespace {

constexpr const char* kOutsideFiles = "SELECT file FROM tarn_outside_files WHERE table_id = $1";

/// The first text that sorts behind all that is in `folder`: the zero follows the slash.
std::string End(std::string folder) {
  folder.back() = '0';
  return folder;
}

/// `folder` and those that hold it, with a list of placeholders for them.
std::pair<Row, std::string> FoldersAbove(const std::string& folder) {
  Row above;
  std::string places;
  for (size_t end = folder.find('/'); end != std::string::npos; end = folder.find('/', end + 1)) {
    if (!IsStorable(std::string_view(folder).substr(0, end))) break;
    above.push_back(folder.substr(0, end + 1));
    places += fmt::format("{}${}", places.empty() ? "" : ", ", above.size());
  }
  return {std::move(above), std::move(places)};
}

}  // namespace

std::optional<Claim> FindClaimAround(Connection& db, const std::string& folder) {
  const Rows last = db.Run(
      "SELECT table_id, folder FROM tarn_folders WHERE folder <= $1 ORDER BY folder DESC LIMIT 1",
      {folder});
  if (last.empty() || !folder.starts_with(last[0][1])) return std::nullopt;
  return Claim{{last[0][0]}, last[0][1]};
}

std::optional<Claim> FindRivalClaim(Connection& db, const PointerWrite& write) {
  const TableId& self = write.table.id;
  const TableId& replaced = write.replaces ? *write.replaces : self;
  const Rows twin = db.Run(
      "SELECT id FROM tarn_tables WHERE uuid = $1 AND id <> $2 AND id <> $3"
      " AND catalog_id = (SELECT catalog_id FROM tarn_databases WHERE id = $4)",
      {write.table.uuid, self.value, replaced.value, write.table.database.value});
  if (!twin.empty()) return Claim{.table = {twin[0][0]}};

  for (const std::string& folder : write.folders) {
    std::optional<Claim> around = FindClaimAround(db, folder);
    if (around && around->table != self && around->table != replaced) return around;
    const Rows inside = db.Run(
        "SELECT table_id, folder FROM tarn_folders WHERE folder > $1 AND folder < $2"
        " AND table_id <> $3 AND table_id <> $4 ORDER BY folder LIMIT 1",
        {folder, End(folder), self.value, replaced.value});
    if (!inside.empty()) return Claim{{inside[0][0]}, inside[0][1]};
  }
  return std::nullopt;
}

void AddFolders(Connection& db, const TableId& table, const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    db.Run("INSERT INTO tarn_folders_ever VALUES ($1, $2) ON CONFLICT DO NOTHING",
           {folder, table.value});
    if (FindClaimAround(db, folder)) continue;
    db.Run("DELETE FROM tarn_folders WHERE folder > $1 AND folder < $2", {folder, End(folder)});
    db.Run("INSERT INTO tarn_folders VALUES ($1, $2)", {folder, table.value});
  }
}

void AddOutsideFiles(Connection& db, const TableId& table, const std::vector<std::string>& files) {
  if (files.empty()) return;
  const std::vector<std::string> stored = FirstColumn(db.Run(kOutsideFiles, {table.value}));
  std::set<std::string_view> known(stored.begin(), stored.end());
  constexpr size_t kBatch = 100;
  Row parameters = {table.value};
  std::string values;
  const auto flush = [&] {
    if (!values.empty()) db.Run("INSERT INTO tarn_outside_files VALUES " + values, parameters);
    parameters.resize(1);
    values.clear();
  };
  for (const std::string& file : files) {
    if (!IsStorable(file) || !known.insert(file).second) continue;
    parameters.push_back(file);
    values += fmt::format("{}($1, ${})", values.empty() ? "" : ", ", parameters.size());
    if (parameters.size() > kBatch) flush();
  }
  flush();
}

std::vector<std::string> Metastore::ListOutsideFiles(const TableId& id) {
  return FirstColumn(pool_.Read(kOutsideFiles, {id.value}));
}

std::vector<std::string> Metastore::ListOutsideFilesIn(const std::string& folder) {
  return FirstColumn(pool_.Read(
      "SELECT file FROM tarn_outside_files WHERE substr(file, 1, length(CAST($1 AS TEXT))) = $1",
      {folder}));
}

std::vector<std::string> Metastore::ListExternalFolders(const std::string& folder) {
  auto [parameters, places] = FoldersAbove(folder);
  parameters.insert(parameters.end(), {folder, End(folder)});
  return FirstColumn(
      pool_.Read(fmt::format("SELECT folder FROM tarn_external_folders"
                             " WHERE folder IN ({}) OR (folder > ${} AND folder < ${})",
                             places, parameters.size() - 1, parameters.size()),
                 parameters));
}

std::vector<OwnedFolder> Metastore::ListFoldersEver(const std::string& folder) {
  auto [parameters, places] = FoldersAbove(folder);
  parameters.insert(parameters.end(), {folder, End(folder)});
  std::vector<OwnedFolder> found;
  for (const Row& row :
       pool_.Read(fmt::format("SELECT folder, table_id FROM tarn_folders_ever WHERE folder IN ({})"
                              " UNION ALL SELECT folder, table_id FROM tarn_folders_ever"
                              " WHERE folder > ${} AND folder < ${}",
                              places, parameters.size() - 1, parameters.size()),
                  parameters)) {
    found.push_back({row[0], {row[1]}});
  }
  return found;
}

bool Metastore::HoldsExternalFolder(const std::string& folder) {
  return IsStorable(folder) &&
         !pool_
              .Read(
                  "SELECT 1 FROM tarn_external_folders WHERE folder >= $1 AND folder < $2 LIMIT 1",
                  {folder, End(folder)})
              .empty();
}

std::vector<std::string> Metastore::ListOwnersEver(const std::string& folder) {
  const auto [above, places] = FoldersAbove(folder);
  if (above.empty()) return {};
  return FirstColumn(pool_.Read(
      fmt::format("SELECT DISTINCT table_id FROM tarn_folders_ever WHERE folder IN ({})", places),
      above));
}

bool Metastore::WasEverOwned(const std::string& folder) {
  if (!ListOwnersEver(folder).empty()) return true;
  return IsStorable(folder) &&
         !pool_
              .Read("SELECT 1 FROM tarn_folders_ever WHERE folder > $1 AND folder < $2 LIMIT 1",
                    {folder, End(folder)})
              .empty();
}

}  // namespace tarn::metastore
