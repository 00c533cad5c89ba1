#include "query/statement_catalogs.h"

#include <algorithm>

#include "base/text.h"
#include "catalog/settings.h"
#include "metastore/metastore.h"
#include "query/backend.h"
#include "query/system/audit_tables.h"
#include "query/system/system_catalog.h"

namespace tarn::query {

template <typename Action>
auto StatementCatalog::Reading(const Action& action) const {
  try {
    return action();
  } catch (const Error& error) {
    using enum ErrorCode;
    const ErrorCode code = error.code();
    const bool is_of_files = code == kCorruptFile || code == kFileNotFound ||
                             code == kStorageDenied || code == kStorageFailure ||
                             code == kNotSupported;
    if (gate_.principal().admin || !is_of_files) throw;
    throw discretion_.Withhold(error);
  }
}

bool StatementCatalog::defaults_to_hive() const { return inner_->settings().hive_by_default; }

std::optional<LockedTable> StatementCatalog::FindTable(Name database, Name table) const {
  auto found = Reading([&] { return inner_->FindTable(database, table); });
  if (!found) return std::nullopt;
  return LockedTable(gate_, discretion_, name(), *std::move(found));
}

LockedTable StatementCatalog::LoadTable(Name database, Name table) const {
  return {gate_, discretion_, name(), Reading([&] { return inner_->LoadTable(database, table); })};
}

std::vector<storage::DeleteFailure> StatementCatalog::PurgeTable(Name database, Name table) {
  const bool hides_values = !gate_.principal().admin && LoadTable(database, table).HidesValues();
  std::vector<storage::DeleteFailure> failures =
      Reading([&] { return inner_->PurgeTable(database, table); });
  if (!hides_values || failures.empty()) return failures;
  for (storage::DeleteFailure& failure : failures) {
    failure.message = discretion_.Withhold({failure.code, failure.message}).what();
  }
  // Even their number is a statistic.
  failures.resize(1);
  return failures;
}

std::optional<LockedView> StatementCatalog::FindView(Name database, Name view) const {
  auto found = inner_->FindView(database, view);
  if (!found) return std::nullopt;
  return LockedView(gate_, discretion_, name(), *std::move(found));
}

LockedView StatementCatalog::LoadView(Name database, Name view) const {
  return {gate_, discretion_, name(), inner_->LoadView(database, view)};
}

std::vector<std::string> StatementCatalogs::List() {
  std::vector<std::string> names = gate_.List();
  if (backend_ != nullptr && principal().admin) {
    names.emplace(std::ranges::upper_bound(names, kSystemCatalog, {}, FoldName), kSystemCatalog);
  }
  return names;
}

std::shared_ptr<StatementCatalog> StatementCatalogs::Find(std::string_view name) {
  return Wrap(IsSystem(name) ? SystemCatalog(principal().admin) : gate_.Find(name));
}

std::shared_ptr<StatementCatalog> StatementCatalogs::Load(std::string_view name) {
  return Wrap(IsSystem(name) ? SystemCatalog(principal().admin) : gate_.Load(name));
}

std::shared_ptr<engine::Source> StatementCatalogs::OpenAudit(const metastore::AuditLayout& table,
                                                             int64_t end_micros) {
  if (!principal().admin) Fail(ErrorCode::kPermissionDenied, "Only admins may read the audit.");
  backend_->authority.audit.Flush();
  gate_.Record({.action = std::string(PermissionName(access::Permission::kSelect)),
                .catalog = std::string(kSystemCatalog),
                .database = std::string(kAuditDatabase),
                .table = std::string(table.name),
                .allowed = true,
                .reason = "the user is an admin"});
  return OpenAuditTable(metastore::AuditStore(backend_->metastore.pool()), table, end_micros,
                        backend_->engine.resources().spill_folder);
}

Queries* StatementCatalogs::queries() const {
  return backend_ != nullptr ? backend_->queries : nullptr;
}

StatementCatalogs& StatementCatalogs::ForPolicies() {
  if (!for_policies_) {
    for_policies_ = std::make_unique<StatementCatalogs>(gate_.ForPolicies(), discretion_);
  }
  return *for_policies_;
}

bool StatementCatalogs::IsSystem(std::string_view name) const {
  return backend_ != nullptr && SameName(name, kSystemCatalog);
}

std::shared_ptr<StatementCatalog> StatementCatalogs::Wrap(std::shared_ptr<catalog::Catalog> inner) {
  if (inner == nullptr) return nullptr;
  return std::make_shared<StatementCatalog>(gate_, discretion_, std::move(inner));
}

}  // namespace tarn::query
