#include "files/text/byte_stream.h"

#include <arrow/util/compression.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "files/text/zip_archive.h"

namespace tarn::files {
namespace {

using namespace std::string_view_literals;

/// An object's bytes, fetched in pieces large enough that a request's delay does not count.
class StoredBytes : public ByteStream {
 public:
  StoredBytes(InputFile file, ReadOptions options)
      : file_(std::move(file)), options_(std::move(options)) {}

  size_t Read(std::span<char> buffer) override {
    size_t done = 0;
    while (done < buffer.size() && !Peek().empty()) {
      const size_t size = Peek().copy(buffer.data() + done, buffer.size() - done);
      Skip(size);
      done += size;
    }
    return done;
  }

  /// The next bytes, without taking them. Empty at the end.
  std::string_view Peek() {
    if (taken_ == piece_.size()) Fetch();
    return std::string_view(piece_).substr(taken_);
  }

  void Skip(size_t bytes) { taken_ += bytes; }

 private:
  static constexpr size_t kPieceBytes = 4 << 20;

  void Fetch() {
    if (options_.cancellation) options_.cancellation->ThrowIfCancelled();
    // Often only the start is wanted.
    const uint64_t most = offset_ == 0 ? kPieceBytes / 16 : kPieceBytes;
    piece_.resize(std::min(most, file_.object.size - offset_));
    taken_ = 0;
    if (piece_.empty()) return;
    file_.store->ReadRange(file_.object.location, offset_, piece_);
    offset_ += piece_.size();
    if (options_.on_read) options_.on_read(piece_.size());
  }

  InputFile file_;
  ReadOptions options_;
  uint64_t offset_ = 0;
  std::string piece_;
  size_t taken_ = 0;
};

class DecompressedBytes : public ByteStream {
 public:
  DecompressedBytes(std::unique_ptr<StoredBytes> input, arrow::Compression::type type,
                    std::string name)
      : input_(std::move(input)), name_(std::move(name)) {
    codec_ = Take(arrow::util::Codec::Create(type));
    decompressor_ = Take(codec_->MakeDecompressor());
  }

  size_t Read(std::span<char> buffer) override {
    size_t done = 0;
    while (done < buffer.size()) {
      const std::string_view packed = input_->Peek();
      if (decompressor_->IsFinished()) {
        if (packed.empty()) break;
        // Parallel compressors write one stream after another.
        decompressor_ = Take(codec_->MakeDecompressor());
      }
      const auto step = Take(decompressor_->Decompress(
          static_cast<int64_t>(packed.size()), reinterpret_cast<const uint8_t*>(packed.data()),
          static_cast<int64_t>(buffer.size() - done),
          reinterpret_cast<uint8_t*>(buffer.data() + done)));
      if (step.bytes_read == 0 && step.bytes_written == 0 && !decompressor_->IsFinished()) {
        Fail(ErrorCode::kCorruptFile, "Cannot decompress {}: it is cut short.", name_);
      }
      input_->Skip(step.bytes_read);
      done += step.bytes_written;
    }
    return done;
  }

 private:
  template <typename T>
  T Take(arrow::Result<T> result) const {
    if (!result.ok()) {
      Fail(ErrorCode::kCorruptFile, "Cannot decompress {}: {}", name_, result.status().message());
    }
    return std::move(result).ValueUnsafe();
  }

  std::unique_ptr<StoredBytes> input_;
  std::string name_;
  std::unique_ptr<arrow::util::Codec> codec_;
  std::shared_ptr<arrow::util::Decompressor> decompressor_;
};

std::optional<arrow::Compression::type> CompressionOf(std::string_view start,
                                                      const InputFile& file) {
  if (start.starts_with("\x1f\x8b")) return arrow::Compression::GZIP;
  if (start.starts_with("\x28\xb5\x2f\xfd")) return arrow::Compression::ZSTD;
  if (start.starts_with("\x50\x2a\x4d\x18")) return arrow::Compression::ZSTD;  // From pzstd.
  if (start.starts_with("\x04\x22\x4d\x18")) return arrow::Compression::LZ4_FRAME;
  if (start.starts_with("BZh") && start.size() >= 10 &&
      (start.substr(4, 6) == "1AY&SY" || start.substr(4, 6) == "\x17\x72\x45\x38\x50\x90")) {
    return arrow::Compression::BZ2;
  }
  // Hadoop's own codecs have no signature that text could not start with.
  const std::string& location = file.object.location;
  if (location.ends_with(".deflate") && start.starts_with('x')) return arrow::Compression::GZIP;
  const bool from_hadoop =
      start.starts_with('\0') && (location.ends_with(".snappy") || location.ends_with(".lz4") ||
                                  location.ends_with(".lzo_deflate"));
  constexpr std::array kOthers = {"\xfd\x37zXZ"sv, "7z\xbc\xaf"sv, "\x89LZO"sv, "Rar!\x1a"sv,
                                  "\xff\x06\0\0sNaPpY"sv};
  if (from_hadoop || std::ranges::any_of(
                         kOthers, [&](std::string_view mark) { return start.starts_with(mark); })) {
    Fail(ErrorCode::kNotSupported,
         "{} is compressed in a way that is not supported. Use gzip, zstd, bzip2 or zip.",
         file.name);
  }
  return std::nullopt;
}

std::unique_ptr<ByteStream> OpenOnlyEntry(const InputFile& file, const ReadOptions& options) {
  const ZipArchive archive(file, options);
  const std::vector<std::string> names = archive.Names();
  if (std::ranges::find(names, "xl/workbook.xml") != names.end()) {
    Fail(ErrorCode::kInvalidArgument, "{} is an Excel workbook. Read it with the format xlsx.",
         file.name);
  }
  if (names.size() != 1) {
    Fail(ErrorCode::kNotSupported,
         "{} is a zip archive of {} files. Only an archive of one can be read: unpack it first.",
         file.name, names.size());
  }
  return archive.Open(names.front());
}

}  // namespace

std::unique_ptr<ByteStream> OpenBytes(const InputFile& file, const ReadOptions& options) {
  auto stored = std::make_unique<StoredBytes>(file, options);
  const std::string_view start = stored->Peek();
  if (start.starts_with("PK\x03\x04") || start.starts_with("PK\x05\x06")) {
    return OpenOnlyEntry(file, options);
  }
  if (const auto type = CompressionOf(start, file)) {
    return std::make_unique<DecompressedBytes>(std::move(stored), *type, file.name);
  }
  return stored;
}

}  // namespace tarn::files
