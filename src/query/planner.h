#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/table_source.h"
#include "query/context.h"
#include "query/pg_catalog/pg_catalog.h"
#include "sql/binder/binder.h"

namespace tarn::query {

/// Turns one statement into plans. However often the statement names a table, it sees the table as
/// it was at the first mention. Each mention is authorised, and gets the user's restrictions.
class Planner final : public sql::Tables {
 public:
  explicit Planner(const Context& context) : context_(context) {}

  /// A table, a view, a metadata table, or files, for reading.
  sql::ResolvedTable Resolve(const sql::ast::TableName& table,
                             const sql::View* inside = nullptr) override;

  engine::Plan Query(const sql::ast::Query& query);
  engine::Plan Constant(const sql::ast::Expr& expr, const sql::DataType& type,
                        std::string_view what);
  /// The query with the column types that a table made from it gets.
  engine::Plan NewTable(const sql::ast::Query& query);

  // sql/binder/binder.h says which rows these give.
  engine::Plan Insert(const sql::ast::Insert& insert, const sql::ResolvedTable& target);
  engine::Plan Update(const sql::ast::Update& update);
  engine::Plan Delete(const sql::ast::Delete& statement);
  engine::Plan Merge(const sql::ast::Merge& merge);

  /// The rows of `source`, unchanged.
  static engine::Plan Scan(std::shared_ptr<engine::Source> source);

  /// Fails as a statement on `table` would, unless `restrictions` bind on it.
  void CheckRestrictions(sql::ResolvedTable table, std::shared_ptr<sql::Restrictions> restrictions);

  /// Both make a table, or a branch as in `t.branch_audit`, the target. `Update`, `Delete` and
  /// `Merge` do so themselves.
  sql::ResolvedTable ResolveTarget(const sql::ast::Insert& insert);
  void ResolveTarget(const sql::ast::Truncate& truncate);

  /// Set if an INSERT's target is a Hive-style table. What follows is then of no use.
  const std::optional<OpenFileTable>& file_target() const { return file_target_; }
  /// The table to be written, within which the rows of the latest plan are identified.
  engine::TableSource& target() const { return *target_; }
  const std::string& target_branch() const { return target_branch_; }
  /// Null if there are none.
  const sql::Restrictions* target_restrictions() const { return target_restrictions_.get(); }
  /// The head of that branch. Null if it has none yet.
  const iceberg::Snapshot* target_snapshot() const { return target_snapshot_; }

  /// Once the latest plan has run: true for every row of the target that its result depends on.
  iceberg::Expression TargetReadFilter() const;
  /// The same for the statement's mentions of `table` other than as the target.
  iceberg::Expression ReadFilter(const iceberg::Table& table) const;
  /// After `Delete`: true only for rows that its plan gives, if not for all of them.
  const iceberg::Expression& certainly_deleted() const { return certainly_deleted_; }

  /// The names of the views that the statement has mentioned, also through other views.
  const std::vector<std::vector<std::string>>& views() const { return views_; }

 private:
  struct Pinned {
    LockedTable locked;
    /// Once it has been read other than as the target.
    std::optional<iceberg::Table> read;
    /// The same for a Hive-style table, so that its files are listed once.
    std::shared_ptr<engine::Source> files;
  };

  /// Resolves what filters and masks mention, with no limits and no temporary views.
  class Lookups final : public sql::Tables {
   public:
    explicit Lookups(Planner& planner) : planner_(planner) {}
    sql::ResolvedTable Resolve(const sql::ast::TableName& table, const sql::View* inside) override;

   private:
    Planner& planner_;
  };

  sql::ResolvedTable Resolve(const Context& context, const sql::ast::TableName& table,
                             bool sees_temporary_views);
  /// `suffix` is empty, or names a version.
  sql::ResolvedTable Read(const Context& context, Pinned& pinned, const sql::ast::TableName& table,
                          std::string_view suffix);
  sql::ResolvedTable ReadFileTable(const Context& context, Pinned& pinned);
  sql::ResolvedTable Read(const Context& context, const LockedView& stored);
  sql::ResolvedTable Read(sql::View view);
  /// Needs all of `permissions`. `whole`, unless it is empty, says why nothing may be hidden.
  sql::ResolvedTable ResolveTarget(const sql::ast::Name& name,
                                   const std::set<Permission>& permissions,
                                   std::string_view whole = "");
  /// Nothing unless `name` is that of a Hive-style table.
  std::optional<sql::ResolvedTable> ResolveFileTarget(const sql::ast::Name& name);
  sql::ResolvedTable Restrict(sql::ResolvedTable table,
                              std::shared_ptr<sql::Restrictions> restrictions);
  /// Null if there is no such table.
  Pinned* Find(const Context& context, const sql::ast::Name& name);
  Pinned& Pin(const Context& context, const sql::ast::Name& name);
  sql::ResolvedTable Add(std::shared_ptr<engine::Source> source, std::vector<std::string> name);
  sql::BindOptions options() { return {context_.dialect, context_.environment, *this}; }
  engine::Plan Finish(const sql::bound::Query& query) const;

  const Context& context_;
  Lookups lookups_{*this};
  PgCatalog pg_catalog_;
  /// By whose catalogs they came from, the user's or the policies', and their folded names.
  std::map<std::pair<const StatementCatalogs*, std::vector<std::string>>, Pinned> pinned_;
  std::vector<std::shared_ptr<engine::Source>> sources_;
  std::vector<std::vector<std::string>> views_;
  std::shared_ptr<engine::TableSource> target_;
  std::optional<OpenFileTable> file_target_;
  std::shared_ptr<const sql::Restrictions> target_restrictions_;
  std::string target_branch_;
  const iceberg::Snapshot* target_snapshot_ = nullptr;
  iceberg::Expression certainly_deleted_ = iceberg::Expression::False();
};

}  // namespace tarn::query
