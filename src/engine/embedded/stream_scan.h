#pragma once

// The table function that takes the place of `tarn_scan` for a `StreamSource`.

#include <duckdb/function/table_function.hpp>
#include <duckdb/main/database.hpp>

#include "engine/stream_source.h"

namespace tarn::engine {

constexpr const char* kStreamScanName = "tarn_stream";

void RegisterStreamScan(duckdb::DatabaseInstance& database);

/// What a bound call reads.
const Source& StreamedSource(const duckdb::FunctionData& bind_data);
const std::vector<const Piece*>& StreamedPieces(const duckdb::FunctionData& bind_data);

}  // namespace tarn::engine
