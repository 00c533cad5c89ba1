#pragma once

// Strict access to JSON that came from a file. Whatever is missing or of the wrong type throws
// kCorruptFile. For this layer and the client of its REST protocol.

#include <nlohmann/json.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/error.h"
#include "iceberg/other_members.h"

namespace tarn::iceberg {

using Json = nlohmann::json;

Json ParseJson(std::string_view text);

/// Throws kInvalidArgument if a string is not UTF-8.
std::string DumpJson(const Json& json);

/// Null if the member is absent or JSON's null.
const Json* FindMember(const Json& object, std::string_view key);
const Json& Member(const Json& object, std::string_view key);

/// The elements of an array, or none if the member is absent.
const Json::array_t& Elements(const Json& object, std::string_view key);

OtherMembers MembersExcept(const Json& object, std::initializer_list<std::string_view> known);

/// An object of these members, to which the known ones can be added.
Json ObjectOf(const OtherMembers& members);

/// `value` as a bool, a string, an integer or an id. `key` is for the message.
template <typename T>
T As(const Json& value, std::string_view key) {
  if constexpr (std::is_enum_v<T>) {
    return T{As<std::underlying_type_t<T>>(value, key)};
  } else {
    bool fits = false;
    if constexpr (std::is_same_v<T, bool>) {
      fits = value.is_boolean();
    } else if constexpr (std::is_same_v<T, std::string>) {
      fits = value.is_string();
    } else if (value.is_number_unsigned()) {
      fits = std::in_range<T>(value.get<uint64_t>());
    } else {
      fits = value.is_number_integer() && std::in_range<T>(value.get<int64_t>());
    }
    if (!fits) Fail(ErrorCode::kCorruptFile, "'{}' has an impossible value.", key);
    return value.get<T>();
  }
}

template <typename T>
T Get(const Json& object, std::string_view key) {
  return As<T>(Member(object, key), key);
}

template <typename T>
std::optional<T> GetOptional(const Json& object, std::string_view key) {
  const Json* value = FindMember(object, key);
  return value != nullptr ? std::optional(As<T>(*value, key)) : std::nullopt;
}

/// Empty if the member is absent.
template <typename T>
std::vector<T> GetList(const Json& object, std::string_view key) {
  std::vector<T> list;
  for (const Json& element : Elements(object, key)) list.push_back(As<T>(element, key));
  return list;
}

}  // namespace tarn::iceberg
