#include "query/planner.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"
#include "catalog/schema_only.h"
#include "engine/iceberg_types.h"
#include "files/sources.h"
#include "query/certain_rows.h"
#include "query/information_schema.h"
#include "query/metadata_tables.h"
#include "query/plain_files/file_relation.h"
#include "query/system/system_tables.h"
#include "query/time_travel.h"
#include "query/transactions.h"
#include "query/views.h"
#include "sql/dialect.h"
#include "sql/printer/duckdb_printer.h"

namespace tarn::query {
namespace {

/// A name taken as that of a table, and something about that table.
struct Suffixed {
  sql::ast::Name table;
  std::string suffix;
};

/// Takes apart Spark's `t.snapshots` and `t.branch_audit`, or Trino's `"t$snapshots"`.
std::optional<Suffixed> SplitSuffix(const sql::Dialect& dialect, sql::ast::Name name) {
  std::string suffix = name.parts.back();
  if (dialect.metadata_table_separator != 0) {
    const size_t separator = suffix.rfind(dialect.metadata_table_separator);
    if (separator == std::string::npos) return std::nullopt;
    name.parts.back().resize(separator);
    suffix.erase(0, separator + 1);
  } else {
    name.parts.pop_back();
  }
  if (name.parts.empty() || !(IsMetadataTable(suffix) || IsVersionSuffix(suffix))) {
    return std::nullopt;
  }
  return Suffixed{std::move(name), std::move(suffix)};
}

/// Whether `name` has no catalog, or one that exists.
bool CanBeTable(const Context& context, const sql::ast::Name& name) {
  return name.parts.size() < 3 || context.catalogs.Find(name.parts[0]) != nullptr;
}

void RefuseTimeTravel(const sql::ast::TableName& table) {
  if (table.version || table.timestamp) {
    Fail(ErrorCode::kInvalidArgument, "AS OF needs the plain name of an Iceberg table, not {}.",
         Join(table.name.parts, "."));
  }
}

/// `table`, which `locked` gave, as the statement's transaction sees it.
iceberg::Table InTransaction(const Context& context, const LockedTable& locked,
                             const iceberg::Table& table) {
  return context.transaction != nullptr ? context.transaction->Fix(locked.name(), table) : table;
}

bool HidesValues(const sql::Restrictions& restrictions) {
  return !restrictions.filters.empty() ||
         std::ranges::any_of(restrictions.columns, [](const sql::ColumnRestriction& column) {
           return !column.readable || column.mask;
         });
}

std::set<Permission> PermissionsFor(const sql::ast::Merge& merge) {
  using enum sql::ast::MergeClause::Action;
  std::set<Permission> permissions;
  for (const sql::ast::MergeClause& clause : merge.clauses) {
    if (clause.action == kInsert) permissions.insert(Permission::kInsert);
    if (clause.action == kUpdate) permissions.insert(Permission::kUpdate);
    if (clause.action == kDelete) permissions.insert(Permission::kDelete);
  }
  return permissions;
}

}  // namespace

engine::Plan Planner::Query(const sql::ast::Query& query) {
  return Finish(sql::BindQuery(options(), query));
}

engine::Plan Planner::Constant(const sql::ast::Expr& expr, const sql::DataType& type,
                               std::string_view what) {
  return Finish(sql::BindConstant(options(), expr, type, what));
}

engine::Plan Planner::NewTable(const sql::ast::Query& query) {
  return Finish(sql::BindNewTable(options(), query));
}

engine::Plan Planner::Insert(const sql::ast::Insert& insert, const sql::ResolvedTable& target) {
  return Finish(sql::BindInsert(options(), insert, target));
}

engine::Plan Planner::Update(const sql::ast::Update& update) {
  return Finish(
      sql::BindUpdate(options(), update, ResolveTarget(update.table, {Permission::kUpdate})));
}

engine::Plan Planner::Delete(const sql::ast::Delete& statement) {
  const auto query =
      sql::BindDelete(options(), statement, ResolveTarget(statement.table, {Permission::kDelete}));
  // A file's metadata is about hidden rows and real values too.
  if (!target_restrictions_ || !HidesValues(*target_restrictions_))
    certainly_deleted_ = CertainRows(query, *target_->schema());
  return Finish(query);
}

engine::Plan Planner::Merge(const sql::ast::Merge& merge) {
  return Finish(
      sql::BindMerge(options(), merge, ResolveTarget(merge.table, PermissionsFor(merge))));
}

engine::Plan Planner::Scan(std::shared_ptr<engine::Source> source) {
  sql::bound::Query query{.columns = source->columns()};
  for (uint32_t i = 0; i < query.columns.size(); ++i) query.ids.push_back(sql::bound::ColumnId{i});
  query.relation = sql::bound::MakeRelation(sql::bound::Scan{0, query.ids});
  return {sql::PrintDuckDb(query), {std::move(source)}, query.columns};
}

iceberg::Expression Planner::TargetReadFilter() const {
  // A subquery on the same table may depend on any of its rows.
  const bool is_read = ReadFilter(target_->table()).op() != iceberg::Expression::Op::kFalse;
  return is_read ? iceberg::Expression() : target_->read_filter();
}

iceberg::Expression Planner::ReadFilter(const iceberg::Table& table) const {
  const bool is_read = std::ranges::any_of(pinned_, [&](const auto& entry) {
    return entry.second.read && entry.second.read->metadata().uuid == table.metadata().uuid;
  });
  return is_read ? iceberg::Expression::True() : iceberg::Expression::False();
}

sql::ResolvedTable Planner::Resolve(const sql::ast::TableName& table, const sql::View* inside) {
  return At(table.name.position, [&] {
    if (inside == nullptr) return Resolve(context_, table, /*sees_temporary_views=*/true);
    const sql::Environment environment = inside->EnvironmentFor(context_.environment);
    return Resolve({context_.catalogs, context_.engine, *inside->dialect, environment,
                    context_.state, context_.control, context_.transaction},
                   table, inside->is_temporary());
  });
}

sql::ResolvedTable Planner::Lookups::Resolve(const sql::ast::TableName& table,
                                             const sql::View* inside) {
  const Context& user = planner_.context_;
  SessionState state{.environment = inside->EnvironmentFor(user.environment)};
  state.environment.time_zone = "UTC";
  return planner_.Resolve({user.catalogs.ForPolicies(), user.engine, *inside->dialect,
                           state.environment, state, user.control},
                          table, /*sees_temporary_views=*/false);
}

sql::ResolvedTable Planner::Resolve(const Context& context, const sql::ast::TableName& table,
                                    bool sees_temporary_views) {
  const sql::ast::Name& name = table.name;
  const bool surely_files = SurelyNamesFiles(table);
  if (sees_temporary_views && context.state.supplied_rows && name.parts.size() == 1 &&
      name.parts[0] == kSuppliedRows) {
    return Add(context.state.supplied_rows, name.parts);
  }
  if (auto view = sees_temporary_views ? FindTemporaryView(context, name) : std::nullopt) {
    RefuseTimeTravel(table);
    return Read(*std::move(view));
  }
  if (!surely_files && PgCatalog::Holds(context.dialect, name)) {
    RefuseTimeTravel(table);
    return Add(pg_catalog_.Open(context, name),
               {context.environment.catalog, "pg_catalog", name.parts.back()});
  }
  if (!surely_files && CanBeTable(context, name)) {
    if (Pinned* pinned = Find(context, name)) return Read(context, *pinned, table, "");
    const TableName resolved = context.ResolveTable(name);
    const std::string& catalog = resolved.catalog->name();
    if (auto source = OpenSystemTable(context, resolved)) {
      RefuseTimeTravel(table);
      return Add(std::move(source), {catalog, resolved.database, resolved.table});
    }
    if (SameName(resolved.database, "information_schema")) {
      RefuseTimeTravel(table);
      return Add(OpenInformationSchema(context, resolved),
                 {catalog, resolved.database, resolved.table});
    }
    if (const auto stored = FindView(context, name)) {
      RefuseTimeTravel(table);
      return Read(context, *stored);
    }
  }
  if (auto files = OpenFileRelation(context, table)) {
    RefuseTimeTravel(table);
    if (context.transaction != nullptr) context.transaction->AdmitFiles(name.parts[1]);
    return Add(std::move(files), {name.parts[1]});
  }
  const std::optional<Suffixed> split = SplitSuffix(context.dialect, name);
  Pinned& pinned = Pin(context, split ? split->table : name);
  if (!split) return Read(context, pinned, table, "");
  if (IsVersionSuffix(split->suffix)) {
    RefuseTimeTravel(table);
    return Read(context, pinned, table, split->suffix);
  }
  const iceberg::Table whole =
      InTransaction(context, pinned.locked,
                    pinned.locked.OpenWhole(Permission::kSelect, "read its metadata tables"));
  const TableVersion version = ChooseVersion(context, whole, table);
  return Add(OpenMetadataTable(context, whole, version.snapshot, split->suffix), name.parts);
}

sql::ResolvedTable Planner::Read(const Context& context, Pinned& pinned,
                                 const sql::ast::TableName& table, std::string_view suffix) {
  if (pinned.locked.is_plain_files()) {
    if (table.version || table.timestamp || !suffix.empty()) {
      catalog::FailOnFileTable(Join(pinned.locked.name(), "."), "read another version of it");
    }
    return ReadFileTable(context, pinned);
  }
  OpenTable open = pinned.locked.Open(Permission::kSelect);
  pinned.read = InTransaction(context, pinned.locked, open.table);
  const TableVersion version = suffix.empty() ? ChooseVersion(context, *pinned.read, table)
                                              : ChooseVersion(*pinned.read, suffix);
  if (version.schema != &open.table.metadata().schema()) {
    open = pinned.locked.Open(Permission::kSelect, version.schema);
  }
  return Restrict(
      Add(std::make_shared<engine::TableSource>(*pinned.read, version.snapshot,
                                                engine::RowIdentity::kOmit, version.schema),
          pinned.locked.name()),
      open.rights.Restrictions());
}

sql::ResolvedTable Planner::ReadFileTable(const Context& context, Pinned& pinned) {
  const OpenFileTable open = pinned.locked.OpenFiles(Permission::kSelect);
  if (context.transaction != nullptr) {
    context.transaction->AdmitFiles(Join(pinned.locked.name(), "."));
  }
  // What a policy looks up is hidden from the user too.
  const bool hides = open.rights.hides_values() || &context.catalogs != &context_.catalogs;
  if (!pinned.files) {
    pinned.files = files::OpenTableSource(
        Join(pinned.locked.name(), "."), engine::ToSqlFields(open.columns), *open.files,
        {.time_zone = context.environment.time_zone, .hide_values = hides});
  }
  return Restrict(Add(pinned.files, pinned.locked.name()), open.rights.Restrictions());
}

sql::ResolvedTable Planner::Read(const Context& context, const LockedView& stored) {
  const access::TableRights rights = stored.Open();
  return Restrict(Read(ToSqlView(context.dialect, stored)), rights.Restrictions());
}

sql::ResolvedTable Planner::Read(sql::View view) {
  views_.push_back(view.name);
  return {.name = view.name, .columns = view.columns, .view = std::move(view)};
}

sql::ResolvedTable Planner::Restrict(sql::ResolvedTable table,
                                     std::shared_ptr<sql::Restrictions> restrictions) {
  if (restrictions) restrictions->lookups = &lookups_;
  table.restrictions = std::move(restrictions);
  return table;
}

void Planner::CheckRestrictions(sql::ResolvedTable table,
                                std::shared_ptr<sql::Restrictions> restrictions) {
  sql::CheckRestrictions(options(), Restrict(std::move(table), std::move(restrictions)));
}

sql::ResolvedTable Planner::ResolveTarget(const sql::ast::Insert& insert) {
  if (insert.overwrite) {
    return ResolveTarget(insert.table, {Permission::kInsert, Permission::kDelete}, "overwrite it");
  }
  auto of_files = At(insert.table.position, [&] { return ResolveFileTarget(insert.table); });
  sql::ResolvedTable target =
      of_files ? *std::move(of_files) : ResolveTarget(insert.table, {Permission::kInsert});
  // INSERT has no use for filters and masks, but one that no longer binds denies it too.
  if (target.restrictions) sql::CheckRestrictions(options(), target);
  return target;
}

std::optional<sql::ResolvedTable> Planner::ResolveFileTarget(const sql::ast::Name& name) {
  if (FindTemporaryView(context_, name) || !CanBeTable(context_, name)) return std::nullopt;
  const Pinned* pinned = Find(context_, name);
  if (pinned == nullptr || !pinned->locked.is_plain_files()) return std::nullopt;
  const OpenFileTable& open = file_target_.emplace(pinned->locked.OpenFiles(Permission::kInsert));
  sql::ResolvedTable target{.name = pinned->locked.name(),
                            .columns = engine::ToSqlFields(open.columns)};
  // Its rows have no identity, and INSERT asks for none.
  target.columns.insert(target.columns.end(), sql::kRowIdColumns, {"", sql::TypeKind::kBigInt});
  return Restrict(std::move(target), open.rights.Restrictions());
}

void Planner::ResolveTarget(const sql::ast::Truncate& truncate) {
  ResolveTarget(truncate.table, {Permission::kDelete}, "truncate it");
}

sql::ResolvedTable Planner::ResolveTarget(const sql::ast::Name& name,
                                          const std::set<Permission>& permissions,
                                          std::string_view whole) {
  sql::ResolvedTable resolved = At(name.position, [&] {
    const auto refuse = [&](std::string_view what) {
      Fail(ErrorCode::kInvalidArgument, "{} is {}, which cannot be written to.",
           Join(name.parts, "."), what);
    };
    if (FindTemporaryView(context_, name)) refuse("a temporary view");
    std::optional<Suffixed> split;
    if (!CanBeTable(context_, name) || Find(context_, name) == nullptr) {
      if (CanBeTable(context_, name) && FindView(context_, name)) refuse("a view");
      split = SplitSuffix(context_.dialect, name);
    }
    const LockedTable& locked = Pin(context_, split ? split->table : name).locked;
    std::optional<OpenTable> open;
    for (const Permission permission : permissions) {
      open =
          whole.empty() ? locked.Open(permission) : OpenTable{locked.OpenWhole(permission, whole)};
    }
    const iceberg::Table& table = open.value().table;
    target_branch_ = iceberg::kMainBranch;
    target_snapshot_ = table.metadata().current_snapshot();
    if (split) {
      const auto branch = BranchOfSuffix(split->suffix);
      if (!branch) refuse(IsVersionSuffix(split->suffix) ? "a fixed version" : "a metadata table");
      target_branch_ = *branch;
      target_snapshot_ = ChooseVersion(table, split->suffix).snapshot;
    }
    target_ = std::make_shared<engine::TableSource>(table, target_snapshot_,
                                                    engine::RowIdentity::kAppend);
    return Restrict(Add(target_, locked.name()),
                    whole.empty() ? open->rights.Restrictions() : nullptr);
  });
  target_restrictions_ = resolved.restrictions;
  for (sql::Field& column : std::span(resolved.columns).last(sql::kRowIdColumns)) {
    column.name = "";
  }
  return resolved;
}

Planner::Pinned* Planner::Find(const Context& context, const sql::ast::Name& name) {
  const TableName resolved = context.ResolveTable(name);
  const std::pair key(&std::as_const(context.catalogs),
                      std::vector{FoldName(resolved.catalog->name()), FoldName(resolved.database),
                                  FoldName(resolved.table)});
  if (const auto known = pinned_.find(key); known != pinned_.end()) return &known->second;
  auto table = resolved.catalog->FindTable(resolved.database, resolved.table);
  return table ? &pinned_.emplace(key, Pinned{*std::move(table)}).first->second : nullptr;
}

Planner::Pinned& Planner::Pin(const Context& context, const sql::ast::Name& name) {
  for (;;) {
    if (Pinned* pinned = Find(context, name)) return *pinned;
    // This says what is missing, unless the table has just been created.
    context.LoadTable(name);
  }
}

sql::ResolvedTable Planner::Add(std::shared_ptr<engine::Source> source,
                                std::vector<std::string> name) {
  sources_.push_back(std::move(source));
  return {sources_.size() - 1, std::move(name), sources_.back()->columns()};
}

engine::Plan Planner::Finish(const sql::bound::Query& query) const {
  return {sql::PrintDuckDb(query), sources_, query.columns};
}

}  // namespace tarn::query
