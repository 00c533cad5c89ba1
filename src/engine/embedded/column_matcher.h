#pragma once

#include <duckdb/common/multi_file/multi_file_data.hpp>

#include <vector>

#include "engine/embedded/conversion.h"
#include "engine/source.h"

namespace tarn::engine {

/// How to get each of the source's columns, but for a row's identity, from `file`, whose columns
/// are `stored`. A table's field that the file lacks comes from its partition, the name mapping, or
/// the field's default. Throws kCorruptFile if a column is missing or has another type. For a plain
/// file, a missing one is null, and a type that does not widen is kTypeMismatch.
std::vector<Conversion> MatchColumns(
    const FileSource& source, const SourceFile& file,
    const duckdb::vector<duckdb::MultiFileColumnDefinition>& stored);

}  // namespace tarn::engine
