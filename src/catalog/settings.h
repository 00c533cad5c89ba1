#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "metastore/metastore.h"
#include "storage/delegation/settings.h"
#include "storage/s3_settings.h"

namespace tarn::catalog {

constexpr std::string_view kCatalogKind = "Catalog";

enum class OutsideType { kIcebergRest, kHiveMetastore };

/// How to reach a catalog that another program keeps.
struct OutsideSettings {
  OutsideType type = OutsideType::kIcebergRest;
  std::string uri;
  /// How long it may be silent before it counts as down.
  int64_t timeout_seconds = 10;

  // The rest is for Iceberg REST alone.

  /// The resource's `warehouse`, which may be a name.
  std::string warehouse;
  Secret token;
  std::string client_id;
  Secret client_secret;
  /// Empty for the catalog's own.
  std::string token_uri;
  std::string scope;
  std::string ca_file;
};

/// What a resource of the kind Catalog says.
struct Settings {
  /// A location. **It may be empty for an outside catalog.**
  std::string warehouse;
  /// Empty for a folder, and where the platform's own credentials apply.
  std::optional<storage::S3Settings> storage;
  /// Where tables may lie beside the warehouse.
  std::vector<std::string> allowed_locations;
  storage::DelegationSettings delegation;
  /// Whether a CREATE TABLE that does not say makes a Hive-style table.
  bool hive_by_default = false;
  /// Empty for a managed catalog.
  std::optional<OutsideSettings> outside;
};

Settings ReadSettings(const metastore::Resource& resource);

/// The field `storage` of a Catalog or a Bucket. Throws the JSON library's error if it is damaged.
std::optional<storage::S3Settings> ReadStorage(const metastore::Resource& resource);

/// A resource, not stored yet, for a managed catalog that needs no storage settings.
metastore::Resource NewCatalogResource(std::string name, const std::string& warehouse);

}  // namespace tarn::catalog
