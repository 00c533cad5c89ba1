#include "gateway/iceberg/requests.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "gateway/http/json_text.h"

namespace tarn::gateway::rest {
namespace {

constexpr char kUnitSeparator = '\x1f';

[[noreturn]] void FailOnField(std::string_view field, std::string_view expected) {
  Fail(ErrorCode::kInvalidArgument, "The field '{}' must be {}.", field, expected);
}

}  // namespace

std::string PathName(const HttpRequest& request, const std::string& segment) {
  return PercentDecode(request.segments.at(segment), Plus::kSpace);
}

service::Namespace SplitNamespace(std::string_view text) {
  service::Namespace levels(1);
  for (const char c : text) {
    if (c == kUnitSeparator) {
      levels.emplace_back();
    } else {
      levels.back() += c;
    }
  }
  return levels;
}

service::Namespace PathNamespace(const HttpRequest& request) {
  return SplitNamespace(PathName(request, "namespace"));
}

service::Identifier PathIdentifier(const HttpRequest& request, service::Relation relation) {
  return {PathNamespace(request),
          PathName(request, relation == service::Relation::kView ? "view" : "table")};
}

bool FlagParameter(const HttpRequest& request, std::string_view name) {
  // PyIceberg writes "True".
  const std::string value = AsciiLower(request.parameter(name).value_or("false"));
  if (value != "true" && value != "false") {
    Fail(ErrorCode::kInvalidArgument, "The parameter '{}' must be true or false.", name);
  }
  return value == "true";
}

Json ReadBody(const HttpRequest& request) {
  Json body = ParseJson(request.body);
  if (!body.is_object()) Fail(ErrorCode::kInvalidArgument, "The body must be a JSON object.");
  return body;
}

const Json* FindField(const Json& object, std::string_view field) {
  const auto found = object.find(field);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const Json& ObjectField(const Json& object, std::string_view field) {
  const Json* value = FindField(object, field);
  if (value == nullptr || !value->is_object()) FailOnField(field, "an object");
  return *value;
}

const Json& ListField(const Json& object, std::string_view field) {
  const Json* value = FindField(object, field);
  if (value == nullptr || !value->is_array()) FailOnField(field, "a list");
  return *value;
}

std::string TextField(const Json& object, std::string_view field) {
  std::string text = OptionalText(object, field);
  if (text.empty()) FailOnField(field, "a string that is not empty");
  return text;
}

service::Namespace NamespaceField(const Json& object) {
  service::Namespace levels = OptionalTexts(object, "namespace");
  if (levels.empty()) FailOnField("namespace", "a list of at least one string");
  return levels;
}

service::Identifier IdentifierField(const Json& object, std::string_view field) {
  const Json& identifier = ObjectField(object, field);
  return {NamespaceField(identifier), TextField(identifier, "name")};
}

service::Identifier NewIdentifier(const HttpRequest& request, const Json& body) {
  return {PathNamespace(request), TextField(body, "name")};
}

void CheckIdentifier(const Json& body, const service::Identifier& id) {
  if (FindField(body, "identifier") == nullptr) return;
  const service::Identifier named = IdentifierField(body, "identifier");
  if (!SameName(named.name, id.name) || !std::ranges::equal(named.parent, id.parent, SameName)) {
    Fail(ErrorCode::kInvalidArgument, "The path names {}, but the body names {}.", Dotted(id),
         Dotted(named));
  }
}

std::string OptionalText(const Json& object, std::string_view field) {
  const Json* value = FindField(object, field);
  if (value == nullptr) return {};
  if (!value->is_string()) FailOnField(field, "a string");
  return value->get<std::string>();
}

bool OptionalFlag(const Json& object, std::string_view field) {
  const Json* value = FindField(object, field);
  if (value == nullptr) return false;
  if (!value->is_boolean()) FailOnField(field, "true or false");
  return value->get<bool>();
}

std::vector<std::string> OptionalTexts(const Json& object, std::string_view field) {
  const Json* value = FindField(object, field);
  if (value == nullptr) return {};
  if (!value->is_array() || !HoldsOnlyText(*value)) FailOnField(field, "a list of strings");
  return value->get<std::vector<std::string>>();
}

iceberg::Properties OptionalProperties(const Json& object, std::string_view field) {
  const Json* value = FindField(object, field);
  if (value == nullptr) return {};
  if (!value->is_object() || !HoldsOnlyText(*value)) FailOnField(field, "an object of strings");
  return value->get<iceberg::Properties>();
}

}  // namespace tarn::gateway::rest
