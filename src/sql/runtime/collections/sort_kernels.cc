// Kernels that order the elements of arrays.

#include <algorithm>

#include "sql/runtime/collections/elements.h"
#include "sql/runtime/collections/family.h"
#include "sql/runtime/collections/sorting.h"

namespace tarn::sql::runtime {
namespace {

using List = Datum::List;

/// Each element is compared with every other.
constexpr int64_t kLongestComparedArray = 10'000;

/// Takes the array, whether to ascend, whether NULL elements come first, and `orders_null`.
Datum Sort(Context& /*context*/, Datums arguments) {
  List items = arguments[0].items();
  const bool ascending = arguments[1].flag();
  const bool nulls_first = arguments[2].flag();
  const ElementOrder order{.orders_null = arguments[3].flag()};
  std::ranges::stable_sort(items, [&](const Datum& a, const Datum& b) {
    if (a.is_null() || b.is_null()) return a.is_null() != b.is_null() && a.is_null() == nulls_first;
    return std::is_lt(ascending ? CompareElements(a, b, order) : CompareElements(b, a, order));
  });
  return items;
}

/// Takes the array, whether to seek its greatest element, and whether NULL and NaN have an order.
/// If they have none, a NULL element makes the result NULL, and any number is chosen before NaN.
Datum ExtremeElement(Context& /*context*/, Datums arguments) {
  const bool greatest = arguments[1].flag();
  const bool total = arguments[2].flag();
  const ElementOrder order{.orders_null = total, .nan_is_lowest = greatest && !total};
  const Datum* best = nullptr;
  for (const Datum& item : arguments[0].items()) {
    if (item.is_null() && !total) return {};
    if (item.is_null()) continue;
    if (best == nullptr || std::is_lt(greatest ? CompareElements(*best, item, order)
                                               : CompareElements(item, *best, order))) {
      best = &item;
    }
  }
  return best == nullptr ? Datum() : *best;
}

int64_t Answer(const Datum& comparisons, size_t index) {
  if (comparisons.is_null() || comparisons.items()[index].is_null()) {
    Fail(ErrorCode::kInvalidArgument,
         "The comparator of array_sort gave NULL, or a number that it may not give.");
  }
  return comparisons.items()[index].integer();
}

/// Keeps the run that the array begins with, and inserts the rest by binary search.
std::vector<size_t> OrderByInsertion(const List& comparisons) {
  const auto overtakes = [&](size_t later, size_t earlier) {
    return Answer(comparisons[later], earlier) == 0;
  };
  std::vector<size_t> order;
  if (comparisons.empty()) return order;
  order.push_back(0);
  const bool descends = comparisons.size() > 1 && overtakes(1, 0);
  size_t next = 1;
  for (; next < comparisons.size() && overtakes(next, next - 1) == descends; ++next) {
    order.push_back(next);
  }
  if (descends) std::ranges::reverse(order);
  for (; next < comparisons.size(); ++next) {
    auto low = order.begin();
    for (auto high = order.end(); low < high;) {
      const auto middle = low + ((high - low) / 2);
      if (overtakes(next, *middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    order.insert(low, next);
  }
  return order;
}

std::vector<size_t> OrderByRank(const List& ranks) {
  const size_t vacant = ranks.size();
  std::vector<size_t> order(ranks.size(), vacant);
  for (size_t i = 0; i < ranks.size(); ++i) {
    size_t& place = order.at(Answer(ranks[i], 0));
    if (place != vacant) {
      Fail(ErrorCode::kNotSupported,
           "array_sort of {} or more elements with a comparator that contradicts itself is not "
           "supported.",
           kShortestRankedArray);
    }
    place = i;
  }
  return order;
}

Datum SortByComparisons(Context& /*context*/, Datums arguments) {
  const List& items = arguments[0].items();
  const auto order = items.size() < kShortestRankedArray ? OrderByInsertion : OrderByRank;
  List sorted;
  sorted.reserve(items.size());
  for (const size_t index : order(arguments[1].items())) sorted.push_back(items[index]);
  return sorted;
}

}  // namespace

void AddSortKernels(KernelTable& table) {
  AddStrict(table, "array_sort", Sort);
  AddStrict(table, "array_extreme", ExtremeElement);
  AddStrict(table, "sort_by_comparisons", SortByComparisons);
  table.AddFallible("compared_length", [](Context&, int64_t length) {
    if (length > kLongestComparedArray) {
      Fail(ErrorCode::kLimitExceeded, "array_sort with a comparator takes up to {} elements.",
           kLongestComparedArray);
    }
    return length;
  });
}

}  // namespace tarn::sql::runtime
