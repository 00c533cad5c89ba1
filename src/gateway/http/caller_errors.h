// What every protocol tells a caller of a failure.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.h"

namespace tarn::gateway {

/// The exception being handled. What a bug's exception says may be anything, and a stranger need
/// not learn where the metastore is: such causes go to the log alone, under `request_id` or else a
/// new id.
Error ErrorForCaller(bool is_caller_known, std::string request_id = "");

/// Both count from 1, and the column in characters.
struct LineAndColumn {
  int64_t line = 1;
  int64_t column = 1;
};

LineAndColumn PlaceIn(std::string_view statement, Position position);

}  // namespace tarn::gateway
