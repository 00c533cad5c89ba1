#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "gateway/api/name_paging.h"
#include "gateway/http/authentication.h"
#include "gateway/http/worker_pool.h"
#include "gateway/routes.h"
#include "service/names/search.h"
#include "service/platform.h"
#include "sql/dialect.h"

namespace tarn::gateway {
namespace {

constexpr int64_t kLargestPageOfNames = 10'000;

std::string_view TableKindName(service::TableKind kind) {
  using enum service::TableKind;
  if (kind == kView) return "view";
  if (kind == kFiles) return "files";
  return kind == kSystem ? "system" : "table";
}

api::Json CommentOrNull(const std::string& comment) {
  return comment.empty() ? api::Json() : api::Json(comment);
}

std::string_view CheckedName(std::string_view parameter, std::string_view name) {
  if (name.empty()) Fail(ErrorCode::kInvalidArgument, "The parameter {} is missing.", parameter);
  return name;
}

std::string_view NameParameter(const HttpRequest& request, std::string_view parameter) {
  return CheckedName(parameter, request.parameter(parameter).value_or(""));
}

/// `names` are sorted. `kinds` is empty, or has one for each.
HttpResponse PageOfNames(const api::NamePage& page, const std::vector<std::string>& names,
                         const std::vector<service::TableKind>& kinds = {}) {
  size_t next = std::ranges::upper_bound(names, FoldName(page.after), {}, FoldName) - names.begin();
  api::Json items = api::Json::array();
  for (; next < names.size() && items.size() < page.size; ++next) {
    api::Json& item = items.emplace_back(api::Json::object());
    item["name"] = names[next];
    if (!kinds.empty()) item["kind"] = TableKindName(kinds[next]);
  }
  return api::ReplyWithPage(std::move(items), next < names.size());
}

HttpResponse BrowseCatalogs(service::Names& names, const HttpRequest& request) {
  const api::NamePage page = api::ReadNamePage(request, kLargestPageOfNames);
  return PageOfNames(page, names.Catalogs());
}

HttpResponse BrowseDatabases(service::Names& names, const HttpRequest& request) {
  const api::NamePage page = api::ReadNamePage(request, kLargestPageOfNames);
  return PageOfNames(page, names.Databases(NameParameter(request, "catalog")));
}

HttpResponse BrowseTables(service::Names& names, const HttpRequest& request) {
  const api::NamePage page = api::ReadNamePage(request, kLargestPageOfNames);
  const std::string_view catalog = NameParameter(request, "catalog");
  std::vector<std::string> tables;
  std::vector<service::TableKind> kinds;
  for (service::ListedName& table : names.Tables(catalog, NameParameter(request, "database"))) {
    tables.push_back(std::move(table.name));
    kinds.push_back(table.kind);
  }
  return PageOfNames(page, tables, kinds);
}

api::Json ListedNameObject(const std::string& catalog, const service::ListedName& table) {
  return {{"catalog", catalog},
          {"database", table.database},
          {"table", table.name},
          {"kind", TableKindName(table.kind)}};
}

HttpResponse BrowseColumns(service::Names& names, const HttpRequest& request) {
  const std::string_view catalog = NameParameter(request, "catalog");
  const std::string_view database = NameParameter(request, "database");
  const service::TableDescription described =
      names.Describe(catalog, database, NameParameter(request, "table"));
  api::Json reply = ListedNameObject(described.catalog, described.table);
  reply["comment"] = CommentOrNull(described.facts.comment);
  reply["permissions"] = api::Json::array();
  for (const access::Permission permission : described.permissions) {
    reply["permissions"].push_back(access::PermissionName(permission));
  }
  reply["columns"] = api::Json::array();
  for (const sql::Field& column : described.facts.columns) {
    reply["columns"].push_back({{"name", column.name},
                                {"type", sql::SparkDialect().type_text(column.type)},
                                {"nullable", column.nullable},
                                {"comment", CommentOrNull(column.comment)}});
  }
  return api::Reply(reply);
}

service::SearchRequest ReadSearch(const HttpRequest& request) {
  constexpr size_t kMostCatalogs = 100;
  service::SearchRequest search{
      .text = std::string(request.parameter("text").value_or("")),
      .limit = static_cast<size_t>(api::IntegerParameter(request, "limit", 1, 1000).value_or(100)),
      .time_limit = std::chrono::seconds(
          api::IntegerParameter(request, "timeLimitSeconds", 1, 60).value_or(5)),
      .id = request.id};
  for (const auto& [name, value] : request.parameters) {
    if (name == "catalog") {
      search.catalogs.emplace_back(CheckedName(name, value));
    } else if (name != "text" && name != "limit" && name != "timeLimitSeconds") {
      Fail(ErrorCode::kInvalidArgument,
           "The parameters here are text, catalog, limit and timeLimitSeconds.");
    }
  }
  if (search.catalogs.size() > kMostCatalogs) {
    Fail(ErrorCode::kInvalidArgument, "Name at most {} catalogs.", kMostCatalogs);
  }
  return search;
}

HttpResponse SearchReply(const service::SearchResults& results) {
  using api::Json;
  Json hits = Json::array();
  for (const service::SearchHit& hit : results.hits) {
    Json& object = hits.emplace_back(ListedNameObject(hit.catalog, hit.table));
    object["column"] = hit.column ? Json(hit.column->name) : Json();
    object["type"] = hit.column ? Json(sql::SparkDialect().type_text(hit.column->type)) : Json();
    object["comment"] = CommentOrNull(hit.comment);
  }
  Json problems = Json::array();
  for (const service::SearchProblem& problem : results.problems) {
    problems.push_back({{"catalog", problem.catalog},
                        {"database", problem.table ? Json(problem.table->database) : Json()},
                        {"table", problem.table ? Json(problem.table->name) : Json()},
                        {"error", api::ErrorObject(problem.error)}});
  }
  return api::Reply({{"hits", std::move(hits)},
                     {"hitCount", results.hit_count},
                     {"tableCount", results.table_count},
                     {"tablesRead", results.tables_read},
                     {"cutShort", results.cut_short},
                     {"problems", std::move(problems)},
                     {"problemCount", results.problem_count}});
}

}  // namespace

void AddNameRoutes(Router& router, service::Platform& platform, service::Searches& searches) {
  const auto add = [&](const char* path,
                       HttpResponse (*browse)(service::Names&, const HttpRequest&)) {
    router.Add("GET", path, [&platform, browse](const HttpRequest& request) {
      service::Names names(platform.authority(), Authenticate(platform.identities(), request),
                           request.id);
      return browse(names, request);
    });
  };
  add("/api/v1/names/catalogs", BrowseCatalogs);
  add("/api/v1/names/databases", BrowseDatabases);
  add("/api/v1/names/tables", BrowseTables);
  add("/api/v1/names/columns", BrowseColumns);

  router.Add("GET", "/api/v1/search", [&platform, &searches](const HttpRequest& request) {
    const access::Principal caller = Authenticate(platform.identities(), request);
    const WorkerPool::Waiting waiting;
    return SearchReply(searches.Search(caller, ReadSearch(request)));
  });
}

}  // namespace tarn::gateway
