#include "catalog/histories.h"

#include <limits>
#include <set>
#include <string_view>
#include <utility>

namespace tarn::catalog {

NameHistory ToHistory(const metastore::FormerNames& names) {
  NameHistory history;
  for (const auto& [database, name, revision] : names.table) {
    history.table.push_back({database, name, revision});
  }
  for (const auto& [column, revision] : names.columns) {
    history.columns.push_back({iceberg::FieldId{column.id}, column.name, revision});
  }
  return history;
}

NameHistory ToHistory(const metastore::FormerNames& names, const iceberg::Schema& schema) {
  NameHistory history = ToHistory(names);
  std::set<std::pair<iceberg::FieldId, std::string_view>> in_file;
  for (const iceberg::Field& field : schema.fields) in_file.emplace(field.id, field.name);
  // The file has been overwritten, or a commit has just come. No commit gave these names up.
  for (const metastore::ColumnName& column : names.last_columns) {
    const iceberg::FieldId id{column.id};
    if (in_file.contains({id, column.name})) continue;
    history.columns.push_back({id, column.name, std::numeric_limits<int64_t>::max()});
  }
  return history;
}

std::map<std::string, NameHistory> ToHistories(
    const std::map<std::string, metastore::FormerNames>& tables) {
  std::map<std::string, NameHistory> histories;
  for (const auto& [table, names] : tables) histories.emplace(table, ToHistory(names));
  return histories;
}

}  // namespace tarn::catalog
