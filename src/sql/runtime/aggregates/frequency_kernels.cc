// Counts of values. They come as a map from value to count, in ascending order of the values or,
// for Spark's ties, in the order in which they first came.

#include <map>

#include "sql/runtime/aggregates/family.h"
#include "sql/runtime/aggregates/spark_ties.h"
#include "sql/runtime/aggregates/value_order.h"
#include "sql/runtime/kernel.h"

namespace tarn::sql::runtime {
namespace {

using Arguments = std::span<const Datum>;

int64_t CountIn(const Datum& entry) { return entry.items()[1].integer(); }

Datum CountValues(Context& /*c*/, Arguments arguments) {
  if (arguments[0].is_null()) return {};
  std::map<Datum, int64_t, GroupOrder> counts;
  for (const Datum& value : arguments[0].items()) ++counts[value];
  Datum::List entries;
  entries.reserve(counts.size());
  for (const auto& [value, count] : counts) entries.emplace_back(Datum::List{value, count});
  return entries;
}

/// Takes the counts, and whether the greatest value wins a tie.
Datum Commonest(Context& /*c*/, Arguments arguments) {
  const Datum* best = nullptr;
  for (const Datum& entry : arguments[0].items()) {
    if (best == nullptr || CountIn(entry) > CountIn(*best) ||
        (CountIn(entry) == CountIn(*best) && arguments[1].flag())) {
      best = &entry;
    }
  }
  return best == nullptr ? Datum() : best->items()[0];
}

void KeepCommonest(Datum::List& entries, int64_t count) {
  std::ranges::stable_sort(entries, std::greater(), CountIn);
  entries.resize(std::min(std::ssize(entries), count));
}

/// Takes the counts, and how many to keep.
Datum MostFrequent(Context& /*c*/, Arguments arguments) {
  Datum::List entries = arguments[0].items();
  if (entries.empty()) return {};
  KeepCommonest(entries, arguments[1].integer());
  return entries;
}

/// The `count` commonest of the entries, with ties as in Spark. Refuses a tie that it cannot break
/// so.
Datum::List SparkCommonest(const Context& c, const Datum::List& entries, int64_t count,
                           TieBreaker function) {
  Datum::List best = entries;
  KeepCommonest(best, count + 1);
  if (std::ranges::adjacent_find(best, {}, CountIn) != best.end()) {
    const DataType& type = c.argument(0).key();
    std::vector<int32_t> codes;
    for (const Datum& entry : entries) {
      const std::optional<int32_t> code = JavaHashCode(entry.items()[0], type, function);
      if (!code) {
        Fail(ErrorCode::kNotSupported,
             "A tie between the commonest values of {} is not supported. {}", type,
             function == TieBreaker::kMode ? "Use mode(x, true) to get the least."
                                           : "Cast them to strings.");
      }
      codes.push_back(*code);
    }
    best.clear();
    for (const size_t index : TieOrder(codes, function)) best.push_back(entries[index]);
  }
  KeepCommonest(best, count);
  return best;
}

Datum SparkMode(Context& c, Arguments arguments) {
  const Datum::List best = SparkCommonest(c, arguments[0].items(), 1, TieBreaker::kMode);
  return best.empty() ? Datum() : best[0].items()[0];
}

/// Takes the counts, how many to keep, the count of NULL, which loses a tie, and whether it is
/// over a window.
Datum SparkTopK(Context& c, Arguments arguments) {
  const int64_t count = arguments[1].integer();
  const TieBreaker function = arguments[3].flag() ? TieBreaker::kTopKOverWindow : TieBreaker::kTopK;
  Datum::List best = SparkCommonest(c, arguments[0].items(), count, function);
  if (arguments[2].integer() > 0) best.emplace_back(Datum::List{Datum(), arguments[2]});
  KeepCommonest(best, count);
  return best;
}

}  // namespace

void AddFrequencyKernels(KernelTable& table) {
  table.AddGeneral("count_values", CountValues);
  table.AddGeneral("commonest", Commonest);
  table.AddGeneral("most_frequent", MostFrequent);
  table.AddGeneral("spark_mode", SparkMode);
  table.AddGeneral("spark_top_k", SparkTopK);
}

}  // namespace tarn::sql::runtime
