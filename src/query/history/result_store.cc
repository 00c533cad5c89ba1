#include "query/history/result_store.h"

#include <arrow/buffer.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/dictionary.h>
#include <arrow/ipc/reader.h>
#include <arrow/ipc/writer.h>
#include <arrow/record_batch.h>
#include <fcntl.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/file_descriptor.h"
#include "engine/arrow_types.h"
#include "query/format/arrow_ipc.h"

namespace tarn::query {
namespace {

using std::chrono::steady_clock;

constexpr int64_t kChunkBytes = int64_t{1} << 20;
/// Each takes a little memory, and a file, however few rows it has.
constexpr size_t kMaxResults = 20'000;

/// One record batch in a result's file, as an IPC message.
struct Chunk {
  int64_t end_row = 0;
  uint64_t offset = 0;
  size_t size = 0;
  size_t hash = 0;
};

[[noreturn]] void FailOnWrite() {
  const int cause = errno;
  Fail(cause == ENOSPC || cause == EDQUOT ? ErrorCode::kDiskFull : ErrorCode::kStorageFailure,
       "The server cannot store the result: {}.", std::generic_category().message(cause));
}

/// Null if the file no longer holds what was written.
std::shared_ptr<arrow::RecordBatch> ReadChunk(int file, const Chunk& chunk,
                                              const std::shared_ptr<arrow::Schema>& schema) {
  std::string bytes(chunk.size, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = ::pread(file, bytes.data() + done, bytes.size() - done,
                                  static_cast<off_t>(chunk.offset + done));
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return nullptr;
    done += static_cast<size_t>(count);
  }
  if (std::hash<std::string_view>()(bytes) != chunk.hash) return nullptr;
  arrow::io::BufferReader in(arrow::Buffer::FromString(std::move(bytes)));
  const arrow::ipc::DictionaryMemo none;
  return CheckIpc(
      arrow::ipc::ReadRecordBatch(schema, &none, IpcOptions<arrow::ipc::IpcReadOptions>(), &in),
      ErrorCode::kInternal);
}

}  // namespace

/// Only `used` changes once it is in the store.
struct ResultStore::Kept {
  ~Kept() { ::unlink(path.c_str()); }

  int64_t row_count() const { return chunks.empty() ? 0 : chunks.back().end_row; }

  std::string id;
  std::string path;
  std::vector<sql::Field> columns;
  bool as_admin = false;
  std::vector<Chunk> chunks;
  uint64_t bytes = 0;
  steady_clock::time_point used;
};

ResultStore::ResultStore(const std::string& folder, uint64_t max_bytes,
                         std::chrono::seconds retention)
    : folder_(folder), max_bytes_(max_bytes), retention_(retention) {}

ResultStore::~ResultStore() = default;

int64_t ResultStore::Write(const std::string& id, const std::vector<sql::Field>& columns,
                           engine::BatchStream& rows, bool as_admin) {
  const auto result = std::make_shared<Kept>(id, folder_.path() + "/" + id, columns, as_admin);
  try {
    const FileDescriptor file(
        ::open(result->path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!file) FailOnWrite();
    while (const auto batch = rows.Next()) {
      if (batch->num_rows() > 0) Append(*result, *batch, file.get());
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    bytes_ -= result->bytes;
    throw;
  }
  std::shared_ptr<Kept> dropped;
  const std::scoped_lock lock(mutex_);
  if (order_.size() >= kMaxResults) dropped = DropOldest();
  result->used = steady_clock::now();
  by_id_[id] = order_.insert(order_.end(), result);
  return result->row_count();
}

void ResultStore::Append(Kept& result, const arrow::RecordBatch& batch, int file) {
  const auto options = IpcOptions<arrow::ipc::IpcWriteOptions>();
  int64_t size = 0;
  CheckIpc(arrow::ipc::GetRecordBatchSize(batch, options, &size), ErrorCode::kInternal);
  if (size > kChunkBytes && batch.num_rows() > 1) {
    Append(result, *batch.Slice(0, batch.num_rows() / 2), file);
    Append(result, *batch.Slice(batch.num_rows() / 2), file);
    return;
  }
  const auto buffer =
      CheckIpc(arrow::ipc::SerializeRecordBatch(batch, options), ErrorCode::kInternal);
  const std::string_view bytes(*buffer);
  result.chunks.push_back({result.row_count() + batch.num_rows(), result.bytes, bytes.size(),
                           std::hash<std::string_view>()(bytes)});
  Reserve(result, bytes.size());
  if (!WriteAll(file, bytes)) FailOnWrite();
}

void ResultStore::Reserve(Kept& result, uint64_t bytes) {
  Order dropped;
  const std::scoped_lock lock(mutex_);
  const bool can_fit = result.bytes + bytes <= max_bytes_;
  while (can_fit && bytes_ + bytes > max_bytes_ && !order_.empty()) dropped.push_back(DropOldest());
  if (bytes_ + bytes > max_bytes_) {
    Fail(ErrorCode::kLimitExceeded,
         "The result does not fit in the {} bytes that the server has for results. Select less, or "
         "write it to a table with CREATE TABLE … AS.",
         max_bytes_);
  }
  bytes_ += bytes;
  result.bytes += bytes;
}

std::shared_ptr<ResultStore::Kept> ResultStore::DropOldest() {
  std::shared_ptr<Kept> oldest = std::move(order_.front());
  order_.pop_front();
  by_id_.erase(oldest->id);
  bytes_ -= oldest->bytes;
  return oldest;
}

std::optional<Page> ResultStore::Read(const std::string& id, int64_t first_row, int64_t max_rows,
                                      bool as_admin, size_t enough_bytes) {
  std::shared_ptr<const Kept> result;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) return std::nullopt;
    order_.splice(order_.end(), order_, found->second);
    order_.back()->used = steady_clock::now();
    result = order_.back();
  }
  if (result->as_admin && !as_admin) {
    Fail(ErrorCode::kPermissionDenied,
         "Query {} ran with an admin's rights, which you no longer have. Run it again.", id);
  }
  const FileDescriptor file(::open(result->path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno == ENOENT) return std::nullopt;
  if (!file) {
    Fail(ErrorCode::kStorageFailure, "The server cannot read the result: {}.",
         std::generic_category().message(errno));
  }
  Page page{.columns = result->columns};
  const auto schema = engine::ToArrowSchema(page.columns);
  const int64_t end_row = first_row + std::min(max_rows, result->row_count() - first_row);
  auto chunk = std::ranges::upper_bound(result->chunks, first_row, {}, &Chunk::end_row);
  size_t bytes = 0;
  for (int64_t row = first_row; row < end_row && bytes < enough_bytes; ++chunk) {
    const auto batch = ReadChunk(file.get(), *chunk, schema);
    if (!batch) return std::nullopt;
    page.batches.push_back(batch->Slice(row - (chunk->end_row - batch->num_rows()), end_row - row));
    row = chunk->end_row;
    bytes += chunk->size;
  }
  return page;
}

void ResultStore::Expire() {
  Order dropped;
  const std::scoped_lock lock(mutex_);
  const auto now = steady_clock::now();
  while (!order_.empty() &&
         std::chrono::floor<std::chrono::seconds>(now - order_.front()->used) >= retention_) {
    dropped.push_back(DropOldest());
  }
}

uint64_t ResultStore::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

}  // namespace tarn::query
