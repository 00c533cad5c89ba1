#pragma once

// Avro's object container file.
//
// The format has no checksum, so a flipped bit could silently change a bound or a path. Its sync
// marker may be any 16 bytes, though, and ours holds a checksum of the file. Other readers see an
// ordinary marker, and other writers choose their own.

#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "iceberg/avro/decoder.h"
#include "iceberg/avro/encoder.h"
#include "iceberg/avro/schema.h"

namespace tarn::iceberg::avro {

/// The most that a file's records may take up, uncompressed.
constexpr size_t kMaxContentBytes = size_t{256} << 20;

/// A file of `count` records, deflated. `header` gains the schema and the codec.
std::string WriteContainer(std::string_view schema, std::map<std::string, std::string> header,
                           const Encoder& records, size_t count);

/// The file's own keys and values, which point into it. Throws kCorruptFile.
std::map<std::string_view, std::string_view> ReadHeader(std::string_view file);

/// What a file's records were read from. Views of them last as long as this does, even if it moves.
struct Content {
  std::shared_ptr<const Node> schema;
  std::list<std::string> blocks;
};

/// Calls `read` for each record, which it must consume. Throws kCorruptFile if the file is damaged.
Content ReadContainer(std::string_view file,
                      const std::function<void(Decoder&, const Node&)>& read);

}  // namespace tarn::iceberg::avro
