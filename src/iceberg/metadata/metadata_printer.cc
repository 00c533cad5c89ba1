// The writing half of metadata_json.h.

#include <fmt/format.h>

#include <algorithm>

#include "iceberg/json.h"
#include "iceberg/metadata/metadata_json.h"

namespace tarn::iceberg {
namespace {

template <typename T>
Json PrintEach(const std::vector<T>& list, Json (*print)(const T&)) {
  Json array = Json::array();
  for (const T& element : list) array.push_back(print(element));
  return array;
}

template <typename T>
void SetIfPresent(Json& object, const char* key, const std::optional<T>& value) {
  if (value) object[key] = *value;
}

Json PrintField(const Field& field);

Json PrintType(const Type& type) {
  if (!type.is_nested()) return TypeName(type);
  Json json;
  json["type"] = TypeName(type);
  if (type.kind == TypeKind::kStruct) {
    json["fields"] = PrintEach(type.fields, PrintField);
    return json;
  }
  for (const Field& child : type.fields) {
    json[child.name] = PrintType(child.type);
    json[child.name + "-id"] = child.id;
    if (child.name != "key") json[child.name + "-required"] = child.required;
  }
  return json;
}

Json PrintField(const Field& field) {
  Json json = ObjectOf(field.other);
  json["id"] = field.id;
  json["name"] = field.name;
  json["required"] = field.required;
  json["type"] = PrintType(field.type);
  if (!field.doc.empty()) json["doc"] = field.doc;
  if (!field.initial_default.empty()) json["initial-default"] = ParseJson(field.initial_default);
  if (!field.write_default.empty()) json["write-default"] = ParseJson(field.write_default);
  return json;
}

Json PrintSchema(const Schema& schema) {
  Json json = ObjectOf(schema.other);
  json["type"] = "struct";
  json["schema-id"] = schema.id;
  json["fields"] = PrintEach(schema.fields, PrintField);
  if (!schema.identifier_field_ids.empty()) {
    json["identifier-field-ids"] = schema.identifier_field_ids;
  }
  return json;
}

template <typename T>
void PrintSourceAndTransform(const T& field, Json& json) {
  if (field.source_ids.empty()) {
    json["source-id"] = field.source_id;
    json["transform"] = field.transform;
  } else {
    json["source-ids"] = field.source_ids;
    json["transform"] = field.transform.substr(0, field.transform.rfind('['));
  }
}

Json PrintPartitionField(const PartitionField& field) {
  Json json = ObjectOf(field.other);
  PrintSourceAndTransform(field, json);
  json["field-id"] = field.id;
  json["name"] = field.name;
  return json;
}

Json PrintSpec(const PartitionSpec& spec) {
  Json json = ObjectOf(spec.other);
  json["spec-id"] = spec.id;
  json["fields"] = PrintEach(spec.fields, PrintPartitionField);
  return json;
}

Json PrintSortField(const SortField& field) {
  Json json = ObjectOf(field.other);
  PrintSourceAndTransform(field, json);
  json["direction"] = field.descending ? "desc" : "asc";
  json["null-order"] = field.nulls_first ? "nulls-first" : "nulls-last";
  return json;
}

Json PrintSortOrder(const SortOrder& order) {
  Json json = ObjectOf(order.other);
  json["order-id"] = order.id;
  json["fields"] = PrintEach(order.fields, PrintSortField);
  return json;
}

/// Adds members to the JSON object with which a text ends. Snapshots and logs grow with each commit
/// and are printed by each, which a tree of `Json` would make several times slower.
class ObjectText {
 public:
  /// `text` ends with the opening brace, or with a member.
  explicit ObjectText(std::string& text) : text_(&text) {}

  void Add(std::string_view key, std::string_view value) {
    Key(key);
    Quote(value);
  }

  void Add(std::string_view key, int64_t value) {
    Key(key);
    const fmt::format_int digits(value);
    text_->append(digits.data(), digits.size());
  }

  template <typename Fill>
  void AddObject(std::string_view key, const Fill& fill) {
    Key(key);
    *text_ += '{';
    fill();
    *text_ += '}';
  }

  /// An array with an object for each of `list`, to which `fill` adds the members.
  template <typename T, typename Fill>
  void AddObjects(std::string_view key, const std::vector<T>& list, const Fill& fill) {
    Key(key);
    *text_ += '[';
    for (const T& element : list) {
      *text_ += &element == list.data() ? "{" : ",{";
      fill(element);
      *text_ += '}';
    }
    *text_ += ']';
  }

  void AddMembers(const Json& object) {
    for (const auto& [key, value] : object.items()) {
      Key(key);
      *text_ += DumpJson(value);
    }
  }

 private:
  void Key(std::string_view key) {
    if (text_->back() != '{') *text_ += ',';
    Quote(key);
    *text_ += ':';
  }

  void Quote(std::string_view value) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(value, is_plain)) {
      *text_ += '"';
      *text_ += value;
      *text_ += '"';
    } else {
      *text_ += DumpJson(std::string(value));
    }
  }

  std::string* text_;
};

void PrintSnapshot(const Snapshot& snapshot, int format_version, ObjectText& text) {
  text.Add("snapshot-id", Value(snapshot.id));
  if (snapshot.parent_id) text.Add("parent-snapshot-id", Value(*snapshot.parent_id));
  if (format_version > 1) text.Add("sequence-number", snapshot.sequence_number);
  text.Add("timestamp-ms", snapshot.timestamp_millis);
  if (snapshot.manifest_list.empty()) {
    Json json;
    json["manifests"] = snapshot.manifests;
    text.AddMembers(json);
  } else {
    text.Add("manifest-list", snapshot.manifest_list);
  }
  const bool has_operation = !snapshot.operation.empty();
  if (has_operation || !snapshot.summary.empty()) {
    text.AddObject("summary", [&] {
      if (has_operation) text.Add("operation", snapshot.operation);
      for (const auto& [key, value] : snapshot.summary) {
        if (!has_operation || key != "operation") text.Add(key, value);
      }
    });
  }
  if (snapshot.schema_id) text.Add("schema-id", Value(*snapshot.schema_id));
  if (snapshot.first_row_id) text.Add("first-row-id", *snapshot.first_row_id);
  if (snapshot.added_rows) text.Add("added-rows", *snapshot.added_rows);
  if (snapshot.key_id) text.Add("key-id", *snapshot.key_id);
  if (!snapshot.other.json.empty()) text.AddMembers(ObjectOf(snapshot.other));
}

/// `object` is JSON text. Gives it with the table's snapshots and logs added.
std::string WithHistory(std::string object, const TableMetadata& metadata) {
  object.pop_back();
  ObjectText text(object);
  text.AddObjects("snapshots", metadata.snapshots, [&](const Snapshot& snapshot) {
    PrintSnapshot(snapshot, metadata.format_version, text);
  });
  text.AddObjects("snapshot-log", metadata.snapshot_log, [&](const SnapshotLogEntry& entry) {
    text.Add("timestamp-ms", entry.timestamp_millis);
    text.Add("snapshot-id", Value(entry.snapshot_id));
  });
  text.AddObjects("metadata-log", metadata.metadata_log, [&](const MetadataLogEntry& entry) {
    text.Add("timestamp-ms", entry.timestamp_millis);
    text.Add("metadata-file", entry.metadata_file);
  });
  object += '}';
  return object;
}

Json PrintRef(const SnapshotRef& ref) {
  Json json = ObjectOf(ref.other);
  json["snapshot-id"] = ref.snapshot_id;
  json["type"] = ref.is_tag ? "tag" : "branch";
  SetIfPresent(json, "min-snapshots-to-keep", ref.min_snapshots_to_keep);
  SetIfPresent(json, "max-snapshot-age-ms", ref.max_snapshot_age_millis);
  SetIfPresent(json, "max-ref-age-ms", ref.max_ref_age_millis);
  return json;
}

Json PrintBlob(const BlobMetadata& blob) {
  Json json = ObjectOf(blob.other);
  json["type"] = blob.type;
  json["snapshot-id"] = blob.snapshot_id;
  json["sequence-number"] = blob.sequence_number;
  json["fields"] = blob.fields;
  if (!blob.properties.empty()) json["properties"] = blob.properties;
  return json;
}

Json PrintStatistics(const StatisticsFile& file) {
  Json json = ObjectOf(file.other);
  json["snapshot-id"] = file.snapshot_id;
  json["statistics-path"] = file.path;
  json["file-size-in-bytes"] = file.file_size_in_bytes;
  json["file-footer-size-in-bytes"] = file.footer_size_in_bytes;
  SetIfPresent(json, "key-metadata", file.key_metadata);
  json["blob-metadata"] = PrintEach(file.blobs, PrintBlob);
  return json;
}

Json PrintPartitionStatistics(const PartitionStatisticsFile& file) {
  Json json = ObjectOf(file.other);
  json["snapshot-id"] = file.snapshot_id;
  json["statistics-path"] = file.path;
  json["file-size-in-bytes"] = file.file_size_in_bytes;
  return json;
}

Json PrintEncryptionKey(const EncryptionKey& key) {
  Json json = ObjectOf(key.other);
  json["key-id"] = key.id;
  json["encrypted-key-metadata"] = key.encrypted_metadata;
  return json;
}

}  // namespace

std::string ToJson(const TableMetadata& metadata) {
  Json json = ObjectOf(metadata.other);
  json["format-version"] = metadata.format_version;
  if (!metadata.uuid.empty()) json["table-uuid"] = metadata.uuid;
  json["location"] = metadata.location;
  if (metadata.format_version == 1) {
    json["schema"] = PrintSchema(metadata.schema());
    json["partition-spec"] = PrintEach(metadata.spec().fields, PrintPartitionField);
  } else {
    json["last-sequence-number"] = metadata.last_sequence_number;
  }
  json["last-updated-ms"] = metadata.last_updated_millis;
  json["last-column-id"] = metadata.last_column_id;
  json["schemas"] = PrintEach(metadata.schemas, PrintSchema);
  json["current-schema-id"] = metadata.current_schema_id;
  json["partition-specs"] = PrintEach(metadata.specs, PrintSpec);
  json["default-spec-id"] = metadata.default_spec_id;
  json["last-partition-id"] = metadata.last_partition_id;
  json["sort-orders"] = PrintEach(metadata.sort_orders, PrintSortOrder);
  json["default-sort-order-id"] = metadata.default_sort_order_id;
  json["properties"] = metadata.properties;
  // Older readers need the key, and take -1 for none.
  json["current-snapshot-id"] = metadata.current_snapshot_id.value_or(SnapshotId{-1});
  if (metadata.format_version >= 3) {
    if (!metadata.current_snapshot_id) json["current-snapshot-id"] = nullptr;
    json["next-row-id"] = metadata.next_row_id;
  }
  if (!metadata.encryption_keys.empty()) {
    json["encryption-keys"] = PrintEach(metadata.encryption_keys, PrintEncryptionKey);
  }
  json["refs"] = Json::object();
  for (const auto& [name, ref] : metadata.refs) json["refs"][name] = PrintRef(ref);
  json["statistics"] = PrintEach(metadata.statistics, PrintStatistics);
  json["partition-statistics"] = PrintEach(metadata.partition_statistics, PrintPartitionStatistics);
  return WithHistory(DumpJson(json), metadata);
}

std::string ToJson(const Schema& schema) { return DumpJson(PrintSchema(schema)); }

std::string PartitionFieldsToJson(const PartitionSpec& spec) {
  return DumpJson(PrintEach(spec.fields, PrintPartitionField));
}

}  // namespace tarn::iceberg
