#pragma once

#include <string>
#include <string_view>

#include "base/error.h"
#include "gateway/http/message.h"

namespace tarn::gateway::trino {

/// A page's `error`, under Trino's nearest name. The error's position is an offset into
/// `statement`.
std::string ErrorJson(const Error& error, std::string_view statement);

/// The `ErrorWriter` for what is not a statement's own failure. Clients show its text.
HttpResponse WriteError(const HttpRequest& request, const Error& error, int status);

}  // namespace tarn::gateway::trino
