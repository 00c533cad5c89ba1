#pragma once

// The catalog `system`. It cannot be changed, and its tables are no Iceberg tables:
// `OpenSystemTable` reads them.

#include <memory>
#include <string_view>

namespace tarn::catalog {
class Catalog;
}  // namespace tarn::catalog

namespace tarn::query {

/// No other catalog may have this name.
constexpr std::string_view kSystemCatalog = "system";
constexpr std::string_view kAuditDatabase = "audit";
constexpr std::string_view kJdbcDatabase = "jdbc";
constexpr std::string_view kMetadataDatabase = "metadata";
constexpr std::string_view kRuntimeDatabase = "runtime";

/// The audit is missing from it for all but admins.
std::shared_ptr<catalog::Catalog> SystemCatalog(bool for_admin);

}  // namespace tarn::query
