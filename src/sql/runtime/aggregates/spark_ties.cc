#include "sql/runtime/aggregates/spark_ties.h"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <string_view>
#include <utility>

#include "sql/runtime/encoding/hashes.h"
#include "sql/runtime/numbers/decimal_math.h"
#include "sql/runtime/utf8.h"

namespace tarn::sql::runtime {
namespace {

int32_t CodeOfLong(int64_t value) { return static_cast<int32_t>(value ^ (value >> 32)); }

int32_t CodeOfFloat(float value) {
  return std::bit_cast<int32_t>(std::isnan(value) ? std::numeric_limits<float>::quiet_NaN()
                                                  : value);
}

int32_t CodeOfDouble(double value) {
  return CodeOfLong(
      std::bit_cast<int64_t>(std::isnan(value) ? std::numeric_limits<double>::quiet_NaN() : value));
}

int32_t CodeOfString(std::string_view text) {
  uint32_t code = 0;
  while (!text.empty()) {
    int32_t unit = TakeCodePoint(text);
    if (unit > 0xffff) {
      code = (code * 31) + 0xd800 + ((unit - 0x10000) >> 10);
      unit = 0xdc00 + (unit & 0x3ff);
    }
    code = (code * 31) + unit;
  }
  return static_cast<int32_t>(code);
}

/// In Scala, a number has the code of the narrowest type that holds it.
std::optional<int32_t> CodeOfDecimal(Decimal value) {
  for (; value.scale > 0 && value.digits % 10 == 0; --value.scale) value.digits /= 10;
  if (value.scale == 0) {
    if (!FitsInt64(value.digits)) return std::nullopt;
    const auto narrow = static_cast<int32_t>(value.digits);
    return narrow == value.digits ? narrow : CodeOfLong(static_cast<int64_t>(value.digits));
  }
  if (!FitsPrecision(value.digits, std::numeric_limits<double>::digits10)) return std::nullopt;
  const double real = ToDouble(value);
  const auto narrow = static_cast<float>(real);
  return narrow == real ? CodeOfFloat(narrow) : CodeOfDouble(real);
}

/// Where the values would lie in the function's table, which has open addressing.
class SlotLayout {
 public:
  SlotLayout(std::span<const int32_t> codes, TieBreaker function, size_t size)
      : codes_(codes), is_mode_(function == TieBreaker::kMode), slots_(size, kFree) {}

  void Insert(const std::vector<size_t>& indexes) {
    const double load = is_mode_ ? 0.7 : 0.75;
    size_t count = 0;
    for (const size_t index : indexes) {
      Place(index);
      if (++count <= static_cast<size_t>(load * static_cast<double>(size()))) continue;
      const std::vector<size_t> held = Walk();
      slots_.assign(2 * size(), kFree);
      for (const size_t moved : held) Place(moved);
    }
  }

  /// What the slots hold, when they are visited in steps of an odd `stride`.
  std::vector<size_t> Walk(size_t stride = 1) const {
    std::vector<size_t> held;
    for (size_t i = 0; i < size(); ++i) {
      const size_t index = slots_[i * stride % size()];
      if (index != kFree) held.push_back(index);
    }
    return held;
  }

  std::vector<size_t> WalkByGoldenRatio() const {
    return Walk(static_cast<size_t>(static_cast<double>(size()) / std::numbers::phi) | 1);
  }

  size_t size() const { return slots_.size(); }

 private:
  static constexpr size_t kFree = std::numeric_limits<size_t>::max();

  /// Both are parts of MurmurHash3.
  uint64_t Scatter(int32_t code) const {
    if (is_mode_) {
      const auto bytes = std::bit_cast<std::array<char, sizeof code>>(code);
      return SparkMurmur3({bytes.data(), bytes.size()}, 0);
    }
    auto bits = static_cast<uint64_t>(int64_t{code});
    for (const uint64_t factor : {0xff51afd7ed558ccdULL, 0xc4ceb9fe1a85ec53ULL}) {
      bits = (bits ^ (bits >> 33)) * factor;
    }
    return bits ^ (bits >> 33);
  }

  void Place(size_t index) {
    size_t slot = Scatter(codes_[index]) % size();
    for (size_t tries = 1; slots_[slot] != kFree; ++tries) {
      slot = (slot + (is_mode_ ? tries : 1)) % size();
    }
    slots_[slot] = index;
  }

  std::span<const int32_t> codes_;
  bool is_mode_;
  std::vector<size_t> slots_;
};

}  // namespace

std::optional<int32_t> JavaHashCode(const Datum& value, const DataType& type, TieBreaker function) {
  switch (type.kind()) {
    case TypeKind::kBoolean:
      return value.flag() ? 1231 : 1237;
    case TypeKind::kTinyInt:
    case TypeKind::kSmallInt:
    case TypeKind::kInt:
    case TypeKind::kDate:
    case TypeKind::kYearMonthInterval:
      return static_cast<int32_t>(value.integer());
    case TypeKind::kBigInt:
    case TypeKind::kTimestamp:
    case TypeKind::kTimestampNtz:
    case TypeKind::kDayTimeInterval:
      return CodeOfLong(value.integer());
    case TypeKind::kFloat:
      return CodeOfFloat(static_cast<float>(value.real()));
    case TypeKind::kDouble:
      return CodeOfDouble(value.real());
    case TypeKind::kDecimal:
      return CodeOfDecimal({.digits = value.digits(), .scale = type.scale()});
    case TypeKind::kString:
      if (function != TieBreaker::kMode) return CodeOfString(value.text());
      return static_cast<int32_t>(SparkMurmur3(value.text(), 42));
    default:
      return std::nullopt;
  }
}

std::vector<size_t> TieOrder(std::span<const int32_t> codes, TieBreaker function) {
  const auto filled = [&](size_t size, const std::vector<size_t>& indexes) {
    SlotLayout table(codes, function, size);
    table.Insert(indexes);
    return table;
  };
  std::vector<size_t> arrivals(codes.size());
  std::iota(arrivals.begin(), arrivals.end(), 0);

  // The partition's table is written out, read into a second, and merged into a third.
  if (function == TieBreaker::kMode) {
    constexpr size_t kFirstSize = 64;
    const SlotLayout read = filled(kFirstSize, filled(kFirstSize, arrivals).Walk());
    return filled(kFirstSize, read.Walk()).Walk();
  }
  constexpr size_t kFirstSize = 8;
  const SlotLayout written = filled(kFirstSize, arrivals);
  if (function == TieBreaker::kTopKOverWindow) return written.WalkByGoldenRatio();
  const SlotLayout read = filled(written.size(), written.Walk());
  return filled(kFirstSize, read.WalkByGoldenRatio()).WalkByGoldenRatio();
}

}  // namespace tarn::sql::runtime
