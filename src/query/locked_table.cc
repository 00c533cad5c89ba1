#include "query/locked_table.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "catalog/schema_only.h"

namespace tarn::query {
namespace {

/// Like "lakehouse.sales.orders: row filter eu_only, mask hide_card".
std::string Note(const std::vector<std::string>& name, const access::TableRights& rights) {
  std::set<std::string> causes;
  for (const sql::PolicyExpression& filter : rights.filters) {
    causes.insert("row filter " + filter.policy);
  }
  for (const access::ColumnRights& column : rights.columns) {
    if (!column.decisions[Permission::kSelect].allowed) {
      causes.insert("columns that you may not read");
    } else if (column.mask) {
      causes.insert("mask " + column.mask_policy);
    }
  }
  return fmt::format("{}: {}", Join(name, "."),
                     Join(std::vector(causes.begin(), causes.end()), ", "));
}

std::string_view IcebergOnlyUse(Permission permission) {
  switch (permission) {
    case Permission::kInsert:
      return "add rows to it other than with INSERT";
    case Permission::kUpdate:
      return "update its rows";
    case Permission::kDelete:
      return "delete its rows";
    case Permission::kAlter:
      return "alter it, other than by renaming it";
    default:
      return "use it in this statement";
  }
}

}  // namespace

OpenFileTable LockedTable::OpenFiles(Permission permission) const {
  access::TableRights rights = gate_->Authorise(catalog_, table_, permission);
  if (rights.hides_values()) discretion_->Require(Note(name(), rights));
  auto files = std::make_shared<catalog::FileTable>(*table_.files);
  if (permission == Permission::kSelect && !files->lends_access && !gate_->principal().admin) {
    files->store = files->confine(gate_->StoreFor(files->location, access::FileUse::kRead));
  }
  return {std::move(files), table_.table.metadata().schema().fields, std::move(rights)};
}

OpenTable LockedTable::Open(Permission permission, const iceberg::Schema* schema) const {
  if (is_plain_files()) catalog::FailOnFileTable(Join(name(), "."), IcebergOnlyUse(permission));
  access::TableRights rights = gate_->Authorise(catalog_, table_, permission, schema);
  if (rights.hides_values()) discretion_->Require(Note(name(), rights));
  return {table_.table, std::move(rights)};
}

iceberg::Table LockedTable::OpenWhole(Permission permission, std::string_view what) const {
  gate_->AuthoriseWhole(catalog_, table_, permission, what);
  return table_.table;
}

Outline LockedTable::Describe() const {
  const iceberg::TableMetadata& metadata = table_.table.metadata();
  Outline outline = OutlineOf(table_.table);
  if (const auto& files = table_.files) {
    outline.files = {files->external ? files->location : "", files->format, files->options};
  }
  if (!HidesValues()) return outline;
  std::vector<iceberg::Field> unknown;
  std::vector<iceberg::Field> known;
  for (const iceberg::Schema& schema : metadata.schemas) {
    const access::TableRights rights = gate_->RightsOn(catalog_, table_, &schema);
    for (size_t i = 0; i < schema.fields.size(); ++i) {
      if (!IsKnown(rights.columns.at(i))) {
        unknown.push_back(schema.fields[i]);
      } else if (schema.id == metadata.current_schema_id) {
        known.push_back(schema.fields[i]);
      }
    }
  }
  Narrow(outline, std::move(known), unknown);
  return outline;
}

bool LockedTable::HidesValues() const { return gate_->HidesValues(catalog_, table_); }

bool LockedTable::IsLookedUp() const {
  return gate_->rights().IsLookedUp({catalog_, table_.database, table_.name});
}

void LockedTable::CheckDefinition(const iceberg::TableMetadata& next) const {
  gate_->CheckDefinition(catalog_, table_, next);
}

void LockedTable::Refuse(Permission permission, std::string_view what,
                         std::string_view reason) const {
  gate_->Record({.action = std::string(access::PermissionName(permission)),
                 .catalog = catalog_,
                 .database = table_.database,
                 .table = table_.name,
                 .reason = fmt::format("may not {}: {}", what, reason)});
  Fail(ErrorCode::kPermissionDenied, "You may not {} of table {}: {}.", what, Join(name(), "."),
       reason);
}

access::TableRights LockedView::Open() const {
  access::TableRights rights = gate_->Authorise(catalog_, view_, Permission::kSelect);
  if (rights.hides_values()) discretion_->Require(Note(name(), rights));
  return rights;
}

std::vector<iceberg::Field> LockedView::KnownColumns() const {
  const std::vector<iceberg::Field>& all = metadata().schema().fields;
  const access::TableRights rights = gate_->RightsOn(catalog_, view_);
  std::vector<iceberg::Field> known;
  for (size_t i = 0; i < all.size(); ++i) {
    if (IsKnown(rights.columns.at(i))) known.push_back(all[i]);
  }
  return known;
}

}  // namespace tarn::query
