#include "iceberg/schema/name_mapping.h"

#include "iceberg/json.h"

namespace tarn::iceberg {
namespace {

void CollectNames(const Json::array_t& fields, NameMapping& mapping) {
  for (const Json& field : fields) {
    if (const auto id = GetOptional<FieldId>(field, "field-id")) {
      for (std::string& name : GetList<std::string>(field, "names")) {
        mapping[*id].push_back(std::move(name));
      }
    }
    CollectNames(Elements(field, "fields"), mapping);
  }
}

void CollectUnmapped(const Field& field, bool is_reached, const NameMapping& mapping,
                     std::set<FieldId>& unmapped) {
  is_reached = is_reached && mapping.contains(field.id);
  if (!is_reached) unmapped.insert(field.id);
  for (const Field& child : field.type.fields) {
    CollectUnmapped(child, is_reached, mapping, unmapped);
  }
}

}  // namespace

NameMapping ParseNameMapping(std::string_view json) {
  try {
    const Json fields = ParseJson(json);
    if (!fields.is_array()) Fail(ErrorCode::kCorruptFile, "It is not a JSON array.");
    NameMapping mapping;
    CollectNames(fields.get_ref<const Json::array_t&>(), mapping);
    return mapping;
  } catch (const Error& error) {
    Fail(error.code(), "The table property {} is damaged. {}", kNameMappingProperty, error.what());
  }
}

std::optional<NameMapping> FindNameMapping(const Properties& properties) {
  const auto property = properties.find(std::string(kNameMappingProperty));
  if (property == properties.end()) return std::nullopt;
  return ParseNameMapping(property->second);
}

std::set<FieldId> UnmappedFields(const Properties& properties, const Schema& schema) {
  std::set<FieldId> unmapped;
  if (const std::optional<NameMapping> mapping = FindNameMapping(properties)) {
    for (const Field& field : schema.fields) CollectUnmapped(field, true, *mapping, unmapped);
  }
  return unmapped;
}

}  // namespace tarn::iceberg
