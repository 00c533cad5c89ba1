#include "iceberg/avro/decoder.h"

#include "base/error.h"

namespace tarn::iceberg::avro {

bool Decoder::Boolean(const Node& node) {
  Expect(node, Kind::kBoolean);
  const auto byte = static_cast<uint8_t>(Take(1)[0]);
  if (byte > 1) FailOutOfRange(byte);
  return byte == 1;
}

int64_t Decoder::Count(const Node& node) {
  const int64_t value = Long(node);
  if (value < 0) FailOutOfRange(value);
  return value;
}

std::string_view Decoder::Bytes(const Node& node) {
  if (node.kind == Kind::kFixed) return Take(node.size);
  if (node.kind == Kind::kFloat) return Take(sizeof(float));
  if (node.kind == Kind::kDouble) return Take(sizeof(double));
  Expect(node, Kind::kBytes);
  return RawBytes();
}

void Decoder::Skip(const Node& node) {
  switch (node.kind) {
    case Kind::kNull:
      break;
    case Kind::kBoolean:
      Boolean(node);
      break;
    case Kind::kLong:
      RawLong();
      break;
    case Kind::kRecord:
      Record(node, {}, [&](int32_t, const Node& type) { Skip(type); });
      break;
    case Kind::kArray:
      if (!SkipPairs(*node.children[0].node)) Array(node, [&](const Node& type) { Skip(type); });
      break;
    case Kind::kMap:
      Items([&] {
        RawBytes();
        Skip(Resolve(*node.children[0].node));
      });
      break;
    default:
      Bytes(node);
  }
}

bool Decoder::SkipPairs(const Node& item) {
  if (item.kind != Kind::kRecord || item.children.size() != 2) return false;
  const Kind value = item.children[1].node->kind;
  if (item.children[0].node->kind != Kind::kLong ||
      (value != Kind::kLong && value != Kind::kBytes)) {
    return false;
  }
  Items([&] {
    RawLong();
    const int64_t number = RawLong();
    if (value == Kind::kBytes) Take(static_cast<size_t>(number));
  });
  return true;
}

int64_t Decoder::AnyLong() {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<uint8_t>(Take(1)[0]);
    value |= static_cast<uint64_t>(byte & 0x7f) << shift;
    if (byte < 0x80) return FromZigzag(value);
  }
  Fail(ErrorCode::kCorruptFile, "Its Avro data holds a number that is too long.");
}

void Decoder::FailCutShort() {
  Fail(ErrorCode::kCorruptFile, "Its Avro data ends in the middle of a value.");
}

void Decoder::FailWrongType() {
  Fail(ErrorCode::kCorruptFile, "One of its Avro fields has the wrong type.");
}

void Decoder::FailTooManyValues() {
  Fail(ErrorCode::kCorruptFile, "Its Avro data has too many values for its size.");
}

void Decoder::FailOutOfRange(int64_t value) {
  Fail(ErrorCode::kCorruptFile, "One of its Avro fields has the impossible value {}.", value);
}

void Decoder::FailMissingField() {
  Fail(ErrorCode::kCorruptFile, "One of its Avro records lacks a required field.");
}

size_t Decoder::ItemCount() {
  const int64_t count = RawLong();
  if (count >= 0) return count;
  RawLong();  // A negative count is followed by the items' size in bytes.
  return 0 - static_cast<size_t>(count);
}

}  // namespace tarn::iceberg::avro
