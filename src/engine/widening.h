#pragma once

#include <string_view>

#include "sql/data_type.h"

namespace tarn::engine {

/// Whether a plain file's column of type `stored` may be read as `wanted`, which must hold each of
/// its values exactly. Of nested types it compares only the kinds.
///
/// Writers often mark two things wrongly or not at all, so these pass too: either kind of timestamp
/// for the other, by way of UTC, and binary for a string, which then has to be UTF-8.
bool Widens(const sql::DataType& stored, const sql::DataType& wanted);

/// Throws the kTypeMismatch for a column that does not widen.
[[noreturn]] void FailToWiden(std::string_view file, std::string_view column,
                              std::string_view stored, const sql::DataType& wanted);

}  // namespace tarn::engine
