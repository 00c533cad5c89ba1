#pragma once

// What the routes that start a query share.

#include <chrono>
#include <string>

#include "gateway/api/json.h"
#include "query/history/queries.h"

namespace tarn::gateway::api {

/// With the `dialect`, `session`, `parameters`, `timeLimitSeconds` and `client` of `body`.
query::Submission ReadSubmission(const Json& body, std::string text);

/// The `waitSeconds` of a body, or of a request's address.
std::chrono::milliseconds ReadWait(const Json& body);
std::chrono::milliseconds ReadWait(const HttpRequest& request);

/// Replies with the query, once it has ended or `wait` has passed.
HttpResponse SubmitQuery(query::Queries& queries, const access::Principal& caller,
                         query::Submission submission, std::chrono::milliseconds wait);

}  // namespace tarn::gateway::api
