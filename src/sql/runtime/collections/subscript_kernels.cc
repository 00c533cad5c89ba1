// Checks of indexes. Each gives a place as DuckDB counts: from 1, or from -1 at the end.

#include <algorithm>
#include <limits>

#include "sql/runtime/collections/family.h"
#include "sql/runtime/kernel.h"

namespace tarn::sql::runtime {
namespace {

using Place = std::optional<int64_t>;

Place RejectIndex(const Context& context, int64_t index, int64_t length, int first) {
  return context.Reject(
      ErrorCode::kInvalidArgument,
      "The index {} is out of bounds for an array of {} elements. Here they count from {}.", index,
      length, first);
}

bool IsWithin(int64_t index, int64_t length) { return index <= length && index >= -length; }

/// The engines fail on `lowest`, the one index of their type that cannot be negated.
Place IndexOrNull(const Context& context, int64_t index, int64_t length, int64_t lowest) {
  if (index == 0) return RejectIndex(context, index, length, 1);
  if (index == lowest) {
    Fail(ErrorCode::kNotSupported, "The lowest value of its type is not supported as an index.");
  }
  return IsWithin(index, length) ? index : Place();
}

/// Where a slice begins. One that begins outside the array is empty.
int64_t SliceStart(int64_t start, int64_t length) {
  if (!IsWithin(start, length)) return length + 1;
  return start < 0 ? length + start + 1 : start;
}

}  // namespace

void AddSubscriptKernels(KernelTable& table) {
  table.AddFallible("index_from_zero", [](Context& c, int64_t index, int64_t length) {
    return index < 0 || index >= length ? RejectIndex(c, index, length, 0) : index + 1;
  });
  table.Add("index_from_zero_or_null", [](Context&, int64_t index, int64_t length) {
    return index < 0 || index >= length ? Place() : index + 1;
  });
  table.AddFallible("index_from_one", [](Context& c, int64_t index, int64_t length) {
    return index == 0 || !IsWithin(index, length) ? RejectIndex(c, index, length, 1) : index;
  });
  table.AddFallible("positive_index", [](Context& c, int64_t index, int64_t length) {
    return index < 1 || index > length ? RejectIndex(c, index, length, 1) : index;
  });
  table.AddFallible("index_or_null", [](Context& c, int64_t index, int64_t length) {
    return IndexOrNull(c, index, length, std::numeric_limits<int32_t>::min());
  });
  table.AddFallible("long_index_or_null", [](Context& c, int64_t index, int64_t length) {
    return IndexOrNull(c, index, length, std::numeric_limits<int64_t>::min());
  });
  table.AddFallible("place_of_key", [](Context& c, int64_t place) -> Place {
    if (place > 0) return place;
    return c.Reject(ErrorCode::kInvalidArgument,
                    "The map has no such key. Use element_at to get NULL.");
  });

  table.Add("slice_first",
            [](Context&, int64_t start, int64_t length) { return SliceStart(start, length); });
  // A slice that would end beyond `limit` is empty, as its end wraps around in the engine.
  table.AddFallible(
      "slice_last",
      [](Context& c, int64_t start, int64_t count, int64_t length, int64_t limit) -> Place {
        if (start == 0) {
          return c.Reject(ErrorCode::kInvalidArgument,
                          "slice counts from 1, or from -1 at the end, not from 0.");
        }
        if (count < 0) {
          return c.Reject(ErrorCode::kInvalidArgument, "A slice cannot have {} elements.", count);
        }
        const int64_t skipped = SliceStart(start, length) - 1;
        return count > limit - skipped ? 0 : std::min(skipped + count, length);
      });
  table.AddFallible("trimmed_length", [](Context& c, int64_t count, int64_t length) -> Place {
    if (count >= 0 && count <= length) return length - count;
    return c.Reject(ErrorCode::kInvalidArgument, "Cannot trim {} elements from an array of {}.",
                    count, length);
  });
}

}  // namespace tarn::sql::runtime
