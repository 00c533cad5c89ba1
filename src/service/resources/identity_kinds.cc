#include "access/user.h"
#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"
#include "metastore/resource_store.h"
#include "service/resources/kind.h"

namespace tarn::service {
namespace {

void CheckIdentityName(const metastore::Resource& next) {
  const std::string& name = next.name;
  if (SameName(name, access::kPublicName)) {
    FailInField("name", ErrorCode::kInvalidArgument,
                "The name {} is reserved: it stands for everyone.", access::kPublicName);
  }
  // Basic authentication ends a name at its first colon.
  if (name.find(':') != std::string::npos || name.starts_with(' ') || name.ends_with(' ')) {
    FailInField("name", ErrorCode::kInvalidArgument,
                "The name of a {} cannot hold a colon, or start or end with a space.", next.kind);
  }
}

void CheckGroup(metastore::Metastore& /*metastore*/, const metastore::Resource& next,
                const metastore::Resource* /*stored*/) {
  CheckIdentityName(next);
}

void CheckUser(metastore::Metastore& /*metastore*/, const metastore::Resource& next,
               const metastore::Resource* /*stored*/) {
  CheckIdentityName(next);
  const access::UserSettings settings = access::ReadUserSettings(next);
  if (next.name == access::kAdminName &&
      (!settings.admin || settings.disabled || settings.is_service)) {
    const char* field = settings.is_service ? "type" : "admin";
    if (settings.disabled) field = "disabled";
    FailInField(field, ErrorCode::kInvalidArgument,
                "The built-in user admin must stay a person, with \"admin: true\", and cannot be "
                "disabled.");
  }
  if (settings.is_service && !access::PasswordHash(next).empty()) {
    FailInField("password", ErrorCode::kInvalidArgument,
                "A service account has tokens and no password. Leave the password out, or remove a "
                "stored one with \"password: {{stored: false}}\".");
  }
}

void CheckUserDelete(const metastore::Resource& stored) {
  if (stored.name != access::kAdminName) return;
  Fail(ErrorCode::kInvalidArgument, "The built-in user admin cannot be deleted.");
}

}  // namespace

const Kind& GroupKind() {
  static const Kind kind{.name = std::string(access::kGroupKind),
                         .fields = {{.name = "admin", .type = FieldType::kFlag}},
                         .check = CheckGroup};
  return kind;
}

const Kind& UserKind() {
  static const Kind kind{
      .name = std::string(access::kUserKind),
      .fields = {{.name = "type", .default_value = "person", .choices = {"person", "service"}},
                 {.name = "groups", .is_list = true, .refers_to = std::string(access::kGroupKind)},
                 {.name = "admin", .type = FieldType::kFlag},
                 {.name = "disabled", .type = FieldType::kFlag},
                 {.name = std::string(access::kPasswordField), .type = FieldType::kPassword}},
      .check = CheckUser,
      .check_delete = CheckUserDelete};
  return kind;
}

}  // namespace tarn::service
