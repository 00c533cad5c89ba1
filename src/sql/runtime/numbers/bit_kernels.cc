#include <bit>

#include "sql/runtime/kernel.h"
#include "sql/runtime/numbers/family.h"

namespace tarn::sql::runtime {
namespace {

using Integer = std::optional<int64_t>;

/// How many bits one of Spark's bitmaps holds.
constexpr int64_t kBitmapBits = 32768;

int BitWidth(const DataType& type) {
  return 8 << (static_cast<int>(type.kind()) - static_cast<int>(TypeKind::kTinyInt));
}

uint64_t LowBits(int64_t value, int64_t width) {
  return static_cast<uint64_t>(value) & (~uint64_t{0} >> (64 - width));
}

/// The number that the lowest `width` bits are in two's complement.
int64_t Signed(uint64_t bits, int64_t width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

/// `distance` is from 0 to 63.
using Shift = int64_t (*)(int64_t value, int64_t distance, int width);

void AddShift(KernelTable& table, const std::string& name, Shift shift) {
  // Spark takes the distance modulo the width.
  table.Add("wrapping_" + name, [shift](Context& c, int64_t value, int64_t distance) {
    const int width = BitWidth(c.result());
    return shift(value, distance & (width - 1), width);
  });
  // Trino shifts every bit out at 64 or more, and takes only a negative distance modulo 64.
  table.Add(name, [shift](Context& c, int64_t value, int64_t distance) {
    const int width = BitWidth(c.result());
    if (distance >= 64) return shift(shift(value, 63, width), 1, width);
    return shift(value, distance & 63, width);
  });
}

Integer CountBitsWithin(const Context& c, int64_t value, int64_t width) {
  if (width < 2 || width > 64) {
    return c.Reject(ErrorCode::kInvalidArgument, "bit_count takes from 2 to 64 bits, not {}.",
                    width);
  }
  const uint64_t bits = LowBits(value, width);
  if (Signed(bits, width) == value) return std::popcount(bits);
  return c.Reject(ErrorCode::kInvalidArgument, "{} does not fit in {} bits.", value, width);
}

}  // namespace

void AddBitKernels(KernelTable& table) {
  AddShift(table, "shift_left", [](int64_t value, int64_t distance, int width) {
    return Signed(static_cast<uint64_t>(value) << distance, width);
  });
  AddShift(table, "shift_right",
           [](int64_t value, int64_t distance, int) { return value >> distance; });
  AddShift(table, "shift_right_unsigned", [](int64_t value, int64_t distance, int width) {
    return Signed(LowBits(value, width) >> distance, width);
  });

  table.Add("count_bits",
            [](Context&, int64_t value) { return std::popcount(static_cast<uint64_t>(value)); });
  table.AddFallible("bit_count", [](Context& c, int64_t value, int64_t width) {
    return CountBitsWithin(c, value, width);
  });
  table.AddFallible("bit_get", [](Context& c, int64_t value, int64_t position) -> Integer {
    const int width = BitWidth(c.argument(0));
    if (position >= 0 && position < width) return (value >> position) & 1;
    return c.Reject(ErrorCode::kInvalidArgument,
                    "The position of a bit must be from 0 to {}, not {}.", width - 1, position);
  });

  table.Add("bitmap_bucket_number", [](Context&, int64_t value) {
    return value > 0 ? 1 + ((value - 1) / kBitmapBits) : value / kBitmapBits;
  });
  table.Add("bitmap_bit_position", [](Context&, int64_t value) {
    return value > 0 ? (value - 1) % kBitmapBits : -(value % kBitmapBits);
  });
  table.Add("bitmap_count", [](Context&, std::string_view bytes) {
    int64_t count = 0;
    for (const char byte : bytes) count += std::popcount(static_cast<uint8_t>(byte));
    return count;
  });
}

}  // namespace tarn::sql::runtime
