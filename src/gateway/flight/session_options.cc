#include "gateway/flight/session_options.h"

#include <algorithm>
#include <array>

#include "catalog/catalogs.h"
#include "gateway/flight/execution.h"
#include "gateway/http/status.h"
#include "sql/dialect.h"

namespace tarn::gateway::flight {
namespace {

/// In the order of their names, which puts the catalog before the schema that is in it.
constexpr std::array<std::string_view, 5> kOptionNames = {"catalog", "dialect", "schema",
                                                          "time_zone", "transactions"};

std::string OrDefault(const std::string& value, std::string_view otherwise) {
  return value.empty() ? std::string(otherwise) : value;
}

/// Does it by a statement, so that the same is checked as for one.
void SetOption(Call& call, std::string_view name, const std::string& value) {
  const sql::Dialect& spark = sql::SparkDialect();
  if (name == "dialect") {
    const sql::Dialect& dialect = sql::FindDialect(OrDefault(value, spark.name));
    const std::scoped_lock lock(call.session().mutex);
    call.session().dialect = dialect.name;
    return;
  }
  if (name == "transactions") {
    if (!value.empty() && value != "true" && value != "false") {
      Fail(ErrorCode::kInvalidArgument, "The option transactions must be true or false.");
    }
    const std::scoped_lock lock(call.session().mutex);
    call.session().offers_transactions =
        value.empty() ? call.shared().offers_transactions : value == "true";
    return;
  }
  query::Submission statement = InSession(call, "");
  statement.dialect = spark.name;
  if (name == "catalog") {
    statement.sql = "SET CATALOG " + spark.QuoteName(OrDefault(value, catalog::kDefaultCatalog));
  } else if (name == "schema") {
    statement.sql = "USE SCHEMA " + spark.QuoteName(OrDefault(value, catalog::kDefaultDatabase));
  } else {
    statement.sql = "SET TIME ZONE " + spark.QuoteString(OrDefault(value, "UTC"));
  }
  Start(call, std::move(statement), Text::kOurs);
}

}  // namespace

bool IsSessionOption(std::string_view name) { return std::ranges::count(kOptionNames, name) > 0; }

bool OffersTransactions(Call& call) {
  ClientSession& session = call.session();
  const std::scoped_lock lock(session.mutex);
  return session.offers_transactions;
}

void ApplyHeaderOptions(Call& call) {
  const Options& given = call.header_options();
  if (given.empty()) return;
  ClientSession& session = call.session();
  {
    const std::scoped_lock lock(session.mutex);
    if (session.header_options == given) return;
  }
  for (const auto& [name, value] : given) SetOption(call, name, value);
  const std::scoped_lock lock(session.mutex);
  session.header_options = given;
}

arrow::flight::SetSessionOptionsResult SetOptions(
    Call& call, const arrow::flight::SetSessionOptionsRequest& request) {
  using enum arrow::flight::SetSessionOptionErrorValue;
  arrow::flight::SetSessionOptionsResult result;
  for (const auto& [name, value] : request.session_options) {
    const auto* text = std::get_if<std::string>(&value);
    if (!IsSessionOption(name)) {
      result.errors[name] = {kInvalidName};
    } else if (text == nullptr && !std::holds_alternative<std::monostate>(value)) {
      result.errors[name] = {kInvalidValue};
    } else {
      try {
        SetOption(call, name, text != nullptr ? *text : "");
      } catch (const Error& error) {
        const int status = StatusOf(error.code());
        if (status != 400 && status != 404) throw;
        result.errors[name] = {kInvalidValue};
      }
    }
  }
  return result;
}

arrow::flight::GetSessionOptionsResult GetOptions(Call& call) {
  const query::Submission now = InSession(call, "");
  const sql::Environment& environment = now.state->environment;
  return {{{"catalog", OrDefault(environment.catalog, catalog::kDefaultCatalog)},
           {"dialect", now.dialect},
           {"schema", OrDefault(environment.database, catalog::kDefaultDatabase)},
           {"time_zone", environment.time_zone},
           {"transactions", std::string(OffersTransactions(call) ? "true" : "false")}}};
}

}  // namespace tarn::gateway::flight
