#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "gateway/api/query_routes.h"
#include "gateway/api/submission.h"
#include "sql/dialect.h"
#include "sql/functions/listing.h"
#include "sql/parser/lexer.h"
#include "sql/parser/splitter.h"

namespace tarn::gateway::api {

HttpResponse CompleteName(query::Queries& queries, const access::Principal& caller,
                          const HttpRequest& request) {
  const Json body = ReadObject(request, {"sql", "prefix", "dialect", "session"});
  return Reply({{"names", queries.Complete(caller, ReadSubmission(body, RequiredText(body, "sql")),
                                           RequiredText(body, "prefix"))}});
}

HttpResponse SplitScript(query::Queries& /*queries*/, const access::Principal& /*caller*/,
                         const HttpRequest& request) {
  constexpr size_t kMaxStatements = 100'000;
  const Json body = ReadObject(request, {"sql", "dialect"});
  sql::Splitter splitter(sql::FindDialect(OptionalText(body, "dialect").value_or("spark")));
  splitter.Feed(RequiredText(body, "sql"));
  Json statements = Json::array();
  const auto add = [&](const sql::StatementText& statement) {
    if (statements.size() == kMaxStatements) {
      Fail(ErrorCode::kLimitExceeded, "A script may have at most {} statements.", kMaxStatements);
    }
    std::string_view text = statement.text;
    while (!text.empty() && sql::parser::IsSpace(text.back())) text.remove_suffix(1);
    statements.push_back({{"start", statement.offset}, {"end", statement.offset + text.size()}});
  };
  while (const auto statement = splitter.Next()) add(*statement);
  if (const auto last = splitter.Finish()) add(*last);
  return Reply({{"statements", std::move(statements)}});
}

HttpResponse ListFunctions(query::Queries& /*queries*/, const access::Principal& /*caller*/,
                           const HttpRequest& request) {
  const sql::Dialect& dialect = sql::FindDialect(request.parameter("dialect").value_or("spark"));
  Json functions = Json::array();
  for (const auto& [name, kind, topic] : sql::ListFunctions(dialect.functions())) {
    // The table has the operators too.
    if (!std::ranges::all_of(name, sql::parser::IsAsciiWordCharacter)) continue;
    functions.push_back({{"name", name}, {"kind", kind}, {"topic", sql::TopicName(topic)}});
  }
  return Reply({{"functions", std::move(functions)}});
}

}  // namespace tarn::gateway::api
