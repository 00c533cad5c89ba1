#include "access/policy/object_names.h"

#include <algorithm>
#include <set>
#include <utility>

#include "access/policy/pattern.h"
#include "base/text.h"

namespace tarn::access {
namespace {

constexpr std::string_view kStagingTable = "__dbt_tmp";
constexpr std::string_view kStagingColumn = "__dbt_alter";

int64_t Key(iceberg::FieldId id) { return static_cast<int64_t>(id); }

/// These need no brackets. If a column could take such a name, `owner = current_user` could be made
/// true for every row.
bool IsFunction(std::string_view name) {
  return name == "current_user" || name == "session_user" || name == "current_date" ||
         name == "current_timestamp" || name == "current_catalog" || name == "current_schema";
}

}  // namespace

ObjectNames::ObjectNames(const TableObject& object)
    : object_(object),
      catalog_(FoldName(object.catalog)),
      tables_{{FoldName(object.database), FoldName(object.name)}} {
  for (const catalog::FormerTableName& former : object.history.table) {
    AddTable({FoldName(former.database), FoldName(former.name), former.revision});
  }
  for (const Table& own : std::vector(tables_)) {
    // The number of a batch may follow.
    const size_t suffix = own.name.rfind(kStagingTable);
    if (suffix == std::string::npos) continue;
    AddTable({.database = own.database,
              .name = own.name.substr(0, suffix),
              .until = own.until,
              .is_staged = true});
  }
  for (const catalog::FormerColumnName& former : object.history.columns) {
    former_[Key(former.id)].push_back(&former);
  }
  columns_.reserve(object.columns.size());
  for (size_t i = 0; i < object.columns.size(); ++i) {
    const ColumnObject& column = object.columns[i];
    const bool dropped = column.current_name.empty();
    if (!dropped) AddColumn(column.current_name, {.index = i, .is_current = true});
    if (column.name != column.current_name) AddColumn(column.name, {.index = i});
    const auto former = former_.find(Key(column.id));
    if (former == former_.end()) continue;
    for (const auto* name : former->second) AddColumn(name->name, {i, name->revision});
    if (dropped) AddColumn(former->second.back()->name, {.index = i});
  }
}

void ObjectNames::AddTable(Table table) {
  const auto same = std::ranges::find_if(tables_, [&](const Table& other) {
    return other.name == table.name && other.database == table.database;
  });
  if (same == tables_.end()) {
    tables_.push_back(std::move(table));
  } else {
    same->until = std::max(same->until, table.until);
  }
}

void ObjectNames::AddColumn(std::string_view name, Column column) {
  const auto add = [&](const std::string& folded) {
    std::vector<Column>& holders = columns_[folded];
    if (holders.empty() || holders.back().index != column.index) {
      holders.push_back(column);
    } else {
      holders.back().until = std::max(holders.back().until, column.until);
    }
  };
  std::string own = FoldName(name);
  add(own);
  if (!own.ends_with(kStagingColumn)) return;
  // Only once, or a name that repeats the suffix would take memory by the square of its length.
  own.resize(own.size() - kStagingColumn.size());
  column.is_current = false;
  add(own);
}

std::vector<const ObjectNames::Column*> ObjectNames::Around(std::string_view path) const {
  std::vector<const Column*> found;
  for (size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    const Pattern outer(path.substr(0, dot));
    for (const auto& [name, holders] : columns_) {
      if (!outer.Matches(name)) continue;
      for (const Column& column : holders) {
        if (object_.columns[column.index].is_nested) found.push_back(&column);
      }
    }
  }
  return found;
}

std::vector<std::vector<std::string>> ObjectNames::ForExpression(int64_t since) const {
  // Columns that this schema lacks count too: one of them may be the one that was meant.
  std::unordered_map<std::string, std::set<int64_t>> had;
  for (const catalog::FormerColumnName& former : object_.history.columns) {
    if (former.revision >= since) had[FoldName(former.name)].insert(Key(former.id));
  }
  std::vector<std::vector<std::string>> names(object_.columns.size());
  for (size_t i = 0; i < names.size(); ++i) {
    const ColumnObject& column = object_.columns[i];
    if (!column.current_name.empty()) {
      names[i].push_back(FoldName(column.current_name));
      if (had.contains(names[i][0])) had[names[i][0]].insert(Key(column.id));
    }
    const auto former = former_.find(Key(column.id));
    if (former == former_.end()) continue;
    for (const auto* name : former->second) {
      if (name->revision >= since) names[i].push_back(FoldName(name->name));
    }
  }
  std::vector<std::string> ambiguous;
  for (const auto& [name, holders] : had) {
    if (holders.size() > 1 && !IsFunction(name)) ambiguous.push_back(name);
  }
  std::ranges::sort(ambiguous);
  for (std::vector<std::string>& own : names) {
    std::erase_if(own, [&](const std::string& name) {
      return IsFunction(name) || std::ranges::binary_search(ambiguous, name);
    });
  }
  if (!ambiguous.empty()) names.push_back(std::move(ambiguous));
  return names;
}

}  // namespace tarn::access
