#include "iceberg/evolution/mapping_update.h"

#include <algorithm>

#include "base/text.h"
#include "iceberg/json.h"
#include "iceberg/schema/name_mapping.h"

namespace tarn::iceberg {
namespace {

bool IsMapped(const Json& entries, std::string_view name) {
  return std::ranges::any_of(entries, [&](const Json& entry) {
    return std::ranges::any_of(GetList<std::string>(entry, "names"),
                               [&](const std::string& mapped) { return SameName(mapped, name); });
  });
}

Json* FindEntry(Json& entries, FieldId id) {
  for (Json& entry : entries) {
    if (GetOptional<FieldId>(entry, "field-id") == id) return &entry;
  }
  return nullptr;
}

void Update(Json& entries, const std::vector<Field>& fields, const Schema& from) {
  for (const Field& field : fields) {
    const Field* old = FindField(from, field.id);
    Json* entry = FindEntry(entries, field.id);
    if (entry == nullptr) {
      if (old != nullptr) continue;  // It was left out on purpose.
      entries.push_back({{"field-id", Value(field.id)}, {"names", Json::array()}});
      entry = &entries.back();
    }
    if ((old == nullptr || old->name != field.name) && !IsMapped(entries, field.name)) {
      (*entry)["names"].push_back(field.name);
    }
    Json children = Elements(*entry, "fields");
    Update(children, field.type.fields, from);
    if (!children.empty()) (*entry)["fields"] = std::move(children);
  }
}

void MapNames(Json& entries, const std::vector<StoredName>& columns, const Schema& schema) {
  for (const StoredName& column : columns) {
    bool is_mapped = false;
    for (const Json& entry : entries) {
      if (std::ranges::count(GetList<std::string>(entry, "names"), column.name) == 0) continue;
      const std::optional<FieldId> id = GetOptional<FieldId>(entry, "field-id");
      is_mapped = true;
      if (id == column.id || (!column.id && FindField(schema, *id) == nullptr)) continue;
      Fail(ErrorCode::kInvalidArgument,
           "In this table's files, the name {} stands for a column that has since been renamed or "
           "dropped. Use COPY INTO, which copies the rows.",
           column.name);
    }
    if (!column.id) continue;
    Json* entry = FindEntry(entries, *column.id);
    if (entry == nullptr) entry = &entries.emplace_back(Json{{"field-id", Value(*column.id)}});
    if (!is_mapped) (*entry)["names"].push_back(column.name);
    Json children = Elements(*entry, "fields");
    MapNames(children, column.children, schema);
    if (!children.empty()) (*entry)["fields"] = std::move(children);
  }
}

}  // namespace

void UpdateNameMapping(Properties& properties, const Schema& from, const Schema& to) {
  const auto property = properties.find(kNameMappingProperty);
  if (property == properties.end()) return;
  ParseNameMapping(property->second);  // Vouches for its shape.
  const Json before = ParseJson(property->second);
  Json entries = before;
  Update(entries, to.fields, from);
  if (entries != before) property->second = DumpJson(entries);
}

void MapStoredNames(Properties& properties, const Schema& schema,
                    const std::vector<StoredName>& columns) {
  const auto [property, is_new] = properties.try_emplace(std::string(kNameMappingProperty), "[]");
  ParseNameMapping(property->second);  // Vouches for its shape.
  Json entries = ParseJson(property->second);
  if (is_new) Update(entries, schema.fields, {});
  MapNames(entries, columns, schema);
  property->second = DumpJson(entries);
}

}  // namespace tarn::iceberg
