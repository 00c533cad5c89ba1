#include "catalog/settings.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"

namespace tarn::catalog {

using Json = nlohmann::ordered_json;

namespace {

Secret SecretOf(const metastore::Resource& resource, const std::string& field) {
  const auto found = resource.secrets.find(field);
  return found != resource.secrets.end() ? found->second : Secret();
}

std::optional<OutsideSettings> ReadOutside(const metastore::Resource& resource,
                                           const Json& document) {
  const auto type = document.at("type").get<std::string>();
  if (type == "managed") return std::nullopt;
  if (type != "iceberg-rest" && type != "hive-metastore") {
    Fail(ErrorCode::kNotSupported, "Catalog {} has the type {}, which this Tarn does not know.",
         resource.name, type);
  }
  return OutsideSettings{
      .type = type == "iceberg-rest" ? OutsideType::kIcebergRest : OutsideType::kHiveMetastore,
      .uri = document.value("uri", ""),
      .timeout_seconds = document.value("timeoutSeconds", OutsideSettings().timeout_seconds),
      .warehouse = document.value("warehouse", ""),
      .token = SecretOf(resource, "token"),
      .client_id = document.value("clientId", ""),
      .client_secret = SecretOf(resource, "clientSecret"),
      .token_uri = document.value("tokenUri", ""),
      .scope = document.value("scope", "catalog"),
      .ca_file = document.value("caFile", "")};
}

/// Whether the warehouse of a catalog over REST is a place in Tarn's reach, and not only a name.
bool NamesAPlace(std::string_view warehouse) {
  return std::ranges::any_of(
      std::to_array<std::string_view>({"/", "file:/", "s3://", "s3a://", "s3n://"}),
      [&](std::string_view start) { return warehouse.starts_with(start); });
}

}  // namespace

std::optional<storage::S3Settings> ReadStorage(const metastore::Resource& resource) {
  const Json document = Json::parse(resource.document);
  const auto found = document.find("storage");
  if (found == document.end()) return std::nullopt;
  storage::S3Settings settings{.endpoint = found->value("endpoint", ""),
                               .region = found->value("region", ""),
                               .access_key = found->value("accessKey", ""),
                               .secret_key = SecretOf(resource, "storage.secretKey"),
                               .session_token = SecretOf(resource, "storage.sessionToken"),
                               .ca_file = found->value("caFile", "")};
  if (found->contains("pathStyle")) settings.path_style = found->at("pathStyle").get<bool>();
  return settings;
}

Settings ReadSettings(const metastore::Resource& resource) {
  try {
    const Json document = Json::parse(resource.document);
    Settings settings{.warehouse = document.value("warehouse", ""),
                      .hive_by_default = document.value("defaultTableKind", "") == "hive",
                      .outside = ReadOutside(resource, document)};
    if (settings.outside && settings.outside->type == OutsideType::kIcebergRest &&
        !NamesAPlace(settings.warehouse)) {
      settings.warehouse.clear();
    }
    settings.allowed_locations = document.value("allowedLocations", std::vector<std::string>());
    if (const auto storage = document.find("storage"); storage != document.end()) {
      settings.storage = ReadStorage(resource);
      settings.delegation = {.vend_credentials = storage->value("vendCredentials", true),
                             .remote_signing = storage->value("remoteSigning", true),
                             .sts_endpoint = storage->value("stsEndpoint", ""),
                             .role_arn = storage->value("roleArn", ""),
                             .external_id = storage->value("externalId", ""),
                             .lifetime_seconds = storage->value(
                                 "credentialSeconds", settings.delegation.lifetime_seconds)};
    }
    return settings;
  } catch (const Json::exception&) {
    Fail(ErrorCode::kMetastoreFailure,
         "The stored settings of catalog {} are damaged. Restore the metastore from a backup.",
         resource.name);
  }
}

metastore::Resource NewCatalogResource(std::string name, const std::string& warehouse) {
  if (FindInvalidUtf8(warehouse) != std::string::npos) {
    Fail(ErrorCode::kInvalidArgument, "The path of catalog {} must be UTF-8 text.", name);
  }
  return {.id = {RandomUuid()},
          .kind = std::string(kCatalogKind),
          .name = std::move(name),
          .document = Json{{"type", "managed"}, {"warehouse", warehouse}}.dump()};
}

}  // namespace tarn::catalog
