#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "gateway/api/json.h"
#include "gateway/api/name_paging.h"
#include "gateway/http/authentication.h"
#include "gateway/http/json_text.h"
#include "gateway/routes.h"
#include "service/resources/resources.h"

namespace tarn::gateway {
namespace {

using api::Json;

struct Call {
  service::Resources resources;
  access::Principal caller;
  const HttpRequest& request;
};

bool WantsYaml(const HttpRequest& request) {
  const std::string_view format = request.parameter("format").value_or("json");
  if (format == "json" || format == "yaml") return format == "yaml";
  Fail(ErrorCode::kInvalidArgument, "The parameter format must be json or yaml.");
}

HttpResponse YamlReply(std::string text) {
  return {.content_type = "application/yaml", .body = std::move(text)};
}

/// The service would read YAML too, and so take some malformed JSON to mean something. Printing it
/// anew leaves none of the JSON that a YAML parser reads differently.
std::string DocumentText(const HttpRequest& request) {
  const Json body = ParseJson(request.body);
  if (!body.is_object()) Fail(ErrorCode::kInvalidArgument, "The body must be a JSON object.");
  return body.dump(1, ' ', /*ensure_ascii=*/true);
}

Json ChangeObject(const service::ResourceChange& change) {
  return {{"kind", change.kind},
          {"name", change.name},
          {"change", service::ChangeName(change.change)},
          {"difference", change.difference}};
}

/// Looks up the values that the client has read for `{form: ...}`. `sent` must outlive the result.
std::function<Secret(const std::string&)> SentValues(const Json& sent, const std::string& form) {
  const Json* values = sent.contains(form) && !sent[form].is_null() ? &sent[form] : nullptr;
  if (values != nullptr) {
    const auto is_text = [](const Json& value) { return value.is_string(); };
    if (!values->is_object() || !std::ranges::all_of(*values, is_text)) {
      Fail(ErrorCode::kInvalidArgument, "The field references.{} must be an object of texts.",
           form);
    }
  }
  return [values, form](const std::string& name) {
    if (values != nullptr && values->contains(name)) {
      return Secret(values->at(name).get<std::string>());
    }
    Fail(ErrorCode::kInvalidArgument,
         "The request has no value for this in references.{}. A server never reads its own "
         "variables or files.",
         form);
  };
}

HttpResponse Apply(Call& call) {
  const Json body = api::ReadObject(call.request, {"text", "origin", "dryRun", "references"});
  Json sent = body.value("references", Json());
  if (sent.is_null()) sent = Json::object();
  if (!sent.is_object())
    Fail(ErrorCode::kInvalidArgument, "The field references must be an object.");
  api::CheckFields(sent, {"env", "file"});
  const std::string origin = api::OptionalText(body, "origin").value_or("");
  const service::ApplyOptions options{
      .origin = origin.empty() ? "The text" : origin,
      .references = {.env = SentValues(sent, "env"), .file = SentValues(sent, "file")},
      .dry_run = api::OptionalFlag(body, "dryRun").value_or(false)};
  Json changes = Json::array();
  for (const service::ResourceChange& change :
       call.resources.Apply(call.caller, api::RequiredText(body, "text"), options)) {
    changes.push_back(ChangeObject(change));
  }
  return api::Reply({{"changes", changes}});
}

HttpResponse ListResources(Call& call) {
  const std::string kind = call.request.segment("kind");
  if (WantsYaml(call.request)) return YamlReply(call.resources.List(call.caller, kind).Yaml());
  const api::NamePage wanted = api::ReadNamePage(call.request);
  const service::ResourcePage page =
      call.resources.List(call.caller, kind, wanted.after, wanted.size);
  Json items = Json::array();
  for (const service::ShownResource& item : page.items) items.push_back(Json::parse(item.json));
  return api::ReplyWithPage(std::move(items), page.more);
}

HttpResponse CreateResource(Call& call) {
  const service::ShownResource shown =
      call.resources.Create(call.caller, call.request.segment("kind"), DocumentText(call.request));
  return api::Reply(Json::parse(shown.json), 201);
}

HttpResponse Get(Call& call) {
  const service::ShownResource shown =
      call.resources.Get(call.caller, call.request.segment("kind"), call.request.segment("name"));
  return WantsYaml(call.request) ? YamlReply(shown.yaml) : api::Reply(Json::parse(shown.json));
}

HttpResponse Update(Call& call) {
  const service::ShownResource shown =
      call.resources.Update(call.caller, call.request.segment("kind"), call.request.segment("name"),
                            DocumentText(call.request));
  return api::Reply(Json::parse(shown.json));
}

HttpResponse Delete(Call& call) {
  return api::Reply(ChangeObject(call.resources.Delete(call.caller, call.request.segment("kind"),
                                                       call.request.segment("name"))));
}

HttpResponse ReportReply(const storage::ConnectionReport& report) {
  constexpr std::array kOutcomes = {"passed", "failed", "skipped"};
  Json checks = Json::array();
  for (const storage::ConnectionCheck& check : report.checks) {
    checks.push_back({{"name", check.name},
                      {"outcome", kOutcomes[static_cast<size_t>(check.outcome)]},
                      {"detail", check.detail}});
  }
  return api::Reply(
      {{"passed", report.passed()}, {"checks", checks}, {"warnings", report.warnings}});
}

HttpResponse TestCatalog(Call& call) {
  api::ReadObject(call.request, {});
  return ReportReply(call.resources.TestCatalog(call.caller, call.request.segment("name")));
}

HttpResponse TestCatalogDocument(Call& call) {
  return ReportReply(call.resources.TestCatalogDocument(call.caller, DocumentText(call.request)));
}

HttpResponse TestBucketDocument(Call& call) {
  return ReportReply(call.resources.TestBucketDocument(call.caller, DocumentText(call.request)));
}

HttpResponse ImportCatalog(Call& call) {
  const Json body = api::ReadObject(call.request, {"from", "databases", "update", "dryRun"});
  catalog::ImportOptions options{.update = api::OptionalFlag(body, "update").value_or(false),
                                 .dry_run = api::OptionalFlag(body, "dryRun").value_or(false)};
  if (const auto names = body.find("databases"); names != body.end() && !names->is_null()) {
    if (!names->is_array() || names->empty() || !std::ranges::all_of(*names, &Json::is_string)) {
      Fail(ErrorCode::kInvalidArgument, "The field databases must be a list of one or more names.");
    }
    options.databases = names->get<std::vector<std::string>>();
  }
  Json tables = Json::array();
  for (const auto& [name, outcome, detail] : call.resources.ImportCatalog(
           call.caller, api::RequiredText(body, "from"), call.request.segment("name"), options)) {
    tables.push_back({{"name", name}, {"outcome", outcome}, {"detail", detail}});
  }
  return api::Reply({{"tables", tables}});
}

}  // namespace

void AddResourceRoutes(Router& router, service::Platform& platform) {
  const auto add = [&](std::string method, const std::string& path, auto* handle) {
    router.Add(std::move(method), "/api/v1" + path,
               [&platform, handle](const HttpRequest& request) {
                 Call call{service::Resources(platform),
                           Authenticate(platform.identities(), request), request};
                 return handle(call);
               });
  };
  add("GET", "/resources/{kind}", ListResources);
  add("POST", "/resources/{kind}", CreateResource);
  add("GET", "/resources/{kind}/{name}", Get);
  add("PUT", "/resources/{kind}/{name}", Update);
  add("DELETE", "/resources/{kind}/{name}", Delete);
  add("POST", "/apply", Apply);
  add("POST", "/catalogs/{name}/test", TestCatalog);
  add("POST", "/catalog-tests", TestCatalogDocument);
  add("POST", "/bucket-tests", TestBucketDocument);
  add("POST", "/catalogs/{name}/import", ImportCatalog);
}

}  // namespace tarn::gateway
