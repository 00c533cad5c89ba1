#include "gateway/api/json.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/calendar.h"
#include "base/field_error.h"
#include "base/text.h"
#include "gateway/http/json_text.h"
#include "gateway/http/status.h"

namespace tarn::gateway::api {
namespace {

/// Parsed JSON takes many times the memory of its text.
constexpr size_t kMaxAnonymousBytes = 64 << 10;
constexpr size_t kMaxQuotedName = 64;

const Json* Find(const Json& object, std::string_view field) {
  const auto found = object.find(field);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

[[noreturn]] void FailOnInteger(std::string_view name, int64_t least, int64_t most) {
  FailInField(name, ErrorCode::kInvalidArgument, "\"{}\" must be a whole number from {} to {}.",
              name, least, most);
}

}  // namespace

Json ReadObject(const HttpRequest& request, std::initializer_list<std::string_view> known) {
  if (request.body.empty()) return Json::object();
  if (request.user.empty() && request.body.size() > kMaxAnonymousBytes) {
    Fail(ErrorCode::kInvalidArgument, "Before signing in, a body may have at most {} bytes.",
         kMaxAnonymousBytes);
  }
  Json object = ParseJson(request.body);
  CheckFields(object, known);
  return object;
}

void CheckFields(const Json& object, std::initializer_list<std::string_view> known) {
  if (!object.is_object()) Fail(ErrorCode::kInvalidArgument, "A JSON object is expected.");
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::find(known, name) != known.end()) continue;
    const std::vector<std::string> names(known.begin(), known.end());
    const std::string shown = name.substr(0, kMaxQuotedName);
    std::string advice = DidYouMean(shown, names);
    if (advice.empty() && !names.empty()) advice = " The fields are " + Join(names, ", ") + ".";
    Fail(ErrorCode::kInvalidArgument, "There is no field \"{}\".{}", shown, advice);
  }
}

std::string RequiredText(const Json& object, std::string_view field) {
  auto text = OptionalText(object, field);
  if (!text) FailInField(field, ErrorCode::kInvalidArgument, "The field \"{}\" is missing.", field);
  return std::move(*text);
}

std::optional<std::string> OptionalText(const Json& object, std::string_view field) {
  const Json* value = Find(object, field);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string())
    FailInField(field, ErrorCode::kInvalidArgument, "\"{}\" must be a string.", field);
  auto text = value->get<std::string>();
  if (text.find('\0') != std::string::npos) {
    FailInField(field, ErrorCode::kInvalidArgument, "\"{}\" must not have a NUL character.", field);
  }
  return text;
}

std::optional<int64_t> OptionalInteger(const Json& object, std::string_view field, int64_t least,
                                       int64_t most) {
  const Json* value = Find(object, field);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number_integer()) FailOnInteger(field, least, most);
  const auto number = value->get<int64_t>();
  if ((value->is_number_unsigned() && number < 0) || number < least || number > most) {
    FailOnInteger(field, least, most);
  }
  return number;
}

std::optional<bool> OptionalFlag(const Json& object, std::string_view field) {
  const Json* value = Find(object, field);
  if (value == nullptr) return std::nullopt;
  if (!value->is_boolean()) {
    FailInField(field, ErrorCode::kInvalidArgument, "\"{}\" must be true or false.", field);
  }
  return value->get<bool>();
}

std::optional<int64_t> IntegerParameter(const HttpRequest& request, std::string_view name,
                                        int64_t least, int64_t most) {
  const auto text = request.parameter(name);
  if (!text) return std::nullopt;
  int64_t number = 0;
  const auto [end, failure] = std::from_chars(text->begin(), text->end(), number);
  if (failure != std::errc() || end != text->end() || number < least || number > most) {
    FailOnInteger(name, least, most);
  }
  return number;
}

HttpResponse Reply(const Json& body, int status) {
  return {.status = status, .body = PrintJson(body)};
}

std::string TimeText(int64_t micros) {
  std::string text = FormatTimestamp(micros);
  text[text.find(' ')] = 'T';
  return text.replace(text.size() - 3, 3, "Z");
}

Json ErrorObject(const Error& error) {
  Json object = {{"code", ErrorCodeName(error.code())}, {"message", error.what()}};
  if (const auto position = error.position()) object["offset"] = position->offset;
  return object;
}

HttpResponse WriteError(const HttpRequest& request, const Error& error, int status) {
  Json object = ErrorObject(error);
  object["requestId"] = request.id;
  if (const std::string_view field = FieldOfError(error); !field.empty()) object["field"] = field;
  return Reply({{"error", std::move(object)}}, status != 0 ? status : StatusOf(error.code()));
}

}  // namespace tarn::gateway::api
