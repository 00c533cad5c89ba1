#include "query/access/explain.h"

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <utility>

#include "access/gate_keeper.h"
#include "access/guarded_commit.h"
#include "base/text.h"
#include "catalog/settings.h"
#include "query/policy_check.h"
#include "query/system/system_catalog.h"
#include "sql/parser/parser.h"

namespace tarn::query {
namespace {

using access::Permission;

constexpr std::string_view kProtocol = "explain";
constexpr std::string_view kAction = "explain-access";
/// Select, insert and update.
constexpr size_t kColumnPermissionCount = 3;

/// With the names as they were typed, and no columns.
access::TableObject ParseTable(std::string_view text) {
  std::vector<std::string> parts;
  try {
    parts = sql::ParseName(text, sql::SparkDialect()).parts;
  } catch (const Error& error) {
    Fail(ErrorCode::kInvalidArgument, "Write the table like catalog.database.table. {}",
         error.what());
  }
  if (parts.size() < 2) parts.emplace(parts.begin(), catalog::kDefaultDatabase);
  if (parts.size() < 3) parts.emplace(parts.begin(), catalog::kDefaultCatalog);
  return {parts.front(), Join(std::span(parts).subspan(1, parts.size() - 2), "."), parts.back()};
}

/// Why `ask` is denied. Empty if it is not.
std::string Refusal(const std::function<void()>& ask) {
  try {
    ask();
    return "";
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kPermissionDenied) throw;
    return error.what();
  }
}

std::string MaskName(const std::optional<sql::Mask>& mask) {
  constexpr std::array kNames = {"redact", "show-last-4", "show-first-4", "hash",
                                 "null",   "year",        "custom"};
  return mask ? kNames.at(static_cast<size_t>(mask->kind)) : "none";
}

std::vector<ExplainedPermission> Explain(const access::Decisions& decisions,
                                         const access::Decisions& by_present_names, size_t count) {
  std::vector<ExplainedPermission> permissions;
  for (size_t i = 0; i < count; ++i) {
    const auto& [allowed, policy, reason] = decisions.all().at(i);
    permissions.push_back({static_cast<Permission>(i), allowed, policy,
                           reason.empty() ? fmt::format("the policy {} allows it", policy) : reason,
                           !allowed && policy != by_present_names.all().at(i).policy});
  }
  return permissions;
}

/// Puts one user's rights on one table into words.
struct Explainer {
  ExplainedRestriction Explain(const sql::PolicyExpression& expression,
                               const sql::Restrictions& alone) const {
    const std::string problem = Refusal([&] {
      CheckRestrictions(authority, {object.catalog, object.database, object.name}, schema, alone);
    });
    if (for_admin) return {"", expression.policy, expression.text, false, problem};
    // The cause may name columns and tables that are hidden.
    return {.policy = expression.policy,
            .problem = problem.empty() ? "" : "It does not fit the table. Ask an admin."};
  }

  std::optional<ExplainedRestriction> MaskOf(size_t index) const {
    const access::ColumnRights& column = rights.columns[index];
    if (column.mask_policy.empty()) return std::nullopt;
    ExplainedRestriction mask{.policy = column.mask_policy};
    if (column.mask && column.mask->kind == sql::MaskKind::kCustom) {
      sql::Restrictions alone;
      alone.columns.resize(index + 1);
      alone.columns.back().mask = column.mask;
      mask = Explain(column.mask->expression, alone);
    }
    mask.type = MaskName(column.mask);
    mask.through_former_name = column.mask_policy != by_present_names.columns[index].mask_policy;
    return mask;
  }

  void Fill(AccessExplanation& explanation) const {
    explanation.visible = rights.visible();
    explanation.permissions =
        query::Explain(rights.decisions, by_present_names.decisions, access::kPermissionCount);
    for (size_t i = 0; i < rights.columns.size(); ++i) {
      const access::Decisions& decisions = rights.columns[i].decisions;
      if (!for_admin && !decisions[Permission::kSelect].allowed) continue;
      explanation.columns.push_back(
          {object.columns[i].name,
           query::Explain(decisions, by_present_names.columns[i].decisions, kColumnPermissionCount),
           MaskOf(i)});
    }
    for (const sql::PolicyExpression& filter : rights.filters) {
      explanation.filters.push_back(Explain(filter, {.filters = {filter}}));
      explanation.filters.back().through_former_name =
          std::ranges::count(by_present_names.filters, filter.policy,
                             &sql::PolicyExpression::policy) == 0;
    }
  }

  const access::Authority& authority;
  const access::TableObject& object;
  const iceberg::Schema& schema;
  const access::TableRights& rights;
  /// What the rights would be if nothing had ever been renamed.
  const access::TableRights& by_present_names;
  bool for_admin;
};

}  // namespace

AccessExplanation ExplainAccess(const access::Authority& authority, access::Identities& identities,
                                const access::Principal& caller, std::string_view user,
                                std::string_view table) {
  access::TableObject object = ParseTable(table);
  access::Gate callers(authority, caller, {std::string(kProtocol)});
  const bool own = user.empty() || SameName(user, caller.name);
  const auto record = [&](bool allowed, std::string reason) {
    callers.Record({.action = std::string(kAction),
                    .catalog = object.catalog,
                    .database = object.database,
                    .table = object.name,
                    .allowed = allowed,
                    .reason = std::move(reason)});
  };
  if (!own && !caller.admin) record(/*allowed=*/false, "only admins may ask about another user");
  if (!own) access::RequireAdmin(caller, "explain another user's access");
  const access::Principal principal = own ? caller : identities.Load(user);
  access::Gate users(authority, principal, {.hypothetical = true});

  if (caller.admin && SameName(object.catalog, kSystemCatalog)) {
    Fail(ErrorCode::kInvalidArgument,
         "No policy applies to the catalog {}: only admins read its audit.", kSystemCatalog);
  }
  const auto catalog = callers.Load(object.catalog);
  const auto view = catalog->FindView(object.database, object.name);
  std::optional<catalog::NamedTable> stored;
  if (!view) stored = catalog->LoadTable(object.database, object.name);
  const iceberg::Schema& schema =
      view ? view->metadata.schema() : stored->table.metadata().schema();
  object = {catalog->name(), view ? view->database : stored->database,
            view ? view->name : stored->name, access::ColumnsOf(schema, schema)};
  const access::TableRights by_present_names = users.rights().OnTable(object);
  access::TableRights rights = by_present_names;
  if (users.rights().SeesCatalog(object.catalog)) {
    rights = view ? users.RightsOn(object.catalog, *view) : users.RightsOn(object.catalog, *stored);
  }

  AccessExplanation explanation{principal.name,
                                principal.admin,
                                object.catalog,
                                object.database,
                                object.name,
                                view.has_value(),
                                users.rights().DomainsOf(object.catalog)};
  Explainer{authority, object, schema, rights, by_present_names, caller.admin}.Fill(explanation);
  explanation.outside_refusal = Refusal([&] {
    if (!rights.visible()) Fail(ErrorCode::kPermissionDenied, "It does not exist for the user.");
    if (catalog->settings().outside) {
      Fail(ErrorCode::kPermissionDenied, "Tarn serves an outside catalog through SQL alone.");
    }
    if (view) {
      users.AuthoriseWhole(object.catalog, *view, Permission::kSelect, access::kUseRawFiles);
    } else {
      users.AuthoriseWhole(object.catalog, *stored, Permission::kSelect, access::kUseRawFiles);
    }
  });
  if (caller.admin) {
    access::TableObject named = object;
    named.history = view ? catalog->HistoryOf(view->uuid) : catalog->HistoryOf(*stored);
    explanation.warnings = users.rights().WarningsOn(named);
  }
  record(/*allowed=*/true, fmt::format("about the user {}", principal.name));
  return explanation;
}

}  // namespace tarn::query
