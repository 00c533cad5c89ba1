#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include "base/min_max.h"

namespace tarn::engine {

/// Some of the rows of a segment, at most a vector's worth.
struct SegmentRows {
  size_t operator[](size_t index) const { return first + (picked ? picked[index] : index); }

  /// A multiple of 64.
  size_t first = 0;
  size_t count = 0;
  /// Their distances from `first`. Null for all rows from there on.
  const uint32_t* picked = nullptr;
};

/// Integers in a buffer, each as its distance from the least, in as few bytes as the greatest
/// needs.
class PackedIntegers {
 public:
  /// Values are read so many at a time, which lets the compiler vectorise the loop.
  static constexpr size_t kStep = 64;

  PackedIntegers() = default;

  /// Appends `values`, of which there is at least one, to `buffer`.
  PackedIntegers(std::span<const int64_t> values, std::string& buffer) {
    const auto [least, greatest] = MinMax(values);
    least_ = static_cast<uint64_t>(least);
    const uint64_t range = static_cast<uint64_t>(greatest) - least_;
    while (width_ < 8 && range >> (8 * width_) != 0) width_ *= 2;
    offset_ = (buffer.size() + 7) / 8 * 8;
    buffer.resize(offset_ + ((values.size() + kStep - 1) / kStep * kStep * width_));
    WithWidth([&]<typename Stored>(Stored) {
      for (size_t i = 0; i < values.size(); ++i) {
        const auto distance = static_cast<Stored>(static_cast<uint64_t>(values[i]) - least_);
        std::memcpy(&buffer[offset_ + (i * sizeof distance)], &distance, sizeof distance);
      }
    });
  }

  /// `buffer` is aligned to 8 bytes. `values` has room for a whole number of steps.
  template <typename Unsigned>
  void Read(const uint8_t* buffer, const SegmentRows& rows, Unsigned* values) const {
    WithWidth([&]<typename Stored>(Stored) {
      const auto* stored = reinterpret_cast<const Stored*>(buffer + offset_) + rows.first;
      Widen(stored, static_cast<Unsigned>(least_), rows.count, rows.picked, values);
    });
  }

 private:
  template <typename Action>
  void WithWidth(const Action& action) const {
    if (width_ == 1) return action(uint8_t{});
    if (width_ == 2) return action(uint16_t{});
    if (width_ == 4) return action(uint32_t{});
    action(uint64_t{});
  }

  template <typename Stored, typename Unsigned>
  static void Widen(const Stored* __restrict stored, Unsigned least, size_t count,
                    const uint32_t* picked, Unsigned* __restrict values) {
    if (picked != nullptr) {
      for (size_t i = 0; i < count; ++i)
        values[i] = static_cast<Unsigned>(least + stored[picked[i]]);
      return;
    }
    for (size_t done = 0; done < count; done += kStep, stored += kStep, values += kStep) {
      for (size_t i = 0; i < kStep; ++i) values[i] = static_cast<Unsigned>(least + stored[i]);
    }
  }

  uint64_t least_ = 0;
  size_t offset_ = 0;
  unsigned width_ = 1;
};

}  // namespace tarn::engine
