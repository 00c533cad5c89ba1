#include "engine/page_checksums.h"

#include <arrow/buffer.h>
#include <arrow/io/memory.h>
#include <parquet/column_reader.h>
#include <parquet/exception.h>
#include <parquet/metadata.h>
#include <parquet/schema.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "storage/object_store.h"

namespace tarn::engine {
namespace {

using Chunk = PageChecksums::Chunk;

/// A file, of which one range is at hand.
class Bytes {
 public:
  Bytes(const SourceFile& file, uint64_t offset, std::string_view bytes)
      : file_(file), offset_(offset), bytes_(bytes) {}

  /// Valid until the next call.
  std::string_view Get(uint64_t start, uint64_t end) {
    if (start >= offset_ && end <= offset_ + bytes_.size()) {
      return bytes_.substr(start - offset_, end - start);
    }
    fetched_.resize(end - start);
    file_.store->ReadRange(file_.location, start, fetched_);
    return fetched_;
  }

 private:
  const SourceFile& file_;
  uint64_t offset_;
  std::string_view bytes_;
  std::string fetched_;
};

std::vector<Chunk> FindChunks(uint64_t file_size, Bytes& bytes) {
  constexpr uint64_t kTrailer = 8;  // The footer's length, and "PAR1".
  if (file_size < kTrailer) return {};
  const uint64_t footer_end = file_size - kTrailer;
  uint32_t length = 0;
  std::memcpy(&length, bytes.Get(footer_end, file_size).data(), sizeof length);
  if (length == 0 || length > footer_end) return {};
  const std::string_view footer = bytes.Get(footer_end - length, footer_end);

  std::vector<Chunk> chunks;
  try {
    const auto metadata = parquet::FileMetaData::Make(footer.data(), &length);
    const parquet::SchemaDescriptor& schema = *metadata->schema();
    std::vector<size_t> places(schema.num_columns());
    for (int c = 0; c < schema.num_columns(); ++c) {
      places[c] = schema.group_node()->FieldIndex(*schema.GetColumnRoot(c));
    }
    for (int g = 0; g < metadata->num_row_groups(); ++g) {
      const auto group = metadata->RowGroup(g);
      for (int c = 0; c < std::min(group->num_columns(), schema.num_columns()); ++c) {
        const auto column = group->ColumnChunk(c);
        const int64_t dictionary = column->dictionary_page_offset();
        const auto start =
            static_cast<uint64_t>(dictionary > 0 ? dictionary : column->data_page_offset());
        const auto size = static_cast<uint64_t>(column->total_compressed_size());
        if (start < file_size && size > 0 && size <= file_size - start) {
          chunks.push_back(
              {start, start + size, column->num_values(), static_cast<size_t>(g), places[c]});
        }
      }
    }
  } catch (const parquet::ParquetException&) {
    return {};
  }
  std::ranges::sort(chunks, {}, &Chunk::end);
  return chunks;
}

bool HasWrongChecksum(std::string_view chunk, int64_t value_count) {
  parquet::ReaderProperties properties;
  properties.set_page_checksum_verification(true);
  const auto stream =
      std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(chunk));
  try {
    // A checksum covers the stored bytes, so they need not be decompressed.
    const auto pages = parquet::PageReader::Open(stream, value_count,
                                                 parquet::Compression::UNCOMPRESSED, properties);
    while (pages->NextPage() != nullptr) {
    }
  } catch (const parquet::ParquetException& failure) {
    return std::string_view(failure.what()).find("CRC") != std::string_view::npos;
  }
  return false;
}

}  // namespace

void PageChecksums::Check(const SourceFile& file, uint64_t offset, std::string_view bytes) {
  Bytes source(file, offset, bytes);
  const uint64_t end = offset + bytes.size();
  std::unique_lock lock(mutex_);
  if (!is_known_) {
    chunks_ = FindChunks(file.size, source);
    by_group_.clear();
    for (const Chunk& chunk : chunks_) {
      by_group_.resize(std::max(by_group_.size(), chunk.row_group + 1));
      by_group_[chunk.row_group].push_back(&chunk);
    }
    is_known_ = true;
  }
  for (auto chunk = std::ranges::upper_bound(chunks_, offset, {}, &Chunk::end);
       chunk != chunks_.end() && chunk->start < end; ++chunk) {
    // A guess at the footer's size may reach into a chunk. That is read from its start if needed.
    const bool is_grazed = end == file.size && chunk->start < offset;
    if (chunk->is_checked || is_grazed) continue;
    lock.unlock();
    if (HasWrongChecksum(source.Get(chunk->start, chunk->end), chunk->value_count)) {
      Fail(ErrorCode::kCorruptFile,
           "The Parquet file {} is damaged: a page between bytes {} and {} fails its checksum.",
           file.location, chunk->start, chunk->end);
    }
    lock.lock();
    chunk->is_checked = true;
  }
}

std::span<const Chunk> PageChecksums::ChunksIn(uint64_t start, uint64_t end) const {
  if (!is_known_) return {};
  const auto first = std::ranges::upper_bound(chunks_, start, {}, &Chunk::end);
  return {first, std::find_if(first, chunks_.end(),
                              [&](const Chunk& chunk) { return chunk.start >= end; })};
}

std::span<const Chunk* const> PageChecksums::ChunksOf(size_t row_group) const {
  if (row_group >= row_group_count()) return {};
  return by_group_[row_group];
}

}  // namespace tarn::engine
