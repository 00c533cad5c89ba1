#pragma once

// Tells the profile of a context's statements, if they have one, what their scans read and skip.
// Only a `CountedSource` counts.

#include <duckdb/main/client_context.hpp>

#include <cstdint>
#include <vector>

#include "engine/stream_source.h"

namespace tarn::engine {

/// As a scan starts, with all that it may have to read.
void CountSkipped(duckdb::ClientContext& context, const Source& source,
                  const std::vector<const SourceFile*>& selected);
void CountSkipped(duckdb::ClientContext& context, const Source& source,
                  const std::vector<const Piece*>& selected);

/// As it opens a file.
void CountOpened(duckdb::ClientContext& context, const Source& source, uint64_t bytes);

}  // namespace tarn::engine
