#include "catalog/outside/client.h"

namespace tarn::catalog {
namespace {

[[noreturn]] void FailOnKindOfCatalog(std::string_view action, std::string_view database,
                                      std::string_view name) {
  Fail(ErrorCode::kNotSupported, "Tarn cannot {} {}.{} in a catalog of this type.", action,
       database, name);
}

}  // namespace

iceberg::SwapOutcome OutsideClient::Swap(const std::string& database, const std::string& table,
                                         const std::optional<std::string>& /*seen*/,
                                         const std::string& /*next*/,
                                         const iceberg::TableMetadata& /*metadata*/,
                                         const iceberg::TableMetadata* /*base*/) {
  FailOnKindOfCatalog("choose the metadata file of table", database, table);
}

OutsideEntry OutsideClient::StageTable(const std::string& database, const std::string& table,
                                       const iceberg::TableMetadata& /*wanted*/) {
  FailOnKindOfCatalog("stage the table", database, table);
}

OutsideCommit OutsideClient::CommitTable(const std::string& database, const std::string& table,
                                         const iceberg::TableMetadata* /*base*/,
                                         const iceberg::TableMetadata& /*next*/) {
  FailOnKindOfCatalog("send changes to the table", database, table);
}

void OutsideClient::PurgeTable(const OutsideEntry& table) {
  FailOnKindOfCatalog("purge the table", table.database, table.name);
}

bool OutsideClient::CommitView(const std::string& database, const std::string& view,
                               const iceberg::ViewMetadata* /*base*/,
                               const iceberg::ViewMetadata& /*next*/) {
  FailOnKindOfCatalog("store the view", database, view);
}

}  // namespace tarn::catalog
