#include "engine/deletion_vector.h"

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.h"
#include "iceberg/avro/compression.h"
#include "iceberg/schema/literal.h"

namespace tarn::engine {
namespace {

constexpr std::string_view kMagic = "\xd1\xd3\x39\x64";
/// Of the length before the content, and of the checksum after it.
constexpr int64_t kFrameSize = 4;

[[noreturn]] void DamagedVector(const iceberg::DataFile& file, std::string_view cause) {
  Fail(ErrorCode::kCorruptFile, "The deletion vector at byte {} of {} is damaged: {}.",
       *file.content_offset, file.path, cause);
}

template <typename T>
T TakeLittleEndian(std::string_view& bytes, const iceberg::DataFile& file) {
  T value = 0;
  if (bytes.size() < sizeof value) DamagedVector(file, "it ends too soon");
  std::memcpy(&value, std::to_address(bytes.begin()), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

/// The library's own reader of 64-bit bitmaps does not validate them.
roaring::Roaring64Map ParseBitmaps(std::string_view bytes, const iceberg::DataFile& file) {
  roaring::Roaring64Map positions;
  for (auto count = TakeLittleEndian<uint64_t>(bytes, file); count > 0; --count) {
    const uint64_t high = uint64_t{TakeLittleEndian<uint32_t>(bytes, file)} << 32;
    const char* start = std::to_address(bytes.begin());
    auto* parsed = roaring::api::roaring_bitmap_portable_deserialize_safe(start, bytes.size());
    if (parsed == nullptr) DamagedVector(file, "its bitmap is malformed");
    const roaring::Roaring bitmap(parsed);
    if (!roaring::api::roaring_bitmap_internal_validate(&bitmap.roaring, nullptr)) {
      DamagedVector(file, "its bitmap is malformed");
    }
    bytes.remove_prefix(
        roaring::api::roaring_bitmap_portable_deserialize_size(start, bytes.size()));
    if (high == 0) {
      positions |= roaring::Roaring64Map(bitmap);
    } else {
      for (const uint32_t low : bitmap) positions.add(high | low);
    }
  }
  return positions;
}

}  // namespace

roaring::Roaring64Map ReadDeletionVector(storage::ObjectStore& store,
                                         const iceberg::DataFile& file) {
  const int64_t size = *file.content_size_in_bytes;
  if (size < (2 * kFrameSize) + std::ssize(kMagic) || size > INT32_MAX) {
    DamagedVector(file, "its size is impossible");
  }
  std::string blob(size, '\0');
  store.ReadRange(file.path, *file.content_offset, blob);
  const auto content = std::string_view(blob).substr(kFrameSize, size - (2 * kFrameSize));
  if (!blob.starts_with(iceberg::BigEndianBytes(std::ssize(content), kFrameSize)) ||
      !content.starts_with(kMagic)) {
    DamagedVector(file, "it does not start as one");
  }
  if (!blob.ends_with(iceberg::BigEndianBytes(iceberg::avro::Crc32(content), kFrameSize))) {
    DamagedVector(file, "it does not match its checksum");
  }
  roaring::Roaring64Map positions = ParseBitmaps(content.substr(kMagic.size()), file);
  if (positions.cardinality() != static_cast<uint64_t>(file.record_count)) {
    DamagedVector(file, "its manifest counts another number of rows");
  }
  return positions;
}

}  // namespace tarn::engine
