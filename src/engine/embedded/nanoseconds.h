#pragma once

// DuckDB takes the first and the last timestamp in nanoseconds for infinity, and leaves their
// numbers as they are when it makes microseconds of the others. pandas has them as `Timestamp.min`
// and `Timestamp.max`.

#include <duckdb/common/multi_file/base_file_reader.hpp>

#include "engine/embedded/conversion.h"
#include "engine/source.h"

namespace tarn::engine {

/// Sets `from_nanoseconds` for the instants in the conversion of one of the file's columns. DuckDB
/// does not tell the unit of instants, so the footer is read again if they may hold those two.
void MarkNanoseconds(duckdb::ClientContext& context, duckdb::BaseFileReader& reader,
                     const SourceFile& file, Conversion& conversion);

}  // namespace tarn::engine
