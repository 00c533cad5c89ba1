#include "catalog/hive/hive_catalog.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "catalog/hive/api.h"
#include "catalog/hive/iceberg_record.h"
#include "catalog/hive/plain_table.h"
#include "catalog/hive/tables.h"
#include "catalog/outside/client.h"
#include "catalog/settings.h"

namespace tarn::catalog {
namespace hive {
namespace {

iceberg::Properties DatabaseProperties(const ThriftValue& database) {
  iceberg::Properties properties = database[database_field::kParameters].ToTextMap();
  for (const auto& [key, field] : {std::pair("comment", database_field::kDescription),
                                   std::pair("location", database_field::kLocation)}) {
    properties.erase(key);
    if (!database[field].text.empty()) properties[key] = database[field].text;
  }
  return properties;
}

void SetDatabaseProperties(ThriftValue& database, iceberg::Properties properties) {
  if (const auto comment = properties.extract("comment")) {
    database.Set(database_field::kDescription, ThriftValue::Text(comment.mapped()));
  }
  if (const auto location = properties.extract("location")) {
    database.Set(database_field::kLocation, ThriftValue::Text(HadoopLocation(location.mapped())));
  }
  database.Set(database_field::kParameters, ThriftValue::TextMap(properties));
}

class HiveClient final : public OutsideClient {
 public:
  explicit HiveClient(std::shared_ptr<Service> service) : service_(std::move(service)) {}

  std::vector<std::string> ListDatabases(const std::string& parent) override {
    if (!parent.empty()) return {};
    return service_->Ask("get_all_databases", {}).Result().ToTextList();
  }

  std::optional<OutsideDatabase> FindDatabase(const std::string& database) override {
    const ThriftValue found = FetchDatabase(database);
    if (!found) return std::nullopt;
    return OutsideDatabase{found[database_field::kName].text, DatabaseProperties(found)};
  }

  void CreateDatabase(const std::string& database, const iceberg::Properties& properties) override {
    constexpr int16_t kAlreadyExists = 1;
    CheckNewName("database", database);
    ThriftValue created = ThriftValue::Struct(
        {{database_field::kName, ThriftValue::Text(AsciiLower(database))},
         {database_field::kOwner, ThriftValue::Text(kHiveUser)},
         {database_field::kOwnerType, ThriftValue::Number(ThriftType::kI32, /*a user*/ 1)}});
    SetDatabaseProperties(created, properties);
    const Reply reply = service_->Tell("create_database", {{1, created}});
    if (reply.Threw(kAlreadyExists)) {
      Fail(ErrorCode::kAlreadyExists, "Database {}.{} already exists.", service_->catalog(),
           database);
    }
    reply.Check();
  }

  void ChangeDatabaseProperties(const std::string& database, const iceberg::Properties& set,
                                const std::vector<std::string>& unset) override {
    ThriftValue changed = RequireDatabase(database);
    for (const char* key : {"comment", "location"}) {
      // Version 2.3 would report success, and keep them as they were.
      if (set.contains(key) || std::ranges::count(unset, key) > 0) {
        Fail(ErrorCode::kNotSupported,
             "Tarn cannot change the {} of a database in a Hive Metastore.", key);
      }
    }
    iceberg::Properties after = changed[database_field::kParameters].ToTextMap();
    for (const std::string& key : unset) after.erase(key);
    for (const auto& [key, value] : set) after[key] = value;
    changed.Set(database_field::kParameters, ThriftValue::TextMap(after));
    service_->Tell("alter_database", {{1, changed[database_field::kName]}, {2, changed}}).Check();
  }

  void DropDatabase(const std::string& database) override {
    constexpr int16_t kInvalidOperation = 2;
    const ThriftValue no = ThriftValue::Number(ThriftType::kBool, 0);
    const ThriftValue name = RequireDatabase(database)[database_field::kName];
    // Neither its files nor its tables are to go with it.
    const Reply reply = service_->Tell("drop_database", {{1, name}, {2, no}, {3, no}});
    if (reply.Threw(kInvalidOperation)) {
      Fail(ErrorCode::kInUse, "Cannot drop database {}.{}: it is not empty.", service_->catalog(),
           database);
    }
    reply.Check();
  }

  // Hive's views count as tables that cannot be read.
  std::vector<std::string> ListEntries(const std::string& database, EntryKind kind) override {
    if (kind != EntryKind::kTable) return {};
    const ThriftValue found = FetchDatabase(database);
    if (!found) return {};
    return service_->Ask("get_all_tables", {{1, found[database_field::kName]}})
        .Result()
        .ToTextList();
  }

  std::optional<OutsideEntry> FindEntry(const std::string& database,
                                        const std::string& name) override {
    const ThriftValue table = FetchTable(*service_, database, name);
    if (!table) return std::nullopt;
    OutsideEntry entry{.database = table[table_field::kDatabase].text,
                       .name = table[table_field::kName].text,
                       .metadata_location = MetadataLocationOf(table)};
    if (entry.metadata_location.empty()) {
      DescribePlainTable(service_, table, entry);
    } else {
      entry.uuid = AsciiLower(table[table_field::kParameters].ToTextMap()["uuid"]);
    }
    return entry;
  }

  void RenameEntry(const OutsideEntry& entry, const std::string& new_database,
                   const std::string& new_name) override {
    RenameTable(*service_, entry, RequireDatabase(new_database)[database_field::kName].text,
                new_name);
  }

  void DropEntry(const OutsideEntry& entry) override { DropTable(*service_, entry); }

  iceberg::SwapOutcome Swap(const std::string& database, const std::string& table,
                            const std::optional<std::string>& seen, const std::string& next,
                            const iceberg::TableMetadata& metadata,
                            const iceberg::TableMetadata* base) override {
    if (!seen) RequireDatabase(database);
    return SwapTable(*service_, {database, table, seen, base, next, &metadata});
  }

 private:
  /// Absent if it is missing.
  ThriftValue FetchDatabase(const std::string& database) {
    constexpr int16_t kNoSuchObject = 1;
    if (!IsLiteralName(database)) return {};
    const Reply reply = service_->Ask("get_database", {{1, ThriftValue::Text(database)}});
    if (reply.Threw(kNoSuchObject)) return {};
    const ThriftValue found = reply.Result();
    return SameName(found[database_field::kName].text, database) ? found : ThriftValue();
  }

  ThriftValue RequireDatabase(const std::string& database) {
    ThriftValue found = FetchDatabase(database);
    if (!found) {
      Fail(ErrorCode::kDatabaseNotFound, "Database {}.{} does not exist.", service_->catalog(),
           database);
    }
    return found;
  }

  const std::shared_ptr<Service> service_;
};

}  // namespace
}  // namespace hive

std::shared_ptr<OutsideClient> OpenHiveMetastore(const std::string& catalog_name,
                                                 const Settings& settings) {
  const OutsideSettings outside = settings.outside.value_or(OutsideSettings());
  return std::make_shared<hive::HiveClient>(std::make_shared<hive::Service>(
      catalog_name, outside.uri, std::chrono::seconds(outside.timeout_seconds)));
}

void CheckHiveUri(std::string_view uri) { hive::ParseThriftUris(uri); }

}  // namespace tarn::catalog
