#pragma once

// JSON as it crosses the wire, for every protocol.

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace tarn::gateway {

/// Fails with `kInvalidArgument`, without quoting it, unless `text` is one JSON value within the
/// bounds on depth and on the number of values, with no key twice in an object. After this, any
/// parser can take it, and the result can be walked by recursion.
void CheckJson(std::string_view text);

/// Checks as `CheckJson` does.
nlohmann::ordered_json ParseJson(std::string_view text);

/// Whether every element of an array, or value of an object, is a string.
bool HoldsOnlyText(const nlohmann::ordered_json& container);

/// Bytes that are not UTF-8 become U+FFFD.
std::string PrintJson(const nlohmann::ordered_json& value);

}  // namespace tarn::gateway
