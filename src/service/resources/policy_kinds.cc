#include <utility>

#include "access/policy/documents.h"
#include "access/user.h"
#include "base/error.h"
#include "base/field_error.h"
#include "metastore/objects.h"
#include "metastore/resource_store.h"
#include "service/resources/kind.h"
#include "service/resources/policy_fit.h"
#include "sql/parser/parser.h"

namespace tarn::service {
namespace {

/// A name that nothing can have would silently match nothing.
std::string PossibleName(std::string_view name) {
  metastore::CheckName("database or table", name);
  return std::string(name);
}

Field Users() {
  return {.name = "users", .is_list = true, .refers_to = std::string(access::kUserKind)};
}

Field Groups() {
  return {.name = "groups", .is_list = true, .refers_to = std::string(access::kGroupKind)};
}

Field GroupsOrPublic() {
  Field field = Groups();
  field.built_in_names = {std::string(access::kPublicName)};
  return field;
}

Field Catalog() {
  return {.name = "catalog", .required = true, .refers_to = CatalogKind().name, .is_pattern = true};
}

Field Object(std::string name, bool required, std::vector<Field> fields) {
  return {.name = std::move(name),
          .type = FieldType::kObject,
          .required = required,
          .fields = std::move(fields)};
}

Field Objects(std::string name, bool required, std::vector<Field> fields) {
  Field field = Object(std::move(name), required, std::move(fields));
  field.is_list = true;
  return field;
}

/// `own` with the fields that all policies have.
std::vector<Field> PolicyFields(std::vector<Field> own) {
  own.insert(own.begin(), {{.name = "description"},
                           {.name = "enabled", .type = FieldType::kFlag},
                           Object("validity", false,
                                  {{.name = "from", .type = FieldType::kTimestamp},
                                   {.name = "until", .type = FieldType::kTimestamp}})});
  return own;
}

Field AccessItems(std::string name) {
  const Field permissions{.name = "permissions",
                          .is_list = true,
                          .required = true,
                          .choices = access::PermissionChoices()};
  return Objects(std::move(name), false, {Users(), GroupsOrPublic(), permissions});
}

std::vector<Field> ExactTable() {
  return {Catalog(),
          {.name = "database", .required = true, .normalise = PossibleName},
          {.name = "table", .required = true, .normalise = PossibleName}};
}

std::vector<Field> ExactColumn() {
  std::vector<Field> fields = ExactTable();
  fields.push_back({.name = "column", .required = true});
  return fields;
}

void CheckExpressionsParse(metastore::Metastore& /*metastore*/, const metastore::Resource& next,
                           const metastore::Resource* /*stored*/) {
  for (const access::HidingPolicy::Item& item : access::ReadHidingPolicy(next).items) {
    if (item.expression.empty()) continue;
    try {
      sql::ParseExpression(item.expression, sql::SparkDialect());
    } catch (const Error& error) {
      FailInField(item.expression_path, error.code(), "{}: {}", item.expression_path, error.what());
    }
  }
}

void DateAccessPolicy(metastore::Resource& next) {
  next.since = access::ReadAccessPolicy(next).since;
}

void DateHidingPolicy(metastore::Resource& next) {
  next.since = access::ReadHidingPolicy(next).since;
}

}  // namespace

const Kind& DomainKind() {
  static const Kind kind{
      .name = std::string(access::kDomainKind),
      .fields = {{.name = "description"},
                 {.name = "catalogs", .is_list = true, .refers_to = CatalogKind().name},
                 Object("members", false, {Users(), GroupsOrPublic()}),
                 Object("owners", false, {Users(), Groups()})}};
  return kind;
}

const Kind& AccessPolicyKind() {
  static const Kind kind{
      .name = std::string(access::kAccessPolicyKind),
      .fields =
          PolicyFields({Objects("resources", true,
                                {Catalog(),
                                 {.name = "databases", .is_list = true, .normalise = PossibleName},
                                 {.name = "tables", .is_list = true, .normalise = PossibleName},
                                 {.name = "columns", .is_list = true}}),
                        AccessItems("allow"), AccessItems("deny")}),
      .date_parts = DateAccessPolicy};
  return kind;
}

const Kind& MaskingPolicyKind() {
  static const Kind kind{
      .name = std::string(access::kMaskingPolicyKind),
      .fields = PolicyFields(
          {Object("resource", true, ExactColumn()),
           Objects("masks", true,
                   {Users(),
                    GroupsOrPublic(),
                    {.name = "type", .required = true, .choices = access::MaskChoices()},
                    {.name = "expression"}})}),
      .check = CheckExpressionsParse,
      .date_parts = DateHidingPolicy,
      .check_tables = CheckPolicyFits};
  return kind;
}

const Kind& RowFilterPolicyKind() {
  static const Kind kind{
      .name = std::string(access::kRowFilterPolicyKind),
      .fields =
          PolicyFields({Object("resource", true, ExactTable()),
                        Objects("filters", true,
                                {Users(),
                                 GroupsOrPublic(),
                                 {.name = "filter", .required = true, .may_be_empty = true}})}),
      .check = CheckExpressionsParse,
      .date_parts = DateHidingPolicy,
      .check_tables = CheckPolicyFits};
  return kind;
}

}  // namespace tarn::service
