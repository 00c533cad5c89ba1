#include "service/resources/policy_fit.h"

#include <algorithm>

#include "access/gate.h"
#include "access/policy/documents.h"
#include "access/policy/object_names.h"
#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"
#include "query/policy_check.h"

namespace tarn::service {
namespace {

using Item = access::HidingPolicy::Item;

bool HasNewExpression(const Item& item) {
  return !item.expression.empty() && item.expression_since == 0;
}

void CheckBinds(Platform& platform, const access::HidingPolicy& policy, const Item& item,
                const iceberg::Schema& schema, size_t masked) {
  access::TableObject object;
  for (const iceberg::Field& field : schema.fields) {
    object.columns.push_back({field.id, field.name, field.name});
  }
  const sql::PolicyExpression expression{policy.name, item.expression, policy.table,
                                         access::ObjectNames(object).ForExpression(0)};
  sql::Restrictions restrictions;
  restrictions.columns.resize(schema.fields.size());
  if (item.mask) {
    restrictions.columns.at(masked).mask = sql::Mask{sql::MaskKind::kCustom, expression};
  } else {
    restrictions.filters.push_back(expression);
  }
  try {
    query::CheckRestrictions(platform.authority(), policy.table, schema, std::move(restrictions));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kPermissionDenied) throw;
    FailInField(item.expression_path, ErrorCode::kInvalidArgument, "{}: {}", item.expression_path,
                error.what());
  }
}

}  // namespace

void CheckPolicyFits(Platform& platform, const metastore::Resource& next) {
  const access::HidingPolicy policy = access::ReadHidingPolicy(next);
  const bool is_new = policy.selector_since == 0;
  if (!is_new && std::ranges::none_of(policy.items, HasNewExpression)) return;

  const auto catalog = platform.catalogs().Find(policy.table[0]);
  const auto entry = catalog ? catalog->FindEntry(policy.table[1], policy.table[2]) : std::nullopt;
  if (!entry) return;
  const std::string name = Join(policy.table, ".");
  if (entry->kind != catalog::EntryKind::kTable) {
    if (!is_new) return;
    FailInField(
        "resource.table", ErrorCode::kInvalidArgument,
        "resource.table: {} is a view. Name the table that it reads: the policy then holds through "
        "every view.",
        name);
  }
  const auto table = catalog->FindTable(policy.table[1], policy.table[2]);
  if (!table) return;
  const iceberg::Schema& schema = table->table.metadata().schema();

  const std::vector<std::string> columns = metastore::Names(schema.fields);
  const auto masked = std::ranges::find_if(
      columns, [&](const std::string& column) { return SameName(column, policy.column); });
  if (is_new && !policy.column.empty() && masked == columns.end()) {
    FailInField("resource.column", ErrorCode::kInvalidArgument,
                "resource.column: The table {} has no column {}.{}", name, policy.column,
                DidYouMean(policy.column, columns));
  }
  // Whether a mask binds does not depend on its column, which may have been renamed.
  const size_t index = masked != columns.end() ? masked - columns.begin() : 0;
  for (const Item& item : policy.items) {
    if (HasNewExpression(item)) CheckBinds(platform, policy, item, schema, index);
  }
}

}  // namespace tarn::service
