#pragma once

// The table function `tarn_scan(N)`, through which a plan reads its sources.

#include <duckdb/main/client_context.hpp>
#include <duckdb/main/database.hpp>

#include <functional>

#include "base/cancellation.h"
#include "engine/engine.h"

namespace duckdb {
class BaseFileReader;
}  // namespace duckdb

namespace tarn::engine {

constexpr const char* kScanFunctionName = "tarn_scan";

void RegisterScanFunction(duckdb::DatabaseInstance& database);

/// Lets the statements of `context` scan the sources of `plan`. The plan, and the cancellation and
/// the profile if there are any, must outlive them.
void OfferSources(duckdb::ClientContext& context, const Plan& plan,
                  const Cancellation* cancellation, Profile* profile = nullptr);

/// What `OfferSources` was given.
Source& OfferedSource(duckdb::ClientContext& context, int32_t index);
const Cancellation* OfferedCancellation(duckdb::ClientContext& context);
Profile* OfferedProfile(duckdb::ClientContext& context);

class FileList;
class FileSource;

/// Reads all of `source` in order, on this thread and outside any plan.
void ReadSource(duckdb::ClientContext& context, FileSource& source,
                const std::function<void(duckdb::DataChunk&)>& visit);

/// For each row group of the file that Parquet's `reader` has open. They refer to the reader.
std::vector<duckdb::PartitionStatistics> RowGroupBounds(
    duckdb::ClientContext& context, const duckdb::shared_ptr<duckdb::BaseFileReader>& reader);

/// The files of a bound `tarn_scan`.
const FileList& ScannedFiles(const duckdb::FunctionData& bind_data);

}  // namespace tarn::engine
