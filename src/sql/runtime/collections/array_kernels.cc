// Kernels that rearrange the elements of arrays without comparing them.

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <utility>

#include "sql/runtime/collections/allowance.h"
#include "sql/runtime/collections/elements.h"
#include "sql/runtime/collections/family.h"

namespace tarn::sql::runtime {
namespace {

using Text = std::string_view;
using List = Datum::List;

// Trino's limits.
constexpr int64_t kMostRepeats = 10'000;
constexpr int64_t kLargestCombination = 5;
constexpr int64_t kMostCombinedElements = 100'000;

std::string JoinTexts(TextList texts, Text separator, std::optional<Text> for_null) {
  std::string result;
  Text before;
  for (const std::optional<Text>& element : texts) {
    const std::optional<Text> text = element ? element : for_null;
    if (text) result.append(std::exchange(before, separator)).append(*text);
  }
  return result;
}

Datum RepeatElement(Context& context, Datums arguments) {
  if (arguments[1].is_null()) return {};
  const int64_t count = std::max<int64_t>(arguments[1].integer(), 0);
  Allow(context, Int128{count} * WeightOf(arguments[0]));
  return List(count, arguments[0]);
}

/// A place beyond either end of the array pads it with NULL.
Datum InsertElement(Context& context, Datums arguments) {
  if (arguments[0].is_null() || arguments[1].is_null()) return {};
  const int64_t place = arguments[1].integer();
  if (place == 0) {
    Fail(ErrorCode::kInvalidArgument,
         "array_insert counts from 1, or from -1 at the end, not from 0.");
  }
  List items = arguments[0].items();
  const int64_t passed = std::abs(place) - 1;
  const int64_t padding = std::max<int64_t>(passed - std::ssize(items), 0);
  Allow(context, padding);
  items.insert(place > 0 ? items.end() : items.begin(), padding, Datum());
  items.insert(place > 0 ? items.begin() + passed : items.end() - passed, arguments[2]);
  return items;
}

Datum Shuffle(Context& /*context*/, Datums arguments) {
  List items = arguments[0].items();
  std::ranges::shuffle(items, std::minstd_rand(std::bit_cast<uint64_t>(arguments[1].real())));
  return items;
}

Datum Ngrams(Context& context, Datums arguments) {
  const List& items = arguments[0].items();
  if (arguments[1].integer() <= 0) {
    Fail(ErrorCode::kInvalidArgument, "An n-gram cannot have {} elements.", arguments[1].integer());
  }
  const int64_t size = std::min(arguments[1].integer(), std::ssize(items));
  const int64_t count = std::ssize(items) - size + 1;
  Allow(context, Int128{std::min(size, count)} * WeightOf(arguments[0]));
  List grams;
  grams.reserve(count);
  for (int64_t i = 0; i < count; ++i) {
    grams.emplace_back(List(items.begin() + i, items.begin() + i + size));
  }
  return grams;
}

/// Ordered by their last elements, then by those before.
Datum Combinations(Context& context, Datums arguments) {
  const List& items = arguments[0].items();
  const int64_t size = arguments[1].integer();
  if (size < 0 || size > kLargestCombination) {
    Fail(ErrorCode::kInvalidArgument, "A combination may have 0 to {} elements, not {}.",
         kLargestCombination, size);
  }
  if (size > std::ssize(items)) return List();
  int64_t count = 1;
  for (int64_t i = 1; i <= size; ++i) {
    count = count * (std::ssize(items) - size + i) / i;
    if (count * size > kMostCombinedElements) {
      Fail(ErrorCode::kInvalidArgument, "The combinations would hold more than {} elements.",
           kMostCombinedElements);
    }
  }
  Allow(context, Int128{count} * size * WeightOf(arguments[0]) / (std::ssize(items) + 1));
  std::vector<size_t> places(size);
  std::iota(places.begin(), places.end(), 0);
  List all;
  for (; count > 0; --count) {
    List picked;
    picked.reserve(places.size());
    for (const size_t place : places) picked.push_back(items[place]);
    all.emplace_back(std::move(picked));
    size_t i = 0;
    for (; i + 1 < places.size() && places[i] + 1 == places[i + 1]; ++i) places[i] = i;
    if (size > 0) ++places[i];
  }
  return all;
}

}  // namespace

void AddArrayKernels(KernelTable& table) {
  table.Add("array_join", [](Context&, TextList texts, Text separator) {
    return JoinTexts(texts, separator, std::nullopt);
  });
  table.Add("array_join_filled", [](Context&, TextList texts, Text separator, Text for_null) {
    return JoinTexts(texts, separator, for_null);
  });
  table.AddGeneral("array_repeat", RepeatElement);
  table.AddFallible("array_repeat_count", [](Context& c, int64_t count) -> std::optional<int64_t> {
    if (count >= 0 && count <= kMostRepeats) return count;
    return c.Reject(ErrorCode::kInvalidArgument, "repeat makes 0 to {} elements, not {}.",
                    kMostRepeats, count);
  });
  table.AddGeneral("array_insert", InsertElement);
  AddStrict(table, "shuffle", Shuffle);
  AddStrict(table, "ngrams", Ngrams);
  AddStrict(table, "combinations", Combinations);
}

}  // namespace tarn::sql::runtime
