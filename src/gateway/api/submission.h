#pragma once

// What the routes that start a query share.

#include <chrono>
#include <string>

#include "gateway/api/json.h"
#include "query/history/queries.h"

namespace tarn::gateway::api {

/// With the `dialect`, `session`, `parameters` and `timeLimitSeconds` of `body`.
query::Submission ReadSubmission(const Json& body, std::string text);

/// The `waitSeconds` of `body`.
std::chrono::milliseconds ReadWait(const Json& body);

/// Replies with the query, once it has ended or `wait` has passed.
HttpResponse SubmitQuery(query::Queries& queries, const access::Principal& caller,
                         query::Submission submission, std::chrono::milliseconds wait);

}  // namespace tarn::gateway::api
