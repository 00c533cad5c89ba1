#include "gateway/api/submission.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include "gateway/api/query_json.h"
#include "gateway/http/worker_pool.h"
#include "query/parameters.h"
#include "sql/dialect.h"
#include "sql/parser/parser.h"

namespace tarn::gateway::api {
namespace {

using std::chrono::milliseconds;

constexpr int kMaxWaitSeconds = 60;
constexpr size_t kMaxParameters = 65'535;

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
  if (auto dialect = OptionalText(body, "dialect")) statement.dialect = *std::move(dialect);
  const Json* session = FindMember(body, "session");
  if (session == nullptr) return statement;
  if (!session->is_object()) Fail(ErrorCode::kInvalidArgument, "session must be an object.");
  CheckFields(*session, {"catalog", "database", "timeZone", "state"});
  const auto text = [&](const char* name) { return OptionalText(*session, name).value_or(""); };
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
  CheckFields(given, {"type", "value"});
  const std::string type = RequiredText(given, "type");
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

}  // namespace

query::Submission ReadSubmission(const Json& body, std::string text) {
  query::Submission submission = ReadStatement(body, std::move(text));
  if (const Json* parameters = FindMember(body, "parameters")) {
    submission.parameters = ReadParameters(*parameters, sql::FindDialect(submission.dialect));
  }
  submission.time_limit_seconds =
      OptionalInteger(body, "timeLimitSeconds", 1, std::numeric_limits<int32_t>::max());
  submission.client = OptionalText(body, "client").value_or("");
  return submission;
}

milliseconds ReadWait(const Json& body) {
  const Json* seconds = FindMember(body, "waitSeconds");
  if (seconds == nullptr) return {};
  return ToWait(seconds->is_number() ? std::optional(seconds->get<double>()) : std::nullopt);
}

milliseconds ReadWait(const HttpRequest& request) {
  const std::string_view text = request.parameter("waitSeconds").value_or("0");
  double seconds = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), seconds);
  return ToWait(failure == std::errc() && end == text.end() ? std::optional(seconds)
                                                            : std::nullopt);
}

HttpResponse SubmitQuery(query::Queries& queries, const access::Principal& caller,
                         query::Submission submission, milliseconds wait) {
  const WorkerPool::Waiting waiting;
  return Reply(QueryObject(queries.Submit(caller, std::move(submission), wait)), 201);
}

}  // namespace tarn::gateway::api
