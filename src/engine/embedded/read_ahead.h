#pragma once

// Hides the wait for S3. DuckDB's reader asks for one range after the other, each when it needs it.
// Here, a read that none of its caches could answer starts the others that will follow.

#include <duckdb/common/multi_file/multi_file_function.hpp>

#include <cstdint>
#include <memory>
#include <span>

#include "engine/fetch/stored_file.h"

namespace tarn::engine {

/// Lets the scans of `context` read ahead. `files` must outlive it.
void OfferReadAhead(duckdb::ClientContext& context, StoredFiles& files);

/// What one scan of `list`, a `FileList`, has read ahead. It is dropped with the result.
duckdb::unique_ptr<duckdb::MultiFileReaderGlobalState> StartReadAhead(
    duckdb::ClientContext& context, const duckdb::MultiFileList& list);

/// To be called before a reader is made. Gets the footer, or all of a small file, in one request.
void ReadFileEnd(duckdb::ClientContext& context, const duckdb::OpenFileInfo& file);

/// To be called once Parquet's `reader` knows its columns and filters. Starts on the next files'
/// footers, and lets the reader's file handles read ahead.
void ReadAheadFor(const duckdb::shared_ptr<duckdb::BaseFileReader>& reader,
                  duckdb::MultiFileGlobalState& scan);

/// The reads of one file handle. For one thread at a time.
class HandleReader {
 public:
  /// `context` may be null.
  static std::unique_ptr<HandleReader> Make(duckdb::ClientContext* context,
                                            const duckdb::OpenFileInfo& info, StoredFiles& files);
  virtual ~HandleReader() = default;

  /// As `StoredFile::Read`.
  virtual void Read(uint64_t offset, std::span<char> bytes) = 0;
};

}  // namespace tarn::engine
