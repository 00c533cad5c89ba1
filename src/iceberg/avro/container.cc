#include "iceberg/avro/container.h"

#include <vector>

#include "base/error.h"
#include "base/random.h"
#include "iceberg/avro/compression.h"
#include "iceberg/schema/literal.h"

namespace tarn::iceberg::avro {
namespace {

constexpr std::string_view kMagic = "Obj\x01";
constexpr size_t kSyncSize = 16;
constexpr size_t kMaxSchemaBytes = size_t{1} << 20;
constexpr int64_t kMaxRecords = 2'000'000;

/// Our sync marker is this, four random bytes, and the CRC-32 of all but the markers.
constexpr std::string_view kChecksumTag = "tarn.crc";
constexpr int kChecksumSize = 4;

struct Block {
  int64_t count = 0;
  std::string_view bytes;
};

/// What `in` has consumed of `start`, which was its rest.
std::string_view Consumed(std::string_view start, const Decoder& in) {
  return start.substr(0, start.size() - in.rest().size());
}

/// Splits what follows the header, whose checksum is `crc`.
std::vector<Block> SplitBlocks(Decoder& in, uint32_t crc) {
  const std::string_view sync = in.Take(kSyncSize);
  std::vector<Block> blocks;
  while (!in.rest().empty()) {
    const std::string_view start = in.rest();
    blocks.push_back({.count = in.RawLong(), .bytes = in.RawBytes()});
    crc = Crc32(Consumed(start, in), crc);
    if (in.Take(kSyncSize) != sync) {
      Fail(ErrorCode::kCorruptFile, "One of its Avro blocks does not end with the sync marker.");
    }
  }
  if (sync.starts_with(kChecksumTag) && !sync.ends_with(BigEndianBytes(crc, kChecksumSize))) {
    Fail(ErrorCode::kCorruptFile, "Its content does not match its checksum.");
  }
  return blocks;
}

/// Leaves `in`, which is at the start of a file, before the sync marker.
std::map<std::string_view, std::string_view> TakeHeader(Decoder& in) {
  if (!in.rest().starts_with(kMagic)) Fail(ErrorCode::kCorruptFile, "It is not an Avro file.");
  in.Take(kMagic.size());
  std::map<std::string_view, std::string_view> header;
  in.Items([&] {
    const std::string_view key = in.RawBytes();
    header[key] = in.RawBytes();
  });
  return header;
}

}  // namespace

std::string WriteContainer(std::string_view schema, std::map<std::string, std::string> header,
                           const Encoder& records, size_t count) {
  if (records.bytes().size() > kMaxContentBytes) {
    Fail(ErrorCode::kLimitExceeded,
         "A manifest would take more than {} MiB. Keep fewer metrics, with the table property "
         "write.metadata.metrics.default.",
         kMaxContentBytes >> 20);
  }
  header["avro.schema"] = schema;
  header["avro.codec"] = "deflate";
  Encoder file;
  file.Fixed(kMagic);
  file.Array(header, [&](const auto& entry) {
    file.Bytes(entry.first);
    file.Bytes(entry.second);
  });
  Encoder block;
  if (count > 0) {
    block.Long(static_cast<int64_t>(count));
    block.Bytes(Deflate(records.bytes()));
  }
  const std::string sync = std::string(kChecksumTag) + BigEndianBytes(RandomId(), 4) +
                           BigEndianBytes(Crc32(block.bytes(), Crc32(file.bytes())), kChecksumSize);
  file.Fixed(sync);
  if (count > 0) file.Fixed(block.bytes() + sync);
  return file.bytes();
}

std::map<std::string_view, std::string_view> ReadHeader(std::string_view file) {
  Decoder in(file);
  return TakeHeader(in);
}

Content ReadContainer(std::string_view file,
                      const std::function<void(Decoder&, const Node&)>& read) {
  Decoder in(file);
  auto header = TakeHeader(in);
  const std::string_view schema_json = header["avro.schema"];
  const std::string_view codec = header.try_emplace("avro.codec", "null").first->second;
  const std::vector<Block> blocks = SplitBlocks(in, Crc32(Consumed(file, in)));
  if (schema_json.size() > kMaxSchemaBytes) {
    Fail(ErrorCode::kCorruptFile, "Its Avro schema is impossibly large.");
  }
  Content all{ParseSchema(schema_json)};

  size_t bytes_left = kMaxContentBytes;
  int64_t records_left = kMaxRecords;
  for (const Block& block : blocks) {
    const std::string& content =
        all.blocks.emplace_back(Decompress(codec, block.bytes, bytes_left));
    bytes_left -= content.size();
    Decoder records(content);
    if (block.count < 0 || block.count > records_left) {
      Fail(ErrorCode::kCorruptFile, "It has an impossible number of Avro records.");
    }
    records_left -= block.count;
    for (int64_t i = 0; i < block.count; ++i) read(records, *all.schema);
    if (!records.rest().empty()) {
      Fail(ErrorCode::kCorruptFile, "One of its Avro blocks miscounts its records.");
    }
  }
  return all;
}

}  // namespace tarn::iceberg::avro
