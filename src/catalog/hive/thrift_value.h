#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "iceberg/metadata/properties.h"

namespace tarn::catalog::hive {

/// Numbered as on the wire.
enum class ThriftType : uint8_t {
  kAbsent = 0,
  kBool = 2,
  kByte = 3,
  kDouble = 4,
  kI16 = 6,
  kI32 = 8,
  kI64 = 10,
  kString = 11,
  kStruct = 12,
  kMap = 13,
  kSet = 14,
  kList = 15,
};

/// Any Thrift value, held without its schema. So a struct that is read, changed and sent back keeps
/// the fields that only a newer metastore knows.
struct ThriftValue {
  using Fields = std::initializer_list<std::pair<int16_t, ThriftValue>>;

  static ThriftValue Number(ThriftType type, int64_t number);
  static ThriftValue Text(std::string text);
  static ThriftValue Struct(Fields fields);
  static ThriftValue List(ThriftType item_type, std::vector<ThriftValue> items);
  static ThriftValue TextList(const std::vector<std::string>& texts);
  static ThriftValue TextMap(const iceberg::Properties& entries);

  explicit operator bool() const { return type != ThriftType::kAbsent; }
  /// A struct's field. One that it lacks is absent, and reads as zero or as empty.
  const ThriftValue& operator[](int16_t field) const;
  void Set(int16_t field, ThriftValue value);

  std::vector<std::string> ToTextList() const;
  iceberg::Properties ToTextMap() const;

  ThriftType type = ThriftType::kAbsent;
  /// Of a map.
  ThriftType key_type = ThriftType::kAbsent;
  /// Of a list's or a set's items, or a map's values.
  ThriftType item_type = ThriftType::kAbsent;
  /// Its id, if it is a field of a struct.
  int16_t id = 0;
  /// A boolean, an integer, or the bits of a double.
  int64_t number = 0;
  std::string text;
  /// A struct's fields, a list's or a set's items, or a map's keys and values in turn.
  std::vector<ThriftValue> items;
};

}  // namespace tarn::catalog::hive
