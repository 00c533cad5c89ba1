#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "iceberg/avro/schema.h"

namespace tarn::iceberg::avro {

/// Reads values in Avro's binary encoding, each as the type that the file's schema gives it. Throws
/// kCorruptFile if that is not the kind asked for, or if the bytes do not fit it. Its work is
/// linear in the bytes, whatever the schema. The bytes must outlive it, and the views that it
/// returns.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes)
      : rest_(bytes), steps_left_(kStepsPerByte * (bytes.size() + 1)) {}

  bool Boolean(const Node& node);
  int64_t Long(const Node& node) {
    Expect(node, Kind::kLong);
    return RawLong();
  }
  int32_t Int(const Node& node) {
    const int64_t value = Long(node);
    if (!std::in_range<int32_t>(value)) FailOutOfRange(value);
    return static_cast<int32_t>(value);
  }
  /// A long that must not be negative.
  int64_t Count(const Node& node);
  /// An integer or enumerator from 0 to `last`.
  template <typename T>
  T UpTo(const Node& node, T last) {
    const int64_t value = Count(node);
    if (value > static_cast<int64_t>(last)) FailOutOfRange(value);
    return static_cast<T>(value);
  }
  /// Bytes, a string or a fixed, or the little-endian form of a float or double.
  std::string_view Bytes(const Node& node);
  void Skip(const Node& node);

  /// Calls `read(field_id, type)` for each field that is not null; it must read or skip the value.
  /// The fields in `required` must be among them.
  template <typename ReadField>
  void Record(const Node& node, std::initializer_list<int32_t> required, ReadField read) {
    Expect(node, Kind::kRecord);
    size_t found = 0;
    for (const Node::Child& field : node.children) {
      const Node& type = Resolve(*field.node);
      if (type.kind == Kind::kNull) continue;
      found += std::ranges::count(required, field.id);
      read(field.id, type);
    }
    if (found != required.size()) FailMissingField();
  }

  /// Calls `read(type)` for each item; it must read or skip it.
  template <typename ReadItem>
  void Array(const Node& node, ReadItem read) {
    Expect(node, Kind::kArray);
    Items([&] { read(Resolve(*node.children[0].node)); });
  }

  // For the container, whose framing has no schema.

  template <typename ReadItem>
  void Items(ReadItem read) {
    while (const size_t count = ItemCount()) {
      for (size_t i = 0; i < count; ++i) read();
    }
  }
  int64_t RawLong() {
    // Most numbers are ids, branches and lengths, which take one byte.
    if (rest_.empty() || static_cast<uint8_t>(rest_[0]) >= 0x80) return AnyLong();
    return FromZigzag(static_cast<uint8_t>(Take(1)[0]));
  }
  std::string_view RawBytes() { return Take(static_cast<size_t>(RawLong())); }
  std::string_view Take(size_t size) {
    if (size > rest_.size()) FailCutShort();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::string_view rest() const { return rest_; }

 private:
  /// Nulls and empty records take no bytes, so the bytes alone do not bound the work.
  static constexpr size_t kStepsPerByte = 8;

  static int64_t FromZigzag(uint64_t value) {
    return static_cast<int64_t>((value >> 1) ^ (0 - (value & 1)));
  }
  static void Expect(const Node& node, Kind kind) {
    if (node.kind != kind) FailWrongType();
  }
  [[noreturn]] static void FailCutShort();
  [[noreturn]] static void FailWrongType();
  [[noreturn]] static void FailTooManyValues();
  [[noreturn]] static void FailOutOfRange(int64_t value);
  [[noreturn]] static void FailMissingField();

  /// The type of the next value: reads the branch if `node` is a union.
  const Node& Resolve(const Node& node) {
    if (steps_left_-- == 0) FailTooManyValues();
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes belong to their schema.
    if (node.kind != Kind::kUnion) return node;
    const int64_t branch = RawLong();
    if (static_cast<size_t>(branch) >= node.children.size()) FailOutOfRange(branch);
    return *node.children[branch].node;
  }
  /// Skips an array if its items are pairs of a number and a number or bytes, as most of a
  /// manifest's are.
  bool SkipPairs(const Node& item);
  int64_t AnyLong();
  size_t ItemCount();

  std::string_view rest_;
  size_t steps_left_;
};

}  // namespace tarn::iceberg::avro
