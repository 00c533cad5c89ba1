#include "engine/embedded/column_cache/row_group_decoder.h"

#include <duckdb/main/client_context.hpp>
#include <duckdb/parallel/thread_context.hpp>

#include <optional>
#include <utility>

#include "engine/embedded/column_cache/column_builder.h"
#include "engine/embedded/object_file_system.h"

namespace tarn::engine {

std::shared_ptr<const DecodedColumn> DecodeColumn(duckdb::ClientContext& context,
                                                  const DecodableFile& file, size_t row_group,
                                                  size_t place, size_t max_bytes) {
  duckdb::MultiFileReaderInterface& format = *file.format;
  const auto reader = format.CreateReader(context, ToOpenFileInfo(file.file),
                                          *format.InitializeOptions(context, nullptr), {});
  const duckdb::LogicalType type = reader->columns.at(place).type;
  // Only the rows' positions tell where the group starts.
  for (const size_t column : {place, reader->columns.size()}) {
    reader->column_ids.emplace_back(duckdb::MultiFileLocalColumnId(column));
    reader->column_indexes.emplace_back(column);
  }
  reader->columns.emplace_back("file_row_number", duckdb::LogicalTypeId::BIGINT);
  reader->AddVirtualColumn(duckdb::MultiFileReader::COLUMN_IDENTIFIER_FILE_ROW_NUMBER);

  duckdb::MultiFileBindData no_binding;
  duckdb::SimpleMultiFileList no_files({});
  duckdb::MultiFileGlobalState no_scan(no_files);
  duckdb::ThreadContext thread(context);
  duckdb::ExecutionContext execution(context, thread, nullptr);
  const auto global = format.InitializeGlobalState(context, no_binding, no_scan);
  const auto local = format.InitializeLocalState(execution, *global);
  for (size_t group = 0; group <= row_group; ++group) {
    if (!reader->TryInitializeScan(context, *global, *local)) return nullptr;
  }
  reader->PrepareScan(context, *global, *local);

  ColumnBuilder builder(type);
  std::optional<int64_t> first_row;
  duckdb::DataChunk chunk;
  chunk.Initialize(context, {type, duckdb::LogicalTypeId::BIGINT});
  while (reader->Scan(context, *global, *local, chunk).GetResultType() ==
         duckdb::AsyncResultType::HAVE_MORE_OUTPUT) {
    if (chunk.size() == 0) continue;
    if (!first_row) first_row = chunk.GetValue(1, 0).GetValue<int64_t>();
    if (!builder.Append(chunk.data[0], chunk.size(), max_bytes) || context.interrupted)
      return nullptr;
  }
  if (!first_row) return nullptr;
  return std::move(builder).Finish(duckdb::BufferManager::GetBufferManager(context), *first_row);
}

}  // namespace tarn::engine
