#include <arrow/record_batch.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <chrono>
#include <cmath>
#include <limits>
#include <utility>

#include "base/display.h"
#include "gateway/api/json.h"
#include "gateway/api/submission.h"
#include "gateway/http/authentication.h"
#include "gateway/http/worker_pool.h"
#include "gateway/routes.h"
#include "query/format/values.h"
#include "query/history/queries.h"
#include "query/parameters.h"
#include "service/platform.h"
#include "sql/dialect.h"
#include "sql/parser/parser.h"

namespace tarn::gateway {
namespace {

using access::Principal;
using api::Json;
using query::Queries;
using std::chrono::milliseconds;

constexpr int kMaxWaitSeconds = 60;
constexpr size_t kMaxParameters = 65'535;

template <typename Number>
std::optional<Number> ParseNumber(std::string_view text) {
  Number number{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

milliseconds ToWait(std::optional<double> seconds) {
  if (!seconds || std::isnan(*seconds) || *seconds < 0 || *seconds > kMaxWaitSeconds) {
    Fail(ErrorCode::kInvalidArgument, "waitSeconds must be a number from 0 to {}.",
         kMaxWaitSeconds);
  }
  return milliseconds(std::llround(*seconds * 1000));
}

/// Null if the field is left out.
const Json* FindMember(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

query::Submission ReadStatement(const Json& body, std::string sql) {
  query::Submission statement{.sql = std::move(sql)};
  if (auto dialect = api::OptionalText(body, "dialect")) statement.dialect = *std::move(dialect);
  const Json* session = FindMember(body, "session");
  if (session == nullptr) return statement;
  if (!session->is_object()) Fail(ErrorCode::kInvalidArgument, "session must be an object.");
  api::CheckFields(*session, {"catalog", "database", "timeZone", "state"});
  const auto text = [&](const char* name) {
    return api::OptionalText(*session, name).value_or("");
  };
  statement.session = {text("catalog"), text("database"), text("timeZone"), text("state")};
  return statement;
}

sql::ast::ExprPtr ReadPlainParameter(const Json& given) {
  using enum sql::TypeKind;
  if (given.is_null()) return query::ParameterValue(kNull, {});
  if (given.is_boolean()) return query::ParameterValue(kBoolean, given.get<bool>());
  if (given.is_string()) return query::ParameterValue(kString, given.get<std::string>());
  if (given.is_number_float()) return query::ParameterValue(kDouble, given.get<double>());
  if (!given.is_number_integer() ||
      (given.is_number_unsigned() && !std::in_range<int64_t>(given.get<uint64_t>()))) {
    Fail(ErrorCode::kInvalidArgument,
         "A parameter's value must be null, a boolean, a string, a double or a 64-bit integer.");
  }
  const auto integer = given.get<int64_t>();
  return query::ParameterValue(std::in_range<int32_t>(integer) ? kInt : kBigInt, integer);
}

sql::ast::ExprPtr ReadParameter(const Json& given, const sql::Dialect& dialect) {
  if (!given.is_object()) return ReadPlainParameter(given);
  api::CheckFields(given, {"type", "value"});
  const std::string type = api::RequiredText(given, "type");
  const Json* value = FindMember(given, "value");
  sql::ast::ExprPtr plain =
      value != nullptr ? ReadPlainParameter(*value) : ReadPlainParameter(Json());
  try {
    return query::CastParameter(std::move(plain), sql::ParseType(type, dialect));
  } catch (const Error& error) {
    Fail(ErrorCode::kInvalidArgument, "In the type of a parameter: {}", error.what());
  }
}

sql::ParameterValues ReadParameters(const Json& given, const sql::Dialect& dialect) {
  if (!given.is_structured() || given.size() > kMaxParameters) {
    Fail(ErrorCode::kInvalidArgument,
         "parameters must be an array or an object, of at most {} values.", kMaxParameters);
  }
  sql::ParameterValues values;
  for (const auto& item : given.items()) {
    sql::ast::ExprPtr value = ReadParameter(item.value(), dialect);
    if (given.is_array()) {
      values.positional.push_back(std::move(value));
    } else {
      values.named.push_back({item.key(), std::move(value)});
    }
  }
  return values;
}

Json SessionObject(const query::SavedSession& session) {
  return {{"catalog", session.catalog},
          {"database", session.database},
          {"timeZone", session.time_zone},
          {"state", session.state}};
}

Json QueryObject(const query::QueryRecord& record) {
  Json columns = Json::array();
  for (const auto& [name, type] : record.columns) {
    columns.push_back({{"name", name}, {"type", type}});
  }
  return {{"id", record.id},
          {"user", record.user},
          {"sql", record.sql},
          {"dialect", record.dialect},
          {"state", query::QueryStateName(record.state)},
          {"progress", record.progress},
          {"submitted", api::TimeText(record.submitted)},
          {"finished", record.finished ? Json(api::TimeText(*record.finished)) : Json()},
          {"columns", std::move(columns)},
          {"rowCount", record.row_count ? Json(*record.row_count) : Json()},
          {"affectedRows", record.affected_rows ? Json(*record.affected_rows) : Json()},
          {"error", record.error ? api::ErrorObject(*record.error) : Json()},
          {"session", record.session ? SessionObject(*record.session) : Json()}};
}

/// Written as text, since a JSON tree would change how numbers are spelt, and merge map keys.
std::string PageText(const query::ResultPage& result) {
  const sql::Dialect& dialect = sql::FindDialect(result.dialect);
  const std::vector<sql::Field>& columns = result.page.columns;
  std::string out = R"({"columns":[)";
  for (const sql::Field& column : columns) {
    out += out.ends_with('[') ? R"({"name":)" : R"(,{"name":)";
    AppendJsonString(column.name, out);
    out += R"(,"type":)";
    AppendJsonString(dialect.type_text(column.type), out);
    out += '}';
  }
  out += R"(],"rows":[)";
  for (const auto& batch : result.page.batches) {
    const auto& arrays = batch->columns();
    for (int64_t row = 0; row < batch->num_rows(); ++row) {
      out += out.ends_with('[') ? "[" : ",[";
      for (size_t i = 0; i < arrays.size(); ++i) {
        if (i > 0) out += ',';
        query::AppendJson(*arrays[i], row, columns[i].type, out);
      }
      out += ']';
    }
  }
  out += R"(],"nextPageToken":)";
  out += result.next_row ? fmt::format(R"("{}"}})", *result.next_row) : "null}";
  return out;
}

HttpResponse Submit(Queries& queries, const Principal& caller, const HttpRequest& request) {
  const Json body = api::ReadObject(
      request, {"sql", "dialect", "session", "parameters", "timeLimitSeconds", "waitSeconds"});
  query::Submission submission = api::ReadSubmission(body, api::RequiredText(body, "sql"));
  return api::SubmitQuery(queries, caller, std::move(submission), api::ReadWait(body));
}

HttpResponse GetQuery(Queries& queries, const Principal& caller, const HttpRequest& request) {
  const auto wait = ToWait(ParseNumber<double>(request.parameter("waitSeconds").value_or("0")));
  const WorkerPool::Waiting waiting;
  return api::Reply(QueryObject(queries.Get(caller, request.segment("id"), wait)));
}

HttpResponse Cancel(Queries& queries, const Principal& caller, const HttpRequest& request) {
  api::ReadObject(request, {});
  const WorkerPool::Waiting waiting;
  return api::Reply(QueryObject(queries.Cancel(caller, request.segment("id"))));
}

HttpResponse Fetch(Queries& queries, const Principal& caller, const HttpRequest& request) {
  const std::string_view format = request.parameter("format").value_or("json");
  if (format != "json" && format != "arrow") {
    Fail(ErrorCode::kInvalidArgument, "format must be json or arrow.");
  }
  const std::string_view token = request.parameter("pageToken").value_or("");
  const std::optional<int64_t> first_row = token.empty() ? 0 : ParseNumber<int64_t>(token);
  if (!first_row) Fail(ErrorCode::kInvalidArgument, "pageToken is not one that a page gave.");
  const query::ResultPage result =
      queries.Fetch(caller, request.segment("id"), *first_row,
                    api::IntegerParameter(request, "pageSize", 1, 1'000'000).value_or(1000));
  if (format == "json") return {.body = PageText(result)};
  HttpResponse response{.content_type = "application/vnd.apache.arrow.stream",
                        .body = query::EncodeArrowPage(result.page)};
  if (result.next_row) {
    response.headers.emplace_back("X-Next-Page-Token", std::to_string(*result.next_row));
  }
  return response;
}

HttpResponse ListQueries(Queries& queries, const Principal& caller, const HttpRequest& request) {
  const query::HistoryPage page =
      queries.List(caller, std::string(request.parameter("pageToken").value_or("")),
                   api::IntegerParameter(request, "pageSize", 1, 1000).value_or(100));
  Json items = Json::array();
  for (const query::QueryRecord& record : page.queries) items.push_back(QueryObject(record));
  return api::Reply({{"items", std::move(items)},
                     {"nextPageToken", page.has_more ? Json(page.queries.back().id) : Json()}});
}

HttpResponse Complete(Queries& queries, const Principal& caller, const HttpRequest& request) {
  const Json body = api::ReadObject(request, {"sql", "prefix", "dialect", "session"});
  return api::Reply(
      {{"names", queries.Complete(caller, ReadStatement(body, api::RequiredText(body, "sql")),
                                  api::RequiredText(body, "prefix"))}});
}

}  // namespace

query::Submission api::ReadSubmission(const Json& body, std::string text) {
  query::Submission submission = ReadStatement(body, std::move(text));
  if (const Json* parameters = FindMember(body, "parameters")) {
    submission.parameters = ReadParameters(*parameters, sql::FindDialect(submission.dialect));
  }
  submission.time_limit_seconds =
      OptionalInteger(body, "timeLimitSeconds", 1, std::numeric_limits<int32_t>::max());
  return submission;
}

milliseconds api::ReadWait(const Json& body) {
  const Json* seconds = FindMember(body, "waitSeconds");
  if (seconds == nullptr) return {};
  return ToWait(seconds->is_number() ? std::optional(seconds->get<double>()) : std::nullopt);
}

HttpResponse api::SubmitQuery(Queries& queries, const Principal& caller,
                              query::Submission submission, milliseconds wait) {
  const WorkerPool::Waiting waiting;
  return Reply(QueryObject(queries.Submit(caller, std::move(submission), wait)), 201);
}

void AddQueryRoutes(Router& router, service::Platform& platform, query::Queries& queries) {
  const auto add = [&](const char* method, const std::string& path, auto* handle) {
    router.Add(method, "/api/v1" + path, [&platform, &queries, handle](const HttpRequest& request) {
      return handle(queries, Authenticate(platform.identities(), request), request);
    });
  };
  add("POST", "/queries", Submit);
  add("GET", "/queries", ListQueries);
  add("GET", "/queries/{id}", GetQuery);
  add("GET", "/queries/{id}/results", Fetch);
  add("POST", "/queries/{id}/cancel", Cancel);
  add("POST", "/complete", Complete);
}

}  // namespace tarn::gateway
