#include "access/gate_keeper.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "access/policy/object_names.h"
#include "base/error.h"
#include "base/text.h"

namespace tarn::access {
namespace {

std::string CurrentName(const iceberg::Schema& current, iceberg::FieldId id) {
  const auto found = std::ranges::find(current.fields, id, &iceberg::Field::id);
  return found == current.fields.end() ? "" : found->name;
}

std::string_view Verb(Permission permission) {
  if (permission == Permission::kSelect) return "select from";
  if (permission == Permission::kInsert) return "insert into";
  return permission == Permission::kDelete ? "delete from" : PermissionName(permission);
}

std::string RestrictingPolicies(const TableRights& rights) {
  std::set<std::string> policies;
  for (const ColumnRights& column : rights.columns) {
    if (column.mask) policies.insert(column.mask_policy);
  }
  for (const sql::PolicyExpression& filter : rights.filters) policies.insert(filter.policy);
  return Join(std::vector(policies.begin(), policies.end()), ",");
}

/// Nothing if all rows and values may be read. The reason names no column, which may be hidden.
std::optional<Decision> WhatHides(const TableRights& rights) {
  if (!rights.filters.empty()) {
    return Decision{false, rights.filters.front().policy, "a row filter hides some of its rows"};
  }
  for (const ColumnRights& column : rights.columns) {
    if (column.mask) return Decision{false, column.mask_policy, "a mask hides some of its values"};
    if (const Decision& select = column.decisions[Permission::kSelect]; !select.allowed) {
      return Decision{false, select.policy, "the user may not select all of its columns"};
    }
  }
  return std::nullopt;
}

/// Masks would not do for dbt's staging tables: its snapshots copy a key to another column, and a
/// restricted builder would store masked values in the model.
std::optional<Decision> WhatGuardsStagedRows(const TableObject& table, const TableRights& rights,
                                             Permission permission) {
  const bool reads = permission == Permission::kSelect || permission == Permission::kUpdate ||
                     permission == Permission::kDelete;
  std::optional<Decision> obstacle = reads ? WhatHides(rights) : std::nullopt;
  if (!obstacle) return std::nullopt;
  const ObjectNames names(table);
  const auto model = std::ranges::find_if(names.tables(), &ObjectNames::Table::is_staged);
  if (model == names.tables().end()) return std::nullopt;
  obstacle->reason = fmt::format(
      "dbt stages the rows of {} in it, and {}. Run dbt as a user from whom nothing is hidden",
      model->name, obstacle->reason);
  return obstacle;
}

/// Create is about a name, and does nothing to what has it.
std::optional<Permission> FirstGain(const Decisions& before, const Decisions& after) {
  for (size_t i = 0; i < kPermissionCount; ++i) {
    const auto permission = static_cast<Permission>(i);
    if (permission == Permission::kCreate) continue;
    if (after[permission].allowed && !before[permission].allowed) return permission;
  }
  return std::nullopt;
}

}  // namespace

std::vector<ColumnObject> ColumnsOf(const iceberg::Schema& read, const iceberg::Schema& current) {
  std::vector<ColumnObject> columns;
  columns.reserve(read.fields.size());
  for (const iceberg::Field& field : read.fields) {
    columns.push_back({field.id, field.name,
                       &read == &current ? field.name : CurrentName(current, field.id),
                       field.type.is_nested()});
  }
  return columns;
}

std::vector<ColumnObject> PastColumns(const TableObject& table,
                                      std::span<const iceberg::Schema> schemas) {
  std::vector<ColumnObject> past;
  std::set<std::pair<iceberg::FieldId, std::string_view>> seen;
  for (const ColumnObject& column : table.columns) seen.emplace(column.id, column.name);
  for (const iceberg::Schema& schema : schemas) {
    for (const iceberg::Field& field : schema.fields) {
      if (!seen.emplace(field.id, field.name).second) continue;
      const auto now = std::ranges::find(table.columns, field.id, &ColumnObject::id);
      past.push_back({field.id, field.name, now == table.columns.end() ? "" : now->name,
                      field.type.is_nested()});
    }
  }
  // Engines remove a schema that no snapshot names, though its files and their bounds live on.
  std::set<iceberg::FieldId> in_schemas;
  for (const auto& [id, name] : seen) in_schemas.insert(id);
  for (const auto& former : table.history.columns) {
    if (!in_schemas.contains(former.id)) past.push_back({former.id, former.name, ""});
  }
  return past;
}

std::string FullName(const TableObject& object) {
  return fmt::format("{}.{}{}{}", object.catalog, object.database, object.name.empty() ? "" : ".",
                     object.name);
}

Keeper::Keeper(Rights rights, Audit* audit, Origin origin)
    : rights_(std::move(rights)), audit_(audit), origin_(std::move(origin)) {}

void Keeper::Record(DataDecision decision) {
  if (audit_ == nullptr) return;
  const auto [where, is_new] = recorded_.emplace(
      decision.action, decision.catalog, decision.database, decision.table, decision.allowed);
  if (!is_new) return;
  decision.user = user();
  decision.origin = origin_;
  if (const std::string& viewer = rights_.principal().viewer; !viewer.empty()) {
    decision.reason = fmt::format("as the user {}{}{}", decision.user,
                                  decision.reason.empty() ? "" : ": ", decision.reason);
    decision.user = viewer;
    decision.origin.protocol = "preview";
  }
  audit_->Record(std::move(decision));
}

void Keeper::Record(const TableObject& object, std::string_view action, const Decision& decision,
                    std::string restrictions) {
  Record({.action = std::string(action),
          .catalog = object.catalog,
          .database = object.database,
          .table = object.name,
          .allowed = decision.allowed,
          .policy = decision.policy,
          .reason = decision.reason,
          .restrictions = std::move(restrictions)});
}

void Keeper::Refuse(const TableObject& object, std::string_view action, std::string_view what,
                    const Decision& decision) {
  Record(object, action, decision);
  Fail(ErrorCode::kPermissionDenied, "User {} may not {}: {}.", user(), what, decision.reason);
}

void Keeper::DemandOnDatabase(const std::string& catalog, std::string_view database,
                              Permission permission) {
  const TableObject object{catalog, std::string(database)};
  const std::string_view action = PermissionName(permission);
  const Decision decision = rights_.OnDatabase(catalog, database, permission);
  if (!decision.allowed) {
    Refuse(object, action, fmt::format("{} database {}", action, FullName(object)), decision);
  }
  Record(object, action, decision);
}

TableRights Keeper::Demand(const TableObject& table, Permission permission) {
  TableRights rights = rights_.OnTable(table);
  Decision decision = rights.decisions[permission];
  if (decision.allowed) {
    decision = WhatGuardsStagedRows(table, rights, permission).value_or(decision);
  }
  if (!decision.allowed) {
    Refuse(table, PermissionName(permission),
           fmt::format("{} {}", Verb(permission), FullName(table)), decision);
  }
  Record(table, PermissionName(permission), decision, RestrictingPolicies(rights));
  return rights;
}

TableRights Keeper::DemandWhole(const TableObject& table, std::span<const iceberg::Schema> schemas,
                                Permission permission, std::string_view what) {
  if (admin()) return Demand(table, permission);
  TableRights rights = rights_.OnTable(table);
  if (!rights.decisions[permission].allowed) return Demand(table, permission);

  std::optional<Decision> obstacle = WhatHides(rights);
  for (const ColumnRights& column : rights.columns) {
    if (obstacle || column.decisions[permission].allowed) continue;
    obstacle = {false, column.decisions[permission].policy,
                fmt::format("the user may not {} all of its columns", Verb(permission))};
  }
  if (std::vector<ColumnObject> columns = PastColumns(table, schemas);
      !obstacle && !columns.empty()) {
    TableObject past = table;
    past.columns = std::move(columns);
    obstacle = WhatHides(rights_.OnTable(past));
    if (obstacle) obstacle->reason += " in an earlier schema";
  }
  if (obstacle) {
    Record(table, PermissionName(permission), *obstacle, RestrictingPolicies(rights));
    Fail(ErrorCode::kPermissionDenied, "User {} does not get all of {}: {}. So they may not {}.",
         user(), FullName(table), obstacle->reason, what);
  }
  Record(table, PermissionName(permission), rights.decisions[permission]);
  return rights;
}

void Keeper::ForbidGain(const TableObject& before, const TableObject& after,
                        std::string_view what) {
  if (admin()) return;
  if (rights_.Exposes(before, after)) {
    Refuse(before, PermissionName(Permission::kAlter), what,
           {.reason = "under the new name, one of their row filters or masks would read values "
                      "that are hidden from them"});
  }
  const TableRights had = rights_.OnTable(before);
  const TableRights gets = rights_.OnTable(after);
  std::optional<Permission> gain = FirstGain(had.decisions, gets.decisions);
  const bool on_table = gain.has_value();
  for (size_t i = 0; !gain && i < had.columns.size(); ++i) {
    gain = FirstGain(had.columns[i].decisions, gets.columns[i].decisions);
  }
  if (!gain) return;
  Refuse(before, PermissionName(Permission::kAlter), what,
         {false, gets.decisions[*gain].policy,
          fmt::format("the new name would give them {} on {}, which they lack now",
                      PermissionName(*gain), on_table ? "it" : "a column")});
}

void Keeper::ForbidGain(const TableObject& table, const iceberg::Schema& next) {
  if (admin()) return;
  TableObject before = table;
  TableObject after = table;
  before.columns.clear();
  after.columns.clear();
  for (const ColumnObject& column : table.columns) {
    const std::string name = CurrentName(next, column.id);
    if (name.empty() || name == column.name) continue;
    before.columns.push_back(column);
    after.columns.push_back({column.id, name, name, column.is_nested});
    after.history.columns.push_back({column.id, column.name, std::numeric_limits<int64_t>::max()});
  }
  if (before.columns.empty()) return;
  ForbidGain(before, after, fmt::format("rename a column of {}", FullName(table)));
}

}  // namespace tarn::access
