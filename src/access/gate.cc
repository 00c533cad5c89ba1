#include "access/gate.h"

#include <algorithm>
#include <utility>

#include "access/client_settings.h"
#include "access/gate_keeper.h"
#include "access/guarded_catalog.h"
#include "access/plain_files.h"
#include "base/error.h"
#include "base/text.h"
#include "catalog/schema_only.h"

namespace tarn::access {

struct Gate::State {
  std::shared_ptr<GuardedCatalog> Find(std::string_view name) {
    for (const std::shared_ptr<GuardedCatalog>& known : opened) {
      if (known->name() == name || SameName(known->name(), name)) return known;
    }
    std::shared_ptr<catalog::Catalog> found = authority.catalogs.Find(name);
    if (!found) return nullptr;
    if (!keeper.rights().SeesCatalog(found->name())) {
      keeper.Record(TableObject{found->name()}, kSeeAction,
                    {.reason = "it is in none of the user's domains"});
      return nullptr;
    }
    return opened.emplace_back(
        std::make_shared<GuardedCatalog>(authority, keeper, std::move(found)));
  }

  std::vector<std::string> List() const {
    std::vector<std::string> names = authority.catalogs.List();
    std::erase_if(names, [&](const auto& name) { return !keeper.rights().SeesCatalog(name); });
    return names;
  }

  std::shared_ptr<GuardedCatalog> Load(std::string_view name) {
    if (std::shared_ptr<GuardedCatalog> found = Find(name)) return found;
    Fail(ErrorCode::kCatalogNotFound, "Catalog {} does not exist.{}", name,
         DidYouMean(name, List()));
  }

  Authority authority;
  Keeper keeper;
  std::vector<std::shared_ptr<GuardedCatalog>> opened;
  std::unique_ptr<Gate> for_policies;
};

Gate::Gate(const Authority& authority, Principal principal, Origin origin)
    : state_(std::make_unique<State>(authority, Keeper(authority.policies.For(std::move(principal)),
                                                       &authority.audit, std::move(origin)))) {}

Gate::~Gate() = default;

const Principal& Gate::principal() const { return rights().principal(); }

const Rights& Gate::rights() const { return state_->keeper.rights(); }

std::vector<std::string> Gate::List() { return state_->List(); }

std::shared_ptr<catalog::Catalog> Gate::Find(std::string_view name) { return state_->Find(name); }

std::shared_ptr<catalog::Catalog> Gate::Load(std::string_view name) { return state_->Load(name); }

std::shared_ptr<storage::ObjectStore> Gate::StoreFor(std::string_view location, FileUse use) {
  return AuthoriseFiles(state_->authority, state_->keeper, location, use);
}

TableRights Gate::RightsOn(std::string_view catalog, const catalog::NamedTable& table,
                           const iceberg::Schema* schema) {
  return rights().OnTable(state_->Load(catalog)->ObjectOf(table, schema));
}

TableRights Gate::RightsOn(std::string_view catalog, const catalog::NamedView& view) {
  return rights().OnTable(state_->Load(catalog)->ObjectOf(view));
}

TableRights Gate::Authorise(std::string_view catalog, const catalog::NamedTable& table,
                            Permission permission, const iceberg::Schema* schema) {
  return state_->keeper.Demand(state_->Load(catalog)->ObjectOf(table, schema), permission);
}

TableRights Gate::Authorise(std::string_view catalog, const catalog::NamedView& view,
                            Permission permission) {
  return state_->keeper.Demand(state_->Load(catalog)->ObjectOf(view), permission);
}

bool Gate::HidesValues(std::string_view catalog, const catalog::NamedTable& table) {
  if (principal().admin) return false;
  TableObject object = state_->Load(catalog)->ObjectOf(table);
  if (rights().OnTable(object).hides_values()) return true;
  object.columns = PastColumns(object, table.table.metadata().schemas);
  return !object.columns.empty() && rights().OnTable(object).hides_values();
}

TableRights Gate::AuthoriseWhole(std::string_view catalog, const catalog::NamedTable& table,
                                 Permission permission, std::string_view what) {
  if (table.files) catalog::FailOnFileTable(table.table.name(), what);
  return state_->keeper.DemandWhole(state_->Load(catalog)->ObjectOf(table),
                                    table.table.metadata().schemas, permission, what);
}

TableRights Gate::AuthoriseWhole(std::string_view catalog, const catalog::NamedView& view,
                                 Permission permission, std::string_view what) {
  // The field ids of a view's versions have nothing to do with each other.
  return state_->keeper.DemandWhole(state_->Load(catalog)->ObjectOf(view), {}, permission, what);
}

void Gate::CheckDefinition(std::string_view catalog, const catalog::NamedTable& table,
                           const iceberg::TableMetadata& next) {
  const TableObject object = state_->Load(catalog)->ObjectOf(table);
  state_->keeper.ForbidGain(object, next.schema());
  CheckClientSettings(state_->keeper, object, Permission::kAlter, table.table.metadata().properties,
                      next.properties);
}

void Gate::Stage(std::string_view catalog, std::string_view database, const std::string& table,
                 iceberg::TableMetadata& metadata) {
  state_->Load(catalog)->Stage(database, table, metadata);
}

void Gate::Record(DataDecision decision) { state_->keeper.Record(std::move(decision)); }

Gate& Gate::ForPolicies() {
  if (!state_->for_policies) {
    Principal exempt = principal();
    exempt.admin = true;
    auto gate = std::make_unique<Gate>(state_->authority, std::move(exempt), Origin());
    gate->state_->keeper = Keeper(gate->rights(), nullptr, {});
    state_->for_policies = std::move(gate);
  }
  return *state_->for_policies;
}

}  // namespace tarn::access
