#include "catalog/hive/plain_table.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.h"
#include "catalog/hive/api.h"
#include "catalog/hive/column_types.h"
#include "catalog/hive/file_formats.h"

namespace tarn::catalog::hive {
namespace {

using Columns = std::vector<iceberg::Field>;

constexpr std::string_view kHiveNullPartition = "__HIVE_DEFAULT_PARTITION__";
constexpr size_t kPartitionsPerCall = 300;

/// Empty if it is not set.
std::string TableParameter(const iceberg::Properties& parameters, std::string_view key) {
  const auto found = parameters.find(key);
  return found == parameters.end() ? "" : found->second;
}

/// The values of the parameters `prefix`0, `prefix`1 and so on.
std::vector<std::string> NumberedParameters(const iceberg::Properties& parameters,
                                            const std::string& prefix) {
  std::vector<std::string> values;
  while (true) {
    const auto found = parameters.find(prefix + std::to_string(values.size()));
    if (found == parameters.end()) return values;
    values.push_back(found->second);
  }
}

Error CannotRead(std::string_view table, std::string_view reason) {
  return {ErrorCode::kNotSupported, fmt::format("Tarn cannot read {}: {}.", table, reason)};
}

void CheckIsPlain(const ThriftValue& table, const iceberg::Properties& parameters) {
  const std::string& type = table[table_field::kType].text;
  if (type.ends_with("_VIEW")) Fail(ErrorCode::kNotSupported, "it is a Hive view");
  if (type == "INDEX_TABLE") Fail(ErrorCode::kNotSupported, "it is a Hive index");
  for (const auto& [key, value] : parameters) {
    if (AsciiLower(key) == "transactional" && AsciiLower(value) == "true") {
      Fail(ErrorCode::kNotSupported, "it is a transactional (ACID) Hive table");
    }
  }
  for (const char* key : {"storage_handler", "table_type"}) {
    if (const std::string value = TableParameter(parameters, key); !value.empty()) {
      Fail(ErrorCode::kNotSupported, "its {} is {}", key, value);
    }
  }
}

Columns HiveColumns(const ThriftValue& list, bool as_text) {
  Columns columns;
  for (const ThriftValue& column : list.items) {
    columns.push_back(ParseHiveColumn(column[column_field::kName].text,
                                      as_text ? "string" : column[column_field::kType].text));
    columns.back().doc = column[column_field::kComment].text;
  }
  return columns;
}

/// Empty unless Spark made the table.
std::string SparkSchemaOf(const iceberg::Properties& parameters) {
  return TableParameter(parameters, "spark.sql.sources.schema") +
         Join(NumberedParameters(parameters, "spark.sql.sources.schema.part."), "");
}

/// Hive writes these with further delimiters, and in base64.
void CheckFitsText(const FileFolder& folder, const Columns& columns) {
  if (folder.format != FileFormat::kCsv) return;
  for (const iceberg::Field& column : columns) {
    if (column.type.is_nested() || column.type.kind == iceberg::TypeKind::kBinary) {
      Fail(ErrorCode::kNotSupported, "its column {} has the type {} in delimited text", column.name,
           HiveTypeName(column.type));
    }
  }
}

/// Asks the metastore for a table's partitions.
struct PartitionLister {
  std::vector<FilePartition> operator()() const {
    const ThriftValue all = ThriftValue::Number(ThriftType::kI16, -1);
    const std::vector<std::string> names =
        service->Ask("get_partition_names", {{1, database}, {2, table}, {3, all}})
            .Result()
            .ToTextList();
    std::vector<FilePartition> partitions;
    for (auto next = names.begin(); next != names.end();) {
      const auto first = next;
      next += std::min<ptrdiff_t>(kPartitionsPerCall, names.end() - next);
      const ThriftValue batch = ThriftValue::TextList({first, next});
      const ThriftValue found =
          service->Ask("get_partitions_by_names", {{1, database}, {2, table}, {3, batch}}).Result();
      if (std::ssize(found.items) != next - first) {
        Fail(ErrorCode::kConflict,
             "The partitions of {} changed while they were listed. Run the statement again.", name);
      }
      for (const ThriftValue& partition : found.items) partitions.push_back(Describe(partition));
    }
    return partitions;
  }

  FilePartition Describe(const ThriftValue& partition) const {
    const ThriftValue& descriptor = partition[partition_field::kStorage];
    FilePartition described;
    FileFolder& folder = described;
    try {
      folder = data_source ? *data_source : SerdeFolder(descriptor, parameters);
      CheckFitsText(folder, data_columns);
    } catch (const Error& error) {
      // Which one is not said: its values may be masked.
      throw CannotRead("a partition of " + name, error.what());
    }
    folder.location = descriptor[storage_field::kLocation].text;
    for (const std::string& value : partition[partition_field::kValues].ToTextList()) {
      described.values.push_back(value == kHiveNullPartition ? std::nullopt : std::optional(value));
    }
    if (folder.location.empty() || described.values.size() != key_count) {
      throw CannotRead("a partition of " + name, "it lacks a location or a value");
    }
    return described;
  }

  std::shared_ptr<Service> service;
  std::string name;
  ThriftValue database;
  ThriftValue table;
  iceberg::Properties parameters;
  Columns data_columns;
  size_t key_count = 0;
  /// If set, the format of all partitions: Spark heeds only their locations.
  std::optional<FileFolder> data_source;
};

FileTable DescribeDataSource(const ThriftValue& table, const iceberg::Properties& parameters,
                             const std::string& provider, Columns& columns) {
  FileTable files{DataSourceFolder(table[table_field::kStorage], provider)};
  columns = ParseSparkSchema(SparkSchemaOf(parameters));
  for (const std::string& key :
       NumberedParameters(parameters, "spark.sql.sources.schema.partCol.")) {
    const auto found = std::ranges::find(columns, key, &iceberg::Field::name);
    if (found == columns.end()) {
      Fail(ErrorCode::kNotSupported, "its schema lacks the partition column {}", key);
    }
    std::rotate(found, found + 1, columns.end());
    ++files.partition_columns;
  }
  return files;
}

FileTable DescribeSerdeTable(const ThriftValue& table, const iceberg::Properties& parameters,
                             Columns& columns) {
  const ThriftValue& descriptor = table[table_field::kStorage];
  FileTable files{SerdeFolder(descriptor, parameters)};
  columns = HiveColumns(descriptor[storage_field::kColumns], ReadsOnlyText(descriptor));
  const Columns keys = HiveColumns(table[table_field::kPartitionKeys], false);
  columns.insert(columns.end(), keys.begin(), keys.end());
  files.partition_columns = keys.size();

  // Spark's copy knows the case of names, and that its timestamps are instants. It goes stale if
  // Hive alters the table.
  const std::string schema = SparkSchemaOf(parameters);
  if (schema.empty()) return files;
  for (const iceberg::Field& twin : ParseSparkSchema(schema)) {
    for (iceberg::Field& column : columns) {
      if (SameName(column.name, twin.name) &&
          SameName(HiveTypeName(column.type), HiveTypeName(twin.type))) {
        column.name = twin.name;
        column.type = twin.type;
      }
    }
  }
  return files;
}

}  // namespace

void DescribePlainTable(const std::shared_ptr<Service>& service, const ThriftValue& table,
                        OutsideEntry& entry) {
  const std::string name = fmt::format("{}.{}.{}", service->catalog(), entry.database, entry.name);
  const iceberg::Properties parameters = table[table_field::kParameters].ToTextMap();
  const std::string provider = TableParameter(parameters, "spark.sql.sources.provider");
  const bool is_data_source = !provider.empty() && AsciiLower(provider) != "hive";
  try {
    CheckIsPlain(table, parameters);
    Columns columns;
    FileTable files = is_data_source ? DescribeDataSource(table, parameters, provider, columns)
                                     : DescribeSerdeTable(table, parameters, columns);
    if (files.location.empty() || columns.size() <= files.partition_columns) {
      Fail(ErrorCode::kNotSupported, "the metastore has no location or no columns for it");
    }
    Columns data_columns = columns;
    data_columns.resize(columns.size() - files.partition_columns);
    CheckFitsText(files, data_columns);

    // Else Spark finds them in the table's folder.
    const bool lists_partitions =
        !is_data_source || TableParameter(parameters, "spark.sql.partitionProvider") == "catalog";
    if (files.partition_columns > 0 && lists_partitions) {
      files.list_partitions =
          PartitionLister{service,
                          name,
                          table[table_field::kDatabase],
                          table[table_field::kName],
                          parameters,
                          std::move(data_columns),
                          files.partition_columns,
                          is_data_source ? std::optional<FileFolder>(files) : std::nullopt};
    }
    entry.files = std::move(files);
    entry.columns = std::move(columns);
    // The others hold statistics and copies of the schema, which policies could not hide.
    if (const std::string comment = TableParameter(parameters, "comment"); !comment.empty()) {
      entry.properties["comment"] = comment;
    }
  } catch (const Error& error) {
    entry.refusal = CannotRead(name, error.what());
  }
}

}  // namespace tarn::catalog::hive
