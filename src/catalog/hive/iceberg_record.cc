#include "catalog/hive/iceberg_record.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text.h"
#include "catalog/hive/api.h"
#include "catalog/hive/column_types.h"
#include "iceberg/metadata/metadata_json.h"

namespace tarn::catalog::hive {
namespace {

// What the metastore's columns hold in all versions and on all databases.
constexpr size_t kLongestParameterKey = 256;
constexpr size_t kLongestParameter = 4000;
constexpr size_t kLongestColumnComment = 256;

/// The parameter that mirrors a table property. Empty for those that mean something to the
/// metastore or to its clients, which whoever may alter the table must not be able to set.
std::string MirrorOf(const std::string& property) {
  constexpr std::array<std::string_view, 13> kReserved = {"expected_parameter",
                                                          "external",
                                                          "hive.metastore.",
                                                          "metadata_location",
                                                          "metadata_hash",
                                                          "previous_metadata_location",
                                                          "spark.sql.",
                                                          "storage_handler",
                                                          "table_type",
                                                          "transactional",
                                                          "transient_",
                                                          "translated_to_external",
                                                          "uuid"};
  if (property == "gc.enabled") return "external.table.purge";
  const std::string key = AsciiLower(property);
  const auto starts_with = [&](std::string_view prefix) { return key.starts_with(prefix); };
  const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
  const bool fits = key.size() <= kLongestParameterKey && std::ranges::all_of(key, is_plain);
  return fits && std::ranges::none_of(kReserved, starts_with) ? property : "";
}

void SetParameter(iceberg::Properties& parameters, const std::string& key,
                  const std::string& value) {
  if (!key.empty() && value.size() <= kLongestParameter) {
    parameters[key] = value;
  } else {
    parameters.erase(key);
  }
}

void MirrorSnapshot(iceberg::Properties& parameters, const iceberg::TableMetadata& metadata) {
  constexpr std::array<std::array<const char*, 2>, 3> kTotals = {
      {{"numFiles", "total-data-files"},
       {"numRows", "total-records"},
       {"totalSize", "total-files-size"}}};
  parameters["snapshot-count"] = std::to_string(metadata.snapshots.size());
  std::erase_if(parameters,
                [](const auto& entry) { return entry.first.starts_with("current-snapshot-"); });
  for (const auto& [parameter, total] : kTotals) parameters.erase(parameter);

  const iceberg::Snapshot* snapshot = metadata.current_snapshot();
  if (snapshot == nullptr) return;
  parameters["current-snapshot-id"] = std::to_string(Value(snapshot->id));
  parameters["current-snapshot-timestamp-ms"] = std::to_string(snapshot->timestamp_millis);
  for (const auto& [parameter, total] : kTotals) {
    if (const std::optional<int64_t> count = iceberg::FindCount(snapshot->summary, total)) {
      parameters[parameter] = std::to_string(*count);
    }
  }
}

ThriftValue MirrorColumns(const iceberg::Schema& schema) {
  ThriftValue columns = ThriftValue::List(ThriftType::kStruct, {});
  for (const iceberg::Field& field : schema.fields) {
    ThriftValue& column = columns.items.emplace_back(
        ThriftValue::Struct({{column_field::kName, ThriftValue::Text(field.name)},
                             {column_field::kType, ThriftValue::Text(HiveTypeName(field.type))}}));
    if (!field.doc.empty() && field.doc.size() <= kLongestColumnComment) {
      column.Set(column_field::kComment, ThriftValue::Text(field.doc));
    }
  }
  return columns;
}

}  // namespace

std::string MetadataLocationOf(const ThriftValue& table) {
  iceberg::Properties parameters = table[table_field::kParameters].ToTextMap();
  return AsciiLower(parameters["table_type"]) == "iceberg" ? parameters["metadata_location"] : "";
}

ThriftValue NewIcebergRecord(const std::string& database, const std::string& name) {
  // These need none of Iceberg's classes in the metastore.
  const ThriftValue serde = ThriftValue::Struct(
      {{serde_field::kLibrary,
        ThriftValue::Text("org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe")},
       {serde_field::kParameters, ThriftValue::TextMap({})}});
  const ThriftValue descriptor = ThriftValue::Struct(
      {{storage_field::kInputFormat, ThriftValue::Text("org.apache.hadoop.mapred.FileInputFormat")},
       {storage_field::kOutputFormat,
        ThriftValue::Text("org.apache.hadoop.mapred.FileOutputFormat")},
       {storage_field::kSerde, serde}});
  return ThriftValue::Struct(
      {{table_field::kName, ThriftValue::Text(name)},
       {table_field::kDatabase, ThriftValue::Text(database)},
       {table_field::kOwner, ThriftValue::Text(kHiveUser)},
       {table_field::kStorage, descriptor},
       {table_field::kPartitionKeys, ThriftValue::List(ThriftType::kStruct, {})},
       {table_field::kParameters,
        ThriftValue::TextMap({{"EXTERNAL", "TRUE"}, {"table_type", "ICEBERG"}})},
       {table_field::kType, ThriftValue::Text("EXTERNAL_TABLE")}});
}

void PointRecordAt(ThriftValue& table, const std::string& location,
                   const iceberg::TableMetadata& metadata, const iceberg::TableMetadata* base) {
  iceberg::Properties parameters = table[table_field::kParameters].ToTextMap();
  if (base != nullptr) {
    for (const auto& [key, value] : base->properties) parameters.erase(MirrorOf(key));
    parameters["previous_metadata_location"] = MetadataLocationOf(table);
    // Copies that other writers keep are better missing than stale.
    if (base->spec() != metadata.spec()) parameters.erase("default-partition-spec");
    if (base->sort_order() != metadata.sort_order()) parameters.erase("default-sort-order");
  }
  for (const auto& [key, value] : metadata.properties) {
    SetParameter(parameters, MirrorOf(key), value);
  }
  MirrorSnapshot(parameters, metadata);
  SetParameter(parameters, "current-schema", iceberg::ToJson(metadata.schema()));
  parameters["uuid"] = metadata.uuid;
  parameters["metadata_location"] = location;
  table.Set(table_field::kParameters, ThriftValue::TextMap(parameters));

  // What has not changed stays as its writer spelt it, so that the metastore sees no change.
  ThriftValue descriptor = table[table_field::kStorage];
  if (base == nullptr || base->location != metadata.location) {
    descriptor.Set(storage_field::kLocation, ThriftValue::Text(HadoopLocation(metadata.location)));
  }
  if (base == nullptr || base->schema().fields != metadata.schema().fields) {
    descriptor.Set(storage_field::kColumns, MirrorColumns(metadata.schema()));
  }
  table.Set(table_field::kStorage, std::move(descriptor));
}

std::string HadoopLocation(const std::string& location) {
  if (location.starts_with("s3://")) return "s3a" + location.substr(2);
  return location.starts_with('/') ? "file:" + location : location;
}

}  // namespace tarn::catalog::hive
