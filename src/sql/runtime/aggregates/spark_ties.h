#pragma once

// Spark breaks ties between equally common values by where they lie in a hash table. That follows
// from their hash codes in Java and, where those collide, from the order in which they came.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sql/data_type.h"
#include "sql/runtime/datum.h"

namespace tarn::sql::runtime {

/// The function that meets the tie.
enum class TieBreaker : uint8_t { kMode, kTopK, kTopKOverWindow };

/// Nothing for binary and nested values, and for decimals of more than 15 significant digits unless
/// they are whole and fit in 64 bits.
std::optional<int32_t> JavaHashCode(const Datum& value, const DataType& type, TieBreaker function);

/// The indexes of `codes` in the order in which the function meets them at the end, when Spark runs
/// it on one partition. The codes are those of the different values, in the order of their coming.
std::vector<size_t> TieOrder(std::span<const int32_t> codes, TieBreaker function);

}  // namespace tarn::sql::runtime
