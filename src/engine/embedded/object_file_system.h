#pragma once

// Lets DuckDB read the files of sources from their object stores, and nothing else there.

#include <duckdb/common/file_system.hpp>
#include <duckdb/common/open_file_info.hpp>

#include <atomic>
#include <string_view>

#include "engine/source.h"

namespace tarn::engine {

class StoredFiles;

/// How the paths of this file system start.
constexpr std::string_view kObjectPathPrefix = "tarn://object/";

/// Opens only what `ToOpenFileInfo` made: no SQL text can name a file to it. Counts the
/// different files that it opens in `file_count`. Both arguments must outlive it.
duckdb::unique_ptr<duckdb::FileSystem> MakeObjectFileSystem(StoredFiles& files,
                                                            std::atomic<size_t>& file_count);

/// The result refers to `file`. Its path, by which DuckDB caches footers and bytes, stands for one
/// content of one object, so what is cached is never checked again.
duckdb::OpenFileInfo ToOpenFileInfo(const SourceFile& file);

/// The reverse of `ToOpenFileInfo`. Throws kStorageDenied for anything else.
const SourceFile& ToSourceFile(const duckdb::OpenFileInfo& info);

}  // namespace tarn::engine
