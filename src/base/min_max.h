#pragma once

#include <algorithm>
#include <utility>

namespace tarn {

/// The least and the greatest of some numbers, of which there is at least one. Quicker than
/// `std::ranges::minmax`, which branches on each pair.
template <typename Numbers>
auto MinMax(const Numbers& numbers) {
  std::pair extremes(numbers[0], numbers[0]);
  for (const auto number : numbers) {
    extremes = {std::min(extremes.first, number), std::max(extremes.second, number)};
  }
  return extremes;
}

}  // namespace tarn
