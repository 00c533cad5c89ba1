#pragma once

#include <duckdb/main/client_context.hpp>
#include <duckdb/planner/expression.hpp>

#include <span>

#include "engine/source.h"

namespace tarn::engine {

/// The value of the source's `column` in a partition that has one.
duckdb::Value PartitionConstant(const Source& source, const Partition& partition, size_t column);

/// Rejects a partition whose values keep one of `conditions` from being true. Column reference `i`
/// in them is the source's column `column_ids[i]`. The result refers to all the arguments.
PartitionFilter ToPartitionFilter(
    duckdb::ClientContext& context, const Source& source,
    std::span<const duckdb::unique_ptr<duckdb::Expression>> conditions,
    std::span<const duckdb::column_t> column_ids);

}  // namespace tarn::engine
