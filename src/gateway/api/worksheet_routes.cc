#include <nlohmann/json.hpp>

#include <utility>

#include "base/field_error.h"
#include "base/text.h"
#include "gateway/api/json.h"
#include "gateway/api/name_paging.h"
#include "gateway/http/authentication.h"
#include "gateway/routes.h"
#include "service/worksheets/worksheets.h"
#include "sql/dialect.h"

namespace tarn::gateway {
namespace {

using api::Json;

Json WorksheetSummary(const metastore::Worksheet& sheet) {
  return {{"id", sheet.id},
          {"name", sheet.name},
          {"folder", sheet.folder},
          {"domain", sheet.domain.empty() ? Json() : Json(sheet.domain)},
          {"owner", sheet.owner.empty() ? Json() : Json(sheet.owner)},
          {"shared", sheet.shared},
          {"dialect", sheet.dialect},
          {"version", sheet.version},
          {"updated", api::TimeText(sheet.updated)},
          {"updatedBy", sheet.updated_by}};
}

HttpResponse WorksheetReply(const metastore::Worksheet& sheet, int status = 200) {
  Json object = WorksheetSummary(sheet);
  object["sql"] = sheet.sql;
  object["catalog"] = sheet.catalog;
  object["database"] = sheet.database;
  object["view"] = sheet.view;
  return api::Reply(object, status);
}

/// It takes all that is shown, so that a reply can be sent back.
Json ReadWorksheetBody(const HttpRequest& request) {
  Json body = api::ReadObject(
      request, {"name", "folder", "domain", "shared", "sql", "dialect", "catalog", "database",
                "view", "version", "id", "owner", "updated", "updatedBy"});
  for (const char* ignored : {"id", "owner", "updated", "updatedBy"})
    api::OptionalText(body, ignored);
  api::OptionalInteger(body, "version", 1, INT64_MAX);
  return body;
}

service::WorksheetEdit ReadWorksheetEdit(const Json& body) {
  const auto dialect = api::OptionalText(body, "dialect");
  return {.name = api::OptionalText(body, "name"),
          .folder = api::OptionalText(body, "folder"),
          .sql = api::OptionalText(body, "sql"),
          .dialect =
              dialect ? InField("dialect", [&] { return &sql::FindDialect(*dialect); }) : nullptr,
          .catalog = api::OptionalText(body, "catalog"),
          .database = api::OptionalText(body, "database"),
          .view = api::OptionalText(body, "view"),
          .domain = api::OptionalText(body, "domain"),
          .shared = api::OptionalFlag(body, "shared")};
}

HttpResponse ListWorksheets(service::Worksheets& worksheets, const HttpRequest& request) {
  const api::NamePage wanted = api::ReadNamePage(request);
  const service::WorksheetPage page =
      worksheets.List(request.parameter("domain"), wanted.after, wanted.size);
  Json items = Json::array();
  for (const metastore::Worksheet& sheet : page.items) items.push_back(WorksheetSummary(sheet));
  const Json next = page.more ? Json(Hex(page.items.back().id)) : Json();
  return api::Reply({{"items", std::move(items)}, {"nextPageToken", next}});
}

HttpResponse CreateWorksheet(service::Worksheets& worksheets, const HttpRequest& request) {
  return WorksheetReply(worksheets.Create(ReadWorksheetEdit(ReadWorksheetBody(request))), 201);
}

HttpResponse GetWorksheet(service::Worksheets& worksheets, const HttpRequest& request) {
  return WorksheetReply(worksheets.Get(request.segment("id")));
}

HttpResponse UpdateWorksheet(service::Worksheets& worksheets, const HttpRequest& request) {
  const Json body = ReadWorksheetBody(request);
  const service::WorksheetEdit edit = ReadWorksheetEdit(body);
  const auto version = api::OptionalInteger(body, "version", 1, INT64_MAX);
  if (!version) {
    FailInField("version", ErrorCode::kInvalidArgument,
                "The field version is missing. Give the one that you read.");
  }
  return WorksheetReply(worksheets.Update(request.segment("id"), *version, edit));
}

HttpResponse DeleteWorksheet(service::Worksheets& worksheets, const HttpRequest& request) {
  worksheets.Delete(request.segment("id"));
  return {.status = 204};
}

}  // namespace

void AddWorksheetRoutes(Router& router, service::Platform& platform) {
  const auto add = [&](std::string method, const std::string& path, auto* handle) {
    router.Add(std::move(method), "/api/v1/worksheets" + path,
               [&platform, handle](const HttpRequest& request) {
                 service::Worksheets worksheets(platform,
                                                Authenticate(platform.identities(), request));
                 return handle(worksheets, request);
               });
  };
  add("GET", "", ListWorksheets);
  add("POST", "", CreateWorksheet);
  add("GET", "/{id}", GetWorksheet);
  add("PUT", "/{id}", UpdateWorksheet);
  add("DELETE", "/{id}", DeleteWorksheet);
}

}  // namespace tarn::gateway
