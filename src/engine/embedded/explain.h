#pragma once

#include <duckdb/execution/physical_operator.hpp>

#include <string>

namespace tarn::engine {

class Source;

/// Null unless the step scans a source.
const Source* SourceOfStep(const duckdb::PhysicalOperator& step);

/// A line for each step, with its inputs indented below it, in the sources' own names.
std::string DescribePlan(const duckdb::PhysicalOperator& root);

}  // namespace tarn::engine
