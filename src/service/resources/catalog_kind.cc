#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/error.h"
#include "base/field_error.h"
#include "base/text.h"
#include "catalog/outside/clients.h"
#include "catalog/settings.h"
#include "metastore/metastore.h"
#include "query/system/system_catalog.h"
#include "service/resources/fields.h"
#include "service/resources/kind.h"
#include "service/resources/storage_fields.h"
#include "storage/location.h"

namespace tarn::service {
namespace {

/// White space inside such a value is mostly the next line, wrongly indented, and may be a secret.
std::string OneWord(std::string_view text) {
  std::string value(text);
  constexpr std::string_view kSpace = " \t\r\n";
  value.erase(0, value.find_first_not_of(kSpace));
  value.erase(value.find_last_not_of(kSpace) + 1);
  if (value.empty() || value.find_first_of(kSpace) != std::string::npos) {
    throw LayoutError("The value must be one word.", "Check the indentation of the next line.");
  }
  return value;
}

[[noreturn]] void FailOnCredentials() {
  Fail(ErrorCode::kInvalidArgument,
       "The value cannot hold keys or a bucket's port. Give those as storage.accessKey, "
       "storage.secretKey and storage.endpoint.");
}

std::string Endpoint(std::string_view value) {
  if (value.find('@') != std::string::npos) FailOnCredentials();
  return OneWord(value);
}

std::string StsEndpoint(std::string_view value) {
  std::string endpoint = Endpoint(value);
  storage::Validate({.endpoint = endpoint});
  return endpoint;
}

std::string RoleArn(std::string_view value) {
  std::string arn = OneWord(value);
  if (!arn.starts_with("arn:")) {
    Fail(ErrorCode::kInvalidArgument, "Write it like arn:aws:iam::123456789012:role/name.");
  }
  return arn;
}

std::string AbsolutePath(std::string_view value) {
  if (value.starts_with('~')) {
    Fail(ErrorCode::kInvalidArgument, "Only a shell expands ~. Write the whole path.");
  }
  const storage::Location location = storage::ParseLocation(storage::CanonicalLocation(value));
  if (location.scheme != storage::Scheme::kFile) {
    Fail(ErrorCode::kInvalidArgument, "The value must be a path on this machine.");
  }
  return location.path;
}

std::string Warehouse(std::string_view value) {
  if (const size_t scheme = value.find("://"); scheme != std::string::npos) {
    const size_t end = value.find_first_of("/:@", scheme + 3);
    if (end != std::string::npos && value[end] != '/') FailOnCredentials();
  }
  if (storage::ParseLocation(value).scheme == storage::Scheme::kFile) {
    return AbsolutePath(value);
  }
  return std::string(value.substr(0, value.find_last_not_of('/') + 1));
}

bool HoldsTables(metastore::Metastore& metastore, const metastore::ResourceId& catalog) {
  return std::ranges::any_of(metastore.ListDatabases(catalog), [&](const auto& database) {
    return !metastore.ListTables(database.id).empty();
  });
}

/// A field that would be ignored is refused.
void CheckFieldsFitType(const metastore::Resource& catalog) {
  const auto document = nlohmann::ordered_json::parse(catalog.document);
  const auto type = document.at("type").get<std::string>();
  const auto refuse = [&](const auto& object, std::string_view prefix,
                          std::initializer_list<const char*> fields) {
    for (const char* field : fields) {
      if (!object.contains(field)) continue;
      FailInField(std::string(prefix) + field, ErrorCode::kInvalidArgument,
                  "A catalog of the type {} has no field {}{}.", type, prefix, field);
    }
  };
  if (type != "iceberg-rest") {
    refuse(document, "", {"token", "clientId", "clientSecret", "tokenUri", "scope", "caFile"});
  }
  const char* required = type == "managed" ? "warehouse" : "uri";
  if (type == "managed") refuse(document, "", {"uri", "timeoutSeconds"});
  if (!document.contains(required)) {
    FailInField(required, ErrorCode::kInvalidArgument, "The field {} is missing.", required);
  }
  if (type == "managed") return;
  if (document.value("defaultTableKind", "") == "hive") {
    FailInField("defaultTableKind", ErrorCode::kNotSupported,
                "Only a managed catalog can have defaultTableKind: hive.");
  }
  if (document.contains("storage")) {
    refuse(document.at("storage"), "storage.",
           {"vendCredentials", "remoteSigning", "stsEndpoint", "roleArn", "externalId",
            "credentialSeconds"});
  }
  if (document.contains("token") && document.contains("clientSecret")) {
    FailInField("token", ErrorCode::kInvalidArgument,
                "Give either a token or a clientSecret, not both.");
  }
  for (const char* field : {"clientId", "tokenUri", "scope"}) {
    if (!document.contains(field) || document.contains("clientSecret")) continue;
    FailInField("clientSecret", ErrorCode::kInvalidArgument, "The field {} needs a clientSecret.",
                field);
  }
}

void CheckOutsideCatalog(metastore::Metastore& metastore, const catalog::Settings& settings,
                         const metastore::Resource* stored) {
  const catalog::OutsideSettings& outside = settings.outside.value();
  InField("uri", [&] { catalog::CheckOutsideUri({.type = outside.type, .uri = outside.uri}); });
  InField("tokenUri", [&] { catalog::CheckOutsideUri(outside); });
  if (!settings.warehouse.empty()) InField("warehouse", [&] { Warehouse(settings.warehouse); });
  if (settings.storage) CheckStorageFields(*settings.storage);
  if (stored != nullptr && !metastore.ListDatabases(stored->id).empty()) {
    FailInField(
        "type", ErrorCode::kInUse,
        "Catalog {} is managed and holds databases, so its type cannot change. Give the outside "
        "catalog another name.",
        stored->name);
  }
}

void CheckCatalog(metastore::Metastore& metastore, const metastore::Resource& next,
                  const metastore::Resource* stored) {
  if (SameName(next.name, query::kSystemCatalog)) {
    FailInField("name", ErrorCode::kInvalidArgument,
                "The name {} is reserved for the catalog that holds the audit. Choose another.",
                next.name);
  }
  CheckFieldsFitType(next);
  const catalog::Settings settings = catalog::ReadSettings(next);
  if (settings.outside) {
    CheckOutsideCatalog(metastore, settings, stored);
    return;
  }
  const storage::Location warehouse = storage::ParseLocation(settings.warehouse);
  if (settings.storage) {
    if (warehouse.scheme != storage::Scheme::kS3) {
      FailInField(
          "warehouse", ErrorCode::kInvalidArgument,
          "The field storage is for S3, but the warehouse is a folder. Write the warehouse as "
          "s3://bucket/prefix, or leave storage out.");
    }
    CheckStorageFields(*settings.storage);
  }
  for (size_t i = 0; i < settings.allowed_locations.size(); ++i) {
    const std::string& location = settings.allowed_locations[i];
    if (storage::ParseLocation(location).scheme == warehouse.scheme) continue;
    FailInField(
        fmt::format("allowedLocations[{}]", i), ErrorCode::kInvalidArgument,
        "The allowed location {} is not on the warehouse's kind of storage. All must be folders, "
        "or all in S3.",
        location);
  }
  if (stored == nullptr || catalog::ReadSettings(*stored).outside) return;
  // Tables stay where they are, and are reached through their catalog's one store.
  const std::string before = catalog::ReadSettings(*stored).warehouse;
  if (storage::ParseLocation(before).bucket != warehouse.bucket &&
      HoldsTables(metastore, stored->id)) {
    FailInField(
        "warehouse", ErrorCode::kInUse,
        "Catalog {} has tables in {}, so its warehouse cannot move to other storage. Make a new "
        "catalog, and copy the tables with CREATE TABLE AS SELECT.",
        stored->name, before);
  }
}

Field Credential(std::string name) {
  return {.name = std::move(name),
          .type = FieldType::kSecret,
          .normalise = OneWord,
          .kept_with = {"endpoint", "stsEndpoint", "accessKey"}};
}

/// It is never sent to another address than the one that it was given for.
Field CatalogSecret(std::string name) {
  return {.name = std::move(name),
          .type = FieldType::kSecret,
          .normalise = OneWord,
          .kept_with = {"uri", "tokenUri", "clientId"}};
}

}  // namespace

const Kind& CatalogKind() {
  static const Kind kind{
      .name = std::string(catalog::kCatalogKind),
      .fields = {{.name = "type",
                  .default_value = "managed",
                  .choices = {"managed", "iceberg-rest", "hive-metastore"}},
                 {.name = "defaultTableKind", .choices = {"iceberg", "hive"}},
                 {.name = "uri"},
                 {.name = "tokenUri", .normalise = OneWord},
                 {.name = "clientId", .normalise = OneWord},
                 CatalogSecret("clientSecret"),
                 {.name = "scope"},
                 CatalogSecret("token"),
                 {.name = "caFile", .is_location = true, .normalise = AbsolutePath},
                 {.name = "timeoutSeconds", .type = FieldType::kInteger, .least = 1, .most = 600},
                 {.name = "warehouse",
                  .is_location = true,
                  .verbatim_in_type = "iceberg-rest",
                  .normalise = Warehouse},
                 {.name = "allowedLocations",
                  .is_list = true,
                  .is_location = true,
                  .normalise = Warehouse},
                 {.name = "storage",
                  .type = FieldType::kObject,
                  .fields = {{.name = "endpoint", .normalise = Endpoint},
                             {.name = "region", .normalise = OneWord},
                             {.name = "accessKey", .normalise = OneWord},
                             Credential("secretKey"),
                             Credential("sessionToken"),
                             {.name = "pathStyle", .type = FieldType::kFlag},
                             {.name = "caFile", .is_location = true, .normalise = AbsolutePath},
                             {.name = "vendCredentials", .type = FieldType::kFlag},
                             {.name = "remoteSigning", .type = FieldType::kFlag},
                             {.name = "stsEndpoint", .normalise = StsEndpoint},
                             {.name = "roleArn", .normalise = RoleArn},
                             {.name = "externalId", .normalise = OneWord},
                             // The bounds are those of STS.
                             {.name = "credentialSeconds",
                              .type = FieldType::kInteger,
                              .least = 900,
                              .most = 43'200}}}},
      .check = CheckCatalog};
  return kind;
}

}  // namespace tarn::service
