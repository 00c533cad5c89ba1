#include <algorithm>
#include <iterator>
#include <tuple>

#include "catalog/outside/clients.h"
#include "catalog/outside/connection_test.h"
#include "catalog/outside/outside_catalog.h"
#include "catalog/settings.h"
#include "catalog/store_cache.h"
#include "storage/location.h"

namespace tarn::catalog {
namespace {

using storage::CheckOutcome;

void ReachFilesOf(const NamedTable& table) {
  if (table.files) {
    std::ignore = table.files->store->Stat(storage::JoinLocation(table.files->location, "file"));
    return;
  }
  const iceberg::Snapshot* snapshot = table.table.metadata().current_snapshot();
  const std::string file = snapshot != nullptr && !snapshot->manifest_list.empty()
                               ? snapshot->manifest_list
                               : table.table.metadata_location().value_or("");
  if (!table.table.store()->Stat(file)) {
    Fail(ErrorCode::kFileNotFound, "The file {} of {} is not there. Check storage.endpoint.", file,
         table.table.name());
  }
}

/// False if it has none that Tarn supports among the first few.
bool ReachSomeTable(Catalog& catalog, const std::vector<std::string>& databases) {
  constexpr size_t kMostTried = 10;
  for (size_t i = 0; i < std::min(databases.size(), kMostTried); ++i) {
    const Page few{.limit = kMostTried};
    for (const std::string& name : catalog.ListEntries(databases[i], EntryKind::kTable, few)) {
      try {
        const std::optional<NamedTable> table = catalog.FindTable(databases[i], name);
        if (!table) continue;
        ReachFilesOf(*table);
        return true;
      } catch (const Error& error) {
        if (error.code() != ErrorCode::kNotSupported) throw;
      }
    }
  }
  return false;
}

bool UsesOwnAccess(const Settings& settings) {
  return settings.outside->type != OutsideType::kIcebergRest ||
         storage::ParseLocation(settings.warehouse).scheme == storage::Scheme::kFile ||
         (settings.storage && !settings.storage->access_key.empty());
}

}  // namespace

storage::ConnectionReport TestConnection(Catalog& catalog) {
  const Settings& settings = catalog.settings();
  if (!settings.outside) return storage::TestConnection(settings.warehouse, settings.storage);

  storage::ConnectionReport report;
  const char* step = "Connect";
  try {
    const std::vector<std::string> databases = catalog.ListChildDatabases("", {});
    report.checks.push_back({step, CheckOutcome::kPassed});
    step = "Table";
    if (ReachSomeTable(catalog, databases)) {
      report.checks.push_back({step, CheckOutcome::kPassed});
    } else {
      report.warnings.emplace_back("No table was found whose files could be tried.");
    }
  } catch (const Error& error) {
    report.checks.push_back({step, CheckOutcome::kFailed, error.what()});
  }
  if (settings.warehouse.empty() || !UsesOwnAccess(settings)) return report;
  storage::ConnectionReport files = storage::TestConnection(settings.warehouse, settings.storage);
  std::ranges::move(files.checks, std::back_inserter(report.checks));
  std::ranges::move(files.warnings, std::back_inserter(report.warnings));
  return report;
}

storage::ConnectionReport TestConnection(metastore::Metastore& metastore,
                                         const metastore::Resource& resource) {
  const Settings settings = ReadSettings(resource);
  if (!settings.outside) return storage::TestConnection(settings.warehouse, settings.storage);
  StoreCache stores;
  OutsideCatalog catalog(
      metastore,
      {.name = resource.name,
       .settings = settings,
       .link = std::make_shared<OutsideLink>(OpenClient(resource.name, settings)),
       .store_for =
           [&](std::string_view location) { return stores.Open(location, settings.storage); },
       .cache = std::make_shared<iceberg::MetadataCache>()});
  return TestConnection(catalog);
}

}  // namespace tarn::catalog
