#pragma once

#include <string_view>

#include "gateway/http/message.h"

namespace tarn::gateway::trino {

/// Whether `host` is localhost or a loopback address. Any other name may be a web site's own, made
/// to resolve to this machine.
bool IsLoopbackHost(std::string_view host);

/// Fails with `kUnauthenticated` unless the request comes straight from a Trino client on this
/// machine. A browser and a proxy connect from there too, but speak for others.
void RequireLocalClient(const HttpRequest& request);

}  // namespace tarn::gateway::trino
