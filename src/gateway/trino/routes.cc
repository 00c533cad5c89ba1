#include "gateway/routes.h"

#include <charconv>
#include <memory>
#include <utility>

#include "gateway/trino/errors.h"
#include "gateway/trino/options.h"
#include "gateway/trino/statements.h"
#include "service/platform.h"

namespace tarn::gateway::trino {
namespace {

class Endpoints {
 public:
  Endpoints(access::Identities& identities, query::Queries& queries, const TrinoOptions& options)
      : queries_(queries),
        callers_(identities, options.trust_loopback),
        statements_(options.forget_after) {}

  /// JDBC's check of a connection.
  HttpResponse Validate(const HttpRequest& request) {
    callers_.Identify(request);
    return {};
  }

  HttpResponse Submit(const HttpRequest& request) {
    Caller caller = callers_.Identify(request);
    const std::string origin = OriginOf(request);
    std::shared_ptr<Statement> statement;
    try {
      statements_.MakeRoom(caller.login.principal.id);
      statement = std::make_shared<Statement>(queries_, std::move(caller), ClientSession(request),
                                              request.body);
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kInternal) throw;
      // A status such as 429 would have the client try again, and hide the cause from its user.
      return Page{.id = request.id, .origin = origin, .error = ErrorJson(error, "")}.ToResponse();
    }
    statements_.Add(statement);
    return statement->Receipt(origin);
  }

  HttpResponse Fetch(const HttpRequest& request) {
    const std::shared_ptr<Statement> statement = Find(request);
    const std::string digits = request.segment("page");
    const char* last = digits.data() + digits.size();
    int64_t number = 0;
    if (std::from_chars(digits.data(), last, number).ptr != last) number = 0;
    if (auto reply = statement->Fetch(number, OriginOf(request))) return *std::move(reply);
    const Error gone(ErrorCode::kResourceNotFound,
                     "Only the next page of a statement can be fetched, or the latest again.");
    return WriteError(request, gone, 410);
  }

  HttpResponse Touch(const HttpRequest& request) {
    Find(request)->Touch();
    return {};
  }

  HttpResponse Cancel(const HttpRequest& request) {
    Find(request)->Cancel();
    return {.status = 204};
  }

 private:
  std::shared_ptr<Statement> Find(const HttpRequest& request) {
    auto statement = statements_.Find(request.segment("id"), request.parameter("key").value_or(""));
    if (statement) {
      try {
        callers_.Recheck(statement->owner());
      } catch (const Error& error) {
        if (error.code() == ErrorCode::kUnauthenticated) statement->Cancel();
        throw;
      }
      if (callers_.IsOwner(request, statement->owner())) return statement;
    }
    Fail(ErrorCode::kQueryNotFound,
         "This server has no such statement of yours. A statement is known only to the server that "
         "it was sent to, until that stops or the client has long been silent.");
  }

  query::Queries& queries_;
  Callers callers_;
  Statements statements_;
};

}  // namespace
}  // namespace tarn::gateway::trino

namespace tarn::gateway {

void AddTrinoRoutes(Router& router, service::Platform& platform, query::Queries& queries,
                    const TrinoOptions& options) {
  using trino::Endpoints;
  const auto endpoints = std::make_shared<Endpoints>(platform.identities(), queries, options);
  const auto add = [&](const char* method, const char* pattern,
                       HttpResponse (Endpoints::*handle)(const HttpRequest&)) {
    router.Add(method, pattern, [endpoints, handle](const HttpRequest& request) {
      return ((*endpoints).*handle)(request);
    });
  };
  add("POST", "/v1/statement", &Endpoints::Submit);
  add("HEAD", "/v1/statement", &Endpoints::Validate);
  add("GET", "/v1/statement/{id}/{page}", &Endpoints::Fetch);
  add("HEAD", "/v1/statement/{id}/{page}", &Endpoints::Touch);
  add("DELETE", "/v1/statement/{id}/{page}", &Endpoints::Cancel);
  router.SetErrorWriter("/v1", trino::WriteError);
  router.AllowSessionHeaders("/v1/statement");
}

}  // namespace tarn::gateway
