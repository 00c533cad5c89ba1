#pragma once

#include <string>

#include "gateway/http/message.h"

namespace tarn::gateway {

/// The status line and the headers, with those that every reply gets, up to the empty line.
std::string ResponseHead(const HttpRequest& request, const HttpResponse& response, bool keep_alive);

/// Whether the body streams in chunks. One that streams otherwise ends with the connection.
bool IsChunked(const HttpRequest& request, const HttpResponse& response);

/// Whether the body follows the head.
bool SendsBody(const HttpRequest& request, const HttpResponse& response);

}  // namespace tarn::gateway
