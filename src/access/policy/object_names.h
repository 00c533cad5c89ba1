#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "access/policy/rights.h"

namespace tarn::access {

/// All the names, folded, by which policies may mean a table and its columns. Each has the last
/// revision at which it was held, so a part of a policy means it if its `since` is no later.
///
/// dbt stages the rows of `t` in `t__dbt_tmp`, and the values of `c` in `c__dbt_alter`. Those have
/// the names `t` and `c` too, so that a rebuild shows nothing that is hidden.
class ObjectNames {
 public:
  static constexpr int64_t kStillHeld = INT64_MAX;

  struct Table {
    std::string database;
    std::string name;
    int64_t until = kStillHeld;
    /// Whether the object has never had this name, and only stages rows for it.
    bool is_staged = false;
  };

  struct Column {
    /// Among the object's columns.
    size_t index = 0;
    int64_t until = kStillHeld;
    /// Whether the current schema calls it so.
    bool is_current = false;
  };

  /// `object` must outlive this.
  explicit ObjectNames(const TableObject& object);

  const std::string& catalog() const { return catalog_; }
  /// Each once, the present one first.
  const std::vector<Table>& tables() const { return tables_; }
  /// By name, each column once. The name that a column has in the schema being read counts as still
  /// held, and so does the last one of a dropped column.
  const std::unordered_map<std::string, std::vector<Column>>& columns() const { return columns_; }

  /// The nested columns that `path`, like "address.zip" or "*.zip", may lead into, under each name
  /// by which it does. Policies cannot hide a field alone, so they hide these whole.
  std::vector<const Column*> Around(std::string_view path) const;

  /// As `PolicyExpression::column_names`, for text that was written at the revision `since`.
  std::vector<std::vector<std::string>> ForExpression(int64_t since) const;

 private:
  void AddTable(Table table);
  void AddColumn(std::string_view name, Column column);

  const TableObject& object_;
  std::string catalog_;
  std::vector<Table> tables_;
  std::unordered_map<std::string, std::vector<Column>> columns_;
  /// By the id of a column, oldest first.
  std::unordered_map<int64_t, std::vector<const catalog::FormerColumnName*>> former_;
};

}  // namespace tarn::access
