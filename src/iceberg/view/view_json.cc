#include "iceberg/view/view_json.h"

#include <algorithm>
#include <limits>

#include "base/text.h"
#include "iceberg/json.h"
#include "iceberg/metadata/metadata_json.h"
#include "iceberg/metadata/shared_parsers.h"

namespace tarn::iceberg {
namespace {

ViewLogEntry ParseLogEntry(const Json& json) {
  return {Get<int64_t>(json, "timestamp-ms"), Get<ViewVersionId>(json, "version-id")};
}

/// A replacement needs the next id.
template <typename T>
void CheckIds(const std::vector<T>& list, std::string_view noun) {
  for (const T& item : list) {
    if (Value(item.id) == std::numeric_limits<int32_t>::max() ||
        std::ranges::count(list, item.id, &T::id) > 1) {
      Fail(ErrorCode::kCorruptFile, "The {} id {} is repeated or too high.", noun, Value(item.id));
    }
  }
}

void CheckVersions(const ViewMetadata& view) {
  CheckIds(view.schemas, "schema");
  CheckIds(view.versions, "version");
  if (std::ranges::count(view.versions, view.current_version_id, &ViewVersion::id) == 0) {
    Fail(ErrorCode::kCorruptFile, "Its current version is missing.");
  }
  if (std::ranges::count(view.schemas, view.version().schema_id, &Schema::id) == 0 ||
      view.schema().fields.empty()) {
    Fail(ErrorCode::kCorruptFile, "The schema of its current version is missing or empty.");
  }
}

Json PrintVersion(const ViewVersion& version) {
  Json json = ObjectOf(version.other);
  json["version-id"] = version.id;
  json["schema-id"] = version.schema_id;
  json["timestamp-ms"] = version.timestamp_millis;
  json["summary"] = version.summary;
  if (version.query.default_catalog) json["default-catalog"] = *version.query.default_catalog;
  json["default-namespace"] = version.query.default_namespace;
  Json& representations = json["representations"] = Json::array();
  for (const SqlRepresentation& representation : version.query.representations) {
    Json& printed = representations.emplace_back(ObjectOf(representation.other));
    printed["type"] = "sql";
    printed["sql"] = representation.sql;
    printed["dialect"] = representation.dialect;
  }
  for (const std::string& other : version.query.other_representations) {
    representations.push_back(ParseJson(other));
  }
  return json;
}

}  // namespace

ViewVersion ParseViewVersion(const Json& json) {
  Member(json, "representations");
  Member(json, "default-namespace");
  ViewVersion version{
      .id = Get<ViewVersionId>(json, "version-id"),
      .schema_id = Get<SchemaId>(json, "schema-id"),
      .timestamp_millis = Get<int64_t>(json, "timestamp-ms"),
      .summary = ParseProperties(json, "summary"),
      .query = {.default_catalog = GetOptional<std::string>(json, "default-catalog"),
                .default_namespace = GetList<std::string>(json, "default-namespace")},
      .other = MembersExcept(json, {"version-id", "schema-id", "timestamp-ms", "summary",
                                    "default-catalog", "default-namespace", "representations"})};
  for (const Json& representation : Elements(json, "representations")) {
    if (AsciiLower(Get<std::string>(representation, "type")) != "sql") {
      version.query.other_representations.push_back(DumpJson(representation));
      continue;
    }
    version.query.representations.push_back(
        {Get<std::string>(representation, "sql"), Get<std::string>(representation, "dialect"),
         MembersExcept(representation, {"type", "sql", "dialect"})});
  }
  return version;
}

ViewMetadata ParseViewMetadata(std::string_view text) {
  const Json json = ParseMetadataFile(text);
  const auto uuid = Get<std::string>(json, "view-uuid");
  if (const int version = Get<int>(json, "format-version"); version != kViewFormatVersion) {
    Fail(ErrorCode::kNotSupported, "View format version {} is not supported.", version);
  }
  ViewMetadata view{.uuid = uuid,
                    .location = Get<std::string>(json, "location"),
                    .schemas = ParseEach(json, "schemas", ParseSchema),
                    .current_version_id = Get<ViewVersionId>(json, "current-version-id"),
                    .versions = ParseEach(json, "versions", ParseViewVersion),
                    .version_log = ParseEach(json, "version-log", ParseLogEntry),
                    .properties = ParseProperties(json, "properties"),
                    .other = MembersExcept(
                        json, {"view-uuid", "format-version", "location", "schemas",
                               "current-version-id", "versions", "version-log", "properties"})};
  CheckVersions(view);
  return view;
}

std::string ToJson(const ViewMetadata& view) {
  Json json = ObjectOf(view.other);
  json["view-uuid"] = view.uuid;
  json["format-version"] = kViewFormatVersion;
  json["location"] = view.location;
  json["current-version-id"] = view.current_version_id;
  json["properties"] = view.properties;
  for (const Schema& schema : view.schemas) json["schemas"].push_back(ParseJson(ToJson(schema)));
  for (const ViewVersion& version : view.versions)
    json["versions"].push_back(PrintVersion(version));
  Json& log = json["version-log"] = Json::array();
  for (const ViewLogEntry& entry : view.version_log) {
    Json& printed = log.emplace_back();
    printed["timestamp-ms"] = entry.timestamp_millis;
    printed["version-id"] = entry.version_id;
  }
  return DumpJson(json);
}

}  // namespace tarn::iceberg
