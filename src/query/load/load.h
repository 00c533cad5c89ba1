#pragma once

#include "query/context.h"
#include "query/load/load_request.h"

namespace tarn::query {

/// As `Session::Load`.
Result Run(const Context& context, const LoadRequest& request);

}  // namespace tarn::query
