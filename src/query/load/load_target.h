#pragma once

#include <optional>
#include <string>
#include <vector>

#include "query/planner.h"

namespace tarn::query {

/// The table that files are loaded into, under the rules of INSERT, or of CREATE TABLE AS.
class LoadTarget {
 public:
  /// Authorises inserting, if the table exists. `context` must outlive this.
  LoadTarget(const Context& context, sql::ast::Name name);

  bool is_new() const { return is_new_; }
  /// Authorises creating it, and stores nothing. A new table needs this before all that follows.
  void Stage(const std::vector<sql::Field>& columns);

  const iceberg::Table& table() const { return table_.value(); }
  const std::string& branch() const { return branch_; }
  /// Those that exist for the user.
  const std::vector<sql::Field>& columns() const { return columns_; }
  bool MayInsert(const std::string& column) const;
  /// Whether it has a column that must not be left to be null: see write_defaults.h.
  bool HasWriteDefaults() const;
  void RefuseWriteDefaults(const std::vector<sql::Field>& given) const;

  /// The rows that INSERT BY NAME makes of `source`.
  engine::Plan Insert(std::shared_ptr<engine::Source> source) const;

 private:
  const Context& context_;
  sql::ast::Name name_;
  Planner planner_{context_};
  bool is_new_ = true;
  std::optional<iceberg::Table> table_;
  std::string branch_{iceberg::kMainBranch};
  sql::ResolvedTable resolved_;
  std::vector<sql::Field> columns_;
};

/// The first of `columns` with this name, in any case, or null.
const sql::Field* FindColumn(const std::vector<sql::Field>& columns, std::string_view name);

/// A staged Iceberg table with these columns, in which one that has no type becomes a string.
iceberg::Table StageTableFor(const TableName& name, const std::vector<sql::Field>& columns,
                             const std::string& location = "");

}  // namespace tarn::query
