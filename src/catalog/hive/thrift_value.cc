#include "catalog/hive/thrift_value.h"

#include <algorithm>

namespace tarn::catalog::hive {

ThriftValue ThriftValue::Number(ThriftType type, int64_t number) {
  return {.type = type, .number = number};
}

ThriftValue ThriftValue::Text(std::string text) {
  return {.type = ThriftType::kString, .text = std::move(text)};
}

ThriftValue ThriftValue::Struct(Fields fields) {
  ThriftValue value{.type = ThriftType::kStruct};
  for (const auto& [field, item] : fields) value.Set(field, item);
  return value;
}

ThriftValue ThriftValue::List(ThriftType item_type, std::vector<ThriftValue> items) {
  return {.type = ThriftType::kList, .item_type = item_type, .items = std::move(items)};
}

ThriftValue ThriftValue::TextList(const std::vector<std::string>& texts) {
  ThriftValue list = List(ThriftType::kString, {});
  for (const std::string& item : texts) list.items.push_back(Text(item));
  return list;
}

ThriftValue ThriftValue::TextMap(const iceberg::Properties& entries) {
  ThriftValue map{
      .type = ThriftType::kMap, .key_type = ThriftType::kString, .item_type = ThriftType::kString};
  for (const auto& [key, value] : entries) {
    map.items.push_back(Text(key));
    map.items.push_back(Text(value));
  }
  return map;
}

const ThriftValue& ThriftValue::operator[](int16_t field) const {
  static const ThriftValue kNothing;
  if (type != ThriftType::kStruct) return kNothing;
  const auto found = std::ranges::find(items, field, &ThriftValue::id);
  return found == items.end() ? kNothing : *found;
}

void ThriftValue::Set(int16_t field, ThriftValue value) {
  value.id = field;
  const auto found = std::ranges::find(items, field, &ThriftValue::id);
  if (found == items.end()) {
    items.push_back(std::move(value));
  } else {
    *found = std::move(value);
  }
}

std::vector<std::string> ThriftValue::ToTextList() const {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const ThriftValue& item : items) texts.push_back(item.text);
  return texts;
}

iceberg::Properties ThriftValue::ToTextMap() const {
  iceberg::Properties entries;
  for (size_t i = 0; i + 1 < items.size(); i += 2) entries[items[i].text] = items[i + 1].text;
  return entries;
}

}  // namespace tarn::catalog::hive
